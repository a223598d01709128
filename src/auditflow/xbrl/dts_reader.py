"""Copying concepts, relationships, labels and roles out of an Arelle model."""

import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from typing import Any, Literal

from auditflow.xbrl import markup
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.sandbox import document_name
from auditflow.xbrl.values import CALCULATION, Arc, Concept

_LABEL_ARCROLE = "http://www.xbrl.org/2003/arcrole/concept-label"
_XBRLDT = "{http://xbrl.org/2005/xbrldt}"
_HREF = f"{{{markup.XLINK}}}href"
_TRUE = ("true", "1")


class DtsReader:
    def __init__(self, model: Any) -> None:
        self._model = model
        self._types: dict[Any, tuple[str, ...]] = {}
        declared = [c for c in model.qnameConcepts.values() if _is_reportable(c)]
        prefixes = _prefixes(declared)
        unused = (ns for ns in model.namespaceDocs if ns and ns not in prefixes)
        self._prefixes = {ns: _prefix_from(ns) for ns in unused} | prefixes
        self._concepts = {c: f"{prefixes[c.qname.namespaceURI]}:{c.name}" for c in declared}
        self.names: dict[Any, str] = {c.qname: name for c, name in self._concepts.items()}
        self.broken: list[str] = []  # arcs that could not be read, each with the reason
        self._sums: dict[tuple[str, str, str], tuple[str, Arc]] = {}  # with the whole arcrole

    def read(self, imported: Sequence[Dts] = ()) -> Dts:
        """`imported` has the standard relationships, which were kept from Arelle's load."""
        arcs: list[Arc] = []
        prohibitions: list[Arc] = []
        for arcrole, role in self._networks():
            network = self._model.relationshipSet(arcrole, role, includeProhibits=True)
            for relationship in network.modelRelationships:
                if (arc := self._arc(relationship, _short(arcrole), role)) is None:
                    continue
                if relationship.isProhibited:
                    prohibitions.append(arc)
                elif arc.arcrole != CALCULATION or not self._is_restated(arc, arcrole):
                    arcs.append(arc)
        concepts = {name: self._concept(c, name) for c, name in self._concepts.items()}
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

    def _networks(self) -> list[tuple[str, str]]:
        return sorted(
            {
                (arcrole, role)
                for arcrole, role, link, _ in self._model.baseSets
                if role
                and link is not None
                and link.localName in ("presentationLink", "calculationLink", "definitionLink")
            }
        )

    def _concept(self, concept: Any, name: str) -> Concept:
        kind: Literal["item", "table", "axis", "typed-axis"] = "item"
        if concept.isHypercubeItem:
            kind = "table"
        elif concept.isDimensionItem:
            kind = "typed-axis" if concept.isTypedDimension else "axis"
        return Concept(
            name=name,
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

    def _arc(self, relationship: Any, arcrole: str, role: str) -> Arc | None:
        element = relationship.arcElement
        file, line = document_name(element.modelDocument.uri), element.sourceline or 0
        source = self._concepts.get(relationship.fromModelObject)
        target = self._concepts.get(relationship.toModelObject)
        if source is None or target is None:
            locator = relationship.toLocator if source else relationship.fromLocator
            lost = "" if locator is None else locator.get(_HREF, "").rpartition("#")[2]
            self.broken.append(
                f"{file}:{line} links {lost or 'a concept'}, which no schema declares"
            )
            return None
        try:
            order, weight = (Decimal(element.get(key, "1")) for key in ("order", "weight"))
        except InvalidOperation:
            order = weight = Decimal("NaN")
        if not (order.is_finite() and weight.is_finite() and abs(weight.adjusted()) < 20):
            self.broken.append(f"{file}:{line} has an unusable order or weight")
            return None
        label = element.get("preferredLabel")
        return Arc(
            arcrole,
            role,
            source,
            target,
            order,
            weight,
            _short(label) if label else None,
            element.get(f"{_XBRLDT}targetRole"),
            element.get(f"{_XBRLDT}closed") in _TRUE,
            element.get(f"{_XBRLDT}usable", "true") in _TRUE,
            relationship.priority,
            file,
            line,
        )

    def _labels(self) -> dict[str, dict[str, str]]:
        """Read from the links themselves: a relationship set would cost more than all the rest."""
        labels: dict[str, dict[str, str]] = {}
        for link in self._model.baseSets.get((_LABEL_ARCROLE, None, None, None), ()):
            ends = link.labeledResources
            for arc in link.iterchildren(f"{{{markup.LINK}}}labelArc"):
                if arc.get("use") == "prohibited":
                    continue
                for locator in ends.get(arc.get(f"{{{markup.XLINK}}}from"), ()):
                    if name := self._concepts.get(locator.dereference()):
                        for label in ends.get(arc.get(f"{{{markup.XLINK}}}to"), ()):
                            _add_label(labels.setdefault(name, {}), label)
        return labels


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
