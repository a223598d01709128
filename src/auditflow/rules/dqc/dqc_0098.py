from datetime import timedelta

from auditflow.environment import Environment
from auditflow.environment.relation import Relation, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Condition, Conditions, compare
from auditflow.xbrl.values import Fact, Period, concepts

RULE = dqc_rule(
    "0098",
    "Revenue from the opening contract liability",
    kind="bound",
    idle="no revenue from a contract liability is beside that liability's opening balance",
)

_RECOGNIZED = "us-gaap:ContractWithCustomerLiabilityRevenueRecognized"
_LIABILITY = "us-gaap:ContractWithCustomerLiability"
_PARTS = concepts(f"{_LIABILITY}Current {_LIABILITY}Noncurrent")


@RULE.assertion(9531)
def within_opening_balance(env: Environment) -> Conditions:
    """Revenue that was in the contract liability at the start of a period must not exceed that
    opening balance by more than two units of precision."""
    for revenue in env.numbers_of(_RECOGNIZED):
        for balance in env.aligned(_at_opening(revenue), _LIABILITY):
            yield _within(revenue, [balance], slack=2)


@RULE.assertion(9532)
def within_opening_parts(env: Environment) -> Conditions:
    """Where the liability has no total, that revenue must not exceed its current and noncurrent
    parts together."""
    for revenue in env.numbers_of(_RECOGNIZED):
        opening = _at_opening(revenue)
        if not env.aligned_facts(opening, _LIABILITY) and (
            parts := env.lines_beside(opening, *_PARTS)
        ):
            yield _within(revenue, parts, slack=0)


def _at_opening(fact: Fact) -> Fact:
    start = fact.period.start
    return fact._replace(period=Period(None, start and start - timedelta(days=1)))


def _within(revenue: Fact, balances: list[Fact], slack: int) -> Condition:
    decimals = coarsest(revenue, *balances)
    return compare(
        Relation("identity", revenue, "<=", added(balances), decimals, slack),
        "{reported}, which is {gap} than the opening balance of {balances:label} at {day}, "
        "{computed}. Its concept is only for revenue that was in the opening balance. If the "
        "amount includes revenue that was deferred during the period, tag it with an extension "
        "named ContractWithCustomerLiabilityRevenueRecognizedIncludingOpeningBalance, or "
        "ContractWithCustomerLiabilityRevenueRecognizedExcludingOpeningBalance if it is only that.",
        balances=balances,
        day=balances[0].period,
    )
