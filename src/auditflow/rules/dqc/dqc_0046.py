from auditflow.environment import Environment
from auditflow.environment.paths import Paths
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.cash_flows import (
    CHANGE_WITH_EXCHANGE,
    CONTINUING,
    DISCONTINUED,
    DISPOSAL_GROUP,
    EXCHANGE_EFFECT,
)
from auditflow.rules.dqc.exclusions import Excludes
from auditflow.rules.kit import Conditions

RULE = dqc_rule(
    "0046",
    "Lines that a total leaves out by definition",
    kind="structure",
    idle="the filing calculates neither other comprehensive income nor the net cash flow of "
    "continuing or discontinued operations",
    relies_on=("calculations",),
)

_OLD_EFFECT = "EffectOfExchangeRateOnCashAndCashEquivalents"  # in no taxonomy after 2024
_OLD_CHANGE = "CashAndCashEquivalentsPeriodIncreaseDecreaseExcludingExchangeRateEffect"
_BEFORE_EXCHANGE = (
    "which is before the effect of exchange rates. Take the line out of that total, or tag the "
    f"total as {CHANGE_WITH_EXCHANGE}."
)

RULE.table(
    """The effect of exchange rates must not add into the net cash flow of continuing operations, or
    into a change in cash that excludes it.""",
    Excludes(6839, CONTINUING, _OLD_EFFECT, _BEFORE_EXCHANGE),
    Excludes(6840, CONTINUING, f"{_OLD_EFFECT}ContinuingOperations", _BEFORE_EXCHANGE),
    Excludes(6841, CONTINUING, EXCHANGE_EFFECT, _BEFORE_EXCHANGE),
    Excludes(6842, _OLD_CHANGE, _OLD_EFFECT, _BEFORE_EXCHANGE),
)
_ON_DISCONTINUED = Excludes(7480, DISCONTINUED, EXCHANGE_EFFECT + DISPOSAL_GROUP, _BEFORE_EXCHANGE)
_UNTIL_2023 = _ON_DISCONTINUED._replace(lines=f"{_OLD_EFFECT}DiscontinuedOperations")


@RULE.assertion(7480, each=_ON_DISCONTINUED.subjects)
def discontinued_flow_is_before_exchange(env: Environment, parts: Paths) -> Conditions:
    """Nor may its effect on discontinued operations add into their net cash flow."""
    row = _ON_DISCONTINUED if (env.taxonomy.year or 2024) >= 2024 else _UNTIL_2023
    return row.test(env, parts)


RULE.table(
    "Net income must not add into other comprehensive income.",
    Excludes(
        9279,
        """OtherComprehensiveIncomeLossNetOfTax OtherComprehensiveIncomeLossBeforeTax
        OtherComprehensiveIncomeLossNetOfTaxPortionAttributableToParent
        OtherComprehensiveIncomeLossBeforeTaxPortionAttributableToParent""",
        "NetIncomeLoss",
        "which is only the part of comprehensive income outside net income. Tag the total as "
        "us-gaap:ComprehensiveIncomeNetOfTax, or take net income out of it.",
    ),
)
