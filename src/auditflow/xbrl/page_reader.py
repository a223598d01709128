"""Copying the tables and the words around each number out of inline pages, in one pass."""

import re
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from auditflow.xbrl import markup
from auditflow.xbrl.page import Cell, Contents, Surroundings, Table
from auditflow.xbrl.values import Fact

_REACH = 120  # characters kept on either side of a number
_MAX_TEXT = 400  # of a cell or a paragraph
_PARAGRAPHS_ABOVE = 6
_MAX_COLSPAN, _MAX_ROWSPAN = 1000, 30

_KINDS = {
    **dict.fromkeys(("p", "div", "br", "li", "hr", "caption", "center", "body"), "block"),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "block"),
    **dict.fromkeys(("head", "header", "sup"), "unseen"),  # a superscript refers to a footnote
    **dict.fromkeys(("nonNumeric", "continuation"), "text tag"),
    "td": "cell",
    "th": "cell",
    "tr": "row",
    "table": "table",
    "nonFraction": "number",
}
_DISPLAY = re.compile(r"display\s*:\s*(none|inline)", re.I)
_OPENS = re.compile(r"(?:[A-Z]{0,3}[$€£¥₹₩(]\s?){1,2}")
_CLOSES = re.compile(r"[)%][)% ]*(?:\(\w\))?")


def read_page(documents: Mapping[str, bytes], facts: Iterable[Fact]) -> Contents:
    """Parses the pages afresh, since walking Arelle's elements is several times slower."""
    numbers = {(fact.file, fact.tag_index): fact.id for fact in facts if fact.unit}
    tables: list[Table] = []
    surroundings: dict[int, Surroundings] = {}
    for name, data in documents.items():
        root = markup.parse(data)
        tags = enumerate(markup.select(root, "/descendant::*[@contextRef]"))
        reader = _Reader(name, {tag: numbers[name, n] for n, tag in tags if (name, n) in numbers})
        reader.read(root)
        tables += reader.tables
        surroundings |= reader.surroundings
    return Contents(tuple(tables), surroundings)


@dataclass(slots=True)
class _Passage:
    """The text of a paragraph or a cell so far."""

    text: list[str] = field(default_factory=list)
    numbers: list[tuple[int, int, int]] = field(default_factory=list)  # id, and range in `text`
    has_tag: bool = False


@dataclass(slots=True)
class _Grid:
    """A table so far."""

    above: tuple[str, ...]
    outside: _Passage
    rows: list[list[Cell]] = field(default_factory=list)
    column: int = 0
    # Cells that reach down from rows above: by first column, the next free one and the last row.
    reaching: dict[int, tuple[int, int]] = field(default_factory=dict)

    def start_row(self) -> None:
        self.rows.append([])
        self.column = 0

    def place(self, cell: markup.Element) -> tuple[int, int]:
        row = len(self.rows)
        while (taken := self.reaching.get(self.column)) and taken[1] >= row:
            self.column = taken[0]
        first = self.column
        self.column += _span(cell.get("colspan"), _MAX_COLSPAN)
        if rowspan := cell.get("rowspan"):
            self.reaching[first] = self.column, row + _span(rowspan, _MAX_ROWSPAN) - 1
        return first, self.column - 1


class _Reader:
    def __init__(self, file: str, ids: Mapping[markup.Element, int]) -> None:
        self._file, self._ids = file, ids
        self.tables: list[Table] = []
        self.surroundings: dict[int, Surroundings] = {}
        self._passage = _Passage()
        self._grids: list[_Grid] = []
        self._paragraphs: deque[str] = deque(maxlen=_PARAGRAPHS_ABOVE)
        self._text_tags = 0  # how many are open

    def read(self, root: markup.Element) -> None:
        # A stack, not recursion: some pages nest their fonts a thousand deep.
        opened = [(root, iter(root), "inline", 0)]
        while opened:
            for element in opened[-1][1]:
                kind = self._start(element)
                start = len(self._passage.text)
                if kind != "unseen":
                    if text := element.text:
                        self._passage.text.append(text)
                    if len(element):
                        opened.append((element, iter(element), kind, start))
                        break
                self._end(element, kind, start)
            else:
                element, _, kind, start = opened.pop()
                self._end(element, kind, start)

    def _start(self, element: markup.Element) -> str:
        kind = _kind(element.tag)
        if kind != "unseen" and (style := element.get("style")):
            if "ix-hidden" in style:  # the SEC's way to show a fact that is tagged in the header
                self._passage.has_tag = True
            if (display := _display(style)) == "none":
                # Some agents hide the tag beside the number that they print.
                if kind != "row" and next(element.iter("{*}nonFraction"), None) is not None:
                    self._passage.has_tag = True
                return "unseen"
            if display and kind == "block":
                return "inline"
        if kind == "block":
            self._break()
        elif kind == "table":
            self._break()
            self._grids.append(_Grid(tuple(self._paragraphs), self._passage))
            self._passage = _Passage()
        elif kind in ("row", "cell"):
            if not self._grids:
                return "block"
            if kind == "row" or not self._grids[-1].rows:
                self._grids[-1].start_row()
        elif kind == "text tag":
            self._text_tags += 1
        return kind

    def _end(self, element: markup.Element, kind: str, start: int) -> None:
        if kind == "cell":
            self._end_cell(element)
        elif kind == "block":
            self._break()
        elif kind == "number":
            self._passage.has_tag = True
            if element in self._ids:
                self._passage.numbers.append((self._ids[element], start, len(self._passage.text)))
        elif kind == "text tag":
            self._text_tags -= 1
            self._passage.has_tag |= bool(self._grids)
        elif kind == "table":
            self._end_table(element)
        if tail := element.tail:
            self._passage.text.append(tail)

    def _break(self) -> None:
        if self._grids:
            self._passage.text.append(" ")
        elif self._passage.text and (text := self._take_text()):
            self._paragraphs.append(text[-_MAX_TEXT:])

    def _end_cell(self, element: markup.Element) -> None:
        grid, passage = self._grids[-1], self._passage
        first, last = grid.place(element)
        if passage.text and (text := self._take_text()):
            facts = tuple(number[0] for number in passage.numbers)
            line = _line(element)
            grid.rows[-1].append(Cell(first, last, text[:_MAX_TEXT], line, facts, passage.has_tag))

    def _end_table(self, element: markup.Element) -> None:
        caption = self._take_text()
        grid = self._grids.pop()
        self._passage = grid.outside
        rows = [row for row in grid.rows if row]
        if any(cell.facts for row in rows for cell in row):
            joined = tuple(map(self._with_signs_joined, rows))
            above = (*grid.above, caption[:_MAX_TEXT]) if caption else grid.above
            line = _line(element)
            self.tables.append(Table(self._file, line, joined, above, self._text_tags > 0))
            self._paragraphs.clear()
        else:  # it may only lay out a title
            for row in rows[-_PARAGRAPHS_ABOVE:]:
                self._paragraphs.append(" ".join(cell.text for cell in row)[-_MAX_TEXT:])

    def _take_text(self) -> str:
        """Ends the passage, and notes what surrounds its numbers."""
        passage, self._passage = self._passage, _Passage()
        pieces = passage.text
        for fact, start, end in passage.numbers:
            before = "".join(p[-4 * _REACH :] for p in pieces[max(0, start - _REACH // 4) : start])
            after = "".join(p[: 4 * _REACH] for p in pieces[end : end + _REACH // 4])
            self.surroundings[fact] = Surroundings(_plain(before)[-_REACH:], _plain(after)[:_REACH])
        return _plain("".join(pieces))

    def _with_signs_joined(self, row: list[Cell]) -> tuple[Cell, ...]:
        cells: list[Cell] = []
        for cell in row:
            if (
                cells
                and not cell.has_tag
                and _CLOSES.fullmatch(cell.text)
                and _is_number(cells[-1])
            ):
                cells[-1] = self._joined("", cells[-1], cell.text)
            elif cells and not cells[-1].has_tag and _OPENS.fullmatch(cells[-1].text):
                cells[-1] = self._joined(cells[-1].text, cell, "")
            else:
                cells.append(cell)
        return tuple(cells)

    def _joined(self, opening: str, cell: Cell, closing: str) -> Cell:
        for fact in cell.facts[:1] if opening else cell.facts[-1:]:
            before, after = self.surroundings[fact]
            self.surroundings[fact] = Surroundings(opening + before, (after + closing)[:_REACH])
        return Cell(cell.first, cell.last, (opening + cell.text + closing)[:_MAX_TEXT], *cell[3:])


def _is_number(cell: Cell) -> bool:
    """A `%` after words or a year is the heading of the next column."""
    return cell.has_tag or not re.search(r"[A-Za-z]{4}|^(19|20)\d\d$", cell.text)


def _line(element: Any) -> int:
    return element.sourceline or 0


def _plain(text: str) -> str:
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())


@lru_cache(maxsize=256)
def _kind(tag: object) -> str:
    """A comment's tag is no string."""
    return _KINDS.get(tag.rpartition("}")[2], "inline") if isinstance(tag, str) else "unseen"


def _display(style: str) -> str | None:
    found = _DISPLAY.search(style) if "isplay" in style or "ISPLAY" in style else None
    return found[1].lower() if found else None


def _span(text: str | None, most: int) -> int:
    try:
        return max(1, min(int(text), most)) if text else 1
    except ValueError:
        return 1
