"""Relationships, indexed for walking. Serves both a filing and a standard taxonomy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from auditflow.xbrl.values import DIMENSION_DEFAULT, Arc, Concept

if TYPE_CHECKING:
    import networkx as nx


class Networks:
    """Where `role` is None, a query spans every role."""

    def __init__(self, arcs: Iterable[Arc]) -> None:
        self.arcs = tuple(arcs)
        self._networks: dict[str, dict[str, list[Arc]]] = {}
        self._from: dict[tuple[str, str], list[Arc]] = {}
        self._to: dict[tuple[str, str], list[Arc]] = {}
        for arc in self.arcs:
            self._networks.setdefault(arc.arcrole, {}).setdefault(arc.role, []).append(arc)
            self._from.setdefault((arc.arcrole, arc.source), []).append(arc)
            self._to.setdefault((arc.arcrole, arc.target), []).append(arc)

    def roles(self, arcrole: str) -> list[str]:
        return list(self._networks.get(arcrole, ()))

    def network(self, arcrole: str, role: str | None = None) -> Sequence[Arc]:
        by_role = self._networks.get(arcrole, {})
        if role is None:
            return [arc for arcs in by_role.values() for arc in arcs]
        return by_role.get(role, ())

    def children(self, arcrole: str, concept: str, role: str | None = None) -> list[Arc]:
        return [a for a in self._from.get((arcrole, concept), ()) if role in (None, a.role)]

    def parents(self, arcrole: str, concept: str, role: str | None = None) -> list[Arc]:
        return [a for a in self._to.get((arcrole, concept), ()) if role in (None, a.role)]

    def sources(self, arcrole: str, role: str | None = None) -> list[str]:
        return list(dict.fromkeys(arc.source for arc in self.network(arcrole, role)))

    def roots(self, arcrole: str, role: str) -> list[str]:
        return [c for c in self.sources(arcrole, role) if not self.parents(arcrole, c, role)]

    def walk(self, arcrole: str, concept: str, role: str | None = None) -> Iterator[Arc]:
        """The arcs below a concept, depth first. Each stays in its role or its target role."""
        seen = {(concept, role)}
        waiting = self.children(arcrole, concept, role)[::-1]
        while waiting:
            arc = waiting.pop()
            yield arc
            if (below := (arc.target, arc.target_role or arc.role)) not in seen:
                seen.add(below)
                waiting += self.children(arcrole, *below)[::-1]

    def descendants(self, arcrole: str, concept: str, role: str | None = None) -> list[str]:
        return list(dict.fromkeys(arc.target for arc in self.walk(arcrole, concept, role)))

    def ancestors(self, arcrole: str, concept: str, role: str | None = None) -> list[str]:
        found: dict[Arc, None] = {}
        waiting = self.parents(arcrole, concept, role)
        while waiting:
            if (arc := waiting.pop()) not in found:
                found[arc] = None
                waiting += self.parents(arcrole, arc.source, arc.role)
        return list(dict.fromkeys(arc.source for arc in found))

    @cached_property
    def defaults(self) -> dict[str, str]:
        """Each axis's default member."""
        return {arc.source: arc.target for arc in self.network(DIMENSION_DEFAULT)}

    def graph(
        self, concepts: Mapping[str, Concept], labels: Mapping[str, Mapping[str, str]]
    ) -> "nx.MultiDiGraph[str]":
        """Concepts as nodes and arcs as edges. Each has a `kind` and its frozen `value`."""
        import networkx as nx

        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        for name, concept in concepts.items():
            graph.add_node(name, kind="concept", value=concept, labels=labels.get(name, {}))
        for arc in self.arcs:
            graph.add_edge(arc.source, arc.target, kind=arc.arcrole, value=arc)
        return graph
