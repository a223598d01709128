"""Amounts per share, and rates."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.relation import Relation, Term, added
from auditflow.rules.kit import Condition, Conditions, at_most, compare
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.arithmetic import quotient, slips
from auditflow.rules.tieout.family import numerical, structural, tie_rule
from auditflow.rules.tieout.sums import (
    FAILS_IN_PERIOD,
    HOLDS_IN_PERIOD,
    HOLDS_IN_PERIODS,
    WEAK_SLIP,
)
from auditflow.xbrl.amounts import ONE, rounded
from auditflow.xbrl.values import Fact, concepts

RULE = tie_rule(
    "TIE-RATIOS", "Per-share amounts and rates", idle="no ratio is given beside its amounts"
)

PER_SHARE = structural(
    "per_share",
    -0.5,
    "Earnings per share follow from income and shares, but often after adjustments.",
)
BY_CLASS = structural("by_class", -2.0, "It is for one class or part of the company.")
RATE = structural("rate", -1.0, "The rate may follow from two amounts, or be on another basis.")
PAR_VALUE = structural("par_value", -3.0, "Stock need not be carried at its par value.")
BOUND = structural("bound", 1.0, "The two concepts imply it, if they are for the same shares.")
ALWAYS = numerical("always", 3.0, "In every other period it follows to the last digit.")
NEARLY = numerical("nearly", -3.0, "It is so near that an untagged adjustment could explain it.")

_NET = "NetIncomeLoss ProfitLoss ifrs-full:ProfitLossAttributableToOwnersOfParent"
_NET += (
    " ifrs-full:ProfitLossAttributableToOrdinaryEquityHoldersOfParentEntity ifrs-full:ProfitLoss"
)
_TO_COMMON = "NetIncomeLossAvailableToCommonStockholders"
_CONTINUING = """IncomeLossFromContinuingOperations
    IncomeLossFromContinuingOperationsIncludingPortionAttributableToNoncontrollingInterest
    NetIncomeLossFromContinuingOperationsAvailableToCommonShareholdersBasic
    NetIncomeLossFromContinuingOperationsAvailableToCommonShareholdersDiluted"""
_DISCONTINUED = """IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToReportingEntity
    IncomeLossFromDiscontinuedOperationsNetOfTax
    NetIncomeLossFromDiscontinuedOperationsAvailableToCommonShareholdersBasic"""
_PREFERRED = "us-gaap:PreferredStockDividendsIncomeStatementImpact"
_BOTH = "WeightedAverageNumberOfShareOutstandingBasicAndDiluted"
_BASIC = f"WeightedAverageNumberOfSharesOutstandingBasic {_BOTH} ifrs-full:WeightedAverageShares"
_DILUTED = "WeightedAverageNumberOfDilutedSharesOutstanding"
_DILUTED += f" ifrs-full:AdjustedWeightedAverageShares {_BASIC}"
_PRETAX = """ifrs-full:ProfitLossBeforeTax
    IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest
    IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethod\
Investments"""

# Ratios, then the concepts that may be above and below the line, the likeliest first.
_PER_SHARE = [
    (
        "EarningsPerShareBasic EarningsPerShareBasicAndDiluted ifrs-full:BasicEarningsLossPerShare",
        f"{_TO_COMMON}Basic {_NET}",
        _BASIC,
    ),
    (
        "EarningsPerShareDiluted ifrs-full:DilutedEarningsLossPerShare",
        f"{_TO_COMMON}Diluted {_TO_COMMON}Basic {_NET}",
        _DILUTED,
    ),
    ("IncomeLossFromContinuingOperationsPerBasicShare", f"{_CONTINUING} {_NET}", _BASIC),
    ("IncomeLossFromContinuingOperationsPerDilutedShare", f"{_CONTINUING} {_NET}", _DILUTED),
    ("IncomeLossFromDiscontinuedOperationsNetOfTaxPerBasicShare", _DISCONTINUED, _BASIC),
    ("IncomeLossFromDiscontinuedOperationsNetOfTaxPerDilutedShare", _DISCONTINUED, _DILUTED),
]
_TAX_RATE = (
    "EffectiveIncomeTaxRateContinuingOperations ifrs-full:AverageEffectiveTaxRate",
    "IncomeTaxExpenseBenefit ifrs-full:IncomeTaxExpenseContinuingOperations",
    _PRETAX,
)
_STATUTORY_RATE = (
    "EffectiveIncomeTaxRateReconciliationAtFederalStatutoryIncomeTaxRate",
    "IncomeTaxReconciliationIncomeTaxExpenseBenefitAtFederalStatutoryIncomeTaxRate",
    _PRETAX,
)
_RECONCILING_RATE, _RECONCILING = "EffectiveIncomeTaxRateReconciliation", "IncomeTaxReconciliation"
# The smaller, then the larger.
_BOUNDS = [
    "WeightedAverageNumberOfSharesOutstandingBasic WeightedAverageNumberOfDilutedSharesOutstanding",
    "ifrs-full:WeightedAverageShares ifrs-full:AdjustedWeightedAverageShares",
    "EarningsPerShareDiluted EarningsPerShareBasic",
    "ifrs-full:DilutedEarningsLossPerShare ifrs-full:BasicEarningsLossPerShare",
    *(f"{kind}StockSharesOutstanding {kind}StockSharesIssued" for kind in ("Common", "Preferred")),
    *(f"{kind}StockSharesIssued {kind}StockSharesAuthorized" for kind in ("Common", "Preferred")),
]


@RULE.assertion(1)
def earnings_per_share_follow(env: Environment) -> Conditions:
    """Earnings per share must follow from the income and the weighted shares."""
    for ratio in _PER_SHARE:
        yield from _ratios(env, *ratio, PER_SHARE)


@RULE.assertion(2)
def rates_follow(env: Environment) -> Conditions:
    """A tax rate must follow from its amount and the income before tax."""
    yield from _ratios(env, *_TAX_RATE, RATE)
    yield from _ratios(env, *_STATUTORY_RATE, RATE)
    for concept in dict.fromkeys(fact.concept for fact in env.facts):
        if _RECONCILING_RATE in concept:
            amount = concept.replace(_RECONCILING_RATE, _RECONCILING)
            yield from _ratios(env, concept, amount, _PRETAX, RATE)


@RULE.assertion(3)
def stock_is_at_par(env: Environment) -> Conditions:
    """Stock that is carried at par in one period must be so in the others."""
    for stock in ("CommonStock", "PreferredStock"):
        shares = f"{stock}SharesIssued {stock}SharesOutstanding"
        yield from _ratios(
            env, f"{stock}ParOrStatedValuePerShare", f"{stock}Value", shares, PAR_VALUE
        )


@RULE.assertion(4)
def shares_are_in_order(env: Environment) -> Conditions:
    """Dilution must not raise earnings per share or lower the shares. Shares outstanding must not
    exceed those issued, nor those issued the authorized."""
    for smaller, larger in map(concepts, _BOUNDS):
        for part in env.numbers_of(smaller):
            for limit in env.aligned(part, larger)[:1]:
                decimals = min(part.decimals, limit.decimals)
                text = "{reported}, which is more than {limit:label}, {limit}."
                # A loss per share may grow or shrink, and "no limit" may be tagged as zero.
                if limit.amount > 0:
                    yield at_most(part, limit, text, decimals, 1).indicated_by(BOUND)


def _ratios(env: Environment, names: str, above: str, below: str, base: Indicator) -> Conditions:
    for concept in concepts(names):
        for line in grouped_by(env.numbers_of(concept), lambda f: (f.dimensions, f.unit)).values():
            choices = [list(_quotients(env, fact, above, below)) for fact in line]
            chosen = list(_chosen(choices))
            held = sum(relation.holds for relation in chosen)
            for relation in chosen:
                others_hold = held - relation.holds
                others_fail = len(chosen) - 1 - others_hold
                if relation.holds or base is PER_SHARE or others_hold or _has_slip(relation):
                    yield _condition(relation, base, others_hold, others_fail)


def _condition(
    relation: Relation, base: Indicator, others_hold: int, others_fail: int
) -> Condition:
    above, below, total = relation.terms[0].fact, relation.per[0].fact, relation.total
    is_always = base is PER_SHARE and others_hold > 0 and not others_fail
    near = max(abs(total.amount) * Decimal("0.01" if is_always else "0.05"), 3 * relation.tolerance)
    less = ", less preferred dividends," if relation.terms[1:] else ""
    text = "{reported}, but {above:label} of {above}{less} divided by {below:label} of {below}"
    condition = compare(relation, text + " is {computed}.", above=above, below=below, less=less)
    condition.expected = rounded(relation.computed, relation.decimals - 2)
    return condition.indicated_by(
        base,
        BY_CLASS if total.dimensions else None,
        HOLDS_IN_PERIOD if others_hold == 1 else None,
        HOLDS_IN_PERIODS if others_hold > 1 else None,
        FAILS_IN_PERIOD if others_fail else None,
        ALWAYS if is_always else None,
        NEARLY if not relation.holds and relation.difference <= near else None,
    )


def _quotients(env: Environment, ratio: Fact, above: str, below: str) -> Iterator[Relation]:
    def beside(names: str) -> list[Fact]:
        return [f for name in concepts(names) for f in env.in_any_unit(ratio, name) if f.value]

    currency, is_per_share, _ = (ratio.unit or "").partition("/")
    for divisor in beside(below)[:2]:
        for amount in beside(above):
            if amount.unit == (currency if is_per_share else divisor.unit):
                yield quotient(ratio, added([amount]), divisor)
                for dividends in env.aligned(amount, _PREFERRED)[:1] if is_per_share else ():
                    yield quotient(ratio, (Term(ONE, amount), Term(-ONE, dividends)), divisor)


def _chosen(choices: Sequence[list[Relation]]) -> Iterator[Relation]:
    """For each period: a quotient that holds, or else the one that holds in most other periods."""

    def lines(relation: Relation) -> tuple[str, ...]:
        return tuple(fact.concept for fact in relation.facts)

    holding = [lines(relation) for each in choices for relation in each if relation.holds]
    for each in filter(None, choices):
        yield max(each, key=lambda r: (r.holds or _has_slip(r), holding.count(lines(r)), r.holds))


def _has_slip(relation: Relation) -> bool:
    return any(slip.surprise > WEAK_SLIP for slip in slips(relation))
