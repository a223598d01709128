"""Whether a figure's scale fits its precision, its other periods, its table and the company."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.tables import homes, tables
from auditflow.rules.kit import Condition, Conditions, fail, require
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.arithmetic import last_digit, precision
from auditflow.rules.tieout.family import log_odds, numerical, structural
from auditflow.rules.tieout.proportions import (
    has_same_digits,
    is_within,
    largest,
    nearest,
    ratio,
    rescaled,
    size,
)
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import Decimals, Fact

SCALE = structural("scale", -4.0, "Figures can really differ this much, as in a young company.")
FINER = structural("finer", 4.5, "It has digits that its stated precision says are rounded away.")
SPLIT = structural("split", 3.0, "Such a figure seldom has so many decimal places.")
COARSER = structural("coarser", 1.5, "It ends in three zeros more than its stated precision needs.")
PERCENT = structural("percent", 1.0, "A percentage is tagged as a fraction: 5% is 0.05.")
MAY_EXCEED = structural("may_exceed", -3.0, "Such a rate can really be several hundred percent.")
FAR_ABOVE = numerical("far_above", 2.0, "It is hundreds of times the line's other periods.")
ODD_PRECISION = structural(
    "odd_precision", 2.0, "Its stated precision is a thousandfold apart from its table's."
)
FAR_BELOW = numerical("far_below", 1.0, "The line's other periods are hundreds of times as much.")
RESCALED_FITS = numerical("rescaled_fits", 1.5, "At another scale it would be like the others.")
SAME_DIGITS = numerical("same_digits", 3.0, "Another period has the same digits.")
ABOVE_TABLE = numerical("above_table", 1.5, "It dwarfs every other figure of its table.")
ABOVE_COMPANY = numerical("above_company", 3.0, "It dwarfs the company's largest figures.")
OFF_MEMBERS = numerical("off_members", 1.0, "It is far from every other figure of its concept.")
LIKE_OTHERS = numerical("like_others", -2.0, "The concept has other figures of this size.")
OVER_TEN = numerical("over_ten", 2.0, "It would be a thousand percent or more.")
TIMES_A_HUNDRED = numerical("times_a_hundred", 2.0, "A hundredth of it would be like the others.")

_UNBOUNDED = re.compile("Volatil|TaxRate(?!.*Statutory)|Ratio|Increase|Return|Multipl|Maxim|Payout")
_FAR = 200
_MAX_OTHERS = 50


class _Surroundings(NamedTuple):
    in_line: Fact | None  # the nearest in size of the line's other periods
    in_concept: Fact | None  # and of the concept's other figures
    has_members: bool  # whether those include other members'
    usual_decimals: Decimals | None  # of its table
    in_table: Decimal  # the largest other figure
    in_filing: Decimal
    is_percent: bool


def scales(env: Environment) -> Conditions:
    figures = [fact for fact in env.facts if fact.value]
    in_filing = {unit: largest(facts) for unit, facts in grouped_by(figures, _unit).items()}
    in_tables = _largest_in_tables(env)
    precisions = _usual_precisions(env)
    for alike in grouped_by(figures, lambda fact: (fact.concept, fact.unit)).values():
        lines = grouped_by(alike, lambda fact: fact.dimensions)
        concept = env.concept(alike[0].concept)
        tested = {}
        for fact in alike:
            line = [other for other in lines[fact.dimensions][:_MAX_OTHERS] if other is not fact]
            near = nearest(fact, line)
            is_usual = near is not None and is_within(ratio(fact, near), 5)
            others = [] if is_usual else [f for f in alike[:_MAX_OTHERS] if f is not fact]
            around = _Surroundings(
                near,
                nearest(fact, line + others) if others else near,
                len(lines) > 1,
                precisions.get(fact.id),
                in_tables.get(fact.id, ZERO),
                in_filing[fact.unit],
                concept is not None and "percentItemType" in concept.types,
            )
            tested[fact.id] = _condition(fact, around)
        for id, condition in tested.items():
            # Two periods are each far from the other. The one with more against it is the case.
            rivals = (other.id for other in condition.related if tested[other.id].fails)
            if all(_rank(tested, rival) < _rank(tested, id) for rival in rivals):
                yield condition


def _rank(tested: dict[int, Condition], id: int) -> tuple[float, int]:
    return log_odds(tested[id].indicators), id


def _condition(fact: Fact, around: _Surroundings) -> Condition:
    found = list(_oddities(fact, around))
    if not found:
        return require(True, fact)
    like = around.in_line if {FAR_ABOVE, FAR_BELOW, SAME_DIGITS} & set(found) else None
    if like := like or (around.in_concept if OFF_MEMBERS in found else None):
        where = "in another period" if like is around.in_line else "for other members"
        condition = fail(fact, "{reported}, against {other} {where}.", other=like, where=where)
        condition.expected, condition.related = rescaled(fact, like), (like,)
    elif PERCENT in found:
        condition = fail(fact, "{reported}, which means {percent}%.", percent=100 * fact.amount)
        condition.expected = fact.amount.scaleb(-2)
    elif FINER in found:
        text = "{reported}, although its tag says that it is rounded to the nearest {unit}."
        condition = fail(fact, text, unit=precision(fact))
    elif SPLIT in found:
        condition = fail(fact, "{reported}, which is a finer fraction than its unit usually has.")
    else:
        top = around.in_filing if ABOVE_COMPANY in found else around.in_table
        condition = fail(fact, "{reported}, where the other figures reach about {top}.", top=top)
    condition.text += " Check its scale."
    base = PERCENT if PERCENT in found else SCALE
    others = (indicator for indicator in found if indicator is not base)
    return condition.indicated_by(base, *others, *_support(fact, around, found))


def _oddities(fact: Fact, around: _Surroundings) -> Iterator[Indicator]:
    """Each is reason enough to look."""
    own, near, relative = size(fact), around.in_line, around.in_concept
    if _is_finer(fact):
        yield FINER
    elif _is_split(fact):
        yield SPLIT
    if near and not is_within(ratio(fact, near), _FAR):
        yield FAR_ABOVE if own > size(near) else FAR_BELOW
    if near and has_same_digits(fact, near):
        yield SAME_DIGITS
    # One concept serves all of a valuation's inputs, from prices to rates.
    is_comparable = around.has_members and "MeasurementInput" not in fact.concept
    if relative and is_comparable and not is_within(ratio(fact, relative), _FAR):
        yield OFF_MEMBERS
    if 0 < 100 * around.in_table < own:
        yield ABOVE_TABLE
    if 0 < 30 * around.in_filing < own:
        yield ABOVE_COMPANY
    if around.is_percent and own > 2:
        yield PERCENT


def _support(fact: Fact, around: _Surroundings, found: list[Indicator]) -> Iterator[Indicator]:
    near, relative = around.in_line, around.in_concept
    is_coarser = fact.decimals <= 6 and last_digit(fact.amount) >= 1000 * precision(fact)
    if is_coarser and FAR_BELOW not in found:
        yield COARSER
    if around.usual_decimals is not None and abs(fact.decimals - around.usual_decimals) in (3, 6):
        yield ODD_PRECISION
    if PERCENT in found and _UNBOUNDED.search(fact.concept):
        yield MAY_EXCEED
    if PERCENT in found and size(fact) >= 10:
        yield OVER_TEN
    if PERCENT in found and relative and is_within(ratio(fact, relative).scaleb(-2), 3):
        yield TIMES_A_HUNDRED
    if near and {FAR_ABOVE, FAR_BELOW} & set(found) and rescaled(fact, near):
        yield RESCALED_FITS
    if relative and is_within(ratio(fact, relative), 5):
        yield LIKE_OTHERS


def _is_finer(fact: Fact) -> bool:
    if fact.decimals < 0:
        return bool(fact.amount % precision(fact))
    return fact.decimals <= 6 and 100 * last_digit(fact.amount) < precision(fact)


def _is_split(fact: Fact) -> bool:
    """A part of a share or of a cent, or a ratio given to a millionth."""
    unit, place = (fact.unit or "").lower(), last_digit(fact.amount).adjusted()
    if "/" in unit or unit == "pure":
        return size(fact) < Decimal("0.0001") and (place < -5 or "/" not in unit)
    return place < 0 and (unit == "shares" or fact.decimals <= 0 or place < -2)


def _unit(fact: Fact) -> str | None:
    return fact.unit


def _largest_in_tables(env: Environment) -> dict[int, Decimal]:
    """For each figure, the largest other of its unit in the tables that show it."""
    found: dict[int, Decimal] = {}
    for table in tables(env).values():
        figures = (fact for cells in table.cells.values() for fact in cells.values() if fact.value)
        for alike in grouped_by(figures, _unit).values():
            alike.sort(key=size, reverse=True)
            for fact in alike if alike[2:] else ():
                other = alike[1] if fact is alike[0] else alike[0]
                found[fact.id] = max(found.get(fact.id, ZERO), size(other))
    return found


def _usual_precisions(env: Environment) -> dict[int, Decimals]:
    """For each figure, the `decimals` of nearly all those of its unit in its own table."""
    found: dict[int, Decimals] = {}
    placed = (fact for fact in env.facts if fact.value and fact.id in homes(env))
    for alike in grouped_by(placed, lambda fact: (homes(env)[fact.id].role, fact.unit)).values():
        [(usual, count)] = Counter(fact.decimals for fact in alike).most_common(1)
        if count > 1 and count >= len(alike) - 1 - len(alike) // 10:
            found |= {fact.id: usual for fact in alike}
    return found
