from auditflow.environment import Environment
from auditflow.environment.cover import report_period
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0110",
    "One acquisition's price tagged as the total",
    kind="structure",
    idle="the filing gives no total price for its acquisitions",
)

_LEEWAY = 20  # days


@RULE.assertion(9559)
def total_is_for_the_whole_period(env: Environment) -> Conditions:
    """With no dimension, the consideration for business combinations is the total for all of them,
    so its period must not be more than 20 days shorter than the report's."""
    for fact in env.facts_of("us-gaap:BusinessCombinationConsiderationTransferred1", ()):
        days = report_period(env).days
        yield require(
            fact.period.days >= days - _LEEWAY,
            fact,
            "{reported} with no dimension, which means all acquisitions together, but its period "
            "has {own} of the report's {days} days. If it is the price of one acquisition, give it "
            "a member on {axis:concept}; otherwise give it the report's period.",
            own=fact.period.days,
            days=days,
            axis="us-gaap:BusinessAcquisitionAxis",
        )
