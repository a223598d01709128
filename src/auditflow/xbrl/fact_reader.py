"""Copying facts out of an Arelle model, and accounting for every tag that cannot be copied."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from auditflow.xbrl import markup
from auditflow.xbrl.contexts import (
    Definitions,
    UnreadableError,
    concept_named,
    read_context,
    read_unit,
)
from auditflow.xbrl.numeric import read_decimals, read_scale, read_sign, read_value
from auditflow.xbrl.sandbox import document_name
from auditflow.xbrl.values import Concept, Fact

MAX_TEXT = 2_000  # of a text block; no rule reads further
_NAMING_TYPES = {"QNameItemType", "enumerationItemType", "enumerationSetItemType"}
_ITEMS = ("nonFraction", "nonNumeric", "fraction")
_INLINE_PARTS = {
    *("header", "hidden", "references", "resources", "relationship", "footnote"),
    *("continuation", "exclude", "tuple", "numerator", "denominator"),
}
# Any other attribute without a namespace is a misspelling, perhaps of `sign` or `scale`.
_ATTRIBUTES = {"id", "contextRef", "unitRef", "decimals", "precision"}
_INLINE_ATTRIBUTES = _ATTRIBUTES | {
    *("name", "format", "scale", "sign", "escape", "continuedAt", "target", "tupleRef", "order"),
    *("footnoteRefs", "class", "style"),
}


class FactReader:
    def __init__(
        self,
        model: Any,
        filing: str,
        documents: list[Any],
        names: Mapping[Any, str],
        concepts: Mapping[str, Concept],
    ) -> None:
        self._model, self._filing, self._names, self._concepts = model, filing, names, concepts
        self._roots = {document_name(each.uri): each.xmlRootElement for each in documents}
        roots = list(self._roots.values())
        self._contexts = Definitions("context", roots, partial(read_context, names, concepts))
        self._units = Definitions("unit", roots, read_unit)
        self._continuations = {
            element.get("id"): element.get("continuedAt")
            for root in roots
            for element in root.iter(f"{{{markup.INLINE[0]}}}continuation")
        }
        instance = f"{{{markup.XBRLI}}}xbrl"
        self.pages = [file for file, root in self._roots.items() if root.tag != instance]
        self.unread: list[str] = []
        self.warnings = [
            f"More than one {kind} has the id {key}."
            for kind, definitions in (("context", self._contexts), ("unit", self._units))
            for key in definitions.repeated()
        ]

    def read(self) -> tuple[Fact, ...]:
        facts: list[Fact] = []
        for file, root in self._roots.items():
            is_inline = file in self.pages
            # From the markup, not from Arelle's list of facts, which omits those it rejects.
            for index, element in enumerate(root.xpath("//*[@contextRef]")):
                try:
                    facts.append(self._fact(element, len(facts), file, index, is_inline))
                except UnreadableError as error:
                    self._name_unread(element, file, str(error))
            for element in _inline_strays(root) if is_inline else self._instance_strays(root):
                fault = _inline_fault(element) if is_inline else None
                self._name_unread(element, file, fault or "has no contextRef")
        return tuple(facts)

    def _name_unread(self, element: Any, file: str, why: str) -> None:
        name = element.get("name") or element.prefixedName
        self.unread.append(f"{name} at {file}:{element.sourceline} {why}")

    def _instance_strays(self, parent: Any) -> Iterator[Any]:
        """The elements that stand where a fact does, and have no context."""
        for element in parent.xpath("*[not(@contextRef)]"):
            concept = self._model.qnameConcepts.get(element.qname)
            if concept is not None and concept.isTuple:
                yield from self._instance_strays(element)
            elif element.namespaceURI not in (markup.XBRLI, markup.LINK):
                yield element

    def _fact(self, element: Any, position: int, file: str, index: int, is_inline: bool) -> Fact:
        concept = self._concept(element, is_inline)
        period, dimensions, entity = self._contexts.get(element.get("contextRef").strip())
        unit = self._unit(element, is_inline)
        place = {"file": file, "line": element.sourceline or 0, "anchor": element.get("id")}
        fact = Fact(
            position,
            concept,
            period,
            dimensions,
            unit,
            entity,
            filing=self._filing,
            tag_index=index,
            **place,
        )
        if element.isNil:
            # A dash is how a page shows that there is no value.
            if any(map(str.isalnum, shown := _opening(element))):
                raise UnreadableError(f"is nil, yet has the value {shown!r:.40}")
            return fact
        if unit is None:
            self._check_continuations(element)
            text, printed = self._text(element, self._concepts[concept], file)
            return fact._replace(text=text, printed=printed, format=element.get("format"))
        printed = "".join(element.itertext()) if len(element) else element.text or ""
        scale, sign = read_scale(element), read_sign(element, printed)
        value = read_value(element, printed)
        return fact._replace(
            value=value,
            decimals=read_decimals(element, value),
            scale=scale,
            sign=sign,
            format=element.get("format"),
            printed=printed,
        )

    def _concept(self, element: Any, is_inline: bool) -> str:
        if is_inline and (fault := _inline_fault(element)):
            raise UnreadableError(fault)
        if element.get("target"):
            raise UnreadableError("belongs to another target document")
        if (concept := self._names.get(element.qname)) is None:
            raise UnreadableError("is not a concept of the filing's taxonomy")
        declared = self._model.qnameConcepts[element.qname]
        if declared.isFraction:
            raise UnreadableError("is a fraction, which AuditFlow does not read")
        if not declared.isItem or element not in self._model.factsInInstance:
            raise UnreadableError("is not tagged as its concept requires")
        known = _INLINE_ATTRIBUTES if is_inline else _ATTRIBUTES
        for key in element.attrib:
            if key not in known and key[0] != "{":
                raise UnreadableError(f"has the unknown attribute {key}")
        return concept

    def _unit(self, element: Any, is_inline: bool) -> str | None:
        key, is_numeric = element.get("unitRef", "").strip(), element.concept.isNumeric
        if is_inline and is_numeric != (element.localName == "nonFraction"):
            kind = "numeric" if is_numeric else "non-numeric"
            raise UnreadableError(f"is a {kind} concept in {element.prefixedName}")
        if is_numeric != bool(key):
            raise UnreadableError(
                "has no unitRef" if is_numeric else "has a unit, but is not numeric"
            )
        return self._units.get(key) if key else None

    def _check_continuations(self, element: Any) -> None:
        seen, key = set(), element.get("continuedAt")
        while key is not None:
            if key in seen or key not in self._continuations:
                why = "which leads in a circle" if key in seen else "which is not there"
                raise UnreadableError(f"is continued at {key}, {why}")
            seen.add(key)
            key = self._continuations[key]

    def _text(self, element: Any, concept: Concept, file: str) -> tuple[str, str | None]:
        """The value, and the text as printed."""
        if "textBlockItemType" in concept.types:
            return _opening(element), None
        try:
            value = element.value
        except Exception:  # a transform may raise anything
            place = f"{concept.name} at {file}:{element.sourceline}"
            self.warnings.append(f"{place} has a text that its format does not fit.")
            return _opening(element), element.rawValue[:MAX_TEXT]
        printed = (element.rawValue if element.get("format") else value)[:MAX_TEXT]
        if _NAMING_TYPES.intersection(concept.types):
            named = (concept_named(self._names, element, word) or word for word in value.split())
            return " ".join(named), printed
        return " ".join(value.split())[:MAX_TEXT], printed


def _inline_strays(root: Any) -> list[Any]:
    """The elements that were meant as inline tags, and have no context."""
    meant = root.iter(*(f"{{{ns}}}*" for ns in markup.INLINE), "{*}nonFraction", "{*}nonNumeric")
    found = dict.fromkeys((*meant, *root.xpath("//*[@unitRef or @contextref]")))
    return [
        element
        for element in found
        if element.get("contextRef") is None
        and not (element.namespaceURI in markup.INLINE and element.localName in _INLINE_PARTS)
    ]


def _inline_fault(element: Any) -> str | None:
    if element.namespaceURI not in markup.INLINE:
        return f"is tagged {element.prefixedName}, which is not in Inline XBRL's namespace"
    if element.localName not in _ITEMS:
        return (
            f"is tagged {element.prefixedName}, which is not one of Inline XBRL's tags for a fact"
        )
    return None


def _opening(element: Any) -> str:
    return " ".join("".join(islice(_texts(element), 50))[:MAX_TEXT].split())


def _texts(element: Any) -> Iterator[str]:
    if element.text:
        yield element.text
    for child in element.iterchildren():
        if isinstance(child.tag, str) and child.tag != f"{{{markup.INLINE[0]}}}exclude":
            yield from _texts(child)
        if child.tail:
            yield child.tail
