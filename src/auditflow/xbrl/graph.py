"""The relationships of a filing or of a standard taxonomy, as a networkx graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from auditflow.xbrl.values import DIMENSION_DEFAULT, Arc

_Edges: TypeAlias = Mapping[int, Mapping[str, Arc]]  # those between two nodes, by position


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
            sources[arc.arcrole, arc.role, arc.source] = None
        for arcrole, role, source in sources:
            self.nx.add_edge(Network(arcrole, role), source, 0)
        self._cache: dict[object, Sequence[Arc]] = {}

    def edited(self, removed: Iterable[Arc], added: Iterable[Arc]) -> "Graph":
        return _EditedView(self, frozenset(removed), tuple(added))

    @property
    def arcs(self) -> list[Arc]:
        return _in_order(keys for ends in self._adjacency["out"].values() for keys in ends.values())

    @cached_property
    def networks(self) -> list[Network]:
        return [node for node in self.nx if isinstance(node, Network)]

    @cached_property
    def _adjacency(self) -> dict[str, dict[Any, Mapping[Any, _Edges]]]:
        """networkx's own dictionaries, not copies. Its views cost more than a rule's test."""
        sides = {"out": self.nx, "in": self.nx.reverse(copy=False)}
        return {side: dict[Any, Any](graph.adjacency()) for side, graph in sides.items()}

    def roles(self, arcrole: str) -> list[str]:
        return [network.role for network in self.networks if network.arcrole == arcrole]

    def network(self, arcrole: str, role: str | None = None) -> Sequence[Arc]:
        if role is None:
            return [arc for each in self.roles(arcrole) for arc in self.network(arcrole, each)]
        if (key := Network(arcrole, role)) not in self._cache:
            self._cache[key] = self._find_network(key)
        return self._cache[key]

    def _find_network(self, network: Network) -> Sequence[Arc]:
        below = self._adjacency["out"]
        edges = (keys for source in below.get(network, ()) for keys in below[source].values())
        return _in_order(edges, network.role, network.arcrole)

    def sources(self, arcrole: str, role: str | None = None) -> list[str]:
        return list(dict.fromkeys(arc.source for arc in self.network(arcrole, role)))

    def children(self, arcrole: str, concept: str, role: str | None = None) -> list[Arc]:
        arcs = self._around(concept, "out")
        return [arc for arc in arcs if arc.arcrole == arcrole and role in (None, arc.role)]

    def parents(self, arcrole: str, concept: str, role: str | None = None) -> list[Arc]:
        arcs = self._around(concept, "in")
        return [arc for arc in arcs if arc.arcrole == arcrole and role in (None, arc.role)]

    def _around(self, concept: str, side: str) -> Sequence[Arc]:
        if (key := (side, concept)) not in self._cache:
            self._cache[key] = _in_order(self._adjacency[side].get(concept, {}).values())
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


class _EditedView(Graph):
    """Answers from the original: a search for repairs tries too many edits to copy it for each."""

    def __init__(self, original: Graph, removed: frozenset[Arc], added: tuple[Arc, ...]) -> None:
        self._original, self._removed, self._added = original, removed, added
        self._touched = {end for arc in (*removed, *added) for end in (arc.source, arc.target)}
        self._cache = {}

    @property
    def arcs(self) -> list[Arc]:
        return self._edit(self._original.arcs, self._added)

    @cached_property
    def networks(self) -> list[Network]:
        known = dict.fromkeys((*self._original.networks, *(_network_of(a) for a in self._added)))
        return [network for network in known if self.network(*network)]

    def shortest_path(self, source: str, target: str) -> list[Arc]:
        return Graph(self.arcs).shortest_path(source, target)

    def _find_network(self, network: Network) -> Sequence[Arc]:
        arcs = self._original.network(*network)
        if all(_network_of(arc) != network for arc in (*self._removed, *self._added)):
            return arcs
        return self._edit(arcs, (arc for arc in self._added if _network_of(arc) == network))

    def _around(self, concept: str, side: str) -> Sequence[Arc]:
        arcs = self._original._around(concept, side)
        if concept not in self._touched:
            return arcs
        added = (a for a in self._added if concept == (a.source if side == "out" else a.target))
        return self._edit(arcs, added)

    def _edit(self, arcs: Iterable[Arc], added: Iterable[Arc]) -> list[Arc]:
        return [*(arc for arc in arcs if arc not in self._removed), *added]


def _network_of(arc: Arc) -> Network:
    return Network(arc.arcrole, arc.role)


def _in_order(
    edges: Iterable[_Edges], role: str | None = None, arcrole: str | None = None
) -> list[Arc]:
    """The arcs of these edges, or only those of one network."""
    found = {
        position: arc
        for keys in edges
        for position, data in keys.items()
        if (arc := data.get("arc")) and (role is None or (arc.role, arc.arcrole) == (role, arcrole))
    }
    return [found[position] for position in sorted(found)]
