"""One filing with its taxonomy, and the indexes behind the queries that rules and tools share."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

from auditflow.environment.duplicates import Aspects, aspects, conflict, distinct
from auditflow.environment.statements import Statement, is_face_cube
from auditflow.taxonomy.taxonomy import Taxonomy
from auditflow.xbrl.cubes import Cube, find_cubes
from auditflow.xbrl.filing import Filing
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import (
    CALCULATION,
    PRESENTATION,
    Arc,
    Concept,
    Dimensions,
    Fact,
    local_name,
)

T = TypeVar("T")

_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_REPORT = re.compile(r"^(?:FORM\s)?([124]0)\W*([KQF])")  # `Form 10K`, or with a long dash


class Environment:
    """Immutable. Unless a query says otherwise, it counts consistent duplicates once."""

    def __init__(self, filing: Filing, taxonomy: Taxonomy) -> None:
        self.filing, self.taxonomy = filing, taxonomy
        self._remembered: dict[Hashable, Any] = {}
        self._reported: dict[Aspects, list[Fact]] = {}
        for fact in filing.facts:
            self._reported.setdefault(aspects(fact), []).append(fact)
        self._distinct = {
            key: facts if len(facts) == 1 else distinct(facts)
            for key, facts in self._reported.items()
        }
        self.facts = [fact for facts in self._distinct.values() for fact in facts]
        self._by_concept: dict[str, list[Fact]] = {}
        for fact in self.facts:
            self._by_concept.setdefault(fact.concept, []).append(fact)

    def edited(
        self, facts: Iterable[Fact] = (), arcs: Iterable[Arc] | None = None
    ) -> "Environment":
        """A copy in which `facts` replace those with their ids, and `arcs` all the arcs."""
        changed = {fact.id: fact for fact in facts}
        dts = self.filing.dts if arcs is None else replace(self.filing.dts, graph=Graph(arcs))
        all_facts = tuple(changed.get(fact.id, fact) for fact in self.filing.facts)
        filing = replace(self.filing, facts=all_facts, dts=dts)
        was = [fact for fact in self.filing.facts if fact.id in changed]
        if all(aspects(fact) == aspects(changed[fact.id]) for fact in was):
            copy = self._revalued(filing, changed)
        else:
            copy = Environment(filing, self.taxonomy)
        if arcs is None:
            copy.cubes = self.cubes
        return copy

    def _revalued(self, filing: Filing, changed: Mapping[int, Fact]) -> "Environment":
        """Mends copies of the indexes: a search for repairs makes hundreds of environments."""
        copy = Environment(replace(filing, facts=()), self.taxonomy)
        copy.filing, copy._reported = filing, dict(self._reported)
        copy._distinct, copy._by_concept = dict(self._distinct), dict(self._by_concept)
        for key in self._reported.keys() & map(aspects, changed.values()):
            copy._reported[key] = [changed.get(fact.id, fact) for fact in self._reported[key]]
            copy._distinct[key] = distinct(copy._reported[key])
        copy.facts = [fact for facts in copy._distinct.values() for fact in facts]
        for concept in {fact.concept for fact in changed.values()}:
            copy._by_concept[concept] = [fact for fact in copy.facts if fact.concept == concept]
        return copy

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Work out something that depends on this environment alone, once."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return cast(T, self._remembered[key])

    # Facts

    def facts_of(self, concept: str) -> Sequence[Fact]:
        """Nil facts included."""
        return self._by_concept.get(concept, ())

    def numbers_of(self, concept: str) -> list[Fact]:
        return [fact for fact in self.facts_of(concept) if fact.value is not None]

    def aligned(
        self, fact: Fact, concept: str | None = None, dimensions: Dimensions | None = None
    ) -> list[Fact]:
        """The numbers that are like `fact` but for the concept or the dimensions given."""
        key = Aspects(
            concept or fact.concept,
            fact.period,
            fact.dimensions if dimensions is None else dimensions,
            fact.unit,
            fact.entity,
        )
        return [other for other in self._distinct.get(key, ()) if other.value is not None]

    def breakdown(self, fact: Fact, concept: str | None = None) -> Sequence[Fact]:
        """The facts, nil or not, that are like `fact` with any dimensions."""
        key = (concept or fact.concept, fact.period, fact.unit, fact.entity)
        return self._by_line.get(key, ())

    def duplicates(self, fact: Fact) -> Sequence[Fact]:
        """Every place that reports what `fact` does, itself included."""
        return self._reported.get(aspects(fact), ())

    def conflicts(self) -> list[tuple[Fact, Fact]]:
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

    @cached_property
    def _by_line(self) -> dict[tuple[object, ...], list[Fact]]:
        lines: dict[tuple[object, ...], list[Fact]] = {}
        for fact in self.facts:
            lines.setdefault((fact.concept, fact.period, fact.unit, fact.entity), []).append(fact)
        return lines

    # Concepts

    def concept(self, name: str) -> Concept | None:
        return self.filing.dts.concepts.get(name) or self.taxonomy.concepts.get(name)

    def is_monetary(self, name: str) -> bool:
        concept = self.concept(name)
        return concept is not None and concept.is_monetary

    def label(self, concept: str, role: str | None = None) -> str:
        """The filer's words for a concept, as the statement `role` shows it if it does."""
        labels = self.filing.dts.labels.get(concept, {})
        shown = self.graph.parents(PRESENTATION, concept, role) if role else []
        # A roll-forward shows one concept twice, as the opening and the closing balance.
        preferred = [arc.preferred_label or "label" for arc in shown if len(shown) == 1]
        for kind in (*preferred, "terseLabel", "label"):
            if labels.get(kind):
                return labels[kind]
        is_name = concept in self.filing.dts.concepts or re.fullmatch(r"[\w.-]+:\w+", concept)
        return _WORD_BREAK.sub(" ", local_name(concept)) if is_name else concept

    # Structure

    @property
    def graph(self) -> Graph:
        return self.filing.dts.graph

    @cached_property
    def statements(self) -> list[Statement]:
        """Every role with a relationship in it, in the filer's order."""
        roles = {network.role for network in self.graph.networks}
        return sorted(map(self.statement, roles), key=lambda s: (s.definition, s.role))

    def statement(self, role: str) -> Statement:
        return Statement(role, self.filing.dts.roles.get(role, ""))

    def shown(self, role: str) -> dict[str, Arc]:
        """The concepts that a role presents, each with the arc that shows it."""

        def collect() -> dict[str, Arc]:
            arcs = self.graph.network(PRESENTATION, role)
            return {arc.source: arc for arc in arcs} | {arc.target: arc for arc in arcs}

        return self.remember(("shown", role), collect)

    def statements_showing(self, concept: str) -> list[Statement]:
        roles = {
            arc.role
            for arcrole in (PRESENTATION, CALCULATION)
            for ends in (self.graph.parents, self.graph.children)
            for arc in ends(arcrole, concept)
        }
        return [statement for statement in self.statements if statement.role in roles]

    def statement_of(self, fact: Fact) -> Statement | None:
        """Where a reader would first meet a fact."""
        showing = self.statements_showing(fact.concept)
        for statement in showing:
            cubes = self.cubes_in(statement.role)
            if any(cube.holds(fact) for cube in cubes) or not (cubes or fact.dimensions):
                return statement
        return showing[0] if showing else None

    @cached_property
    def cubes(self) -> tuple[Cube, ...]:
        concepts = self.filing.dts.concepts.values()
        typed = frozenset(concept.name for concept in concepts if concept.kind == "typed-axis")
        return find_cubes(self.graph, typed)

    def cubes_in(self, role: str) -> list[Cube]:
        return [cube for cube in self.cubes if cube.role == role]

    @cached_property
    def face_cubes(self) -> list[Cube]:
        return [cube for cube in self.cubes if is_face_cube(cube, self.statement(cube.role))]
