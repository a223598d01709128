from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.securities import WITH_INTEREST, WITHOUT_INTEREST
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0134",
    "Axes of available-for-sale debt securities",
    kind="structure",
    idle="the filing gives no cost or fair value of available-for-sale debt securities",
)

_LINES = [
    name
    for measures in (WITH_INTEREST, WITHOUT_INTEREST)
    for name in (*measures.cost, *measures.net_cost, *measures.fair_value)
]
_TYPES, _INSTRUMENTS = concepts("InvestmentTypeAxis FinancialInstrumentAxis")
_BARRED = concepts(
    """InvestmentTypeAxis CashAndCashEquivalentsAxis
    RestrictedCashAndCashEquivalentsCashAndCashEquivalentsAxis"""
)
_ALLOWED_TYPES = concepts("FixedMaturitiesMember ShortTermInvestmentsMember")


@RULE.assertion(9834)
def by_financial_instrument(env: Environment) -> Conditions:
    """The amortized cost and the fair value of available-for-sale debt securities must be broken
    down by financial instrument, not on the investment type axis, with or without an axis for
    kinds of cash. The types for fixed maturities and short-term investments are excused."""
    for line in filter(env.facts_of, _LINES):
        yield require(True, line)  # once, however many facts it has
        for fact in env.facts_of(line):
            if fact.member(_TYPES) in (None, *_ALLOWED_TYPES):
                continue
            axes = [axis for axis in fact.axes if axis in _BARRED]
            if _INSTRUMENTS in fact.axes:
                advice = "Keep only {right:concept}, and nest its members to give subtotals."
            else:
                advice = "Put the member on {right:concept} instead."
            yield fail(
                fact,
                "{reported} on {axes:concept}, which is not for these securities. " + advice,
                axes=axes,
                right=_INSTRUMENTS,
            ).at(axis=_TYPES)
