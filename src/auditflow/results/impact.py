"""How much is in doubt, as a share of the company's size."""

import re
from collections.abc import Iterable
from decimal import Context, Decimal
from functools import partial
from statistics import median_low

from auditflow.environment import Environment
from auditflow.rules.model import Check, Focus
from auditflow.xbrl.amounts import EXACT, distance
from auditflow.xbrl.values import concepts

_ASSETS = concepts("Assets LiabilitiesAndStockholdersEquity ifrs-full:Assets")
_REVENUES = concepts(
    """Revenues RevenueFromContractWithCustomerExcludingAssessedTax SalesRevenueNet
    RevenueFromContractWithCustomerIncludingAssessedTax RevenuesNetOfInterestExpense
    ifrs-full:Revenue ifrs-full:RevenueFromContractsWithCustomers"""
)
_SHARE_COUNTS = concepts(
    """WeightedAverageNumberOfSharesOutstandingBasic WeightedAverageNumberOfDilutedSharesOutstanding
    CommonStockSharesOutstanding dei:EntityCommonStockSharesOutstanding
    ifrs-full:WeightedAverageShares ifrs-full:AdjustedWeightedAverageShares
    ifrs-full:NumberOfSharesOutstanding"""
)
# An exercise price or a par value says nothing of what every share earns or is worth.
_OF_EVERY_SHARE = re.compile("Earnings|IncomeLoss|Dividend|Distribution|NetAssetValue")
_DIGITS = Context(prec=4)
_LARGEST = Decimal(10**15)  # JSON has no infinity


def impact_of(env: Environment, check: Check, focus: Focus | None) -> float | None:
    """None where no amount is in doubt, or the filing gives nothing to measure it by."""
    if focus is None or focus.fact.value is None or check.outcome != "violation":
        return None
    fact = focus.fact
    if focus.expected is not None:
        doubt = distance(fact.amount, focus.expected)
    elif check.relation and check.relation.total.unit == fact.unit:
        doubt = check.relation.difference
    else:
        doubt = fact.amount.copy_abs()
    unit, _, per = (fact.unit or "").partition("/")
    if per == "shares" and _OF_EVERY_SHARE.search(fact.concept):
        shares = _shares(env, focus)
        doubt, size = EXACT.multiply(doubt, shares or 0), shares and _size(env, unit, focus)
    elif per:
        return None
    else:  # a tenth of the shares is a tenth of the company
        size = _shares(env, focus) if unit == "shares" else _size(env, unit, focus)
    return float(min(_DIGITS.divide(doubt, size), _LARGEST)) if size else None


def _size(env: Environment, unit: str, doubted: Focus) -> Decimal | None:
    """The larger of the latest assets and revenue."""
    return max(_latest(env, _ASSETS + _REVENUES, unit, doubted), default=None)


def _shares(env: Environment, doubted: Focus) -> Decimal | None:
    counts = _latest(env, _SHARE_COUNTS, "shares", doubted)
    return median_low(counts) if counts else None


def _latest(env: Environment, names: Iterable[str], unit: str, doubted: Focus) -> list[Decimal]:
    """One amount for each concept. The figure in doubt counts as what it should be, if known."""
    amounts = []
    for name in names:
        facts = env.remember(("undimensioned", name), partial(env.numbers_of, name, ()))
        dated = [
            (str(fact.period.end), fact.period.days, amount)
            for fact in facts
            if fact.unit == unit
            and (amount := doubted.expected if fact == doubted.fact else fact.amount)
            and amount > 0
        ]
        amounts += [max(dated)[-1]] if dated else []
    return amounts
