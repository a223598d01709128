"""The filer's extended links, their locators, and the references that they need."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from urllib.parse import quote

from auditflow.editing.document import Document
from auditflow.editing.documents import Documents
from auditflow.editing.start_tags import StartTag
from auditflow.errors import EditError
from auditflow.xbrl import markup
from auditflow.xbrl.markup import Element

LINK = f"{{{markup.LINK}}}"


def xlink(element: Element, name: str) -> str:
    return element.get(f"{{{markup.XLINK}}}{name}", "")


def with_xlink(tag: StartTag, element: Element, **values: str) -> StartTag:
    """`tag` is the element's, or is modelled on it."""
    prefix = next(each for each, uri in element.nsmap.items() if each and uri == markup.XLINK)
    for name, value in values.items():
        tag = tag.with_attribute(f"{prefix}:{name}", value)
    return tag


def like(document: Document, model: Element, *left_out: str) -> StartTag:
    """The start of a new empty element, without what identifies the model. By local names."""
    tag = document.start_tag(model)
    own = [name for name in tag.names if name.rpartition(":")[2] in ("id", "title", *left_out)]
    return tag.without(*own)._replace(close=tag.close if "/" in tag.close else "/>")


def href(document: Document, target: str, id: str) -> str:
    if not markup.is_url(target):
        target = quote(posixpath.relpath(target, posixpath.dirname(document.name) or "."))
    return f"{target}#{id}"


class Link:
    def __init__(self, documents: Documents, document: Document, element: Element) -> None:
        self._documents, self.document, self.element = documents, document, element
        self.role = xlink(element, "role")

    def parts(self, type: str) -> list[Element]:
        """Its `locator`s, `arc`s or `resource`s."""
        return [part for part in self.element.iterchildren("{*}*") if xlink(part, "type") == type]

    def arcs(self, arcrole: str) -> list[Element]:
        """Those that are not prohibitions, by the last segment of their arcrole."""
        return [
            arc
            for arc in self.parts("arc")
            if xlink(arc, "arcrole").endswith(f"/{arcrole}") and arc.get("use") != "prohibited"
        ]

    @cached_property
    def concepts(self) -> defaultdict[str, set[str]]:
        """By the label of their locators."""
        found = defaultdict(set)
        for locator in self.parts("locator"):
            found[xlink(locator, "label")].add(self._documents.concept_at(self.document, locator))
        return found

    def label_for(self, concept: str, before: Element) -> str:
        """That of the concept's locator, which is added before an element if there is none."""
        if known := [label for label, named in self.concepts.items() if named == {concept}]:
            return known[0]
        label, locator = self.new_locator(concept)
        self.document.add_before(before, locator)
        return label

    def new_locator(self, concept: str) -> tuple[str, str]:
        """Its label, and its markup."""
        address, model = self._documents.address_of(concept), self.parts("locator")[-1]
        label = self.new_label(
            f"loc_{address[1]}" if "loc_" in xlink(model, "label") else address[1]
        )
        self.concepts[label] = {concept}
        values = {"href": href(self.document, *address), "label": label}
        return label, str(with_xlink(like(self.document, model), model, **values))

    def new_label(self, stem: str) -> str:
        taken = {*self.concepts, *(xlink(part, "label") for part in self.parts("resource"))}
        labels = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
        return next(label for label in labels if label not in taken)


class Links:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._links: dict[str, list[Link]] = {}
        self._referred: set[tuple[Element, str]] = set()

    def of(self, kind: str) -> list[Link]:
        """`calculation`, `definition`, `presentation` or `label`."""
        if kind not in self._links:
            found = self._documents.in_taxonomy(f"{LINK}{kind}Link")
            self._links[kind] = [Link(self._documents, *pair) for pair in found]
        return self._links[kind]

    def refer(
        self, link: Link, kind: str, uri: str, address: tuple[str, str] | None = None
    ) -> None:
        """Gives the link's linkbase a reference to a `role` or an `arcrole`, if it lacks one.

        `address` is where that is declared, unless the filing knows of a declaration.
        """
        linkbase, document = link.element.getparent(), link.document
        assert linkbase is not None
        present = (each.get(f"{kind}URI") for each in linkbase.iterchildren(f"{LINK}{kind}Ref"))
        if uri.startswith("http://www.xbrl.org/2003/") or uri in present:
            return
        if (linkbase, uri) in self._referred:
            return
        self._referred.add((linkbase, uri))
        if not (address := next(self._declarations(kind, uri), address)):
            raise EditError(f"the filing does not declare the {kind} {uri}")
        name = f"{linkbase.prefix}:{kind}Ref" if linkbase.prefix else f"{kind}Ref"
        type, to = (
            document.qualified(linkbase, markup.XLINK, n, "xlink") for n in ("type", "href")
        )
        tag = StartTag(name, (), "/>").with_attribute(f"{kind}URI", uri)
        tag = tag.with_attribute(type, "simple").with_attribute(to, href(document, *address))
        document.add_before(markup.select(linkbase, "*[@xlink:type='extended']")[0], str(tag))

    def _declarations(self, kind: str, uri: str) -> Iterator[tuple[str, str]]:
        for document, reference in self._documents.in_taxonomy(f"{LINK}{kind}Ref"):
            if reference.get(f"{kind}URI") == uri:
                yield self._documents.target(document, reference)
        for document, declared in self._documents.in_taxonomy(f"{LINK}{kind}Type"):
            if declared.get(f"{kind}URI") == uri:
                yield document.name, declared.get("id", "")
