"""Completing the tables of a sliced or cut definition linkbase."""

from collections.abc import Iterable, Iterator

from auditflow.eval.slices.linkbases import Linkbase
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import (
    ALL,
    DIMENSION_DEFAULT,
    DIMENSION_DOMAIN,
    DOMAIN_MEMBER,
    HYPERCUBE_DIMENSION,
    PRESENTATION,
    Arc,
)

_LINE_ITEMS = "us-gaap:StatementLineItems"


def is_whole(definition: Linkbase) -> bool:
    roles = {None, *(arc.role for arc in definition.arcs)}
    return (
        not definition.cut
        and any(arc.arcrole == ALL for arc in definition.arcs)
        and all(arc.target_role in roles for arc in definition.arcs)
    )


def table_arcs(definition: Linkbase, presentation: Linkbase, lines: Iterable[str]) -> list[Arc]:
    """The definition's arcs, with what it lacks taken from the presentation of the same table."""
    arcs = definition.arcs
    if not is_whole(definition):
        stated = [arc._replace(target_role=None) for arc in arcs]
        shown = _shown(Graph(presentation.arcs))
        arcs = list({arc[:4]: arc for arc in (*shown, *stated)}.values())
        arcs += _line_items(arcs, lines)
    # Defaults are often stated in a role of their own. EDGAR has each be its axis's domain.
    defaulted = {arc.source for arc in arcs if arc.arcrole == DIMENSION_DEFAULT}
    return arcs + [
        arc._replace(arcrole=DIMENSION_DEFAULT)
        for arc in arcs
        if arc.arcrole == DIMENSION_DOMAIN and arc.source not in defaulted
    ]


def _shown(graph: Graph) -> Iterator[Arc]:
    for axis in graph.network(PRESENTATION):
        if axis.target.endswith("Axis"):
            yield axis._replace(arcrole=HYPERCUBE_DIMENSION)
            for arc in graph.walk(PRESENTATION, axis.target, axis.role):
                top = arc.source == axis.target
                yield arc._replace(arcrole=DIMENSION_DOMAIN if top else DOMAIN_MEMBER)


def _line_items(arcs: list[Arc], lines: Iterable[str]) -> list[Arc]:
    """A slice holds one statement, so each of its lines is in that statement's table."""
    tables = dict.fromkeys((a.role, a.source) for a in arcs if a.arcrole == HYPERCUBE_DIMENSION)
    roles = dict.fromkeys(role for role, _ in tables)
    return [Arc(ALL, role, _LINE_ITEMS, table, closed=True) for role, table in tables] + [
        Arc(DOMAIN_MEMBER, role, _LINE_ITEMS, line) for line in lines for role in roles
    ]
