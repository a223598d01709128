from auditflow.environment import Environment
from auditflow.environment.relation import Relation
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.signs import allows_negatives
from auditflow.rules.kit import Conditions, compare
from auditflow.xbrl.values import Fact, local_name, without_axes

RULE = dqc_rule(
    "0147",
    "The sign of an elimination",
    kind="sign",
    idle="no elimination of a concept that cannot be negative is beside its consolidated total",
)

_ITEMS, _ELIMINATIONS = "srt:ConsolidationItemsAxis", "srt:ConsolidationEliminationsMember"
_OWN_WORDS = ("consolidat", "eliminat")
_OTHER_WORDS = set(data("0015")["words_in_members"].split("|")).difference(_OWN_WORDS)


@RULE.assertion(9871)
def opposite_to_total(env: Environment) -> Conditions:
    """For a concept that cannot be negative, an amount on the consolidation eliminations member
    must have the opposite sign to the consolidated total. Facts that are also on an adjustment,
    segment or equity-component dimension are excused."""
    for fact in env.facts_on(_ITEMS):
        if not fact.value or fact.member(_ITEMS) != _ELIMINATIONS:
            continue
        for total in env.aligned(fact, dimensions=without_axes(fact.dimensions, _ITEMS)):
            if total.value and fact.concept in env.taxonomy.non_negative:
                condition = compare(
                    Relation("sign", fact, "<=" if total.value > 0 else ">="),
                    "{reported} on {member:label}, with the same sign as the consolidated total, "
                    "{total}. An elimination takes away from the total: tag it as {opposite}.",
                    member=_ELIMINATIONS,
                    total=total,
                    opposite=fact.value.copy_negate(),
                ).citing(related=[total])
                if condition.fails:
                    condition.expected = fact.value.copy_negate()
                yield condition.unless(
                    _has_either_sign(env, fact), "a dimension allows either sign"
                )


def _has_either_sign(env: Environment, fact: Fact) -> bool:
    """As for any negative value, except that being an elimination is no excuse here."""
    dimensions = []
    for axis, member in fact.dimensions:
        words = {w for w in (*_OWN_WORDS, *_OTHER_WORDS) if w in local_name(member).lower()}
        dimensions.append((axis, "" if words and words.isdisjoint(_OTHER_WORDS) else member))
    return allows_negatives(env, fact._replace(dimensions=tuple(dimensions)))
