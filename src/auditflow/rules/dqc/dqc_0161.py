from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.lone_members import has_total, on_lone_member, totals_of
from auditflow.rules.kit import Conditions, all_but
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0161",
    "One plan status or investment type",
    kind="structure",
    idle="no table has just one type of investment, or one funding or tax status of a plan",
)

_ENUMERATIONS = {
    "us-gaap:InvestmentTypeAxis": "InvestmentTypeExtensibleEnumeration",
    "us-gaap:RetirementPlanFundingStatusAxis": "DefinedBenefitPlanFundingStatusExtensibleList",
    "us-gaap:RetirementPlanTaxStatusAxis": (
        "DefinedBenefitPlanTaxStatusExtensibleList DefinedContributionPlanTaxStatusExtensibleList"
    ),
}
_TRANSITION = "us-gaap:InitialApplicationPeriodCumulativeEffectTransitionAxis"


@RULE.assertion(10083, each=lambda env: _ENUMERATIONS, forms=all_but("11-K|11-K/A|11-KT"))
def lone_member_has_total(env: Environment, axis: str) -> Conditions:
    """Where a table gives just one member to the axis of investment types, or of a plan's funding
    or tax status, each fact on it must have a total without the axis. What is true of the whole
    amount belongs in an enumeration. Form 11-K is not checked, nor before 2025 is a table of the
    transition to a new standard."""
    for fact, cubes in on_lone_member(env, axis):
        if (env.taxonomy.year or 0) < 2025:
            cubes = [cube for cube in cubes if _TRANSITION not in cube.axes]
        totals = totals_of(env, fact, axis)
        lacking = [cube for cube in cubes if not any(map(cube.holds, totals))]
        for cube in (lacking or cubes)[:1]:
            yield has_total(env, not lacking, fact, cube, axis, concepts(_ENUMERATIONS[axis]))
