"""Finding one figure under two concepts, members or periods."""

import re
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.tables import numbers
from auditflow.xbrl.values import Fact, Period

_LASTING = re.compile("ParOrStatedValue|ParValue|Authori[sz]ed|LiquidationPreference|FaceAmount")
# With fewer digits, some two of a filing's figures would match by chance.
_FEWEST_IN_LINE, _FEWEST_IN_PERIOD = 4, 5
_MAX_ALIKE = 6  # of the figures that have the same digits


class Twins(NamedTuple):
    one: Fact
    other: Fact
    is_opposite: bool = False  # the second line has the other sign


def line_of(fact: Fact) -> Hashable:
    return fact.concept, fact.dimensions, fact.unit, fact.entity


def is_lasting(concept: str) -> bool:
    return bool(_LASTING.search(concept))


def equal_lines(env: Environment) -> Iterator[Twins]:
    """Two lines that are equal in some period, in each period that both have."""
    figures = [fact for cells in numbers(env).values() for fact in cells.values() if fact.value]
    lines: dict[Hashable, dict[Period, Fact]] = {}
    for fact in figures:
        lines.setdefault(line_of(fact), {})[fact.period] = fact
    pairs: dict[tuple[Hashable, Hashable], bool] = {}
    repeated = (fact for fact in figures if len(lines[line_of(fact)]) > 1 and _digits(fact)[2:])
    for equal in grouped_by(repeated, lambda f: (f.period, f.unit, abs(f.amount))).values():
        equal.sort(key=lambda fact: (len(fact.dimensions), fact.concept, fact.dimensions))
        for place, fact in enumerate(equal):
            for other in equal[: min(place, 2)]:
                pairs.setdefault((line_of(fact), line_of(other)), fact.value != other.value)
    for (one, two), is_opposite in pairs.items():
        for period, fact in lines[one].items():
            if twin := lines[two].get(period):
                yield Twins(fact, twin, is_opposite)


def like_digits(env: Environment) -> Iterator[Twins]:
    """Figures that differ but have the same digits: of one period, or of one balance."""
    figures = [fact for cells in numbers(env).values() for fact in cells.values() if fact.value]
    for line in grouped_by(figures, line_of).values():
        if line[1:] and (line[0].period.is_instant or is_lasting(line[0].concept)):
            fewest = 1 if is_lasting(line[0].concept) else _FEWEST_IN_LINE
            for group in grouped_by(line, lambda fact: tuple(sorted(_digits(fact, 0)))).values():
                yield from _unequal(group, signed=True) if len(_digits(group[0])) >= fewest else ()
    long = (fact for fact in figures if len(_digits(fact)) >= _FEWEST_IN_PERIOD)
    for group in grouped_by(long, lambda f: (f.period, f.unit, *sorted(_digits(f)))).values():
        yield from _unequal(group)


def _unequal(group: list[Fact], signed: bool = False) -> Iterator[Twins]:
    by_value = grouped_by(group, lambda fact: fact.amount if signed else abs(fact.amount))
    usual, *others = sorted(by_value.values(), key=len, reverse=True)
    for facts in islice(others, _MAX_ALIKE):
        is_opposite = not signed and (facts[0].amount < 0) != (usual[0].amount < 0)
        yield Twins(facts[0], usual[0], is_opposite)


def _digits(fact: Fact, without: int | None = None) -> list[int]:
    return [digit for digit in fact.amount.normalize().as_tuple().digits if digit != without]
