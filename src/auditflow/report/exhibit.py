"""A statement with a finding's figures ticked, as in a workpaper."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby, takewhile
from string import ascii_lowercase
from typing import Literal, NamedTuple

from auditflow.report.escapes import unescaped
from auditflow.report.figures import amount
from auditflow.report.headings import column_headings, period_names, rows_above
from auditflow.report.layout import evidence_of, roles_of
from auditflow.results import Cause, Finding
from auditflow.results.layout import Layout, Row

_SHORT = 22  # rows of a statement that is always shown whole
_CONTEXT = 2  # rows kept on each side of a marked one
_PAGE_WIDTH = 80  # characters of figures that fit beside the labels on a printed page
_MIN_WIDTH = 11  # of a column, for the words of its heading


class Mark(NamedTuple):
    kind: Literal["subject", "part", "cause", "line"]
    tick: str


class Figure(NamedTuple):
    text: str = ""
    mark: Mark | None = None
    fact: int | None = None


class ShownRow(NamedTuple):
    row: Row
    label: str
    marks: dict[int, Mark]  # of figures, by fact
    figures: list[Figure]  # one for each column
    mark: Mark | None = None  # of the line itself

    @property
    def flagged_columns(self) -> list[int]:
        marks = ((cell.column, self.marks.get(cell.fact)) for cell in self.row.cells)
        return [column for column, mark in marks if mark and mark.kind == "subject"]

    @property
    def is_marked(self) -> bool:
        return bool(self.mark) or any(cell.fact in self.marks for cell in self.row.cells)


class Exhibit(NamedTuple):
    layout: Layout
    rows: Sequence[ShownRow | int]  # a number stands for so many rows left out
    unit: str | None  # of most lines

    @property
    def excerpt(self) -> "Exhibit":
        rows = [row for row in self.rows if isinstance(row, ShownRow)]
        return self if len(rows) <= _SHORT else self._replace(rows=_excerpt(rows))

    @property
    def is_shortened(self) -> bool:
        return any(isinstance(row, int) for row in self.rows)

    @property
    def kinds(self) -> set[str]:
        rows = [row for row in self.rows if isinstance(row, ShownRow)]
        marks = [row.marks.get(cell.fact) for row in rows for cell in row.row.cells]
        return {mark.kind for mark in (*marks, *(row.mark for row in rows)) if mark}

    @property
    def title(self) -> str:
        return unescaped(self.layout.title)

    @property
    def headings(self) -> list[str]:
        return column_headings(self.layout)

    @property
    def flagged_columns(self) -> set[int]:
        rows = [row for row in self.rows if isinstance(row, ShownRow)]
        return {column for row in rows for column in row.flagged_columns}

    @property
    def pages(self) -> list[list[int]]:
        """The columns, in groups that each fit the width of a printed page."""
        widths = [_MIN_WIDTH] * len(self.layout.columns)
        for row in self.rows:
            if isinstance(row, ShownRow) and row.row.kind != "text":
                for column, (text, mark, _) in enumerate(row.figures):
                    tick = len(mark.tick) + 2 if mark else 0
                    widths[column] = max(widths[column], tick + len(text))
        pages: list[list[int]] = [[]]
        room = _PAGE_WIDTH
        for column, width in enumerate(widths):
            if width + 2 > room and pages[-1]:
                pages.append([])
                room = _PAGE_WIDTH
            pages[-1].append(column)
            room -= width + 2
        return pages

    def rows_in(self, columns: Sequence[int]) -> list[ShownRow | int]:
        """Without the lines that have nothing in these columns, unless others stand under them."""
        rows = {n: row for n, row in enumerate(self.rows) if isinstance(row, ShownRow)}
        positions, empty = list(rows), set(rows)
        headings = rows_above([shown.row for shown in rows.values()])
        for (position, shown), above in zip(rows.items(), headings, strict=True):
            if shown.mark or any(cell.column in columns for cell in shown.row.cells):
                empty -= {position, *(positions[n] for n in above)}
        return [row for position, row in enumerate(self.rows) if position not in empty]


_OWN = {
    "violation": Mark("subject", "✗"),
    "consistent": Mark("line", "agrees"),
    "undecided": Mark("line", "not checked"),
}
_RELATED = Mark("line", "related")
_CAUSE = Mark("cause", "cause")


def layout_of(finding: Finding, layouts: Iterable[Layout]) -> Layout | None:
    by_role = {layout.role: layout for layout in layouts}
    return next((by_role[role] for role in roles_of(finding) if role in by_role), None)


def ticks(finding: Finding) -> dict[int, str]:
    """The letters that tie the statement's figures to the arithmetic and the related facts."""
    ids, letters = evidence_of(finding), len(ascii_lowercase)
    return {id: f"{ascii_lowercase[n % letters]}{n // letters or ''}" for n, id in enumerate(ids)}


def exhibit(layout: Layout, finding: Finding, cause: Cause | None) -> Exhibit:
    marks = {id: Mark("part", tick) for id, tick in ticks(finding).items()}
    if finding.fact is not None:
        marks[finding.fact] = _OWN[finding.verdict]
    rows = [row._replace(mark=_line_mark(row.row, finding, cause)) for row in _rows(layout, marks)]
    return Exhibit(layout, rows, _unit(layout))


def overview(layout: Layout, numbered: Iterable[tuple[int, Finding]]) -> Exhibit:
    """The whole statement, with each finding's number beside its figure."""
    return marked(layout, numbers_on((number, finding.fact) for number, finding in numbered))


def numbers_on(facts: Iterable[tuple[int, int | None]]) -> dict[int, Mark]:
    numbers: dict[int, dict[int, None]] = {}
    for number, fact in facts:
        if fact is not None:
            numbers.setdefault(fact, {})[number] = None
    return {fact: Mark("subject", ", ".join(map(str, own))) for fact, own in numbers.items()}


def marked(layout: Layout, marks: dict[int, Mark]) -> Exhibit:
    return Exhibit(layout, list(_rows(layout, marks)), _unit(layout))


def _rows(layout: Layout, marks: dict[int, Mark]) -> Iterator[ShownRow]:
    periods = period_names(layout)
    for row in layout.rows:
        figures = [Figure()] * len(layout.columns)
        for cell in row.cells:
            text = cell.value if row.kind == "text" else amount(cell.value, row.negated)
            figures[cell.column] = Figure(text or "—", marks.get(cell.fact), cell.fact)
        label = periods[row.label] if row.kind == "period" else unescaped(row.label)
        yield ShownRow(row, label, marks, figures)


def _line_mark(row: Row, finding: Finding, cause: Cause | None) -> Mark | None:
    if finding.fact is None and finding.concept in row.names:
        return _OWN[finding.verdict]
    if not row.cells:
        return None
    if cause and _is_cause(row, finding, cause):
        return _CAUSE
    if finding.fact is not None:
        return None
    is_on_path = any(row.names[0] in (arc.source, arc.target) for arc in finding.path)
    return _RELATED if is_on_path else None


def _is_cause(row: Row, finding: Finding, cause: Cause) -> bool:
    if row.names[0] != cause.concept:
        return row.names[0] == finding.concept and cause.concept in row.names
    if row.kind == "text" or cause.unit is None or cause.reported is None:  # a fault of structure
        return len(row.names) == 1
    return any(cell.value and Decimal(cell.value) == cause.reported for cell in row.cells)


def _excerpt(rows: list[ShownRow]) -> list[ShownRow | int]:
    """The marked rows, their neighbours, and the headings that say where they are."""
    ticked = [n for n, row in enumerate(rows) if any(c.fact in row.marks for c in row.row.cells)]
    lines = [n for n, row in enumerate(rows) if row.mark]
    # A line recurs in every section of a table: the one nearest to the figures will do.
    lines.sort(key=lambda n: abs(n - ticked[-1]) if ticked else n)
    ticked += {(rows[n].row.label, rows[n].mark): n for n in reversed(lines)}.values()
    kept = {n for last in ticked for n in range(last - _CONTEXT, last + 1)}
    for first in ticked:
        below = takewhile(lambda shown: shown.row.cells, rows[first + 1 : first + 1 + _CONTEXT])
        kept.update(n for n, _ in enumerate(below, first + 1))
    kept = kept or set(range(_SHORT // 2))
    above = rows_above([shown.row for shown in rows])
    kept |= {n for position, own in enumerate(above) if position in kept for n in own}
    excerpt: list[ShownRow | int] = []
    for is_kept, run in groupby(range(len(rows)), kept.__contains__):
        found = [rows[position] for position in run]
        excerpt += found if is_kept or len(found) <= _CONTEXT else [len(found)]
    return excerpt


def _unit(layout: Layout) -> str | None:
    units = Counter(row.unit for row in layout.rows if row.unit)
    return units.most_common(1)[0][0] if units else None
