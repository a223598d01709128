"""Copying concepts, relationships, labels and roles out of an Arelle model."""

import re
from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any, Literal, NamedTuple

from auditflow.xbrl import markup
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.links import End
from auditflow.xbrl.sandbox import document_name
from auditflow.xbrl.values import CALCULATION, Arc, Concept

_LABEL_ARCROLE = "http://www.xbrl.org/2003/arcrole/concept-label"
_LABEL_ARC = f"{{{markup.LINK}}}labelArc"
_XBRLDT = "{http://xbrl.org/2005/xbrldt}"
_HREF, _ARCROLE = (f"{{{markup.XLINK}}}{name}" for name in ("href", "arcrole"))
_TRUE = ("true", "1")
_NETWORKS = ("presentationLink", "calculationLink", "definitionLink")
# The attributes of an arc that have no part in its equivalence to another, or count as numbers.
_EXEMPT = {
    *("use", "priority", "order", "weight"),
    *(
        f"{{{markup.XLINK}}}{n}"
        for n in ("type", "arcrole", "from", "to", "title", "show", "actuate")
    ),
}
_BOOLEANS = {"1": "true", "0": "false"}


class _Relationship(NamedTuple):
    arc: Arc
    is_prohibited: bool


class DtsReader:
    def __init__(self, model: Any) -> None:
        self._model = model
        self._types: dict[Any, tuple[str, ...]] = {}
        self._alike: dict[Hashable, Concept | None] = {}
        declared = {c: found for c in model.qnameConcepts.values() if (found := self._declared(c))}
        prefixes = _prefixes(list(declared))
        unused = (ns for ns in model.namespaceDocs if ns and ns not in prefixes)
        self._prefixes = {ns: _prefix_from(ns) for ns in unused} | prefixes
        self._concepts = {c: f"{prefixes[c.qname.namespaceURI]}:{c.name}" for c in declared}
        self._described = {n: Concept(n, *declared[c][1:]) for c, n in self._concepts.items()}
        self.names: dict[Any, str] = {c.qname: name for c, name in self._concepts.items()}
        self.broken: list[str] = []  # arcs that could not be read, each with the reason
        self._sums: dict[tuple[str, str, str], tuple[str, Arc]] = {}  # with the whole arcrole

    def read(self, imported: Sequence[Dts] = ()) -> Dts:
        """`imported` has the standard relationships, which were kept from Arelle's load."""
        arcs: list[Arc] = []
        prohibitions: list[Arc] = []
        for (arcrole, _), network in sorted(self._networks().items()):
            for arc, is_prohibited in sorted(network.values(), key=lambda each: each.arc.order):
                if is_prohibited:
                    prohibitions.append(arc)
                elif arc.arcrole != CALCULATION or not self._is_restated(arc, arcrole):
                    arcs.append(arc)
        concepts = dict(self._described)
        labels = dict(self._labels())
        roles = {uri: t[0].definition or "" for uri, t in self._model.roleTypes.items() if t}
        standard: list[Arc] = []
        for dts in imported:
            standard += (added := dts.graph.arcs)
            concepts |= {name: dts.concepts[name] for a in added for name in (a.source, a.target)}
            labels |= {c: {**texts, **labels.get(c, {})} for c, texts in dts.labels.items()}
            roles |= dts.roles
        graph = Graph(_effective(arcs, prohibitions, standard))
        return Dts(concepts, graph, labels, roles, self._prefixes)

    def _is_restated(self, arc: Arc, arcrole: str) -> bool:
        """Whether the other summation arcrole has already made this a part of the same total."""
        earlier, first = self._sums.setdefault((arc.role, arc.source, arc.target), (arcrole, arc))
        if earlier != arcrole and first.weight != arc.weight:
            self.broken.append(
                f"{arc.file}:{arc.line} gives {arc.target} another weight than line {first.line} "
                "does under the other summation arcrole"
            )
        return earlier != arcrole

    def _networks(self) -> dict[tuple[str, str], dict[Hashable, _Relationship]]:
        """By arcrole and role, the one that prevails of each set of equivalent relationships."""
        networks: dict[tuple[str, str], dict[Hashable, _Relationship]] = {}
        for link in self._model.links:
            role, kind = link.element.role, link.element.localName
            if not role or kind not in _NETWORKS:
                continue
            file = document_name(link.element.modelDocument.uri)
            for element, *ends in link.relationships():
                values = dict(element.items())
                if not (arcrole := values.get(_ARCROLE)):
                    continue
                if arc := self._arc(values, role, ends, file, element.sourceline or 0):
                    others = [
                        (k, _BOOLEANS.get(v, v)) for k, v in values.items() if k not in _EXEMPT
                    ]
                    key = (kind, element.tag, _identity(arc), frozenset(others))
                    network = networks.setdefault((arcrole, role), {})
                    found = _Relationship(arc, values.get("use") == "prohibited")
                    network[key] = _prevailing(network.pop(key, None), found)
        return networks

    def _declared(self, concept: Any) -> Concept | None:
        """Without its name. Most standard declarations differ in nothing else."""
        values, document = dict(concept.items()), concept.modelDocument
        if "type" not in values or not markup.is_url(document.uri):
            return self._concept(concept)
        key = (document, *(item for item in values.items() if item[0] not in ("id", "name")))
        if key not in self._alike:
            self._alike[key] = self._concept(concept)
        return self._alike[key]

    def _concept(self, concept: Any) -> Concept | None:
        if not _is_reportable(concept):
            return None
        kind: Literal["item", "table", "axis", "typed-axis"] = "item"
        if concept.isHypercubeItem:
            kind = "table"
        elif concept.isDimensionItem:
            kind = "typed-axis" if concept.isTypedDimension else "axis"
        return Concept(
            name="",
            kind=kind,
            types=self._derivation(concept),
            period_type=concept.periodType,
            balance=concept.balance,
            abstract=concept.isAbstract,
            standard=markup.is_url(concept.modelDocument.uri),
        )

    def _derivation(self, concept: Any) -> tuple[str, ...]:
        if (name := concept.typeQname) not in self._types:
            chain: list[Any] = []
            kind = concept.type
            while kind is not None and not isinstance(kind, list) and kind not in chain:
                chain.append(kind)
                kind = kind.typeDerivedFrom
            self._types[name] = tuple(k.name for k in chain if k.name)
        return self._types[name]

    def _arc(
        self, values: Mapping[str, str], role: str, ends: Sequence[End], file: str, line: int
    ) -> Arc | None:
        source, target = self._concepts.get(ends[0].target()), self._concepts.get(ends[1].target())
        if source is None or target is None:
            lost = ends[1 if source else 0].element.get(_HREF, "").rpartition("#")[2]
            self.broken.append(
                f"{file}:{line} links {lost or 'a concept'}, which no schema declares"
            )
            return None
        try:
            order, weight = Decimal(values.get("order", "1")), Decimal(values.get("weight", "1"))
        except InvalidOperation:
            order = weight = Decimal("NaN")
        if not (order.is_finite() and weight.is_finite() and abs(weight.adjusted()) < 20):
            self.broken.append(f"{file}:{line} has an unusable order or weight")
            return None
        label = values.get("preferredLabel")
        return Arc(
            _short(values[_ARCROLE]),
            role,
            source,
            target,
            order,
            weight,
            _short(label) if label else None,
            values.get(f"{_XBRLDT}targetRole"),
            values.get(f"{_XBRLDT}closed") in _TRUE,
            values.get(f"{_XBRLDT}usable", "true") in _TRUE,
            _priority(values.get("priority", "0")),
            file,
            line,
        )

    def _labels(self) -> dict[str, dict[str, str]]:
        labels: dict[str, dict[str, str]] = {}
        for link in self._model.links:
            if not any(arc.get(_ARCROLE) == _LABEL_ARCROLE for arc in link.arcs):
                continue
            for arc, locator, label in link.relationships():
                is_label = arc.tag == _LABEL_ARC and arc.get("use") != "prohibited"
                if is_label and (name := self._concepts.get(locator.target())):
                    _add_label(labels.setdefault(name, {}), label.element)
        return labels


def _priority(text: str) -> int:
    try:
        return int(text)
    except ValueError:  # `LinkFaults` reports it
        return 0


def _prevailing(earlier: _Relationship | None, later: _Relationship) -> _Relationship:
    """The one of higher priority; at the same priority, a prohibition."""
    if earlier and (earlier.arc.priority, earlier.is_prohibited) > (later.arc.priority, False):
        return earlier
    return later


def _is_reportable(concept: Any) -> bool:
    """An item, or a filer's tuple: that has no facts of its own, but a statement may show it."""
    if concept.isItem:
        return bool(concept.periodType)
    return bool(concept.isTuple) and not markup.is_url(concept.modelDocument.uri)


def _add_label(by_role: dict[str, str], label: Any) -> None:
    role = _short(label.get(f"{{{markup.XLINK}}}role", "label"))
    english = label.get("{http://www.w3.org/XML/1998/namespace}lang", "en").startswith("en")
    if label.text and (english or role not in by_role):
        by_role[role] = " ".join(label.text.split())


def _short(uri: str) -> str:
    return uri.rpartition("/")[2]


def _prefixes(concepts: list[Any]) -> dict[str, str]:
    """A prefix for each namespace. A filer cannot take a standard one."""
    first = {concept.qname.namespaceURI: concept for concept in concepts}
    standard = {ns for ns, concept in first.items() if markup.is_url(concept.modelDocument.uri)}
    prefixes = {ns: first[ns].qname.prefix or _prefix_from(ns) for ns in standard}
    for namespace in sorted(first.keys() - standard, key=str):
        prefix = first[namespace].qname.prefix or "ext"
        while prefix in (*prefixes.values(), "us-gaap", "srt", "dei"):
            prefix += "-ext"
        prefixes[namespace] = prefix
    return prefixes


def _prefix_from(namespace: str) -> str:
    """`http://xbrl.sec.gov/dei/2025` gives `dei`."""
    return _short(re.sub(r"/\d{4}[\w-]*$", "", namespace))


def _effective(own: list[Arc], prohibitions: list[Arc], standard: list[Arc]) -> list[Arc]:
    """Of equivalent arcs, the one with the highest priority counts."""
    priorities = {_identity(arc): arc.priority for arc in own + prohibitions}
    kept = {
        _identity(arc): arc
        for arc in standard
        if arc.priority > priorities.get(_identity(arc), arc.priority - 1)
    }
    return [*(arc for arc in own if _identity(arc) not in kept), *kept.values()]


def _identity(arc: Arc) -> tuple[object, ...]:
    return arc.arcrole, arc.role, arc.source, arc.target, arc.order, arc.weight
