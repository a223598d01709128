from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.cash_flows import (
    CHANGE_BEFORE_EXCHANGE,
    CHANGE_WITH_EXCHANGE,
    CONTINUING,
    DISPOSAL_GROUP,
    HEADING,
    OLD_CHANGES,
    headed_cash_flow_statements,
)
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0062",
    "No change in cash is reported",
    kind="structure",
    idle="the filing has no cash flow statement",
    relies_on=("presentation",),
)

_CHANGES = (
    CHANGE_WITH_EXCHANGE,
    CHANGE_BEFORE_EXCHANGE,
    f"{CHANGE_WITH_EXCHANGE}ContinuingOperations",
    CHANGE_WITH_EXCHANGE + DISPOSAL_GROUP,
    CONTINUING,
    *OLD_CHANGES,
    "us-gaap:CashPeriodIncreaseDecreaseExcludingExchangeRateEffect",
)


@RULE.assertion(7501)
def the_change_in_cash_is_tagged(env: Environment) -> Conditions:
    """A filing with a cash flow statement must report the change in cash with a standard concept,
    or else the net cash flow of continuing operations."""
    for statement in headed_cash_flow_statements(env)[:1]:
        condition = require(
            any(map(env.facts_of, _CHANGES)),
            None,
            '"{title}" has no standard concept for the net change in cash. Tag that line as '
            f"{CHANGE_WITH_EXCHANGE}, with a value of 0 if cash did not change.",
            title=statement.title,
        )
        yield condition.at(statement.role).citing([env.shown(statement.role)[HEADING]])
