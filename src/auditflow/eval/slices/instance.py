"""The facts of an instance section."""

from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from auditflow.eval.slices.names import name_in, name_of
from auditflow.eval.slices.recovery import XSI, Recovered, local
from auditflow.xbrl.amounts import MAX_PLACES
from auditflow.xbrl.markup import Element
from auditflow.xbrl.values import INF, Decimals, Dimensions, Fact, Period, local_name

_MAX_TEXT = 2_000


class Context(NamedTuple):
    period: Period
    dimensions: Dimensions
    entity: str


class Instance(NamedTuple):
    facts: tuple[Fact, ...]
    contexts: frozenset[Context]
    contexts_first: bool  # then a cut among the facts has cost no context
    typed_axes: frozenset[str]
    unread: tuple[str, ...]
    # The concepts of the unread facts that no cut explains, with their contexts where known.
    garbled: tuple[tuple[str, Context | None], ...]


def read_instance(section: Recovered) -> Instance:
    contexts = {e.get("id"): c for e in section.named("context") if (c := _context(e))}
    units = {element.get("id"): _unit(element) for element in section.named("unit")}
    facts: list[Fact] = []
    unread: list[str] = []
    garbled: list[tuple[str, Context | None]] = []
    contexts_first = True
    for name, element in section.elements:
        if name == "context" and (facts or unread):
            contexts_first = False
        elif (key := element.get("contextRef")) is not None:
            unit = units.get(element.get("unitRef"), element.get("unitRef"))
            try:
                facts.append(_fact(element, len(facts), contexts[key], unit))
            except (KeyError, ValueError, ArithmeticError):
                unread.append(f"{name_of(element)} at instance:{element.sourceline}")
                if key in contexts or not section.cut:
                    garbled.append((name_of(element), contexts.get(key)))
    typed = frozenset(name_in(e, e.get("dimension", "")) for e in section.named("typedMember"))
    return Instance(
        tuple(facts),
        frozenset(contexts.values()),
        contexts_first,
        typed,
        tuple(unread),
        tuple(garbled),
    )


def _fact(element: Element, position: int, context: Context, unit: str | None) -> Fact:
    fact = Fact(
        position,
        name_of(element),
        context.period,
        context.dimensions,
        unit,
        context.entity,
        file="instance",
        line=element.sourceline or 0,  # type: ignore[arg-type]
    )
    text = (element.text or "").strip()
    if element.get(f"{{{XSI}}}nil") in ("true", "1"):
        return fact
    if unit is None:
        return fact._replace(text=text[:_MAX_TEXT])
    value = Decimal(text)
    if not value.is_finite() or max(value.adjusted(), -int(value.as_tuple().exponent)) > MAX_PLACES:
        raise ValueError(text)
    return fact._replace(value=value, decimals=_decimals(element.get("decimals", "INF").strip()))


def _decimals(text: str) -> Decimals:
    return INF if text == "INF" else max(-MAX_PLACES, min(int(text), MAX_PLACES))


def _context(element: Element) -> Context | None:
    texts, dimensions = {}, []
    for part in element.iterdescendants("*"):
        kind, text = local(part), (part.text or "").strip()
        if kind in ("explicitMember", "typedMember"):
            typed = "".join(map(str, part.itertext())).strip()
            member = typed if kind == "typedMember" else name_in(part, text)
            dimensions.append((name_in(part, part.get("dimension", "")), member))
        else:
            texts[kind] = text
    try:
        return Context(_period(texts), tuple(sorted(dimensions)), texts.get("identifier", ""))
    except (KeyError, ValueError, OverflowError):
        return None


def _period(texts: dict[str, str]) -> Period:
    if "forever" in texts:
        return Period(None, None)
    if "instant" in texts:
        return Period(None, _last_day(texts["instant"]))
    return Period(date.fromisoformat(texts["startDate"][:10]), _last_day(texts["endDate"]))


def _last_day(text: str) -> date:
    """A period that ends at a day's first moment ends with the day before."""
    return date.fromisoformat(text[:10]) - timedelta(days=text[10:19] == "T00:00:00")


def _unit(element: Element) -> str:
    sides: dict[Element | None, list[str]] = {}
    for part in element.iterdescendants("*"):
        if local(part) == "measure":
            sides.setdefault(part.getparent(), []).append(local_name((part.text or "").strip()))
    return "/".join("*".join(sorted(measures)) for measures in sides.values())
