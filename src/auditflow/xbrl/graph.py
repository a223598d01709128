"""The relationships of a filing or of a standard taxonomy, as a networkx graph."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from auditflow.xbrl.values import DIMENSION_DEFAULT, Arc

_Edge: TypeAlias = tuple[object, object, int, Arc | None]  # its ends, position and arc


class Network(NamedTuple):
    arcrole: str
    role: str


class Graph:
    """A concept is a node under its name, which joins a filing's graph to its taxonomy's.

    An arc is an edge, keyed by its position. A network is a node too, with an edge to each concept
    that has arcs in it. Where `role` is None, a query spans every role.
    """

    def __init__(self, arcs: Iterable[Arc] = ()) -> None:
        import networkx as nx  # slow to import, and most commands read no filing

        self.nx: nx.MultiDiGraph[str | Network] = nx.MultiDiGraph()
        sources: dict[tuple[str, str, str], None] = {}
        for position, arc in enumerate(arcs):
            self.nx.add_edge(arc.source, arc.target, position, arc=arc)
            sources[arc[:3]] = None
        for arcrole, role, source in sources:
            self.nx.add_edge(Network(arcrole, role), source, 0)
        self._cache: dict[object, Sequence[Arc]] = {}

    @property
    def arcs(self) -> list[Arc]:
        return _in_order(self.nx.edges(keys=True, data="arc"))

    @cached_property
    def networks(self) -> list[Network]:
        return [node for node in self.nx if isinstance(node, Network)]

    def roles(self, arcrole: str) -> list[str]:
        return [network.role for network in self.networks if network.arcrole == arcrole]

    def network(self, arcrole: str, role: str | None = None) -> Sequence[Arc]:
        if role is None:
            return [arc for each in self.roles(arcrole) for arc in self.network(arcrole, each)]
        if (key := Network(arcrole, role)) not in self._cache:
            edges: Iterable[_Edge] = self.nx.out_edges(
                self.sources(arcrole, role), keys=True, data="arc"
            )
            self._cache[key] = _in_order(edge for edge in edges if edge[3] and edge[3][:2] == key)
        return self._cache[key]

    def sources(self, arcrole: str, role: str | None = None) -> list[str]:
        roles = self.roles(arcrole) if role is None else [role]
        nodes = (node for each in roles if (node := Network(arcrole, each)) in self.nx)
        return list(dict.fromkeys(str(c) for node in nodes for c in self.nx.successors(node)))

    def children(self, arcrole: str, concept: str, role: str | None = None) -> list[Arc]:
        return [a for a in self._around(concept, "out") if a[0] == arcrole and role in (None, a[1])]

    def parents(self, arcrole: str, concept: str, role: str | None = None) -> list[Arc]:
        return [a for a in self._around(concept, "in") if a[0] == arcrole and role in (None, a[1])]

    def _around(self, concept: str, side: str) -> Sequence[Arc]:
        """Cached, since networkx's views cost more than a rule's test."""
        if (key := (side, concept)) not in self._cache:
            edges = self.nx.out_edges if side == "out" else self.nx.in_edges
            nodes = [concept] if concept in self.nx else []
            self._cache[key] = _in_order(edges(nodes, keys=True, data="arc"))
        return self._cache[key]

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

    def shortest_path(self, source: str, target: str) -> list[Arc]:
        """Down from one concept to another, over arcs of any kind. Empty if there is none."""
        import networkx as nx

        try:
            nodes = nx.shortest_path(self.nx, source, target)
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            return []
        return [
            next(iter(self.nx[above][below].values()))["arc"] for above, below in pairwise(nodes)
        ]

    @cached_property
    def defaults(self) -> dict[str, str]:
        """Each axis's default member."""
        return {arc.source: arc.target for arc in self.network(DIMENSION_DEFAULT)}


def _in_order(edges: Iterable[_Edge]) -> list[Arc]:
    return [arc for _, arc in sorted((position, arc) for _, _, position, arc in edges if arc)]
