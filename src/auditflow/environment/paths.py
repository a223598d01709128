"""Walks that remember how they reached each concept. They serve a filing and a taxonomy alike."""

from collections import defaultdict
from collections.abc import Container, Iterable
from decimal import Decimal
from typing import TypeAlias

from auditflow.errors import UndecidedError
from auditflow.xbrl.amounts import ONE
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import (
    ALL,
    CALCULATION,
    DIMENSION_DOMAIN,
    DOMAIN_MEMBER,
    HYPERCUBE_DIMENSION,
    NOT_ALL,
    Arc,
)

Path: TypeAlias = tuple[Arc, ...]
Paths: TypeAlias = dict[str, Path]  # a shortest path to each concept


def below(
    graph: Graph,
    arcrole: str,
    tops: Iterable[str],
    role: str | None = None,
    stop: Container[str] = (),
) -> Paths:
    """What lies under any of `tops`, each path within one role. Nothing under `stop` is seen."""
    first = [arc for top in tops for arc in graph.children(arcrole, top, role)]
    return _follow(graph, arcrole, first, stop)


def filers_own(arcs: Iterable[Arc]) -> list[Arc]:
    """Without those in FASB's roles: every filing has its lists for extensible enumerations."""
    return [arc for arc in arcs if not arc.role.startswith("http://fasb.org/")]


def on_axis(graph: Graph, axis: str, role: str | None = None) -> Paths:
    """The domains and members that any table gives an axis."""
    domains = [
        domain
        for link in graph.parents(HYPERCUBE_DIMENSION, axis, role)
        if _has_line_items(graph, link)
        for domain in graph.children(DIMENSION_DOMAIN, axis, link.target_role or link.role)
    ]
    return _follow(graph, DOMAIN_MEMBER, domains)


def declared_for(graph: Graph, axis: str) -> Paths:
    """An axis's domains and members. FASB lists some outside any table."""
    return _follow(graph, DOMAIN_MEMBER, graph.children(DIMENSION_DOMAIN, axis))


def net_weights(graph: Graph, total: str, role: str) -> dict[str, Decimal]:
    """How each concept counts towards a total, through all its subtotals together."""
    weights: dict[str, Decimal] = defaultdict(Decimal)
    level = {total: ONE}
    for _ in range(len(graph.network(CALCULATION, role)) + 1):
        above, level = level, defaultdict(Decimal)
        for parent, weight in above.items():
            for arc in graph.children(CALCULATION, parent, role):
                level[arc.target] += weight * arc.weight
                weights[arc.target] += weight * arc.weight
        if not level:
            return dict(weights)
    raise UndecidedError(f"the calculation of {total} in {role} goes round in a circle")


def _follow(graph: Graph, arcrole: str, first: Iterable[Arc], stop: Container[str] = ()) -> Paths:
    found: Paths = {}
    seen = set()
    waiting: list[Path] = [(arc,) for arc in first]
    for path in waiting:
        arc = path[-1]
        found.setdefault(arc.target, path)
        place = (arc.target, arc.target_role or arc.role)
        if place not in seen and arc.target not in stop:
            seen.add(place)
            waiting += [(*path, onward) for onward in graph.children(arcrole, *place)]
    return found


def _has_line_items(graph: Graph, link: Arc) -> bool:
    return any(
        (arc.target_role or arc.role) == link.role
        for arcrole in (ALL, NOT_ALL)
        for arc in graph.parents(arcrole, link.source)
    )
