from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import HOLDING_IDENTIFIERS, START_DATE
from auditflow.rules.kit import Conditions, fail, require

RULE = dqc_rule(
    "0074",
    "A typed axis with no value",
    kind="structure",
    idle="no fact is on one of the rule's typed axes",
)

_AXES = (START_DATE, *HOLDING_IDENTIFIERS, "us-gaap:ReinsuranceContractAxis")


@RULE.assertion(7649)
def typed_member_is_given(env: Environment) -> Conditions:
    """The typed axes for the start date of a performance obligation, for a reinsurance contract and
    for a holding's identifier must not have a nil or empty member."""
    for axis in filter(env.facts_on, _AXES):
        blank = [fact for fact in env.facts_on(axis) if (axis, "") in fact.dimensions]
        for fact in blank:
            yield fail(
                fact,
                "{reported} on {axis:concept}, with no value for that axis. Give it one, or remove "
                "the axis if the fact is the total.",
                axis=axis,
            ).at(axis=axis)
        if not blank:
            yield require(True, axis)
