"""The extended links of Arelle's documents, as plain elements.

Arelle would make an object of each locator, arc and relationship, which is a third of a load. It
still parses the linkbases, follows their references and says what each locator points to.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from arelle.ModelDtsObject import ModelLink

from auditflow.xbrl import markup

_TYPE, _LABEL, _HREF, _FROM, _TO = (
    f"{{{markup.XLINK}}}{name}" for name in ("type", "label", "href", "from", "to")
)
_REFERENCES = (f"{{{markup.LINK}}}roleRef", f"{{{markup.LINK}}}arcroleRef")
_LOCATOR = f"{{{markup.LINK}}}loc"


class End(NamedTuple):
    """A locator, with the document that it points into; or a resource, such as a label."""

    element: Any
    document: Any = None
    fragment: str = ""

    def target(self) -> Any:
        if self.document is None or not self.fragment:
            return None
        if (found := self.document.idObjects.get(self.fragment)) is not None:
            return found
        return self.document.xmlRootElement.resolveUri((None, self.document, self.fragment))


class Link(NamedTuple):
    element: Any
    ends: dict[str, list[End]]  # by label
    arcs: list[Any]

    def relationships(self) -> Iterator[tuple[Any, End, End]]:
        """Each arc, with each pair of ends that it joins."""
        for arc in self.arcs:
            for source in self.ends.get(arc.get(_FROM, ""), ()):
                for target in self.ends.get(arc.get(_TO, ""), ()):
                    yield arc, source, target


def as_plain(element: Any, iterate: Callable[[str], Iterator[Any]]) -> list[Any]:
    """Lists lxml's own elements in place of Arelle's. While one is held, every query returns it."""
    document = element.modelDocument
    document.parser.set_element_class_lookup(None)
    try:
        return list(iterate("{*}*"))
    finally:
        document.parser.set_element_class_lookup(document.parserLookupName)


def discover_links(document: Any, linkbase: Any, **options: object) -> None:
    """Stands in for Arelle's discovery of a linkbase, and adds its links to the model's `links`."""
    reached: dict[tuple[str, str, bool], Any] = {}

    def located(locator: Any, href: str) -> End:
        address, _, fragment = href.partition("#")
        is_foreign = locator.tag != _LOCATOR  # which brings nothing into the taxonomy
        if (key := (document.baseForElement(locator), address, is_foreign)) not in reached:
            reached[key] = document.discoverHref(locator, nonDTS=is_foreign)[1]
        return End(locator, reached[key], unquote(fragment))

    for element in linkbase.iterchildren("{*}*"):
        if element.tag in _REFERENCES:
            document.discoverHref(element)
        elif isinstance(element, ModelLink) and element.get(_TYPE) == "extended":
            link = Link(element, {}, [])
            for child in as_plain(element, element.iterchildren):
                if (kind := child.get(_TYPE)) == "arc":
                    link.arcs.append(child)
                elif kind == "locator" and (href := child.get(_HREF)):
                    link.ends.setdefault(child.get(_LABEL), []).append(located(child, href))
                elif kind == "resource":
                    link.ends.setdefault(child.get(_LABEL), []).append(End(child))
            document.modelXbrl.links.append(link)
