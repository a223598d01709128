from auditflow.environment import Environment
from auditflow.environment.relation import Relation, added
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.other_lines import OTHERS
from auditflow.rules.dqc.signs import allows_negatives
from auditflow.rules.kit import Condition, Conditions, compare, fail
from auditflow.xbrl.values import Fact, concepts

RULE = dqc_rule(
    "0228",
    'An "other" amount is not less than its total',
    kind="bound",
    idle='no "other" amount is beside its total, or the taxonomy is older than 2023',
)

_MAY_BE_ALL_OTHER = concepts(
    """Assets AssetsCurrent AssetsNoncurrent Liabilities LiabilitiesCurrent LiabilitiesNoncurrent
    PrepaidExpenseCurrent PrepaidExpenseNoncurrent"""
)


@RULE.assertion(10921, since=2023)
def other_is_less(env: Environment) -> Conditions:
    """Where both are positive, a total that cannot be negative must be more than the "other" amount
    within it, as general and administrative expense must be more than other general and
    administrative expense. Totals of assets, liabilities and prepaid expenses may equal it. Facts
    on adjustment, elimination, segment and equity-component dimensions are excused. Applies from
    the 2023 taxonomy."""
    for name, others in OTHERS.items():
        for other in (fact for line in others for fact in env.numbers_of(line) if fact.amount > 0):
            for total in env.aligned(other, name):
                if total.amount > 0 and name in env.taxonomy.non_negative:
                    condition = _is_more(total, other).at(detail=other.concept)
                    yield condition.unless(
                        allows_negatives(env, total), "a dimension allows negative parts"
                    )


def _is_more(total: Fact, other: Fact) -> Condition:
    if total.amount == other.amount and total.concept not in _MAY_BE_ALL_OTHER:
        # No value is wrong here, so there is nothing to recompute.
        return fail(
            total,
            "{reported}, and so is {other:concept}, which is for only what remains of that total "
            "after other lines. If they are one amount, tag it as {total} throughout.",
            other=other,
            total=total.concept,
        ).citing(related=[other])
    return compare(
        Relation("identity", total, ">=", added([other])),
        "{reported}, which is {gap} than {other:concept}, {other}, although {total} includes that "
        "amount. Correct the wrong value; or, if the first is not the whole, give it a narrower "
        "concept.",
        other=other,
        total=total.concept,
    )
