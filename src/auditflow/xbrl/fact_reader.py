"""Copying facts out of an Arelle model, and accounting for every one that cannot be copied."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from arelle.XmlValidateConst import VALID

from auditflow.xbrl.amounts import MAX_PLACES
from auditflow.xbrl.sandbox import document_name
from auditflow.xbrl.values import INF, Decimals, Dimensions, Fact, Period

MAX_TEXT = 2_000  # of a text block; no rule reads further


class _UnreadableError(Exception):
    """Says what is wrong with a fact, to follow its name."""


class FactReader:
    def __init__(self, model: Any, names: Mapping[Any, str]) -> None:
        self._model, self._names = model, names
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
            text = self._text(element, concept, file)
        place = file, element.sourceline or 0, element.get("id")
        return Fact(
            position, concept, period, dimensions, unit, entity, value, decimals, text, *place
        )

    def _text(self, element: Any, concept: str, file: str) -> str:
        if element.xValid < VALID:
            self.warnings.append(
                f"{concept} at {file}:{element.sourceline} has a value that its type or its "
                "format does not allow."
            )
            return "".join(element.itertext()).strip()[:MAX_TEXT]
        value = element.xValue
        if isinstance(value, list):  # an extensible enumeration
            return " ".join(self._names.get(name, str(name)) for name in value)
        if hasattr(value, "localName"):
            return self._names.get(value, str(value))
        return str(element.value).strip()[:MAX_TEXT]

    def _context(self, fact: Any) -> tuple[Period, Dimensions, str]:
        if (key := fact.contextID) not in self._contexts:
            if (context := fact.context) is None:
                raise _UnreadableError(f"uses the context {key}, which is not defined")
            members = context.iter("{http://xbrl.org/2006/xbrldi}*")
            dimensions = tuple(sorted(map(self._dimension, members)))
            self._contexts[key] = _period(context), dimensions, context.entityIdentifier[1]
        return self._contexts[key]

    def _dimension(self, element: Any) -> tuple[str, str]:
        axis = self._names.get(element.dimensionQname)
        if element.isExplicit:
            member = self._names.get(element.memberQname)
        else:
            member = "".join(element.itertext()).strip()
        if axis is None or member is None:
            pair = f"{element.get('dimension')}={(element.text or '').strip()}"
            raise _UnreadableError(f"has the dimension {pair}, which no schema declares")
        return axis, member

    def _unit(self, fact: Any) -> str:
        if (key := fact.unitID) not in self._units:
            if fact.unit is None:
                raise _UnreadableError(f"uses the unit {key}, which is not defined")
            sides = ("*".join(sorted(m.localName for m in side)) for side in fact.unit.measures)
            self._units[key] = "/".join(filter(None, sides))
        return self._units[key]


def _period(context: Any) -> Period:
    if context.isForeverPeriod:
        return Period(None, None)
    if context.isInstantPeriod and context.instantDatetime:
        return Period(None, context.instantDate)
    if context.isStartEndPeriod and context.startDatetime and context.endDatetime:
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
