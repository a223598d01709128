"""Lists of standard concepts: those that a rule names, and those that follow from the taxonomy."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from auditflow.environment.environment import Environment
from auditflow.environment.paths import Path, Paths, below, declared_for
from auditflow.taxonomy.addresses import entry_point
from auditflow.taxonomy.taxonomy import meta_model
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Concept, concepts

_KINDS: dict[str, Callable[[Concept], bool]] = {
    "anything": lambda concept: True,
    "amounts": lambda concept: concept.is_monetary,
    "flows": lambda concept: concept.is_monetary and concept.period_type == "duration",
    "lines": lambda concept: not concept.abstract,
    "headings": lambda concept: concept.abstract and "Abstract" in concept.name,
}


class TaxonomyQuery(Hashable, Protocol):
    """A frozen query on a year's standard relationships. Its repr names its cached result."""

    def paths(self, standard: Dts) -> Paths: ...


@dataclass(frozen=True)
class Under:
    """What FASB puts under some headings or totals."""

    tops: str
    only: Literal["anything", "amounts", "flows", "lines", "headings"] = "anything"
    arcrole: str = PRESENTATION
    stop: str = ""

    def paths(self, standard: Dts) -> Paths:
        found = below(standard.graph, self.arcrole, concepts(self.tops), stop=concepts(self.stop))
        wanted = _KINDS[self.only]
        return {name: path for name, path in found.items() if wanted(standard.concepts[name])}


@dataclass(frozen=True)
class OnAxes:
    """The members that FASB gives some axes."""

    axes: str

    def paths(self, standard: Dts) -> Paths:
        members = (declared_for(standard.graph, axis) for axis in concepts(self.axes))
        return {name: path for found in members for name, path in found.items()}


@dataclass(frozen=True)
class InStatements:
    """Everything in the calculations of some of FASB's statements, which go by number."""

    numbers: str

    def paths(self, standard: Dts) -> Paths:
        titles = tuple(f"{number} - Statement -" for number in self.numbers.split())
        arcs = [
            arc
            for role in standard.graph.roles(CALCULATION)
            if standard.roles.get(role, "").startswith(titles)
            for arc in standard.graph.network(CALCULATION, role)
        ]
        totals: Paths = {arc.source: (arc,) for arc in reversed(arcs)}
        return totals | {arc.target: (arc,) for arc in reversed(arcs)}


@dataclass(frozen=True)
class InRole:
    """What one of FASB's statements or disclosures presents, below its top heading."""

    role: str
    only: Literal["anything", "amounts", "flows", "lines", "headings"] = "anything"

    def paths(self, standard: Dts) -> Paths:
        tops = standard.graph.roots(PRESENTATION, self.role)
        found = below(standard.graph, PRESENTATION, tops, self.role)
        wanted = _KINDS[self.only]
        return {name: path for name, path in found.items() if wanted(standard.concepts[name])}


@dataclass(frozen=True)
class FlowsOf:
    """What raises or lowers a balance, according to FASB's meta model."""

    balance: str

    def paths(self, standard: Dts) -> Paths:
        inflows, outflows = (
            below(standard.graph, arcrole, concepts(self.balance))
            for arcrole in ("instant-inflow", "instant-outflow")
        )
        return outflows | inflows


class ConceptList:
    """Names and sources together. The taxonomy is read only when the names do not settle it."""

    def __init__(self, *parts: str | TaxonomyQuery, but: "ConceptList | None" = None) -> None:
        self._names = {name for part in parts if isinstance(part, str) for name in concepts(part)}
        self._sources = [part for part in parts if not isinstance(part, str)]
        self._but = but

    def path(self, env: Environment, name: str) -> Path | None:
        """The standard relationships that put a concept on the list; None if it is not on it."""
        path = self._find(env, name)
        return None if path is None or (self._but and self._but.has(env, name)) else path

    def has(self, env: Environment, name: str) -> bool:
        return self.path(env, name) is not None

    def _find(self, env: Environment, name: str) -> Path | None:
        if name in self._names:
            return ()
        if self._sources and env.is_standard(name):
            for source in self._sources:
                if name in (found := standard_paths(env, source)):
                    return found[name]
        return None


def standard_paths(env: Environment, source: TaxonomyQuery) -> Paths:
    entry = meta_model if isinstance(source, FlowsOf) else entry_point
    return env.taxonomy.derived(_paths, entry, (source,))


def standard_calculations(env: Environment) -> Graph:
    return env.taxonomy.derived(_calculations)


def standard_defaults(env: Environment) -> Mapping[str, str]:
    """The default member that FASB gives each axis."""
    return env.taxonomy.derived(_defaults)


def _defaults(standard: Dts) -> Mapping[str, str]:
    return standard.graph.defaults


def _paths(standard: Dts, source: TaxonomyQuery) -> Paths:
    return source.paths(standard)


def _calculations(standard: Dts) -> Graph:
    return Graph(standard.graph.network(CALCULATION))
