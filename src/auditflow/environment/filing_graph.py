"""The filing as a networkx graph."""

from collections.abc import Iterable

import networkx as nx

from auditflow.environment.statements import Statement
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.networks import Networks
from auditflow.xbrl.values import PRESENTATION, Filing


def filing_graph(
    filing: Filing, networks: Networks, statements: Iterable[Statement], cubes: Iterable[Cube]
) -> "nx.MultiDiGraph[str]":
    """Concept nodes have the taxonomy graph's names, which joins the two graphs."""
    graph = networks.graph(filing.dts.concepts, filing.dts.labels)

    def node(kind: str, name: object, value: object) -> str:
        graph.add_node(f"{kind} {name}", kind=kind, value=value)
        return f"{kind} {name}"

    for statement in statements:
        name = node("statement", statement.role, statement)
        for root in networks.roots(PRESENTATION, statement.role):
            graph.add_edge(name, root, kind="presents")
    for cube in cubes:
        name = node("cube", f"{cube.role} {cube.table}", cube)
        graph.add_edge(f"statement {cube.role}", name, kind="has-cube")
        graph.add_edge(name, cube.table, kind="table")
    for fact in filing.facts:
        name = node("fact", fact.id, fact)
        graph.add_edge(name, fact.concept, kind="concept")
        graph.add_edge(name, node("period", fact.period, fact.period), kind="period")
        if fact.unit:
            graph.add_edge(name, node("unit", fact.unit, fact.unit), kind="unit")
        for axis, member in fact.dimensions:
            end = member if member in filing.dts.concepts else axis
            graph.add_edge(name, end, kind="dimension", axis=axis, member=member)
    return graph
