"""A finding's path of arcs, as a tree to draw."""

from typing import NamedTuple

from auditflow.environment.presentation import plain_label
from auditflow.results import Finding
from auditflow.results.evidence import ArcView
from auditflow.xbrl import values

MAX_ARCS = 15
_VERBS = {
    values.PRESENTATION: "shows",
    values.ALL: "has the table",
    values.HYPERCUBE_DIMENSION: "has the axis",
    values.DIMENSION_DOMAIN: "has the domain",
    values.DIMENSION_DEFAULT: "defaults to",
    values.DOMAIN_MEMBER: "includes",
}


class Node(NamedTuple):
    concept: str
    label: str
    verb: str  # what its parent does with it
    children: list["Node"]


def tree(finding: Finding) -> list[Node]:
    waiting = finding.path[:MAX_ARCS]

    def node(concept: str, verb: str) -> Node:
        arcs = [arc for arc in waiting if arc.source == concept]
        waiting[:] = [arc for arc in waiting if arc.source != concept]
        label = plain_label(finding.labels.get(concept, concept))
        return Node(concept, label, verb, [node(arc.target, _relation(arc)) for arc in arcs])

    roots = []
    while waiting:
        targets = {arc.target for arc in waiting}
        top = next((arc for arc in waiting if arc.source not in targets), waiting[0])
        roots.append(node(top.source, ""))
    return roots


def _relation(arc: ArcView) -> str:
    """A path may cross from the filer's relationships into the standard ones."""
    return f"{_verb(arc)} (standard)" if arc.standard else _verb(arc)


def _verb(arc: ArcView) -> str:
    if arc.weight is not None:
        return {"1": "adds", "-1": "subtracts"}.get(arc.weight, f"adds {arc.weight} times")
    return _VERBS.get(arc.arcrole, arc.arcrole.replace("-", " "))
