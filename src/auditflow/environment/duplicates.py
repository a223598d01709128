"""Facts reported more than once."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from auditflow.xbrl.amounts import interval, rounded
from auditflow.xbrl.values import Decimals, Dimensions, Fact, Period


class Aspects(NamedTuple):
    """What a fact is about. Facts with equal aspects are duplicates."""

    concept: str
    period: Period
    dimensions: Dimensions
    unit: str | None
    entity: str


def aspects(fact: Fact) -> Aspects:
    return Aspects(fact.concept, fact.period, fact.dimensions, fact.unit, fact.entity)


def agree(one: Fact, other: Fact) -> bool:
    """As on EDGAR: numbers of one precision must be equal, and others' intervals must meet."""
    if one.value is None or other.value is None or one.decimals == other.decimals:
        return _shown(one) == _shown(other)
    (low, high), (other_low, other_high) = _interval(one), _interval(other)
    return low <= other_high and other_low <= high


def distinct(duplicates: Sequence[Fact]) -> list[Fact]:
    """The most precise fact of each value. More than one is left only when they conflict."""
    kept: dict[object, Fact] = {}
    # Of the more precise numbers kept. None lies inside another, so both ends are in order.
    finer: list[tuple[Decimal, Decimal]] = []
    by_precision = sorted(duplicates, key=lambda fact: -fact.decimals)
    for _, facts in groupby(by_precision, key=lambda fact: fact.decimals):
        added = []
        for fact in facts:
            if fact.value is None:
                kept.setdefault(_shown(fact), fact)
                continue
            low, high = _interval(fact)
            at = bisect_left(finer, low, key=lambda ends: ends[1])
            is_apart = at == len(finer) or finer[at][0] > high
            if is_apart and kept.setdefault((fact.decimals, _shown(fact)), fact) is fact:
                added.append((low, high))
        finer = sorted(finer + added)
    return list(kept.values())


def conflict(duplicates: Iterable[Fact]) -> tuple[Fact, Fact] | None:
    """Two numbers that cannot both be right, though a coarse third may fit both."""
    numbers = {(f.value, f.decimals): f for f in duplicates if f.value is not None}
    firsts: dict[Decimals, Fact] = {}
    # While all agree, a number meets them all if it meets the two that bound their overlap.
    bounds: tuple[Fact, Fact] | None = None
    for fact in numbers.values():
        first = firsts.setdefault(fact.decimals, fact)
        floor, ceiling = bounds or (fact, fact)
        for other in (first, floor, ceiling):
            if not agree(other, fact):
                return other, fact
        bounds = (
            max(floor, fact, key=lambda f: _interval(f)[0]),
            min(ceiling, fact, key=lambda f: _interval(f)[1]),
        )
    return None


def _shown(fact: Fact) -> Decimal | str | None:
    return fact.text if fact.value is None else rounded(fact.value, fact.decimals)


def _interval(fact: Fact) -> tuple[Decimal, Decimal]:
    return interval(fact.amount, fact.decimals)
