"""Facts reported more than once."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from auditflow.xbrl.amounts import rounded
from auditflow.xbrl.values import Dimensions, Fact, Period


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
    if one.value is None or other.value is None:
        return (one.value, one.text) == (other.value, other.text)
    decimals = min(one.decimals, other.decimals)
    return rounded(one.value, decimals) == rounded(other.value, decimals)


def distinct(duplicates: Sequence[Fact]) -> list[Fact]:
    """The most precise fact of each value. More than one is left only when they conflict."""
    kept: list[Fact] = []
    for fact in sorted(duplicates, key=lambda fact: -fact.decimals):
        if not any(agree(fact, other) for other in kept):
            kept.append(fact)
    return kept


def conflict(duplicates: Iterable[Fact]) -> tuple[Fact, Fact] | None:
    """Two numbers that cannot both be right. Compared in pairs: a coarse third may fit both."""
    numbers = {(f.value, f.decimals): f for f in duplicates if f.value is not None}
    return next((pair for pair in combinations(numbers.values(), 2) if not agree(*pair)), None)
