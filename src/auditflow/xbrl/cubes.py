"""Cubes: the hypercubes of each role, with their line items, axes and members."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import (
    ALL,
    DIMENSION_DOMAIN,
    DOMAIN_MEMBER,
    HYPERCUBE_DIMENSION,
    Arc,
    Dimensions,
    Fact,
)


@dataclass(frozen=True, eq=False)
class Axis:
    name: str
    domains: tuple[str, ...]  # none for a typed axis
    default: str | None
    parents: Mapping[str, tuple[str, ...]]  # of each member below the domains, in their order
    usable: frozenset[str]

    @property
    def members(self) -> list[str]:
        return [member for member in self.parents if member not in self.domains]

    def ancestors(self, member: str) -> set[str]:
        """The members above this one, without the domains."""
        found: set[str] = set()
        waiting = [member]
        while waiting:
            above = set(self.parents.get(waiting.pop(), ())) - found
            found |= above
            waiting += above
        return found - set(self.domains)

    def admits(self, member: str | None) -> bool:
        return (member or self.default) in self.usable


@dataclass(frozen=True, eq=False)
class Cube:
    role: str
    table: str
    primary_items: frozenset[str]
    axes: Mapping[str, Axis]
    typed_axes: frozenset[str]
    closed: bool
    _columns: dict[Dimensions, bool] = field(default_factory=dict)  # a cache

    def holds(self, fact: Fact) -> bool:
        if fact.concept not in self.primary_items:
            return False
        if (is_column := self._columns.get(fact.dimensions)) is None:
            is_column = self._columns[fact.dimensions] = self._has_column(dict(fact.dimensions))
        return is_column

    def _has_column(self, members: Mapping[str, str]) -> bool:
        if self.closed and not members.keys() <= self.axes.keys():
            return False
        return all(
            name in members if name in self.typed_axes else axis.admits(members.get(name))
            for name, axis in self.axes.items()
        )


def find_cubes(graph: Graph, typed_axes: frozenset[str]) -> tuple[Cube, ...]:
    tables: dict[tuple[str, str], list[Arc]] = {}
    for arc in graph.network(ALL):
        tables.setdefault((arc.role, arc.target), []).append(arc)
    cubes = []
    for (role, table), arcs in tables.items():
        items = {arc.source for arc in arcs}
        axes = {}
        for arc in arcs:
            items.update(graph.descendants(DOMAIN_MEMBER, arc.source, role))
            for link in graph.children(HYPERCUBE_DIMENSION, table, arc.target_role or role):
                axes[link.target] = _axis(graph, link)
        closed = any(arc.closed for arc in arcs)
        cubes.append(
            Cube(role, table, frozenset(items), axes, typed_axes.intersection(axes), closed)
        )
    return tuple(cubes)


def _axis(graph: Graph, link: Arc) -> Axis:
    domains = graph.children(DIMENSION_DOMAIN, link.target, link.target_role or link.role)
    below = [
        arc
        for domain in domains
        for arc in graph.walk(DOMAIN_MEMBER, domain.target, domain.target_role or domain.role)
    ]
    parents: dict[str, tuple[str, ...]] = {}
    for arc in below:
        parents[arc.target] = (*parents.get(arc.target, ()), arc.source)
    return Axis(
        name=link.target,
        domains=tuple(arc.target for arc in domains),
        default=graph.defaults.get(link.target),
        parents=parents,
        usable=frozenset(arc.target for arc in domains + below if arc.usable),
    )
