from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import SATISFACTION_PERIOD, START_DATE
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.shapes import facts_named

RULE = dqc_rule(
    "0076",
    "Performance obligations without a duration",
    kind="structure",
    idle="no remaining performance obligation is given by start date",
)

_OBLIGATIONS = (
    "RevenueRemainingPerformanceObligation RevenueRemainingPerformanceObligationPercentage"
)


@RULE.assertion(7653)
def start_date_has_a_duration(env: Environment) -> Conditions:
    """A remaining performance obligation, as an amount or a percentage, that is given for a start
    date must have an expected period of satisfaction for that start date, at any date and with any
    other dimensions."""
    timed = {fact.member(START_DATE) for fact in env.facts_of(SATISFACTION_PERIOD)}
    for fact in facts_named(env, _OBLIGATIONS):
        if start := fact.member(START_DATE):
            yield require(
                start in timed,
                fact,
                "{reported} for the time from {start}, but nothing says how long that time is. Tag "
                "its length as {duration:concept}, with the same start date.",
                start=start,
                duration=SATISFACTION_PERIOD,
            )
