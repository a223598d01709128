"""An inline page as HTML that keeps its looks, and has no script, form or address.

The frame's sandbox and policy forbid all of that a second time (`viewer.py`).
"""

import base64
import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

import nh3
from lxml import etree

from auditflow.errors import FilingError
from auditflow.xbrl import markup
from auditflow.xbrl.entry import ParsedDocument
from auditflow.xbrl.package import Package

MARK = re.compile(r'<ix-tag data-tag="(\d+)"')  # text and attributes cannot hold this unescaped

_MAX_EMBEDDED = 20_000_000  # bytes of images, fonts and style sheets, counted at each use
_SVG = "{http://www.w3.org/2000/svg}svg"
_ELEMENTS = nh3.ALLOWED_TAGS - {"map", "area"} | {
    *("address", "big", "font", "main", "section", "tfoot", "ix-tag"),
}
# Any other element that is not allowed leaves its content behind.
_UNSEEN = {"head", "script", "style", "noscript", "template", "title", "iframe", "object"}
_LOOKS = {
    *("align", "alt", "bgcolor", "border", "cellpadding", "cellspacing", "class", "clear", "color"),
    *("colspan", "dir", "face", "height", "id", "lang", "noshade", "nowrap", "rowspan", "scope"),
    *("size", "span", "start", "style", "title", "type", "valign", "value", "width"),
}
_ATTRIBUTES = {
    "*": _LOOKS,
    "a": {"href", "name", "data-document"},
    "img": {"src"},
    "ix-tag": {"data-tag"},
}
_MEDIA_TYPES = {
    **{f".{kind}": f"image/{kind}" for kind in ("gif", "jpeg", "png", "webp")},
    **{f".{kind}": f"font/{kind}" for kind in ("otf", "ttf", "woff", "woff2")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
}
_URL = re.compile(r"""url\(\s*+["']?([^"'()]*+)["']?\s*\)""", re.I)
_NOT_DISPLAYED = re.compile(r"(?<![\w-])display\s*:\s*none", re.I)
# How EDGAR lets printed text stand for a hidden fact.
_STANDS_FOR = re.compile(r"-sec-ix-hidden\s*:\s*([\w.-]+)")


class CleanPage(NamedTuple):
    name: str
    has_doctype: bool  # without one, browsers lay tables out differently
    styles: list[str]
    body_attributes: dict[str, str]
    body: str
    left_out: list[str]  # the files that it names and that are not shown


class Sanitiser:
    """For the pages of one filing. `numbers` gives each tag of theirs its number."""

    def __init__(
        self,
        package: Package,
        documents: Sequence[ParsedDocument],
        numbers: Mapping[markup.Element, int],
    ) -> None:
        self._package, self._numbers = package, numbers
        self._names = {name.lower(): name for name in package.names()}
        self._documents = {each.name.lower(): n for n, each in enumerate(documents)}
        self._by_id = {tag.get("id"): number for tag, number in numbers.items()}
        self._room = _MAX_EMBEDDED
        self._left_out: dict[str, None] = {}

    def clean(self, document: ParsedDocument) -> CleanPage:
        root, name, self._left_out = document.root, document.name, {}
        styles = [self._sheet(each, name) for each in root.iter("{*}style", "{*}link")]
        body = next(root.iter("{*}body"), root)
        attributes = self._looks(body, name)
        copy = self._copy(body, name)
        html = nh3.clean(
            etree.tostring(copy, method="html", encoding="unicode"),
            tags=_ELEMENTS,
            attributes=_ATTRIBUTES,
            attribute_filter=_without_addresses,
            url_schemes={"data"},
            link_rel=None,
        )
        has_doctype = root.getroottree().docinfo.internalDTD is not None or name.lower().endswith(
            ".xhtml"
        )
        styles = list(filter(None, styles))
        return CleanPage(name, has_doctype, styles, attributes, html, list(self._left_out))

    def _copy(self, body: markup.Element, page: str) -> markup.Element:
        """As plain HTML. A stack, not recursion: some pages nest their fonts a thousand deep."""
        top = etree.Element("body")
        top.text = body.text
        waiting = [(body, top, True)]
        while waiting:
            source, parent, is_displayed = waiting.pop()
            for element in source:
                name = _name(element)
                if element.tag == _SVG:
                    copy = etree.SubElement(parent, "img", src=self._drawing(element))
                elif name is None:
                    copy = etree.SubElement(parent, "ix-tag")  # holds the text that follows
                else:
                    style = element.get("style", "")
                    is_seen = is_displayed and not _NOT_DISPLAYED.search(style)
                    holder = self._marked(element, parent) if is_seen else parent
                    copy = etree.SubElement(holder, name, self._attributes(element, name, page))
                    copy.text = element.text
                    waiting.append((element, copy, is_seen))
                parent[-1].tail = element.tail
        return top

    def _marked(self, element: markup.Element, parent: markup.Element) -> markup.Element:
        """A mark is an element of its own, so that no attribute of the filer's is on it."""
        number = self._numbers.get(element)
        if number is None and (found := _STANDS_FOR.search(element.get("style", ""))):
            number = self._by_id.get(found[1])
        if number is None or _name(element) in ("td", "th", "tr"):
            return parent
        return etree.SubElement(parent, "ix-tag", {"data-tag": str(number)})

    def _attributes(self, element: markup.Element, name: str, page: str) -> dict[str, str]:
        kept = self._looks(element, page)
        if name == "img":
            kept["src"] = self._embedded(element.get("src", ""), page)
        elif name == "a":
            kept |= self._link(element.get("href"), page)
            if anchor := element.get("name"):
                kept["name"] = anchor
        return kept

    def _looks(self, element: markup.Element, page: str) -> dict[str, str]:
        kept = {str(name): str(value) for name, value in element.items() if name in _LOOKS}
        if "style" in kept:
            kept["style"] = self._css(kept["style"], page)
        return kept

    def _link(self, href: str | None, page: str) -> dict[str, str]:
        """Only those to a place in the filing's own pages work."""
        if href is None or (target := self._documents.get(_resolved(page, href))) is None:
            return {}
        place = {"href": f"#{href.partition('#')[2]}"}
        is_here = target == self._documents[page.lower()]
        return place if is_here else place | {"data-document": str(target)}

    def _sheet(self, element: markup.Element, page: str) -> str:
        if etree.QName(element).localname == "style":
            text, base = element.text or "", page
        elif element.get("rel", "").lower() == "stylesheet":
            href = element.get("href", "")
            text = self._read(href, page).decode("utf-8-sig", "replace")
            base = _resolved(page, href)
        else:
            return ""
        text = self._css(text.replace("<!--", "").replace("-->", ""), base)
        if media := element.get("media"):
            text = f"@media {media} {{ {text} }}"
        return text.replace("<", r"\3c ")  # so that it cannot close its element

    def _css(self, text: str, base: str) -> str:
        """Puts the filing's own files in. It is the policy that stops any other address."""

        def embedded(found: re.Match[str]) -> str:
            address = found[1].strip()
            is_whole = address.startswith(("data:", "#"))
            return found[0] if is_whole else f'url("{self._embedded(address, base)}")'

        return _URL.sub(embedded, text) if "(" in text else text

    def _embedded(self, address: str, base: str) -> str:
        if address.startswith("data:"):
            return address
        kind = _MEDIA_TYPES.get(posixpath.splitext(address.partition("#")[0])[1].lower())
        if kind is None:
            self._left_out[address[:200]] = None
        return _data_url(kind, self._read(address, base)) if kind else "data:,"

    def _drawing(self, svg: markup.Element) -> str:
        """As an image, in which a browser runs and loads nothing."""
        return _data_url(_MEDIA_TYPES[".svg"], etree.tostring(svg, with_tail=False))

    def _read(self, address: str, base: str) -> bytes:
        name = self._names.get(_resolved(base, address))
        if name and (size := self._package.size(name) or 0) <= self._room:
            self._room -= size
            with suppress(FilingError):  # a damaged image is no reason to show nothing
                return self._package.read(name)
        self._left_out[unquote(address)[:200]] = None
        return b""


def _name(element: markup.Element) -> str | None:
    """What it is written as. None if neither it nor its content is shown."""
    if not isinstance(element.tag, str):  # a comment
        return None
    namespace, _, name = element.tag.rpartition("}")
    if namespace[1:] in markup.INLINE:
        return None if name == "header" else "ix-tag"
    name = name.lower()
    return None if name in _UNSEEN else name if name in _ELEMENTS else "ix-tag"


def _resolved(base: str, address: str) -> str:
    try:
        return markup.resolve(base, address).lower()
    except ValueError:
        return ""


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _without_addresses(_: str, attribute: str, value: str) -> str | None:
    start = {"href": "#", "src": "data:"}.get(attribute, "")
    return value if value.startswith(start) else None
