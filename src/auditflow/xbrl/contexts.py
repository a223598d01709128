"""Reading the contexts and units that facts refer to."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any, Generic, TypeVar

from arelle.ModelValue import QName

from auditflow.xbrl import markup
from auditflow.xbrl.values import Concept, Dimensions, Period, local_name

T = TypeVar("T")

_XBRLI = f"{{{markup.XBRLI}}}"
_XBRLDI = f"{{{markup.NAMESPACES['xbrldi']}}}"
_AXIS_KINDS = {f"{_XBRLDI}explicitMember": "axis", f"{_XBRLDI}typedMember": "typed-axis"}
_PERIODS = (["instant"], ["startDate", "endDate"], ["forever"])


class UnreadableError(Exception):
    """Why a fact cannot be read. The message is printed after the fact's name."""


class Definitions(Generic[T]):
    """The contexts, or the units, by id. Arelle would keep the last of two with one id."""

    def __init__(self, kind: str, roots: list[Any], read: Callable[[Any], T]) -> None:
        self._kind, self._read = kind, read
        self._elements: dict[str, list[Any]] = {}
        self._known: dict[str, T] = {}
        self._faults: dict[str, str] = {}
        for root in roots:
            for element in root.iter(f"{_XBRLI}{kind}"):
                self._elements.setdefault(element.get("id", "").strip(), []).append(element)

    def repeated(self) -> list[str]:
        return [key for key, elements in self._elements.items() if key and len(elements) > 1]

    def get(self, key: str) -> T:
        if key not in self._known and key not in self._faults:
            try:
                self._known[key] = self._meaning(key)
            except UnreadableError as error:
                self._faults[key] = f"uses the {self._kind} {key}, {error}"
        if key in self._faults:
            raise UnreadableError(self._faults[key])
        return self._known[key]

    def _meaning(self, key: str) -> T:
        meanings = {self._read(element) for element in self._elements.get(key, ())}
        if not meanings:
            raise UnreadableError("which is not defined")
        if len(meanings) > 1:
            raise UnreadableError(f"which is the id of {len(meanings)} different {self._kind}s")
        return meanings.pop()


def concept_named(names: Mapping[Any, str], element: Any, text: str | None) -> str | None:
    """The concept that `prefix:Name` or `namespace#Name` means at this element."""
    namespace, _, name = (text or "").strip().rpartition("#")
    if not namespace:
        prefix, _, name = name.rpartition(":")
        namespace = element.nsmap.get(prefix or None)
    return names.get(QName(None, namespace, name))


def read_context(
    names: Mapping[Any, str], concepts: Mapping[str, Concept], context: Any
) -> tuple[Period, Dimensions, str]:
    entities = context.findall(f"{_XBRLI}entity/{_XBRLI}identifier")
    if len(entities) != 1 or not (entity := "".join(entities[0].itertext()).strip()):
        raise UnreadableError("which does not identify one entity")
    members: dict[str, str] = {}
    for part in (*context.iterchildren("{*}*"), *entities[0].itersiblings("{*}*")):
        if part.tag in (f"{_XBRLI}segment", f"{_XBRLI}scenario"):
            for element in part.iterchildren("{*}*"):
                axis, member = _dimension(names, concepts, element)
                if axis in members:
                    raise UnreadableError(f"which has the axis {axis} twice")
                members[axis] = member
        elif part.tag not in (f"{_XBRLI}entity", f"{_XBRLI}period"):
            raise UnreadableError(f"which has the unknown part {part.prefixedName}")
    if next(entities[0].itersiblings("{*}*", preceding=True), None) is not None:
        raise UnreadableError("whose entity does not begin with its identifier")
    return _period(context), tuple(sorted(members.items())), entity


def read_unit(unit: Any) -> str:
    sides = [
        sorted(local_name(measure.text or "").strip() for measure in side.iter("{*}measure"))
        for side in unit.findall("{*}divide/*") or [unit]
    ]
    if not all(side and all(side) for side in sides):
        raise UnreadableError("which lacks a measure")
    return "/".join(map("*".join, sides))


def _dimension(
    names: Mapping[Any, str], concepts: Mapping[str, Concept], element: Any
) -> tuple[str, str]:
    if not (kind := _AXIS_KINDS.get(element.tag)):
        # Valid XBRL; but if we ignored this content, the fact would seem another's duplicate.
        raise UnreadableError(f"which is qualified by {element.prefixedName}, not by a dimension")
    axis = concept_named(names, element, element.get("dimension"))
    text = "".join(element.itertext()).strip()
    member = concept_named(names, element, text) if kind == "axis" else text
    if axis is None or member is None:
        pair = f"{element.get('dimension')}={text}"
        raise UnreadableError(f"with the dimension {pair}, which no schema declares")
    if concepts[axis].kind != kind:
        what = "an explicit" if kind == "axis" else "a typed"
        raise UnreadableError(f"which takes {axis} for {what} axis, though it is not one")
    return axis, member


def _period(context: Any) -> Period:
    days = context.findall(f"{_XBRLI}period/{{*}}*")
    period = None
    if [day.tag.removeprefix(_XBRLI) for day in days] in _PERIODS:
        if context.isForeverPeriod:
            return Period(None, None)
        with suppress(ValueError):
            for day in days:
                date.fromisoformat((day.text or "").strip()[:10])  # Arelle would accept 31 February
            if context.isInstantPeriod and context.instantDate:
                return Period(None, context.instantDate)
            if context.isStartEndPeriod and context.startDatetime and context.endDate:
                period = Period(context.startDatetime.date(), context.endDate)
    if period is None:
        raise UnreadableError("whose dates are not valid")
    if period.days < 1:
        raise UnreadableError("which ends before it starts")
    return period
