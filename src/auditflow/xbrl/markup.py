"""A strict first look at a document, before Arelle: what it links to and what it mentions.

Arelle recovers from broken markup and follows any link. Looking first gives precise errors, and
lets us hand it a closed set of documents.
"""

import posixpath
import re
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from lxml import etree

XS = "http://www.w3.org/2001/XMLSchema"
LINK = "http://www.xbrl.org/2003/linkbase"
XLINK = "http://www.w3.org/1999/xlink"
XBRLI = "http://www.xbrl.org/2003/instance"
NAMESPACES = {
    "xs": XS,
    "link": LINK,
    "xlink": XLINK,
    "xbrli": XBRLI,
    "xbrldi": "http://xbrl.org/2006/xbrldi",
}

Element = etree._Element

# No rule reads references to the accounting standards, or FASB's definitions: they are most of
# a taxonomy's bytes.
_LINKS = """
    //link:schemaRef/@xlink:href | //link:roleRef/@xlink:href | //link:arcroleRef/@xlink:href
    | /xs:schema/xs:import/@schemaLocation | /xs:schema/xs:include/@schemaLocation
    | //link:linkbaseRef[not(contains(@xlink:role, 'referenceLinkbaseRef'))]/@xlink:href
"""
_DEFINITIONS = re.compile(r"https?://xbrl\.fasb\.org/.*-doc-[\d-]+\.xml")
_NAMES = (
    "//@name",
    "//@dimension",
    "//xbrldi:explicitMember/text()",
    "//xs:element/@ref",
    "//xs:element/@substitutionGroup",
)
_ENUMERATIONS = "//*[@contextRef]/text()[starts-with(., 'http')]"


class MarkupError(ValueError):
    """Says what is wrong with a document, to follow its name."""


def parse(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "entity" in error.msg.lower() and b"<!ENTITY" in data:
            raise MarkupError("declares XML entities, which are refused") from None
        raise MarkupError(f"is cut short or is not well-formed XML ({error.msg})") from None
    doctype: Any = root.getroottree().docinfo.internalDTD
    if doctype is not None and doctype.entities():
        raise MarkupError("declares XML entities, which are refused")
    return root


def root_of(head: bytes) -> Element | None:
    """The root element of a document, from its first bytes."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    try:
        root: Element | None = etree.fromstring(head, parser)
    except etree.XMLSyntaxError:
        return None
    return root


def select(root: Element, path: str) -> list[Any]:
    found: Any = root.xpath(path, namespaces=NAMESPACES, smart_strings=False)
    return list(found)


def is_url(address: str) -> bool:
    return address.startswith(("http://", "https://"))


def resolve(base: str, href: str) -> str:
    """The document that `href` means: a URL, or a path relative to the package's root."""
    href = href.partition("#")[0].strip()
    if is_url(base) or urlsplit(href).scheme:
        return urljoin(base, href)
    if not href:
        return base
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(href)))


def links(root: Element, base: str) -> list[str]:
    """The documents that XBRL's discovery reaches from this one."""
    if select(root, "//@xml:base"):
        raise MarkupError("uses xml:base, which EDGAR does not accept")
    hrefs = select(root, _LINKS) + select(root, "//link:loc/@xlink:href")
    try:
        found = {resolve(base, href) for href in {href.partition("#")[0] for href in hrefs}}
    except ValueError as error:
        raise MarkupError(f"has a link that is not an address ({error})") from None
    return sorted(link for link in found if link != base and not _DEFINITIONS.fullmatch(link))


def mentions(root: Element) -> set[str]:
    """The local names and ids by which this document may refer to a concept or a role."""
    found = {unquote(href.rpartition("#")[2]) for href in set(select(root, "//@xlink:href"))}
    for path in _NAMES:
        found.update(name.strip().rpartition(":")[2] for name in select(root, path))
    for text in select(root, _ENUMERATIONS):
        found.update(word.rpartition("#")[2] for word in text.split())
    if root.tag == f"{{{XBRLI}}}xbrl":
        found.update(str(element.tag).rpartition("}")[2] for element in root.iter())
    return found
