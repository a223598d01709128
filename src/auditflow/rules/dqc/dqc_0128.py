from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, at_most
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0128",
    "A member exceeds the total",
    kind="bound",
    idle="no amount is given both in total and for a member of the rule's axes",
)

_AXES = concepts(
    """srt:ProductOrServiceAxis DebtInstrumentAxis FiniteLivedIntangibleAssetsByMajorClassAxis
    LongtermDebtTypeAxis PropertyPlantAndEquipmentByTypeAxis StatementClassOfStockAxis"""
)


@RULE.assertion(9594)
def member_within_total(env: Environment) -> Conditions:
    """For a monetary concept that cannot be negative, the value for one product, debt instrument,
    type of debt, type of property, class of intangibles or class of stock must not exceed the value
    with no dimension, when both have the same precision."""
    for part in env.facts:
        if len(part.dimensions) != 1 or part.axes[0] not in _AXES or part.value is None:
            continue
        if not env.is_monetary(part.concept):
            continue
        for total in env.aligned(part, dimensions=()):
            if part.concept in env.taxonomy.non_negative:
                yield at_most(
                    part,
                    total,
                    "{reported} for {member:label}, which is more than the total for all of "
                    "{axis:label}, {limit}. If that fact is not the total, give it a member too; "
                    "otherwise correct one of the values.",
                    axis=part.axes[0],
                    member=part.dimensions[0][1],
                ).excused_if(part.decimals != total.decimals, "the two differ in precision")
