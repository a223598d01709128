"""What EDGAR adds around and inside a document, which must go before it can be parsed."""

import codecs
import re
from typing import NamedTuple

# sec.gov adds some to the pages that it serves. EDGAR accepts neither in a filing.
_SCRIPTS = re.compile(rb"<(script|noscript)\b(?:[^<>]*/>|[^<>]*>[^\0]{0,20000}?</\1\s*>)", re.I)
# How its own are told from a filer's: its bot detector's names, or a path with no file type.
_OF_SEC_GOV = re.compile(rb'bazadebezolkohpepadr|sec\.gov/akam/|src="(/[\w-]+){3,}"')
_OPENING = re.compile(
    rb"(?P<lines>\s*(?P<sgml><DOCUMENT>\s*(?:<[A-Z-]+>[^\n]*\n){0,9}?<TEXT>\s*)?"
    rb"(?P<inner><X(?:BRL|ML)>\s*)?)(?P<declaration><\?xml\s[^>]*>)?"
)
_CLOSING = re.compile(rb"(</X(?:BRL|ML)>\s*)?(</TEXT>\s*)?(</DOCUMENT>\s*)?(?<=[>\s])\Z")
_WIDE = {codecs.BOM_UTF16_LE: ("utf-16-le", 0), codecs.BOM_UTF16_BE: ("utf-16-be", 1)}


class Cut(NamedTuple):
    """A range of bytes to remove. Its line breaks stay, so that every line keeps its number."""

    start: int
    end: int
    filler: bytes


def find_cuts(data: bytes, is_page: bool, all_scripts: bool = True) -> list[Cut]:
    """What EDGAR added to the document, and the filer's scripts too, in the order of the file."""
    # One byte for each unit of UTF-16 is enough to find ASCII markup.
    encoding, low = _WIDE.get(data[:2], ("ascii", None))
    view, width = (data, 1) if low is None else (data[low::2], 2)
    mark = 1 if width == 2 else 3 if data.startswith(codecs.BOM_UTF8) else 0
    spans: list[tuple[int, int, bytes]] = []
    opening = _OPENING.match(view, mark)
    assert opening
    is_wrapped = opening["sgml"] or opening["inner"]
    if opening["lines"] and (is_wrapped or opening["declaration"]):
        # Nothing may precede the declaration, so the line breaks follow it.
        spans += [(*opening.span("lines"), b""), (opening.end(), opening.end(), opening["lines"])]
    if is_page:
        scripts = _SCRIPTS.finditer(view, opening.end())
        spans += [
            (*found.span(), found[0])
            for found in scripts
            if b"contextRef" not in found[0] and (all_scripts or _OF_SEC_GOV.search(found[0]))
        ]
    if is_wrapped and (closing := _CLOSING.search(view, max(len(view) - 200, opening.end()))):
        spans.append((*closing.span(), b""))
    return [
        Cut(start * width, end * width, ("\n" * text.count(b"\n")).encode(encoding))
        for start, end, text in spans
    ]


def without(data: bytes, cuts: list[Cut]) -> bytes:
    parts, at = [], 0
    for cut in cuts:
        parts += [data[at : cut.start], cut.filler]
        at = cut.end
    return b"".join([*parts, data[at:]])


def original_offset(offset: int, cuts: list[Cut]) -> int:
    """Where a byte of the stripped document lies in the file."""
    for cut in cuts:
        if offset < cut.start:
            break
        offset += cut.end - cut.start - len(cut.filler)
    return offset
