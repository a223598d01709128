"""A filing's facts, indexed by what they are about."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from auditflow.environment.duplicates import Aspects, aspects, conflict, distinct
from auditflow.environment.reading import EVERY_FACT, note
from auditflow.errors import UndecidedError
from auditflow.xbrl.values import Dimensions, Fact, Period

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

_REPORT = re.compile(r"^(?:FORM\s)?([124]0)\W*([KQF])")  # `Form 10K`, or with a long dash


class FactIndex:
    """Queries count consistent duplicates once. Numbers are numeric facts that are not nil.

    Each query notes what it reads: the proof of a repair relies on that.
    """

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._reported = grouped_by(facts, aspects)
        self._distinct = {
            key: facts if len(facts) == 1 else distinct(facts)
            for key, facts in self._reported.items()
        }
        self._facts = [fact for facts in self._distinct.values() for fact in facts]
        self._by_concept = grouped_by(self._facts, lambda fact: fact.concept)

    def _copy_revalued(self, original: "FactIndex", changed: Mapping[int, Fact]) -> None:
        """Quicker than indexing afresh: a search for repairs makes hundreds of copies."""
        self._reported, self._distinct = dict(original._reported), dict(original._distinct)
        self._by_concept = dict(original._by_concept)
        for key in self._reported.keys() & map(aspects, changed.values()):
            self._reported[key] = [changed.get(fact.id, fact) for fact in self._reported[key]]
            self._distinct[key] = distinct(self._reported[key])
        self._facts = [fact for facts in self._distinct.values() for fact in facts]
        self._by_line = dict(original._by_line)
        for concept in {fact.concept for fact in changed.values()}:
            self._by_concept[concept] = [fact for fact in self._facts if fact.concept == concept]
            self._by_line |= grouped_by(self._by_concept[concept], _line)

    @property
    def facts(self) -> list[Fact]:
        note(EVERY_FACT)
        return self._facts

    def facts_of(self, concept: str, dimensions: Dimensions | None = None) -> Sequence[Fact]:
        """With any dimensions, or with just those given."""
        note(concept)
        facts = self._by_concept.get(concept, ())
        return facts if dimensions is None else [f for f in facts if f.dimensions == dimensions]

    def numbers_of(self, concept: str, dimensions: Dimensions | None = None) -> list[Fact]:
        return [fact for fact in self.facts_of(concept, dimensions) if fact.value is not None]

    def facts_on(self, axis: str) -> Sequence[Fact]:
        note(axis)
        return self._by_axis.get(axis, ())

    def aligned_facts(
        self, fact: Fact, concept: str | None = None, dimensions: Dimensions | None = None
    ) -> Sequence[Fact]:
        """The facts that are like `fact` but for the concept or the dimensions given."""
        key = Aspects(
            concept or fact.concept,
            fact.period,
            fact.dimensions if dimensions is None else dimensions,
            fact.unit,
            fact.entity,
        )
        note(key.concept)
        return self._distinct.get(key, ())

    def aligned(
        self, fact: Fact, concept: str | None = None, dimensions: Dimensions | None = None
    ) -> list[Fact]:
        """The numbers among `aligned_facts`."""
        return [f for f in self.aligned_facts(fact, concept, dimensions) if f.value is not None]

    def lines_beside(self, fact: Fact, *concepts: str) -> list[Fact]:
        """One aligned number for each of the concepts that has any."""
        return [line for concept in concepts for line in self.aligned(fact, concept)[:1]]

    def in_any_unit(self, fact: Fact, concept: str) -> list[Fact]:
        """The facts of the same context: a rate beside an amount, for one."""
        facts = self.facts_of(concept, fact.dimensions)
        return [f for f in facts if (f.period, f.entity) == (fact.period, fact.entity)]

    def breakdown(self, fact: Fact, concept: str | None = None) -> Sequence[Fact]:
        """The facts, nil or not, that are like `fact` with any dimensions."""
        key = (concept or fact.concept, fact.period, fact.unit, fact.entity)
        note(key[0])
        return self._by_line.get(key, ())

    def duplicates(self, fact: Fact) -> Sequence[Fact]:
        """Every place that reports what `fact` does, itself included."""
        note(fact.concept)
        return self._reported.get(aspects(fact), ())

    def conflicts(self) -> list[tuple[Fact, Fact]]:
        note(EVERY_FACT)
        repeated = (facts for facts in self._reported.values() if len(facts) > 1)
        return [pair for facts in repeated if (pair := conflict(facts))]

    def cover_fact(self, name: str) -> Fact | None:
        """A dei fact, such as `DocumentType`: the registrant's rather than a co-filer's."""
        return min(self.facts_of(f"dei:{name}"), key=lambda f: len(f.dimensions), default=None)

    @cached_property
    def form(self) -> str:
        """As EDGAR writes it, such as `10-K/A`. Empty if the cover does not say."""
        cover = self.cover_fact("DocumentType")
        typed = (cover.text or "").strip().upper() if cover else ""
        return _REPORT.sub(r"\1-\2", typed)

    def is_current(self, period: Period) -> bool:
        """Whether it is the report's period, or the instant at its end."""
        if (cover := self.cover_fact("DocumentPeriodEndDate")) is None:
            raise UndecidedError("the filing has no dei:DocumentPeriodEndDate to give its period")
        return period in (cover.period, Period(None, cover.period.end))

    @cached_property
    def _by_line(self) -> dict[tuple[object, ...], list[Fact]]:
        return grouped_by(self._facts, _line)

    @cached_property
    def _by_axis(self) -> dict[str, list[Fact]]:
        by_axis: dict[str, list[Fact]] = {}
        for fact in self._facts:
            for axis, _ in fact.dimensions:
                by_axis.setdefault(axis, []).append(fact)
        return by_axis


def _line(fact: Fact) -> tuple[object, ...]:
    return fact.concept, fact.period, fact.unit, fact.entity


def grouped_by(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
