"""Copying facts out of an Arelle model, and accounting for every one that cannot be copied."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any

from arelle.ModelValue import QName

from auditflow.xbrl.amounts import MAX_PLACES
from auditflow.xbrl.sandbox import document_name
from auditflow.xbrl.values import INF, Concept, Decimals, Dimensions, Fact, Period, local_name

MAX_TEXT = 2_000  # of a text block; no rule reads further
_NAMING_TYPES = {"QNameItemType", "enumerationItemType", "enumerationSetItemType"}


class _UnreadableError(Exception):
    """Says what is wrong with a fact, to follow its name."""


class FactReader:
    def __init__(
        self, model: Any, names: Mapping[Any, str], concepts: Mapping[str, Concept]
    ) -> None:
        self._model, self._names, self._concepts = model, names, concepts
        self._contexts: dict[str, tuple[Period, Dimensions, str]] = {}
        self._units: dict[str, str] = {}
        self.unread: list[str] = []
        self.warnings: list[str] = []

    def read(self, documents: list[Any]) -> tuple[Fact, ...]:
        facts: list[Fact] = []
        for document in documents:
            file = document_name(document.uri)
            # From the markup, not from Arelle's list of facts, which omits those it rejects.
            for element in document.xmlRootElement.xpath("//*[@contextRef]"):
                try:
                    facts.append(self._fact(element, len(facts), file))
                except _UnreadableError as error:
                    name = element.get("name") or element.prefixedName
                    self.unread.append(f"{name} at {file}:{element.sourceline} {error}")
        return tuple(facts)

    def _fact(self, element: Any, position: int, file: str) -> Fact:
        if element.get("target"):
            raise _UnreadableError("belongs to another target document")
        concept = self._names.get(element.qname)
        if concept is None or element not in self._model.factsInInstance:
            raise _UnreadableError("is not a concept of the filing's taxonomy")
        period, dimensions, entity = self._context(element)
        unit = value = text = None
        decimals = INF
        if element.concept.isNumeric:
            unit = self._unit(element)
            if not element.isNil:
                value, decimals = _value(element), _decimals(element)
        elif not element.isNil:
            text = self._text(element, self._concepts[concept], file)
        place = file, element.sourceline or 0, element.get("id")
        return Fact(
            position, concept, period, dimensions, unit, entity, value, decimals, text, *place
        )

    def _text(self, element: Any, concept: Concept, file: str) -> str:
        if "textBlockItemType" in concept.types:
            return _opening(element)
        try:
            text = " ".join(element.value.split())
        except Exception:  # a transform may raise anything
            place = f"{concept.name} at {file}:{element.sourceline}"
            self.warnings.append(f"{place} has a text that its format does not fit.")
            return _opening(element)
        if _NAMING_TYPES.intersection(concept.types):
            return " ".join(self._name(element, word) or word for word in text.split())
        return text[:MAX_TEXT]

    def _name(self, element: Any, text: str | None) -> str | None:
        """The concept that `prefix:Name` or `namespace#Name` means at this element."""
        namespace, _, name = (text or "").strip().rpartition("#")
        if not namespace:
            prefix, _, name = name.rpartition(":")
            namespace = element.nsmap.get(prefix or None)
        return self._names.get(QName(None, namespace, name))

    def _context(self, fact: Any) -> tuple[Period, Dimensions, str]:
        if (key := fact.contextID) not in self._contexts:
            if (context := fact.context) is None:
                raise _UnreadableError(f"uses the context {key}, which is not defined")
            members = context.iter("{http://xbrl.org/2006/xbrldi}*")
            dimensions = tuple(sorted(map(self._dimension, members)))
            entity = context.findtext("{*}entity/{*}identifier", "").strip()
            self._contexts[key] = _period(context), dimensions, entity
        return self._contexts[key]

    def _dimension(self, element: Any) -> tuple[str, str]:
        axis = self._name(element, element.get("dimension"))
        text = "".join(element.itertext()).strip()
        member = self._name(element, text) if element.localName == "explicitMember" else text
        if axis is None or member is None:
            pair = f"{element.get('dimension')}={text}"
            raise _UnreadableError(f"has the dimension {pair}, which no schema declares")
        return axis, member

    def _unit(self, fact: Any) -> str:
        if (key := fact.unitID) not in self._units:
            if fact.unit is None:
                raise _UnreadableError(f"uses the unit {key}, which is not defined")
            sides = fact.unit.findall("{*}divide/*") or [fact.unit]
            self._units[key] = "/".join(map(_measures, sides))
        return self._units[key]


def _measures(side: Any) -> str:
    return "*".join(sorted(local_name(m.text or "").strip() for m in side.iter("{*}measure")))


def _opening(element: Any) -> str:
    return " ".join("".join(islice(element.itertext(), 50))[:MAX_TEXT].split())


def _period(context: Any) -> Period:
    if context.isForeverPeriod:
        return Period(None, None)
    with suppress(ValueError):
        for day in context.iterfind("{*}period/{*}*"):
            date.fromisoformat((day.text or "").strip()[:10])  # Arelle would mend 31 February
        if context.isInstantPeriod and context.instantDate:
            return Period(None, context.instantDate)
        if context.isStartEndPeriod and context.startDatetime and context.endDate:
            return Period(context.startDatetime.date(), context.endDate)
    raise _UnreadableError(f"uses the context {context.id}, whose dates are not valid")


def _value(fact: Any) -> Decimal:
    """From the text, so that a float-typed concept stays exact and a breached facet is seen."""
    try:
        value = Decimal(fact.value)
    except Exception:  # a transform may raise anything
        value = Decimal("NaN")
    if not value.is_finite():
        raise _UnreadableError(f"has the value {fact.text or ''!r:.40}, which is not a number")
    if value.adjusted() > MAX_PLACES or int(value.as_tuple().exponent) < -MAX_PLACES:
        raise _UnreadableError(f"has more than the limit of {MAX_PLACES} digits")
    return value


def _decimals(fact: Any) -> Decimals:
    text = (fact.get("decimals") or "").strip()
    if text == "INF" or fact.get("precision") == "INF":
        return INF
    try:
        return max(-MAX_PLACES, min(int(text), MAX_PLACES))
    except ValueError:
        raise _UnreadableError("has no valid decimals attribute") from None
