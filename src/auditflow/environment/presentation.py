"""A statement's presentation tree, read as its lines and the members that it admits."""

import re
from typing import NamedTuple

from auditflow.environment.environment import Environment
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc, Dimensions, Fact


def plain_label(label: str) -> str:
    """Without the tag that XBRL adds to it."""
    return re.sub(r" ?\[(Member|Domain|Axis|Abstract|Roll Forward)\]$", "", label, flags=re.I)


class Line(NamedTuple):
    concept: str
    label: str
    depth: int
    style: str  # the preferred label's role, in lower case
    is_heading: bool
    is_sum: bool  # the statement's calculation adds other lines up to it

    @property
    def is_negated(self) -> bool:
        return self.style.startswith("negated")

    @property
    def is_opening(self) -> bool:
        return "periodstart" in self.style

    @property
    def is_closing(self) -> bool:
        return "periodend" in self.style

    @property
    def is_total(self) -> bool:
        return (self.is_sum and not self.is_opening) or self.is_closing or "total" in self.style


class Presentation:
    def __init__(self, env: Environment, role: str) -> None:
        self._env, self._role = env, role
        self.lines: list[Line] = []
        self.members: dict[str, dict[str, int]] = {}  # each axis's, with their positions
        self._read_tree()
        for cube in env.cubes_in(role):
            for axis in cube.axes.values():
                self.members.setdefault(axis.name, {m: n for n, m in enumerate(axis.members)})

    def admits(self, fact: Fact) -> bool:
        return all(
            axis in self.members and (member in self.members[axis] or self._is_typed(axis))
            for axis, member in fact.dimensions
        )

    def order(self, dimensions: Dimensions) -> list[tuple[int, str]]:
        """Sorts combinations of members as the filer lists them, with none first."""
        chosen = dict(dimensions)
        known = [
            (positions.get(chosen[axis], len(positions)), chosen.pop(axis))
            if axis in chosen
            else (-1, "")
            for axis, positions in self.members.items()
        ]
        return [(len(chosen), " ".join(chosen.values())), *known]

    def describe(self, dimensions: Dimensions) -> str:
        return ", ".join(plain_label(self._env.label(m, self._role)) for _, m in dimensions)

    def _is_typed(self, axis: str) -> bool:
        return (concept := self._env.concept(axis)) is not None and concept.kind == "typed-axis"

    def _read_tree(self) -> None:
        graph = self._env.graph
        roots = graph.roots(PRESENTATION, self._role)
        waiting: list[tuple[str, str | None, int]] = [(root, None, 0) for root in reversed(roots)]
        expanded: set[str] = set()
        while waiting:
            name, preferred, depth = waiting.pop()
            concept = self._env.concept(name)
            if concept and concept.kind in ("axis", "typed-axis"):
                below = graph.descendants(PRESENTATION, name, self._role)
                self.members[name] = {member: n for n, member in enumerate(below)}
                continue
            abstract = bool(concept and concept.abstract)
            # The root, the table and its line items are XBRL's scaffolding, not the filer's page.
            scaffolding = name in roots or name.endswith(("Table", "LineItems"))
            if not (abstract and scaffolding):
                label = plain_label(self._label(name, preferred))
                is_sum = bool(graph.children(CALCULATION, name, self._role))
                style = (preferred or "").lower()
                self.lines.append(Line(name, label, depth, style, abstract, is_sum))
                depth += 1
            if name not in expanded:
                expanded.add(name)
                arcs = graph.children(PRESENTATION, name, self._role)
                waiting += [(arc.target, arc.preferred_label, depth) for arc in reversed(arcs)]

    def _label(self, name: str, preferred: str | None) -> str:
        labels = self._env.filing.dts.labels.get(name, {})
        return (labels.get(preferred or "label") or self._env.label(name))[:300]


def is_negated(arc: Arc) -> bool:
    return (arc.preferred_label or "").startswith("negated")
