"""Replacing one concept by another wherever the filing names it."""

import re

from auditflow.editing.document import Document
from auditflow.editing.documents import Documents
from auditflow.editing.facts import is_instance, set_concept
from auditflow.editing.labels import Labels
from auditflow.editing.links import LINK, Links, href, with_xlink
from auditflow.errors import EditError
from auditflow.xbrl import markup
from auditflow.xbrl.markup import Element
from auditflow.xbrl.values import Dimensions, local_name


def replace_concept(documents: Documents, old: str, new: str) -> None:
    address = documents.address_of(new)
    _refuse_equal_contexts(documents, old, new)
    for document in documents.entries:
        _in_facts(documents, document, old, new)
        _in_contexts(documents, document, old, new)
    dropped = _drop_labels(documents, old, new)
    for document, locator in documents.in_taxonomy(f"{LINK}loc"):
        if documents.concept_at(document, locator) == old and locator not in dropped:
            tag = with_xlink(document.start_tag(locator), locator, href=href(document, *address))
            document.set_start_tag(locator, tag)


def _in_facts(documents: Documents, document: Document, old: str, new: str) -> None:
    """As the concept of a tag, and as the value of an extensible enumeration."""
    was, now = (f"{documents.namespace_of(each)}#{local_name(each)}" for each in (old, new))
    for tag in document.facts:
        own = f"{tag.prefix or ''}:{str(tag.tag).rpartition('}')[2]}"
        name = own if is_instance(document) else tag.get("name", "")
        if documents.concept_named(tag, name) == old:
            set_concept(documents, document, tag, new)
        if not len(tag) and was in (tag.text or "").split():
            words = re.split(r"(\s+)", document.content(tag))
            document.set_content(tag, "".join(now if word == was else word for word in words))


def _in_contexts(documents: Documents, document: Document, old: str, new: str) -> None:
    for member in markup.select(document.root, "//xbrldi:*"):
        if documents.concept_named(member, member.get("dimension", "")) == old:
            document.set(member, "dimension", documents.name_of(new, document, member))
        if not len(member) and documents.concept_named(member, text := member.text or "") == old:
            name = documents.name_of(new, document, member)
            document.set_content(member, document.content(member).replace(text.strip(), name))


def _refuse_equal_contexts(documents: Documents, old: str, new: str) -> None:
    """EDGAR refuses two contexts that say the same."""

    def replaced(dimensions: Dimensions) -> frozenset[tuple[str, ...]]:
        return frozenset(tuple(new if n == old else n for n in pair) for pair in dimensions)

    contexts = {(f.entity, f.period, f.dimensions) for f in documents.env.filing.facts}
    if len({(entity, period, replaced(d)) for entity, period, d in contexts}) < len(contexts):
        raise EditError(
            f"{old} and {new} have contexts that would become equal; merge them by hand"
        )


def _drop_labels(documents: Documents, old: str, new: str) -> set[Element]:
    """A concept has one label of a role, and a filer may not define a standard concept.

    Returns the locators that went with them.
    """
    labels = Labels(documents, Links(documents))
    barred = {"documentation", *(label.role for label in labels.of(new))}
    own, locators = list(labels.of(old)), set()
    for link, arc, element in (label for label in own if label.role in barred):
        link.document.remove(element)
        if all(label.role in barred for label in own if label.arc is arc):
            link.document.remove(arc)
        if all(label.role in barred for label in own if label.link is link):
            for locator in link.parts("locator"):
                if documents.concept_at(link.document, locator) == old:
                    link.document.remove(locator)
                    locators.add(locator)
    return locators
