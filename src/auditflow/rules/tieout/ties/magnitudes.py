"""Figures that are out of all proportion, and units that do not fit their concepts."""

import re
from collections.abc import Sequence
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.tables import tables
from auditflow.rules.kit import Condition, Conditions, fail, require
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.arithmetic import QUOTIENTS, last_digit, precision
from auditflow.rules.tieout.family import log_odds, numerical, structural, tie_rule
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import PRESENTATION, Fact, concepts

RULE = tie_rule("TIE-MAGNITUDES", "Magnitudes and units", idle="the filing has no numbers")

SCALE = structural("scale", -4.0, "Amounts can really differ this much, as in a young company.")
FINER = structural("finer", 4.5, "It has digits that its stated precision says are rounded away.")
SPLIT = structural("split", 3.0, "Such a figure seldom has so many decimal places.")
COARSER = structural("coarser", 1.5, "It ends in three zeros more than its stated precision needs.")
PERCENT = structural("percent", 2.5, "A percentage is tagged as a fraction: 5% is 0.05.")
SIGN = structural("sign", -4.0, "A line can really change its sign.")
QUANTITY = structural("quantity", 4.0, "It is a holding, a price or a count.")
BALANCE = structural("balance", 1.0, "It is a balance at a date.")
NEGATED = structural("negated", -0.5, "The table shows it with the other sign.")
EXTENSION = structural("extension", 1.0, "It is the filer's own concept, which no list covers.")
COVER = structural("cover", 1.0, "The cover's figure must be in proportion to the statements.")
UNIT = structural("unit", 2.0, "The concept's type requires another unit.")
FAR_ABOVE = numerical("far_above", 2.0, "It is hundreds of times the line's other periods.")
FAR_BELOW = numerical("far_below", 1.0, "The line's other periods are hundreds of times as much.")
RESCALED_FITS = numerical("rescaled_fits", 1.5, "At another scale it would be like the others.")
SAME_DIGITS = numerical("same_digits", 3.0, "Another period has the same digits.")
ABOVE_TABLE = numerical("above_table", 1.5, "It dwarfs every other figure of its table.")
ABOVE_COMPANY = numerical("above_company", 3.0, "It dwarfs the company's largest figures.")
OFF_MEMBERS = numerical("off_members", 1.0, "It is far from every other figure of its concept.")
LIKE_OTHERS = numerical("like_others", -2.0, "The line has other figures of this size.")
OVER_TEN = numerical("over_ten", 2.0, "It would be a thousand percent or more.")
ONLY_NEGATIVE = numerical("only_negative", 1.0, "The concept's other figures are all positive.")
MANY_POSITIVE = numerical("many_positive", 1.0, "It has five or more of them.")

_SIGNED = re.compile(
    "(?<!Impairment)Loss(?!Cont|Carry)|Gain|Income(?!Tax)|Comprehensive|Benefit$|Increase|Decrease|Change|Adjust|Net(?!work)|Reconcil|Earnings|Effective|Equity$"
)
_FAR = 200
_MAX_OTHERS = 50
_SHARES = concepts(
    """CommonStockSharesOutstanding CommonStockSharesIssued SharesOutstanding SharesIssued
    WeightedAverageNumberOfSharesOutstandingBasic ifrs-full:NumberOfSharesOutstanding
    ifrs-full:WeightedAverageShares"""
)
_COVER_SHARES, _FLOAT = "dei:EntityCommonStockSharesOutstanding", "dei:EntityPublicFloat"


@RULE.assertion(1)
def scale_fits(env: Environment) -> Conditions:
    """A figure's scale must fit its stated precision, the line's other periods, its table and the
    size of the company. A percentage must be a fraction."""
    figures = [fact for fact in env.facts if fact.value]
    largest = {unit: _largest(facts) for unit, facts in grouped_by(figures, _unit).items()}
    in_tables = _largest_in_tables(env)
    for alike in grouped_by(figures, lambda fact: (fact.concept, fact.unit)).values():
        lines = grouped_by(alike, lambda fact: fact.dimensions)
        is_percent = _has_type(env, alike[0], "percentItemType")
        tested = {}
        for fact in alike:
            line = [other for other in lines[fact.dimensions][:_MAX_OTHERS] if other is not fact]
            others = [other for other in alike[:_MAX_OTHERS] if other is not fact]
            beside = in_tables.get(fact.id, ZERO)
            tested[fact.id] = _scale(fact, line, others, beside, largest[fact.unit], is_percent)
        for id, condition in tested.items():
            # Two periods are each far from the other. The one with more against it is the case.
            rivals = (
                (log_odds(tested[f.id].indicators), f.id)
                for f in condition.related
                if tested[f.id].fails
            )
            if all(rival < (log_odds(condition.indicators), id) for rival in rivals):
                yield condition


@RULE.assertion(2)
def sign_fits(env: Environment) -> Conditions:
    """A holding, a price or a count must not be negative where its concept's other figures are
    positive."""
    figures = (fact for fact in env.facts if fact.value)
    for alike in grouped_by(figures, lambda fact: (fact.concept, fact.unit)).values():
        negative = [fact for fact in alike if fact.amount < 0]
        if len(negative) == 1 and not _SIGNED.search((fact := negative[0]).concept):
            condition = fail(fact, "{reported}, which is unlikely to be below zero.")
            condition.expected = -fact.amount
            yield condition.indicated_by(
                SIGN,
                None if env.is_monetary(fact.concept) else QUANTITY,
                BALANCE if fact.period.is_instant else None,
                NEGATED if _is_shown_negated(env, fact) else None,
                EXTENSION if not env.is_standard(fact.concept) else None,
                ONLY_NEGATIVE if alike[1:] else None,
                MANY_POSITIVE if alike[5:] else None,
            )


@RULE.assertion(3)
def cover_fits(env: Environment) -> Conditions:
    """The cover's shares outstanding and public float must be in proportion to the statements."""
    in_statements = [fact for name in _SHARES for fact in env.numbers_of(name) if fact.amount > 0]
    on_cover = [fact for fact in env.numbers_of(_COVER_SHARES) if fact.value]
    for fact in on_cover:
        peers = [other for other in in_statements if other.dimensions == fact.dimensions]
        if peers or not on_cover[1:]:
            if nearest := _nearest(fact, peers or in_statements):
                is_far = not _is_within(_ratio(fact, nearest), 100) or fact.amount < 0
                text = "{reported} on the cover, but {other:label} is {other}."
                yield _rescaled(require(not is_far, fact, text, other=nearest), fact, nearest)
    shares = sum((fact.amount for fact in on_cover), ZERO)
    for fact in env.numbers_of(_FLOAT, ()):
        size = _largest([f for f in env.facts if f.value and f.unit == fact.unit and f is not fact])
        if fact.value and shares > 0 and size:
            price, share = (
                QUOTIENTS.divide(fact.amount, shares),
                QUOTIENTS.divide(fact.amount, size),
            )
            is_high = (price > 2_000 and share > 100) or (price > 200 and share > 500)
            is_low = price < Decimal("0.5") and share < Decimal("0.01") and size > 10**8
            text = (
                "{reported}, which is out of proportion to {shares} shares and to amounts of about "
                "{size} in the statements."
            )
            is_odd = is_high or is_low or fact.amount < 0
            yield require(not is_odd, fact, text, shares=shares, size=size).indicated_by(COVER)


@RULE.assertion(4)
def unit_fits(env: Environment) -> Conditions:
    """Amounts, shares, amounts per share and percentages must each have their own kind of unit."""
    for fact in env.facts:
        unit = (fact.unit or "").lower()
        kind = "ratio" if "/" in unit else unit if unit in ("shares", "pure") else "currency"
        for name, wanted, words in _UNITS if fact.value else ():
            if kind != wanted and _has_type(env, fact, name):
                text = "{reported} in the unit {unit}, but its concept is {words}."
                yield fail(fact, text, unit=fact.unit, words=words).indicated_by(UNIT)


_UNITS = [
    ("monetaryItemType", "currency", "an amount of money"),
    ("sharesItemType", "shares", "a number of shares"),
    ("perShareItemType", "ratio", "an amount per share"),
]


def _scale(
    fact: Fact, line: list[Fact], others: list[Fact], beside: Decimal, top: Decimal, percent: bool
) -> Condition:
    size, nearest = abs(fact.amount), _nearest(fact, line)
    has_finer_digits = fact.decimals < 0 and bool(size % precision(fact))
    is_finer = has_finer_digits or (fact.decimals <= 6 and 100 * last_digit(size) < precision(fact))
    is_far = nearest is not None and not _is_within(_ratio(fact, nearest), _FAR)
    is_copy = nearest is not None and _has_same_digits(fact, nearest)
    above_table, above_company = 0 < 100 * beside < size, 0 < 30 * top < size
    is_over = percent and size > 2
    is_split = not is_finer and _is_split(fact)
    relative = nearest if nearest and not is_far else _nearest(fact, others)
    is_off = relative is not None and not _is_within(_ratio(fact, relative), _FAR)
    if not any((is_finer, is_split, is_far, is_copy, is_off, above_table, above_company, is_over)):
        return require(True, fact)
    relative = _nearest(fact, others)
    is_high = nearest is not None and size > abs(nearest.amount)
    found: list[Indicator | None] = [
        SCALE,
        FINER if is_finer else None,
        SPLIT if is_split else None,
        COARSER if _is_coarser(fact) and (is_high or not is_far) else None,
        PERCENT if is_over else None,
        OVER_TEN if is_over and size >= 10 else None,
        (FAR_ABOVE if is_high else FAR_BELOW) if is_far else None,
        RESCALED_FITS if is_far and nearest and _rescaling(fact, nearest) else None,
        SAME_DIGITS if is_copy else None,
        ABOVE_TABLE if above_table else None,
        ABOVE_COMPANY if above_company else None,
        OFF_MEMBERS if is_off and len(others) > len(line) else None,
        LIKE_OTHERS if relative and _is_within(_ratio(fact, relative), 5) else None,
    ]
    if nearest and (is_far or is_copy):
        condition = fail(fact, "{reported}, against {other} in another period.", other=nearest)
        condition.expected, condition.related = _rescaling(fact, nearest), (nearest,)
    elif relative and is_off:
        condition = fail(fact, "{reported}, against {other} for other members.", other=relative)
        condition.expected, condition.related = _rescaling(fact, relative), (relative,)
    elif is_split:
        condition = fail(fact, "{reported}, which is a finer fraction than its unit usually has.")
    elif is_finer:
        text = "{reported}, although its tag says that it is rounded to the nearest {unit}."
        condition = fail(fact, text, unit=precision(fact))
    elif is_over:
        condition = fail(fact, "{reported}, which means {percent}%.", percent=100 * fact.amount)
    else:
        text = "{reported}, where the other figures reach only about {size}."
        condition = fail(fact, text, size=top if above_company else beside)
    condition.text += " Check its scale."
    return condition.indicated_by(*found)


def _rescaled(condition: Condition, fact: Fact, like: Fact) -> Condition:
    condition.expected = _rescaling(fact, like) if condition.fails else None
    fits = RESCALED_FITS if condition.expected else None
    return condition.citing(related=[like]).indicated_by(COVER, fits)


def _rescaling(fact: Fact, like: Fact) -> Decimal | None:
    """The figure at the scale that would make it like the other, if there is one."""
    if _has_same_digits(fact, like):
        return like.amount.copy_sign(fact.amount)
    ratio = _ratio(fact, like)
    powers = (power for power in (-9, -6, -3, 3, 6, 9) if _is_within(ratio.scaleb(power), 3))
    return next((fact.amount.scaleb(power) for power in powers), None)


def _has_same_digits(fact: Fact, other: Fact) -> bool:
    one, two = (abs(each.amount).normalize().as_tuple() for each in (fact, other))
    if one.digits != two.digits or one.exponent == two.exponent:
        return False
    return len(one.digits) > 2 or not _is_within(_ratio(fact, other), 50)


def _is_split(fact: Fact) -> bool:
    """A part of a share or of a cent, or a ratio given to a millionth."""
    unit, place = (fact.unit or "").lower(), last_digit(fact.amount).adjusted()
    if "/" in unit or unit == "pure":
        return abs(fact.amount) < Decimal("0.0001") and (place < -5 or "/" not in unit)
    return place < 0 and (unit == "shares" or fact.decimals <= 0 or place < -2)


def _is_coarser(fact: Fact) -> bool:
    return fact.decimals <= 6 and last_digit(fact.amount) >= 1000 * precision(fact)


def _ratio(fact: Fact, other: Fact) -> Decimal:
    return abs(QUOTIENTS.divide(fact.amount, other.amount))


def _is_within(ratio: Decimal, factor: int) -> bool:
    return ratio <= factor and ratio * factor >= 1


def _nearest(fact: Fact, others: Sequence[Fact]) -> Fact | None:
    """By their ratio."""
    size = abs(fact.amount)
    below = max((o for o in others if abs(o.amount) <= size), key=_size, default=None)
    above = min((o for o in others if abs(o.amount) > size), key=_size, default=None)
    if below and above:
        return below if size * size <= _size(below) * _size(above) else above
    return below or above


def _size(fact: Fact) -> Decimal:
    return abs(fact.amount)


def _unit(fact: Fact) -> str | None:
    return fact.unit


def _largest(facts: Sequence[Fact]) -> Decimal:
    """The third largest, so that a wrong figure or two cannot set the standard."""
    sizes = sorted(set(map(_size, facts)), reverse=True)
    return sizes[2] if sizes[5:] else ZERO


def _largest_in_tables(env: Environment) -> dict[int, Decimal]:
    """For each figure, the largest other of its unit in the tables that show it."""
    found: dict[int, Decimal] = {}
    for table in tables(env).values():
        figures = (fact for cells in table.cells.values() for fact in cells.values() if fact.value)
        for alike in grouped_by(figures, _unit).values():
            alike.sort(key=_size, reverse=True)
            for fact in alike if alike[2:] else ():
                beside = _size(alike[fact is alike[0]])
                found[fact.id] = max(found.get(fact.id, ZERO), beside)
    return found


def _has_type(env: Environment, fact: Fact, name: str) -> bool:
    concept = env.concept(fact.concept)
    return concept is not None and name in concept.types


def _is_shown_negated(env: Environment, fact: Fact) -> bool:
    arcs = env.graph.parents(PRESENTATION, fact.concept)
    return any((arc.preferred_label or "").startswith("negated") for arc in arcs)
