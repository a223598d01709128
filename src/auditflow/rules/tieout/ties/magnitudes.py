"""Figures that are out of all proportion, and signs and units that do not fit their concepts."""

import re
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.presentation import is_negated
from auditflow.rules.kit import Conditions, fail, require
from auditflow.rules.tieout.arithmetic import QUOTIENTS
from auditflow.rules.tieout.family import numerical, structural, tie_rule
from auditflow.rules.tieout.proportions import is_within, largest, nearest, ratio, rescaled
from auditflow.rules.tieout.scales import RESCALED_FITS, scales
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import PRESENTATION, Fact, concepts

RULE = tie_rule("TIE-MAGNITUDES", "Magnitudes and units", idle="the filing has no numbers")

SIGN = structural("sign", -4.0, "A line can really change its sign.")
QUANTITY = structural("quantity", 4.0, "It is a number of shares, a price or a rate.")
BALANCE = structural("balance", 1.0, "It is a balance at a date.")
NEGATED = structural("negated", -0.5, "The table shows it with the other sign.")
COVER = structural("cover", 1.0, "The cover's figure must be in proportion to the statements.")
UNIT = structural("unit", 2.0, "The concept's type requires another unit.")
ONLY_NEGATIVE = numerical("only_negative", 1.0, "The concept's other figures are all positive.")
MANY_POSITIVE = numerical("many_positive", 1.0, "It has five or more of them.")

# The names of concepts that may have either sign.
_SIGNED = re.compile(
    "(?<!Impairment)Loss(?!Cont|Carry)|Gain|Income(?!Tax)|Comprehensive|Benefit$|Increase|Decrease"
    "|Change|Adjust|Net(?!work)|Reconcil|Earnings|Effective|Equity(?!Meth|Sec|Inst)|Conversion"
    "|EffectOf|Difference|Assets?Liabilit|Funded|InBalanceSheet|Convert|PlanAssets"
)
_ADJUSTING = re.compile("Adjust|Eliminat|Reconcil|Restat|Revis|Update20|Treasury")
_SHARES = concepts(
    """CommonStockSharesOutstanding CommonStockSharesIssued SharesOutstanding SharesIssued
    WeightedAverageNumberOfSharesOutstandingBasic ifrs-full:NumberOfSharesOutstanding
    ifrs-full:WeightedAverageShares"""
)
_COVER_SHARES, _FLOAT = "dei:EntityCommonStockSharesOutstanding", "dei:EntityPublicFloat"
_UNITS = {
    "monetaryItemType": ("currency", "an amount of money"),
    "sharesItemType": ("shares", "a number of shares"),
    "perShareItemType": ("ratio", "an amount per share"),
}


@RULE.assertion(1)
def scale_fits(env: Environment) -> Conditions:
    """A figure's scale must fit its stated precision, the line's other periods, its table and the
    size of the company. A percentage must be a fraction."""
    return scales(env)


@RULE.assertion(2)
def sign_fits(env: Environment) -> Conditions:
    """A holding, a price or a count must not be the one negative figure of its concept."""
    figures = (fact for fact in env.facts if fact.value)
    for alike in grouped_by(figures, lambda fact: (fact.concept, fact.unit)).values():
        negative = [fact for fact in alike if fact.amount < 0]
        if len(negative) == 1 and not may_be_negative(fact := negative[0]):
            condition = fail(fact, "{reported}, which is unlikely to be below zero.")
            condition.expected = -fact.amount
            yield condition.indicated_by(
                SIGN,
                None if env.is_monetary(fact.concept) else QUANTITY,
                BALANCE if fact.period.is_instant else None,
                NEGATED if _is_shown_negated(env, fact) else None,
                ONLY_NEGATIVE if alike[1:] else None,
                MANY_POSITIVE if alike[5:] else None,
            )


@RULE.assertion(3)
def cover_shares_fit(env: Environment) -> Conditions:
    """The cover's shares outstanding must be in proportion to those in the statements."""
    in_statements = [fact for name in _SHARES for fact in env.numbers_of(name) if fact.amount > 0]
    on_cover = [fact for fact in env.numbers_of(_COVER_SHARES) if fact.value]
    for fact in on_cover:
        of_class = [other for other in in_statements if other.dimensions == fact.dimensions]
        if like := nearest(fact, of_class or ([] if on_cover[1:] else in_statements)):
            times = ratio(fact, like)
            is_tenfold = is_within(max(times, QUOTIENTS.divide(1, times)) / 10, Decimal("1.03"))
            fits = is_within(times, 90) and fact.amount > 0 and not is_tenfold
            text = "{reported} on the cover, but {other:label} is {other}."
            condition = require(fits, fact, text, other=like).citing(related=[like])
            condition.expected = None if fits else rescaled(fact, like)
            yield condition.indicated_by(COVER, RESCALED_FITS if condition.expected else None)


@RULE.assertion(4)
def float_fits(env: Environment) -> Conditions:
    """The public float must be in proportion to the shares and to the size of the company."""
    shares = sum((fact.amount for fact in env.numbers_of(_COVER_SHARES)), ZERO)
    for fact in env.numbers_of(_FLOAT, ()):
        size = largest(f for f in env.facts if f.value and f.unit == fact.unit and f is not fact)
        if fact.value and shares > 0 and size:
            price, times = (QUOTIENTS.divide(fact.amount, each) for each in (shares, size))
            is_high = (price > 500 and times > 50) or (price > 100 and times > 500)
            is_low = price < Decimal("0.5") and times < Decimal("0.03") and size > 10**8
            text = (
                "{reported}, which is out of proportion to {shares} shares and to amounts of about "
                "{size} in the statements."
            )
            fits = fact.amount > 0 and not (is_high or is_low)
            yield require(fits, fact, text, shares=shares, size=size).indicated_by(COVER)


@RULE.assertion(5)
def unit_fits(env: Environment) -> Conditions:
    """Amounts, shares and amounts per share must each have their own kind of unit."""
    for fact in env.facts:
        if fact.value and (concept := env.concept(fact.concept)):
            unit = (fact.unit or "").lower()
            kind = "ratio" if "/" in unit else unit if unit in ("shares", "pure") else "currency"
            for wanted, words in (_UNITS[name] for name in concept.types if name in _UNITS):
                if kind != wanted:
                    text = "{reported} in the unit {unit}, but its concept is {words}."
                    yield fail(fact, text, unit=fact.unit, words=words).indicated_by(UNIT)


def is_adjustment(fact: Fact) -> bool:
    return any(_ADJUSTING.search(member) for _, member in fact.dimensions)


def may_be_negative(fact: Fact) -> bool:
    return is_adjustment(fact) or bool(_SIGNED.search(fact.concept))


def _is_shown_negated(env: Environment, fact: Fact) -> bool:
    arcs = env.graph.parents(PRESENTATION, fact.concept)
    return any(map(is_negated, arcs))
