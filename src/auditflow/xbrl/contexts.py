"""Reading the contexts and units that facts refer to."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import Any, Generic, TypeVar

from arelle.ModelValue import QName
from arelle.XmlUtil import datetimeValue

from auditflow.xbrl import markup
from auditflow.xbrl.links import as_plain
from auditflow.xbrl.values import Concept, Dimensions, Period, local_name

T = TypeVar("T")

_XBRLI = f"{{{markup.XBRLI}}}"
_XBRLDI = f"{{{markup.NAMESPACES['xbrldi']}}}"
_AXIS_KINDS = {f"{_XBRLDI}explicitMember": "axis", f"{_XBRLDI}typedMember": "typed-axis"}
_PERIODS = (["instant"], ["startDate", "endDate"])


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
    _held = as_plain(context, context.iterdescendants)  # so that the queries below are quick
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
            raise UnreadableError(f"which has the unknown part {_written(part)}")
    if next(entities[0].itersiblings("{*}*", preceding=True), None) is not None:
        raise UnreadableError("whose entity does not begin with its identifier")
    days = context.findall(f"{_XBRLI}period/{{*}}*")
    period = _period(*((day.tag.removeprefix(_XBRLI), _own_text(day)) for day in days))
    return period, tuple(sorted(members.items())), entity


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
        raise UnreadableError(f"which is qualified by {_written(element)}, not by a dimension")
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


def _written(element: Any) -> str:
    name = element.tag.rpartition("}")[2]
    return f"{element.prefix}:{name}" if element.prefix else name


def _own_text(element: Any) -> str:
    return "".join((element.text or "", *(child.tail or "" for child in element))).strip()


@lru_cache(maxsize=1024)
def _period(*days: tuple[str, str]) -> Period:
    """From the name and the text of each of its elements."""
    if (names := [name for name, _ in days]) == ["forever"]:
        return Period(None, None)
    period = None
    if names in _PERIODS:
        with suppress(ValueError):
            for _, text in days:
                date.fromisoformat(text[:10])  # Arelle would accept 31 February
            start, end = datetimeValue(days[0][1]), datetimeValue(days[-1][1], subtractOneDay=True)
            if end and names == ["instant"]:
                return Period(None, end.date())
            if start and end:
                period = Period(start.date(), end.date())
    if period is None:
        raise UnreadableError("whose dates are not valid")
    if period.days < 1:
        raise UnreadableError("which ends before it starts")
    return period
