from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import START_DATE
from auditflow.rules.kit import Conditions, all_but, fail, require
from auditflow.xbrl.values import Fact, local_name

RULE = dqc_rule(
    "0166",
    "Dimensional facts in no table",
    kind="structure",
    idle="no fact has a dimension",
)

_EXEMPT_TAXONOMIES = ("ecd:", "spac:")
_EXEMPT_FROM_2026 = ("2.01 SD", "485BPOS")


@RULE.assertion(10090, forms=all_but("PRE[- ]14A|DEF[- ]14[AC]|SD"))
def dimensional_facts_are_in_a_table(env: Environment) -> Conditions:
    """Of a concept that is tagged with dimensions, at least one fact must be in a table of the
    definition linkbase. Exempt are facts with a performance obligation's start date or with an axis
    of the SEC's executive compensation or SPAC taxonomy, the expiry date of a trading arrangement,
    proxy and information statements, form SD, and from the 2026 taxonomy form 485BPOS."""
    if env.form in _EXEMPT_FROM_2026 and (env.taxonomy.year or 0) >= 2026:
        return
    dimensional = dict.fromkeys(fact.concept for fact in env.facts if fact.dimensions)
    outside = set(dimensional)
    for cube in env.cubes:
        for concept in outside & cube.primary_items:
            if any(map(cube.holds, env.facts_of(concept))):
                outside.remove(concept)
    for concept in dimensional:
        if concept not in outside:
            yield require(True, concept)
            continue
        for fact in env.facts_of(concept):
            if fact.dimensions:
                yield fail(
                    fact,
                    "{reported} on {axes:concept}, but no table holds it. In the definition "
                    "linkbase, make {subject:concept} a line item of a table that has all of the "
                    "fact's axes and members.",
                    axes=list(fact.axes),
                ).unless(_is_exempt(fact), "the fact need not be in a table")


def _is_exempt(fact: Fact) -> bool:
    return local_name(fact.concept) == "TrdArrExpirationDate" or any(
        axis == START_DATE or axis.startswith(_EXEMPT_TAXONOMIES) for axis in fact.axes
    )
