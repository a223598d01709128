"""Where tags lie in the file as the user has it, to the byte."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from auditflow.errors import FilingError
from auditflow.xbrl.additions import original_offset, without
from auditflow.xbrl.containers import open_package
from auditflow.xbrl.entry import cuts_of, find_main_documents
from auditflow.xbrl.filing import Filing
from auditflow.xbrl.package import Package
from auditflow.xbrl.submission import read_submission
from auditflow.xbrl.values import Fact

_MARKUP = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*+>""")


class Offsets(NamedTuple):
    """As in a `Span`, within one document."""

    start: int
    text_start: int
    text_end: int
    end: int


class Span(NamedTuple):
    """The element is bytes `start:end`, and its content is `text_start:text_end`."""

    path: Path
    members: tuple[str, ...]  # in a zip, the offsets are in the last of these, outermost first
    start: int
    text_start: int
    text_end: int
    end: int


def locate(filing: Filing, facts: Iterable[Fact]) -> list[Span]:
    """Reads the filing again, which is slow: ask for many facts at once."""
    path = Path(filing.source)
    if read_submission(path).sha256 != filing.sha256:
        raise FilingError(f"{path} has changed since it was read; audit it again")
    spans = []
    files: dict[str, list[Span]] = {}
    with open_package(path) as outer:
        package = find_main_documents(outer).package
        for fact in facts:
            if fact.tag_index is None:
                raise ValueError(f"fact {fact.id} ({fact.concept}) was not read from a file")
            if fact.file not in files:
                files[fact.file] = _spans(package, fact.file)
            spans.append(files[fact.file][fact.tag_index])
    return spans


def _spans(package: Package, name: str) -> list[Span]:
    path, members, shift = package.place(name)
    found = element_offsets(name, package.read(name), having="contextRef")
    return [Span(path, members, *(shift + at for at in offsets)) for offsets in found]


def element_offsets(name: str, data: bytes, having: str | None = None) -> list[Offsets]:
    """Of a document's elements in their order, or of those that have an attribute."""
    cuts = cuts_of(name, data)

    def first(offset: int) -> int:
        return original_offset(offset, cuts)

    def past(offset: int) -> int:
        """An end offset, mapped by its last byte so that a script just after the tag stays
        outside."""
        return first(offset - 1) + 1

    try:
        tags = _tags(without(data, cuts), having)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise FilingError(f"{name} cannot be searched ({error}); save it as UTF-8") from None
    return [
        Offsets(first(start), past(text), (first if stop < end else past)(stop), past(end))
        for start, text, stop, end in tags
    ]


def _tags(data: bytes, having: str | None) -> list[Offsets]:
    """Uses expat, since lxml gives only lines."""
    parser = expat.ParserCreate()
    found: list[list[int]] = []
    opened: list[list[int] | None] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        opened.append([parser.CurrentByteIndex] if not having or having in attributes else None)
        if tag := opened[-1]:
            found.append(tag)

    def end(name: str) -> None:
        if tag := opened.pop():
            tag.append(parser.CurrentByteIndex)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(data, True)
    view, width = _one_byte_each(data)

    def offsets(opening: int, closing: int) -> Offsets:
        first = _MARKUP.match(view, opening // width)
        assert first
        if first[0].endswith(b"/>"):
            return Offsets(opening, *[first.end() * width] * 3)
        return Offsets(
            opening,
            first.end() * width,
            closing,
            (view.index(b">", closing // width) + 1) * width,
        )

    return [offsets(*tag) for tag in found]


def _one_byte_each(data: bytes) -> tuple[bytes, int]:
    """The text with one byte for each code unit, which keeps ASCII intact; and the unit's size."""
    if b"\0" not in data[:4]:
        return data, 1
    is_little = data.startswith((codecs.BOM_UTF16_LE, b"<"))
    low, high = (data[0::2], data[1::2]) if is_little else (data[1::2], data[0::2])
    return bytes(0xFF if other else byte for byte, other in zip(low, high, strict=True)), 2
