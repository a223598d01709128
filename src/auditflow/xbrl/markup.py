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
INLINE = ("http://www.xbrl.org/2013/inlineXBRL", "http://www.xbrl.org/2008/inlineXBRL")
NAMESPACES = {
    "xs": XS,
    "link": LINK,
    "xlink": XLINK,
    "xbrli": XBRLI,
    "xbrldi": "http://xbrl.org/2006/xbrldi",
}

EXTENDED_LINKS = "//link:linkbase/*[@xlink:type='extended']"

Element = etree._Element

# No rule reads references to the accounting standards, or FASB's definitions: they are most of
# a taxonomy's bytes.
_LINKS = """
    //link:schemaRef/@xlink:href | //link:roleRef/@xlink:href | //link:arcroleRef/@xlink:href
    | /xs:schema/xs:import/@schemaLocation | /xs:schema/xs:include/@schemaLocation
    | //link:linkbaseRef[not(contains(@xlink:role, 'referenceLinkbaseRef'))]/@xlink:href
"""
_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_STANDARD = re.compile(r"https?://([\w.]+\.)?((xbrl|w3|fasb|ifrs)\.org|sec\.gov)/")
_DEFINITIONS = re.compile(r"https?://xbrl\.fasb\.org/.*-doc-[\d-]+\.xml")
_NAMES = (
    "//@name",
    "//xbrldi:*/@dimension",
    "//xbrldi:explicitMember/text()",
    "//xs:element/@ref",
    "//xs:element/@substitutionGroup",
    "/xs:schema/xs:element/@*[local-name() = 'domain']",
)
_ROLES = """
    /xs:schema/xs:annotation/xs:appinfo//*/@roleURI | /link:linkbase/link:roleRef/@roleURI
    | /xs:schema/xs:element/@*[local-name() = 'linkrole']
"""
_ENUMERATIONS = "//*[@contextRef]/text()[starts-with(., 'http')]"


class MarkupError(ValueError):
    """Why a document cannot be parsed. The message is printed after the document's name."""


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


def is_inside(name: str) -> bool:
    """Whether a resolved link stays in the filing's package."""
    return not (name.startswith(("/", "../")) or name == ".." or ":" in name or "\\" in name)


def is_standard(address: str) -> bool:
    """Whether a URL or a namespace is a standard setter's rather than a filer's."""
    return bool(_STANDARD.match(address))


def resolve(base: str, href: str) -> str:
    """The document that `href` means: a URL, or a path relative to the package's root."""
    href = href.partition("#")[0].strip()
    if is_url(base) or urlsplit(href).scheme:
        return urljoin(base, href)
    if not href:
        return base
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(href)))


def base_of(element: Element, document: str) -> str:
    """The address against which an element's links are resolved, after any xml:base."""
    for holder in (*reversed(list(element.iterancestors())), element):
        if base := holder.get(_BASE):
            is_folder = base.rpartition("/")[2] in ("", ".", "..")
            document = resolve(document, f"{base.removesuffix('/')}/_" if is_folder else base)
    return document


def links(root: Element, base: str) -> list[str]:
    """The documents that XBRL's discovery reaches from this one."""
    paths = (_LINKS, "//link:loc/@xlink:href")
    try:
        if select(root, "//@xml:base"):
            held: Any = root.xpath("|".join(paths), namespaces=NAMESPACES)
            pairs = {(base_of(h.getparent(), base), h.partition("#")[0]) for h in held}
        else:
            pairs = {(base, h.partition("#")[0]) for path in paths for h in select(root, path)}
        found = {resolve(*pair) for pair in pairs if pair[1]}
    except ValueError as error:
        raise MarkupError(f"has a link that is not an address ({error})") from None
    return sorted(link for link in found if link != base and not _DEFINITIONS.fullmatch(link))


def mentions(root: Element) -> set[str]:
    """The local names, ids and URIs by which this document may refer to a concept or a role."""
    hrefs = set(select(root, "/descendant::*/@xlink:href"))  # twice as fast as `//@`
    found = {unquote(href.rpartition("#")[2]) for href in hrefs}
    for path in _NAMES:
        found.update(name.strip().rpartition(":")[2] for name in select(root, path))
    found.update(select(root, _ROLES))
    for text in select(root, _ENUMERATIONS):
        found.update(word.rpartition("#")[2] for word in text.split())
    if root.tag == f"{{{XBRLI}}}xbrl":
        found.update(str(element.tag).rpartition("}")[2] for element in root.iter())
    return found
