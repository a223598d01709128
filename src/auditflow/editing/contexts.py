"""Finding, adding and removing the contexts and units that facts refer to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from auditflow.editing.document import Document
from auditflow.editing.documents import Documents
from auditflow.errors import EditError
from auditflow.results.edits import FactState
from auditflow.xbrl import markup
from auditflow.xbrl.contexts import UnreadableError, read_unit
from auditflow.xbrl.markup import Element
from auditflow.xbrl.values import Dimensions, Period, local_name

_XBRLI = f"{{{markup.XBRLI}}}"
_XBRLDI = markup.NAMESPACES["xbrldi"]
_NUMBERED = re.compile(r"(\D{0,3})(\d{1,6})")


class _Meaning(NamedTuple):
    entity: str
    period: str
    dimensions: Dimensions


class Contexts:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._added: dict[_Meaning, str] = {}

    def id_for(self, state: FactState) -> str:
        """Of an equal context, which is added if there is none."""
        wanted = _Meaning(state.entity, state.period, tuple(sorted(state.dimensions.items())))
        contexts = _defined(self._documents, "context")
        if equal := [c.get("id", "") for _, c in contexts if self._meaning(c) == wanted]:
            # One that nothing uses is where the fact came from, and is an error while unused.
            return min(equal, key=references(self._documents, "context").__contains__)
        if wanted not in self._added:
            self._added[wanted] = self._add(wanted, contexts)
        return self._added[wanted]

    def unit_for(self, unit: str | None) -> str:
        for _, element in _defined(self._documents, "unit"):
            with suppress(UnreadableError):
                if read_unit(element) == unit:
                    return element.get("id", "")
        raise EditError(f"the filing does not define the unit {unit}; add it by hand")

    def _meaning(self, context: Element) -> _Meaning:
        days = (_text(day) or "forever" for day in context.iterfind(f"{_XBRLI}period/{{*}}*"))
        members = sorted(map(self._member, context.iter(f"{{{_XBRLDI}}}*")))
        entity = "".join(map(_text, context.iter(f"{_XBRLI}identifier")))
        return _Meaning(entity, "/".join(days), tuple(members))

    def _member(self, element: Element) -> tuple[str, str]:
        named, text = self._documents.concept_named, _text(element)
        is_typed = element.tag == f"{{{_XBRLDI}}}typedMember"
        member = text if is_typed else named(element, text)
        return named(element, element.get("dimension", "")) or "", member or ""

    def _add(self, wanted: _Meaning, contexts: Sequence[tuple[Document, Element]]) -> str:
        own = [pair for pair in contexts if self._meaning(pair[1]).entity == wanted.entity]
        if not own:
            raise EditError(f"no context of the filing is for the entity {wanted.entity}")
        document, model = own[-1]
        id = self._new_id(wanted, model.get("id", ""))
        tag = document.start_tag(model).with_attribute("id", id)
        # On one line or on many, as the model is.
        margin, inner = document.indent(model), document.indent(model.findall("{*}*")[0])
        step = inner.removeprefix(margin) if "\n" in inner else ""
        lines = self._content(wanted, document, model)
        content = "".join(f"{inner}{step * depth}{text}" for depth, text in lines)
        document.add_after(model, f"{tag}{content}{margin if inner else ''}</{tag.name}>")
        return id

    def _content(
        self, wanted: _Meaning, document: Document, model: Element
    ) -> Iterator[tuple[int, str]]:
        """Its lines, each with its depth."""
        prefix = f"{model.prefix}:" if model.prefix else ""

        def within(name: str, lines: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
            nested = ((depth + 1, text) for depth, text in lines)
            return [(0, f"<{prefix}{name}>"), *nested, (0, f"</{prefix}{name}>")] if lines else []

        members = [(0, self._written(*pair, document, model)) for pair in wanted.dimensions]
        in_scenario = next(document.root.iter(f"{_XBRLI}scenario"), None) is not None
        identifier = document.markup(next(model.iter(f"{_XBRLI}identifier")))
        segment = [] if in_scenario else within("segment", members)
        yield from within("entity", [(0, identifier), *segment])
        start, end = Period.parse(wanted.period)
        days = {"startDate": start, "endDate": end} if start else {"instant": end}
        dates = [(0, f"<{prefix}{name}>{day}</{prefix}{name}>") for name, day in days.items()]
        yield from within("period", dates if end else [(0, f"<{prefix}forever/>")])
        yield from within("scenario", members if in_scenario else [])

    def _written(self, axis: str, member: str, document: Document, model: Element) -> str:
        if (concept := self._documents.env.concept(axis)) and concept.kind == "typed-axis":
            for element in document.root.iter(f"{{{_XBRLDI}}}typedMember"):
                if self._member(element) == (axis, member):
                    return document.markup(element)
            raise EditError(f"no context has the value {member!r} of {axis}; add one by hand")
        parent = model.getparent()
        assert parent is not None
        name = document.qualified(parent, _XBRLDI, "explicitMember", "xbrldi")
        axis, member = (self._documents.name_of(each, document, parent) for each in (axis, member))
        return f'<{name} dimension="{axis}">{member}</{name}>'

    def _new_id(self, wanted: _Meaning, last: str) -> str:
        """The next number where the filer numbers them, or else one that says what it is."""
        entries = self._documents.entries
        taken = {id for each in entries for id in markup.select(each.root, "//@id")}
        taken.update(self._added.values())
        if numbered := _NUMBERED.fullmatch(last):
            stem, number = numbered.groups()
            ids = (f"{stem}{n:0{len(number)}}" for n in count(int(number)))
        else:
            words = (wanted.period, *(local_name(member) for _, member in wanted.dimensions))
            stem = re.sub(r"[^A-Za-z0-9-]+", "_", " ".join(("C", *words)))
            ids = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
        return next(id for id in ids if id not in taken)


def references(documents: Documents, kind: str) -> Counter[str]:
    """How many facts use each `context`, or each `unit`."""
    tags = (tag for document in documents.entries for tag in document.facts)
    return Counter(tag.get(f"{kind}Ref", "").strip() for tag in tags)


def remove_orphans(before: Documents, after: Documents) -> None:
    """EDGAR refuses a context or a unit that no fact uses."""
    for kind in ("context", "unit"):
        orphans = references(before, kind).keys() - references(after, kind).keys()
        for document, element in _defined(after, kind):
            if element.get("id", "").strip() in orphans:
                document.remove(element)


def _defined(documents: Documents, kind: str) -> list[tuple[Document, Element]]:
    return [(d, element) for d in documents.entries for element in d.root.iter(f"{_XBRLI}{kind}")]


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()
