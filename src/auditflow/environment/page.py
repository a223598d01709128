"""The tables of the printed page, read as figures under headings and beside labels."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from auditflow.environment.environment import Environment
from auditflow.environment.page_headings import StatedPeriod, stated_period, stated_scale
from auditflow.environment.statements import Statement
from auditflow.xbrl.page import Cell, Table
from auditflow.xbrl.values import PRESENTATION, Fact

_CURRENCY = r"(?:[A-Z]{0,3}[$€£¥₹₩] ?)?"
_MINUS = r"\-\u2212\u2013"
_FIGURE = re.compile(
    rf"{_CURRENCY}(?P<sign>[({_MINUS}] ?)?{_CURRENCY}"
    r"(?P<digits>\d{1,3}(?:[,.]\d{2,3})+(?:[.,]\d+)?|\d*[.,]?\d+)"
    r" ?%? ?\)? ?[%x]?(?: ?(?:\(\w\)|\*))*"
)
_NO_AMOUNT = re.compile(rf"{_CURRENCY}\(?[{_MINUS}\u2014\u2012\u2015_* ]*\)? ?%?|(?i:n/?[am]|nil)")
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?(?:\(\w\)|\*))*")
_SECTION_END = re.compile(r"(?:\d,?|:|\)|\bended)$", re.I)
_EVENT = re.compile(r"\b(?:issu|grant|acqui|declar|paid|sale|sold|on\b)", re.I)
_HEADING_LINES = 8


class Figure(NamedTuple):
    """A cell that holds one number and no words."""

    row: int
    column: int  # the figures that stand above each other share it
    cell: Cell
    fact: Fact | None
    digits: str  # as printed
    is_negative: bool  # as printed
    label: str  # of its row
    section: str  # the last label above it that stands alone and names a period
    heading: str  # of its column, with ` | ` between the lines


class PrintedTable(NamedTuple):
    source: Table
    figures: list[Figure]  # of a cell with several tags, one for each
    captions: list[tuple[int, Cell]]  # the cells that name a scale, with their rows
    statement: Statement | None  # the role that presents most of its concepts
    is_statement: bool  # one of the financial statements, not a table in a note

    @property
    def role(self) -> str | None:
        return self.statement.role if self.statement else None

    @property
    def numbers(self) -> list[tuple[Figure, Fact]]:
        return [(f, f.fact) for f in self.figures if f.fact and f.fact.value is not None]


def printed_tables(env: Environment) -> list[PrintedTable]:
    def read() -> list[PrintedTable]:
        facts = {fact.id: fact for fact in env.filing.facts}
        return [_read(env, table, facts) for table in env.filing.page.tables]

    return env.remember("printed tables", read)


def _read(env: Environment, table: Table, facts: dict[int, Fact]) -> PrintedTable:
    rows = [[(cell, _figure(cell)) for cell in row] for row in table.rows]
    columns = _columns([cell for row in rows for cell, found in row if found])
    tagged = (cell.first for row in rows for cell, found in row if found and cell.facts)
    margin = min(tagged, default=0)  # labels lie left of it
    figures: list[Figure] = []
    captions: list[tuple[int, Cell]] = []
    headings = _Headings()
    for number, row in enumerate(rows):
        words = [cell for cell, found in row if not found and not _NO_AMOUNT.fullmatch(cell.text)]
        captions += [(number, c) for c in words if not c.facts and stated_scale(c.text)]
        label = " ".join(cell.text for cell in words if cell.last < margin)[:400]
        above_figures = [cell for cell in words if cell.last >= margin]
        # A heading may have a footnote's `(1)` or a `%` beside it.
        has_amount = any(cell.facts or (found and found["digits"][1:]) for cell, found in row)
        if not has_amount and (above_figures or len(words) == len(row)):
            headings.add(label, above_figures, margin)
            continue
        headings.close()
        for cell, found in row:
            if found:
                column = columns[bisect_left(columns, cell.first)]
                printed = found["digits"], bool(found["sign"])
                place = label, headings.section, headings.over(column)
                for fact in map(facts.get, cell.facts) if cell.facts else [None]:
                    figures.append(Figure(number, column, cell, fact, *printed, *place))
    concepts = {facts[id].concept for row in table.rows for cell in row for id in cell.facts}
    statement = _presenting(env, concepts, table.in_note)
    is_statement = bool(statement and statement.is_statement and not table.in_note)
    return PrintedTable(table, figures, captions, statement, is_statement)


def _figure(cell: Cell) -> re.Match[str] | None:
    return None if not cell.facts and _YEAR.fullmatch(cell.text) else _FIGURE.fullmatch(cell.text)


def _columns(cells: Sequence[Cell]) -> list[int]:
    """The fewest columns of the grid that meet every figure, whether it spans its `$` or not."""
    columns: list[int] = []
    for last, first in sorted({(cell.last, cell.first) for cell in cells}):
        if not columns or first > columns[-1]:
            columns.append(last)
    return columns


class _Headings:
    """The headings in force, going down a table. Further down, new ones may take their place."""

    def __init__(self) -> None:
        self.section = ""
        self._lines: list[list[Cell]] = []
        self._new: list[list[Cell]] = []
        self._new_section: str | None = None
        self._known: dict[int, str] = {}

    def add(self, label: str, cells: list[Cell], margin: int) -> None:
        if cells and cells[0].first == 0 < margin:  # a label that runs across the figures
            label, cells = cells[0].text, cells[1:]
        if cells:
            self._new.append(cells)
        if _is_section(label):
            self._new_section = f"{self._new_section} | {label}" if self._new_section else label
        elif _names_period(label):
            self._new_section = self._new_section or ""

    def close(self) -> None:
        if self._new:
            is_dated = any(_names_period(cell.text) for line in self._new for cell in line)
            if is_dated:
                self.section = ""
            self._lines = [*([] if is_dated else self._lines), *self._new][-_HEADING_LINES:]
            self._new, self._known = [], {}
        if self._new_section is not None:
            self.section, self._new_section = self._new_section[-400:], None

    def over(self, column: int) -> str:
        if column not in self._known:
            left = (
                line[at - 1]
                for line in self._lines
                if (at := bisect_right(line, column, key=lambda cell: cell.first))
            )
            self._known[column] = " | ".join(cell.text for cell in left if cell.last >= column)
        return self._known[column]


def _names_period(text: str) -> bool:
    return bool(text) and stated_period(text) != StatedPeriod()


def _is_section(label: str) -> bool:
    """Not the first half of a long label, such as `Shares issued on May 5, 2025, net of`."""
    return _names_period(label) and bool(_SECTION_END.search(label)) and not _EVENT.search(label)


def _presenting(env: Environment, concepts: set[str], in_note: bool) -> Statement | None:
    counts = Counter(
        role
        for concept in concepts
        for role in {arc.role for arc in env.graph.parents(PRESENTATION, concept)}
    )

    def fit(role: str) -> tuple[bool, int, int, str]:
        is_in_place = env.statement(role).is_statement != in_note
        return is_in_place, counts[role], -len(env.shown(role)), role

    best = max((role for role in counts if 2 * counts[role] > len(concepts)), key=fit, default=None)
    return env.statement(best) if best else None
