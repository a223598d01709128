"""What the company filed before this filing."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from auditflow.environment.duplicates import distinct
from auditflow.environment.facts import grouped_by
from auditflow.xbrl.values import Dimensions, Fact, Period

Origin: TypeAlias = Literal["filing", "company facts"]
Line: TypeAlias = tuple[str, Dimensions, str | None]  # a concept, with its members and unit


class Cover(NamedTuple):
    """What places a filing among its company's others."""

    cik: str  # without leading zeros
    form: str
    period_end: date
    dated: date  # it was not filed before this day: the latest that its cover mentions

    @property
    def is_amendment(self) -> bool:
        return self.form.endswith("/A")


class EarlierFiling(NamedTuple):
    source: str
    sha256: str  # of the filing; or of its rows in the company facts, which outlast a download
    origin: Origin  # company facts have no dimensions, precision or concepts of the filer's own
    cover: Cover
    packed: bytes  # its numbers: a screening holds thousands of filings
    accession: str | None = None
    filed: date | None = None
    unread: int = 0  # facts and relationships

    def numbers(self) -> list[Fact]:
        facts: list[Fact] = pickle.loads(zlib.decompress(self.packed))
        return facts

    def __str__(self) -> str:
        where = self.accession or self.source.replace("\\", "/").rstrip("/").rpartition("/")[2]
        return f"the {self.cover.form or 'filing'} for {self.cover.period_end} ({where})"


def pack(numbers: Iterable[Fact]) -> bytes:
    return zlib.compress(pickle.dumps(list(numbers)), 1)


class AsFiled(NamedTuple):
    fact: Fact
    filing: EarlierFiling


class History:
    """Immutable. `warnings` name what was given but not used. `obstacle` says why nothing can be
    compared, though it was asked for."""

    def __init__(
        self,
        filings: Sequence[EarlierFiling] = (),
        warnings: Sequence[str] = (),
        obstacle: str | None = None,
    ) -> None:
        self.filings = tuple(filings)  # the latest first
        self.warnings, self.obstacle = tuple(warnings), obstacle

    def of(self, line: Line, period: Period) -> Sequence[AsFiled]:
        """The latest first."""
        return self._by_line.get(line, {}).get(period, ())

    def periods_of(self, line: Line) -> Iterable[Period]:
        return self._by_line.get(line, ())

    def with_amount(self, fact: Fact) -> Sequence[AsFiled]:
        """Under any concept and with either sign, for the same period, members and unit."""
        return self._by_amount.get(_amount_in_column(fact), ())

    @cached_property
    def _by_line(self) -> dict[Line, dict[Period, list[AsFiled]]]:
        lines: dict[Line, dict[Period, list[AsFiled]]] = {}
        for filing in self.filings:
            for fact in _settled(filing):
                periods = lines.setdefault(line_of(fact), {})
                periods.setdefault(fact.period, []).append(AsFiled(fact, filing))
        return lines

    @cached_property
    def _by_amount(self) -> dict[tuple[object, ...], list[AsFiled]]:
        found: dict[tuple[object, ...], list[AsFiled]] = {}
        for periods in self._by_line.values():
            for latest, *_ in periods.values():
                found.setdefault(_amount_in_column(latest.fact), []).append(latest)
        return found


NO_HISTORY = History()


def line_of(fact: Fact) -> Line:
    return fact.concept, fact.dimensions, fact.unit


def _amount_in_column(fact: Fact) -> tuple[object, ...]:
    return fact.period, fact.dimensions, fact.unit, fact.amount.copy_abs()


def _settled(filing: EarlierFiling) -> Iterator[Fact]:
    """What a filing says of the days after its period is a forecast, or may still grow."""
    last = filing.cover.period_end
    past = (fact for fact in filing.numbers() if (fact.period.end or date.max) <= last)
    for tags in grouped_by(past, lambda fact: (line_of(fact), fact.period)).values():
        yield from distinct(tags) if tags[1:] else tags
