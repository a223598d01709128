"""A standard document taken apart, so that Arelle need parse only what a filing mentions.

US-GAAP declares some 17,000 concepts and a filing uses a few hundred.
"""

from collections.abc import Set
from dataclasses import dataclass

from lxml import etree

from auditflow.xbrl import markup

_HERE = b"<!--declarations-->"
_ROLES_HERE = b"<!--roles-->"
_CONCEPTS = "/xs:schema/xs:element[@id and @xbrli:periodType]"
# Prose, and facets that only schema validation reads: over half of a skeleton's elements.
_UNUSED = "//xs:annotation[not(.//link:*)] | //xs:enumeration"


@dataclass(frozen=True)
class Outline:
    links: tuple[str, ...]
    has_arcs: bool
    skeleton: bytes  # the document with no concept, role, extended link or annotation
    concepts: dict[str, bytes]  # declarations, by name and by id
    roles: dict[str, bytes]  # declarations, by id

    def excerpt(self, mentions: Set[str]) -> bytes:
        """The document with only the mentioned declarations."""
        data = self.skeleton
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
    extended = markup.select(root, "//link:linkbase/*[@xlink:type='extended']")
    for link in extended:
        _keep_discovery(link)
    for unused in markup.select(root, _UNUSED):
        unused.getparent().remove(unused)
    by_key = _cut(root, concepts, _HERE, ("name", "id"))
    by_id = _cut(root, roles, _ROLES_HERE, ("id",))
    return Outline(tuple(links), bool(extended), etree.tostring(root), by_key, by_id)


def _keep_discovery(link: markup.Element) -> None:
    """Replace an extended link by references to the schemas that its locators bring in."""
    linkbase = link.getparent()
    assert linkbase is not None
    hrefs = {href.partition("#")[0] for href in markup.select(link, "link:loc/@xlink:href")}
    for href in sorted(hrefs - {"", *markup.select(linkbase, "link:roleRef/@xlink:href")}):
        etree.SubElement(linkbase, f"{{{markup.LINK}}}roleRef", {f"{{{markup.XLINK}}}href": href})
    link.clear()  # removing a large subtree whole is quadratic in lxml
    linkbase.remove(link)


def _cut(
    root: markup.Element, elements: list[markup.Element], place: bytes, keys: tuple[str, ...]
) -> dict[str, bytes]:
    """Take declarations out of the document, and mark where they were."""
    if elements:
        elements[0].addprevious(etree.Comment(place[4:-3].decode()))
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
