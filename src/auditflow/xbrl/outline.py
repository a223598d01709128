"""A standard document taken apart, so that Arelle need parse only what a filing mentions.

US-GAAP declares some 17,000 concepts and a filing uses a few hundred.
"""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass

from lxml import etree

from auditflow.xbrl import markup

_HERE = b"<!--declarations-->"
_ROLES_HERE = b"<!--roles-->"
_LINKS_HERE = b"<!--links-->"
_CONCEPTS = "/xs:schema/xs:element[@id and @xbrli:periodType]"
_PROSE = "//xs:annotation[not(.//link:*)]"
_ENUMERATED = re.compile(rb':domain="(?:[^":]*:)?([^"]+)|:linkrole="([^"]+)')


@dataclass(frozen=True)
class Outline:
    links: tuple[str, ...]
    has_arcs: bool
    skeleton: bytes  # the document with no concept, role, extended link or annotation
    bare: bytes  # and without the enumeration facets, which only validation reads
    concepts: dict[str, bytes]  # declarations, by name and by id
    roles: dict[str, bytes]  # declarations, by id and by URI

    def enumerated(self, mentions: Set[str]) -> set[str]:
        """The domain's name and the role's URI of each extensible enumeration that is mentioned."""
        declarations = b"".join(map(self.concepts.__getitem__, self.concepts.keys() & mentions))
        return {(domain or role).decode() for domain, role in _ENUMERATED.findall(declarations)}

    def excerpt(self, mentions: Set[str]) -> bytes:
        """The document with only the mentioned declarations."""
        return self._filled(self.bare, mentions)

    def for_validation(self, mentions: Set[str], links: Iterable[bytes]) -> bytes:
        """The same with its facets, and with these of its extended links."""
        return self._filled(self.skeleton, mentions).replace(_LINKS_HERE, b"".join(links), 1)

    def _filled(self, data: bytes, mentions: Set[str]) -> bytes:
        for place, declarations in ((_HERE, self.concepts), (_ROLES_HERE, self.roles)):
            wanted = {declarations[key] for key in mentions if key in declarations}
            data = data.replace(place, b"".join(sorted(wanted)), 1)
        return data


def outline(url: str, data: bytes) -> Outline:
    root = markup.parse(data)
    links = markup.links(root, url)
    used = markup.select(root, "//xs:element/@ref") + markup.select(root, "//@substitutionGroup")
    needed = {"hypercubeItem", "dimensionItem", *(name.rpartition(":")[2] for name in used)}
    concepts = [e for e in markup.select(root, _CONCEPTS) if e.get("name") not in needed]
    roles = markup.select(root, "/xs:schema/xs:annotation/xs:appinfo/link:roleType[@id]")
    extended = markup.select(root, markup.EXTENDED_LINKS)
    _mark(extended, _LINKS_HERE)
    for link in extended:
        _keep_discovery(link)
    _remove(root, _PROSE)
    by_key = _cut(root, concepts, _HERE, ("name", "id"))
    by_id = _cut(root, roles, _ROLES_HERE, ("id", "roleURI"))
    skeleton = etree.tostring(root)
    _remove(root, "//xs:enumeration")
    return Outline(tuple(links), bool(extended), skeleton, etree.tostring(root), by_key, by_id)


def _remove(root: markup.Element, path: str) -> None:
    for element in markup.select(root, path):
        element.getparent().remove(element)


def _keep_discovery(link: markup.Element) -> None:
    """Replace an extended link by references to the schemas that its locators bring in."""
    linkbase = link.getparent()
    assert linkbase is not None
    hrefs = {href.partition("#")[0] for href in markup.select(link, "link:loc/@xlink:href")}
    for href in sorted(hrefs - {"", *markup.select(linkbase, "link:roleRef/@xlink:href")}):
        etree.SubElement(linkbase, f"{{{markup.LINK}}}roleRef", {f"{{{markup.XLINK}}}href": href})
    link.clear()  # removing a large subtree whole is quadratic in lxml
    linkbase.remove(link)


def _mark(elements: list[markup.Element], place: bytes) -> None:
    if elements:
        elements[0].addprevious(etree.Comment(place[4:-3].decode()))


def _cut(
    root: markup.Element, elements: list[markup.Element], place: bytes, keys: tuple[str, ...]
) -> dict[str, bytes]:
    """Take declarations out of the document, and mark where they were."""
    _mark(elements, place)
    # Serialising an element repeats its ancestors' namespace declarations.
    inherited = [f' xmlns:{p}="{uri}"'.encode() for p, uri in root.nsmap.items() if p]
    declarations = {}
    for element in elements:
        data = etree.tostring(element, with_tail=False)
        for declaration in inherited:
            data = data.replace(declaration, b"", 1)
        declarations.update({str(element.get(key)): data for key in keys})
        parent = element.getparent()
        assert parent is not None
        parent.remove(element)
    return declarations
