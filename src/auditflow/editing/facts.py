"""Writing the edits of facts, on an inline page or in an instance."""

import re
from decimal import Decimal

from auditflow.editing.contexts import Contexts
from auditflow.editing.document import Document
from auditflow.editing.documents import Documents
from auditflow.editing.inline import InlineTag
from auditflow.editing.start_tags import StartTag
from auditflow.errors import EditError
from auditflow.results.edits import FactEdit, FactState
from auditflow.xbrl import markup
from auditflow.xbrl.amounts import plain
from auditflow.xbrl.markup import Element

_XSI = "http://www.w3.org/2001/XMLSchema-instance"


class FactWriter:
    def __init__(self, documents: Documents) -> None:
        self._documents, self._contexts = documents, Contexts(documents)

    def write(self, edit: FactEdit) -> None:
        """Whatever differs between `before` and `after`, be the edit of one kind or another."""
        old, new = edit.before, edit.after
        if old is None:
            self._add(new)
            return
        assert edit.location and edit.tag and edit.tag.index is not None
        document = self._documents[edit.location.file]
        element = document.facts[edit.tag.index]
        if (old.entity, old.period, old.dimensions) != (new.entity, new.period, new.dimensions):
            document.set(element, "contextRef", self._contexts.id_for(new))
        if old.unit != new.unit:
            document.set(element, "unitRef", self._contexts.unit_for(new.unit))
        if old.concept != new.concept:
            set_concept(self._documents, document, element, new.concept)
        if old.value != new.value:
            if is_instance(document):
                _set_value(document, element, new.value)
            else:
                InlineTag(document, element).write_value(edit)
        if new.value is not None and (old.decimals != new.decimals or old.value is None):
            tag = document.start_tag(element).without("precision")
            document.set_start_tag(element, tag.with_attribute("decimals", new.decimals))

    def _add(self, state: FactState) -> None:
        """After the last fact, so that every other keeps its index."""
        document = self._documents.entries[0]
        if not is_instance(document):
            raise EditError(
                f"{state.concept} for {state.period} must be tagged by hand: "
                "AuditFlow cannot tell where on the page its number belongs"
            )
        if state.value is None:
            raise EditError(f"AuditFlow adds only numbers, and {state.concept} would be nil")
        values = {
            "contextRef": self._contexts.id_for(state),
            "decimals": state.decimals,
            "unitRef": self._contexts.unit_for(state.unit),
        }
        model = next((f for f in document.facts if f.get("decimals")), document.facts[0])
        tag: StartTag = document.start_tag(model)
        name = self._documents.name_of(state.concept, document, document.root)
        tag = tag.without(*(set(tag.names) - values.keys()))._replace(name=name, close=">")
        for attribute, value in values.items():
            tag = tag.with_attribute(attribute, value)
        last = markup.select(document.facts[-1], "ancestor-or-self::*")[1]  # it may be in a tuple
        document.add_after(last, f"{tag}{plain(state.value)}</{name}>")


def is_instance(document: Document) -> bool:
    return document.root.tag == f"{{{markup.XBRLI}}}xbrl"


def set_concept(documents: Documents, document: Document, tag: Element, concept: str) -> None:
    name = documents.name_of(concept, document, tag)
    if is_instance(document):
        document.rename(tag, name)
    else:
        document.set(tag, "name", name)


def _set_value(document: Document, element: Element, value: Decimal | None) -> None:
    """Keeps the places after the point, and the space around the number."""
    tag = document.start_tag(element)
    if value is None:
        tag = tag.without("decimals", "precision")
        nil = document.qualified(element, _XSI, "nil", "xsi")
        document.set_start_tag(element, tag.with_attribute(nil, "true"))
        document.set_content(element, "")
        return
    if not (old := (element.text or "").strip()):
        document.set_start_tag(element, tag.without(*(n for n in tag.names if n.endswith(":nil"))))
    whole, _, fraction = plain(value).partition(".")
    if places := re.fullmatch(r"[+-]?(\d*)\.(\d+)", old):
        fraction = fraction.ljust(len(places[2]), "0")
        whole = whole if places[1] or abs(value) >= 1 else whole.removesuffix("0")
    new, content = f"{whole}.{fraction}" if fraction else whole, document.content(element)
    document.set_content(
        element, content.replace(old, new) if content.strip() == old != "" else new
    )
