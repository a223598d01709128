"""One filing with its taxonomy, and the queries on its concepts, statements and tables."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

from auditflow.environment.duplicates import aspects, conflict
from auditflow.environment.facts import FactIndex
from auditflow.environment.history import NO_HISTORY, History
from auditflow.environment.reading import Reads, note_all, noting_reads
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
    Fact,
    local_name,
)

T = TypeVar("T")

_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


class Environment(FactIndex):
    """Immutable."""

    def __init__(self, filing: Filing, taxonomy: Taxonomy, history: History = NO_HISTORY) -> None:
        super().__init__(filing.facts)
        self.filing, self.taxonomy, self.history = filing, taxonomy, history
        self._remembered: dict[Hashable, tuple[Any, Reads]] = {}
        self._of_structure: dict[Hashable, Any] = {}

    def with_filing(self, **changes: Any) -> "Environment":
        """A copy in which these fields of the filing differ."""
        return Environment(replace(self.filing, **changes), self.taxonomy, self.history)

    def with_history(self, history: History) -> "Environment":
        filing = replace(self.filing, warnings=(*history.warnings, *self.filing.warnings))
        return Environment(filing, self.taxonomy, history)

    def edited(
        self, facts: Iterable[Fact] = (), removed: Sequence[Arc] = (), added: Sequence[Arc] = ()
    ) -> "Environment":
        """A copy in which `facts` replace those with their ids, and arcs are removed and added."""
        changed, arcs = {fact.id: fact for fact in facts}, (*removed, *added)
        dts = self.filing.dts
        dts = replace(dts, graph=dts.graph.edited(removed, added)) if arcs else dts
        all_facts = tuple(changed.get(fact.id, fact) for fact in self.filing.facts)
        filing = replace(self.filing, facts=all_facts, dts=dts)
        was = [fact for fact in self.filing.facts if fact.id in changed]
        if all(aspects(fact) == aspects(changed[fact.id]) for fact in was):
            copy = Environment(replace(filing, facts=()), self.taxonomy, self.history)
            copy.filing = filing
            copy._copy_revalued(self, changed)
            if not arcs and all(self._shape(fact) == copy._shape(fact) for fact in was):
                copy._of_structure = self._of_structure
        else:
            copy = Environment(filing, self.taxonomy, self.history)
        if all(arc.arcrole == CALCULATION for arc in arcs):
            copy.cubes = self.cubes
        return copy

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Work out something that depends on this environment alone, once.

        It must be complete, not an object that goes on to query facts and keep the answers.
        """
        if key not in self._remembered:
            self._remembered[key] = noting_reads(compute)
        value, read = self._remembered[key]
        note_all(read)
        return cast(T, value)

    def remember_structure(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The same for what holds no fact and depends on no amount. Edited copies share it."""
        if key not in self._of_structure:
            self._of_structure[key], _ = noting_reads(compute)
        return cast(T, self._of_structure[key])

    def has_structure_of(self, original: "Environment") -> bool:
        """Whether this is a copy of it in which only amounts differ."""
        return self._of_structure is original._of_structure

    def _shape(self, fact: Fact) -> tuple[object, ...]:
        """What a fact's value changes in the structure: which tags count, and their conflict."""
        tags = [(each.id, each.is_nil) for each in self.aligned_facts(fact)]
        return tags, conflict(self.duplicates(fact))

    @cached_property
    def is_inline(self) -> bool:
        return not all(fact.file.lower().endswith((".xml", ".xbrl")) for fact in self.filing.facts)

    # Concepts

    def concept(self, name: str) -> Concept | None:
        return self.filing.dts.concepts.get(name) or self.taxonomy.concepts.get(name)

    def is_monetary(self, name: str) -> bool:
        concept = self.concept(name)
        return concept is not None and concept.is_monetary

    def is_standard(self, name: str) -> bool:
        concept = self.filing.dts.concepts.get(name)
        return concept is not None and concept.standard

    def has_flag(self, name: str) -> bool:
        """Whether a concept of this local name, under any prefix, has a fact."""
        return any(concept.endswith(f":{name}") for concept in self._by_concept)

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

    @cached_property
    def financial_statements(self) -> list[Statement]:
        """Every statement with a presentation, parentheticals included."""
        return [
            statement
            for statement in self.statements
            if (statement.is_statement or "- Statement " in statement.definition)
            and self.graph.network(PRESENTATION, statement.role)
        ]

    @property
    def main_statements(self) -> list[Statement]:
        return [s for s in self.financial_statements if "parenthetical" not in s.name]

    @property
    def face_statements(self) -> list[Statement]:
        """Without statements of equity, schedules and highlights, whose lines need not add up."""
        return [s for s in self.financial_statements if s.must_add_up(self.taxonomy.year)]

    def statement(self, role: str) -> Statement:
        return Statement(role, self.filing.dts.roles.get(role, ""))

    def shown(self, role: str) -> dict[str, Arc]:
        """The concepts that a role presents, each with the arc that shows it."""

        def collect() -> dict[str, Arc]:
            arcs = self.graph.network(PRESENTATION, role)
            return {arc.source: arc for arc in arcs} | {arc.target: arc for arc in arcs}

        return self.remember_structure(("shown", role), collect)

    def amounts_shown(self, role: str) -> list[Concept]:
        concepts = (self.filing.dts.concepts[name] for name in self.shown(role))
        return [concept for concept in concepts if concept.is_monetary]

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
        return self.remember_structure(
            ("cubes", role), lambda: [c for c in self.cubes if c.role == role]
        )

    def in_tables(self, role: str, facts: Iterable[Fact]) -> list[Fact]:
        """Those that some table of the role holds."""
        cubes = self.cubes_in(role)
        return [fact for fact in facts if any(cube.holds(fact) for cube in cubes)]

    @cached_property
    def note_cubes(self) -> list[Cube]:
        return [cube for cube in self.cubes if self.statement(cube.role).is_note]

    @cached_property
    def face_cubes(self) -> list[Cube]:
        return [cube for cube in self.cubes if is_face_cube(cube, self.statement(cube.role))]
