"""The typed dependency graph: what can have led to a failure, and by which path."""

from collections.abc import Hashable
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

import networkx as nx

Node = TypeVar("Node", bound=Hashable)


class Dependency(IntEnum):
    """A kind of edge, and its cost: the more direct the influence, the cheaper."""

    PRECONDITION = 0
    DATA = 1
    COUPLING = 2
    EXCLUSION = 3


class Edge(NamedTuple, Generic[Node]):
    cause: Node
    effect: Node
    kind: Dependency


class DependencyGraph(Generic[Node]):
    """It may have cycles. Of two edges between the same nodes it keeps the cheaper."""

    def __init__(self) -> None:
        self._graph: nx.DiGraph[Node] = nx.DiGraph()

    def __len__(self) -> int:
        return len(self._graph)

    def add(self, cause: Node, effect: Node, kind: Dependency) -> None:
        if cause != effect:
            known = self._graph.get_edge_data(cause, effect, {"kind": kind})
            self._graph.add_edge(cause, effect, kind=min(kind, known["kind"]))

    def slice(self, *failures: Node) -> set[Node]:
        """The failures, and every node that can reach one."""
        known = [node for node in failures if node in self._graph]
        return set(failures).union(*nx.bfs_layers(self._graph.reverse(copy=False), known))

    def cheapest_path(self, cause: Node, failure: Node) -> list[Edge[Node]] | None:
        """Ties go to the path with fewer edges, then to the nodes whose `str` sorts first."""
        if cause == failure:
            return []
        if failure not in self._graph:
            return None
        left = nx.single_source_dijkstra_path_length(
            self._graph.reverse(copy=False), failure, weight=lambda _, __, edge: self._cost(edge)
        )
        if cause not in left:
            return None
        path: list[Edge[Node]] = []
        while cause != failure:
            edges = self._graph[cause]
            onward = (n for n in edges if left.get(n) == left[cause] - self._cost(edges[n]))
            effect = min(onward, key=str)
            path.append(Edge(cause, effect, edges[effect]["kind"]))
            cause = effect
        return path

    def _cost(self, edge: dict[str, Any]) -> int:
        # By kind first. The added 1 breaks ties by length, and no path is long enough to do more.
        return int(edge["kind"]) * len(self._graph) + 1
