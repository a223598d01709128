"""One XML document, and the changes to be made in its bytes."""

import codecs
import re
from functools import cached_property

from auditflow.editing.start_tags import StartTag
from auditflow.errors import EditError
from auditflow.xbrl import markup
from auditflow.xbrl.additions import without
from auditflow.xbrl.entry import cuts_of
from auditflow.xbrl.markup import Element
from auditflow.xbrl.spans import Offsets, element_offsets

_DECLARED = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_INDENT = re.compile(r"(\r?\n[ \t]*|[ \t]*)\Z")
_MAX_INDENT = 400  # bytes


class Document:
    """lxml answers queries, but never writes: it would respell the markup.

    Changes are collected, and made by `written`. Until then the tree is the file as it was read.
    """

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._data = name, data
        stripped = without(data, cuts_of(name, data))
        self.root, self._encoding = markup.parse(stripped), _encoding(stripped)
        self._start_tags: dict[Element, StartTag] = {}
        self._replaced: dict[tuple[int, int], str] = {}
        self._inserted: dict[int, str] = {}
        self._declared: dict[str | None, str] = {}

    @cached_property
    def facts(self) -> list[Element]:
        """In the order of `Fact.tag_index`."""
        return markup.select(self.root, "//*[@contextRef]")

    @cached_property
    def _offsets(self) -> dict[Element, Offsets]:
        elements = self.root.iter("{*}*")
        return dict(zip(elements, element_offsets(self.name, self._data), strict=True))

    def start_tag(self, element: Element) -> StartTag:
        """With the changes so far."""
        if element in self._start_tags:
            return self._start_tags[element]
        return StartTag.parse(self._text(*self._offsets[element][:2]))

    def content(self, element: Element) -> str:
        """The markup between its tags, as it was read."""
        return self._text(*self._offsets[element][1:3])

    def markup(self, element: Element) -> str:
        return self._text(self._offsets[element].start, self._offsets[element].end)

    def indent(self, element: Element) -> str:
        """The white space before an element, from the last line break."""
        start = self._offsets[element].start
        before = self._data[max(start - _MAX_INDENT, 0) : start].decode(self._encoding, "replace")
        found = _INDENT.search(before)
        assert found
        return found[0]

    def qualified(self, element: Element, namespace: str, name: str, prefix: str) -> str:
        """A name as it is written at this element. Declares `prefix` if the namespace has none."""
        known = element.nsmap | self._declared
        if prefixes := [each for each, uri in known.items() if each and uri == namespace]:
            return f"{prefixes[0]}:{name}"
        while prefix in known:
            prefix += "-2"
        self._declared[prefix] = namespace
        self.set(self.root, f"xmlns:{prefix}", namespace)
        return f"{prefix}:{name}"

    def set(self, element: Element, attribute: str, value: str) -> None:
        self.set_start_tag(element, self.start_tag(element).with_attribute(attribute, value))

    def set_start_tag(self, element: Element, tag: StartTag) -> None:
        self._start_tags[element] = tag

    def rename(self, element: Element, name: str) -> None:
        old, (_, _, text_end, end) = self.start_tag(element), self._offsets[element]
        self.set_start_tag(element, old._replace(name=name))
        if text_end < end:
            self._replace(text_end, end, self._text(text_end, end).replace(old.name, name))

    def set_content(self, element: Element, content: str) -> None:
        _, text_start, text_end, end = self._offsets[element]
        if text_end == end:  # written as <name/>
            tag = self.start_tag(element)
            self.set_start_tag(element, tag._replace(close=">"))
            content += f"</{tag.name}>"
        self._replace(text_start, text_end, content)

    def add_after(self, element: Element, text: str) -> None:
        """On a line of its own, if the element has one."""
        end = self._offsets[element].end
        self._inserted[end] = self._inserted.get(end, "") + self.indent(element) + text

    def add_before(self, element: Element, text: str) -> None:
        start = self._offsets[element].start
        self._inserted[start] = self._inserted.get(start, "") + text + self.indent(element)

    def remove(self, element: Element) -> None:
        """With its line, if it has one."""
        start, *_, end = self._offsets[element]
        self._start_tags.pop(element, None)
        self._replace(start - len(self.indent(element).encode(self._encoding)), end, "")

    def written(self) -> bytes:
        changes = [
            *((at, at, text) for at, text in self._inserted.items()),
            *((*span, text) for span, text in self._replaced.items()),
            *((*self._offsets[each][:2], str(tag)) for each, tag in self._start_tags.items()),
        ]
        parts, at = [], 0
        for start, end, text in sorted(changes):
            if start < at:
                raise self._conflict()
            parts += [self._data[at:start], text.encode(self._encoding, "xmlcharrefreplace")]
            at = end
        return b"".join([*parts, self._data[at:]])

    def _replace(self, start: int, end: int, text: str) -> None:
        if self._replaced.setdefault((start, end), text) != text:
            raise self._conflict()

    def _conflict(self) -> EditError:
        return EditError(f"two edits change the same place in {self.name}")

    def _text(self, start: int, end: int) -> str:
        return self._data[start:end].decode(self._encoding)


def _encoding(data: bytes) -> str:
    """With the order of its bytes, so that a piece is encoded with no byte-order mark."""
    if b"\0" in data[:4]:
        return "utf-16-le" if data.startswith((codecs.BOM_UTF16_LE, b"<")) else "utf-16-be"
    return declared[1].decode() if (declared := _DECLARED.match(data)) else "utf-8"
