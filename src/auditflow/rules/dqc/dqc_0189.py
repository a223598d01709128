from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import without_axes

RULE = dqc_rule(
    "0189",
    "The variable rate axis with a single member",
    kind="structure",
    idle="no table has facts on the variable rate axis",
    relies_on=("tables",),
)

_AXIS = "us-gaap:VariableRateAxis"
_TRANSITION = "us-gaap:InitialApplicationPeriodCumulativeEffectTransitionAxis"


@RULE.assertion(10184, since=2024)
def one_rate_is_not_a_breakdown(env: Environment) -> Conditions:
    """A table that has only one member on the variable rate axis must hold no fact on that axis,
    unless the value is also given without it. The rate belongs in an extensible enumeration."""
    for cube in env.cubes if env.facts_on(_AXIS) else ():
        if _AXIS not in cube.axes or (env.taxonomy.year == 2024 and _TRANSITION in cube.axes):
            continue
        if sum(map(len, cube.axes[_AXIS].parents.values())) != 1:
            yield require(True, cube.table).at(cube.role, _AXIS)
            continue
        for fact in filter(cube.holds, env.facts_on(_AXIS)):
            condition = require(
                env.aligned_facts(fact, dimensions=without_axes(fact.dimensions, _AXIS)),
                fact,
                '{reported} on {member:label}, the only member of {axis:concept} in "{title}", so '
                "the axis breaks nothing down. Remove it, and name the rate with "
                "us-gaap:DebtInstrumentVariableInterestRateTypeExtensibleEnumeration or "
                "us-gaap:InvestmentVariableInterestRateTypeExtensibleEnumeration.",
                member=fact.member(_AXIS),
                axis=_AXIS,
                title=env.statement(cube.role).title,
            ).at(cube.role, _AXIS)
            yield condition.excused_if(len(env.aligned_facts(fact)) > 1, "it has several values")
