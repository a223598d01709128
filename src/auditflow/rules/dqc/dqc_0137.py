from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.locations import BALANCE_SHEET, INCOME, enumerations_for, location_for
from auditflow.rules.kit import Conditions, only, require

RULE = dqc_rule(
    "0137",
    "One member on a location axis",
    kind="structure",
    idle="the filing is not a periodic report with a location axis on an amount that has an "
    "enumeration",
)


@RULE.assertion(9838, forms=only("10-KT|(10-K|10-QT?|20-F|40-F)(/A)?"))
def location_axis_splits(env: Environment) -> Conditions:
    """In an annual or quarterly report, an amount for which FASB has a location enumeration must
    not be on just one member of a location axis, for a period and its other dimensions."""
    for location in (BALANCE_SHEET, INCOME):
        for fact, *others in location.breakdowns(env):
            if location_for(fact) != location or not env.is_monetary(fact.concept):
                continue
            if enumerations := enumerations_for(env, fact.concept):
                axis = location.of(fact) or ""
                yield require(
                    others,
                    fact,
                    "{reported} on {member:label}, and on no other member of {axis}, which is for "
                    "an amount that is split among lines. Remove the member, and tag {enumeration} "
                    "with the line that includes the amount.",
                    member=fact.member(axis),
                    axis=axis,
                    enumeration=" or ".join(enumerations),
                ).at(axis=axis)
