"""The words above a statement's columns, and the rows that say what another row is."""

from collections import Counter
from collections.abc import Iterator, Sequence

from auditflow.report import figures
from auditflow.report.escapes import unescaped
from auditflow.results.layout import Layout, Row


def period_names(layout: Layout) -> dict[str, str]:
    """Periods that would read the same, as those a day apart do, are given by their dates."""
    periods = {column.period for column in layout.columns if column.period}
    periods.update(row.label for row in layout.rows if row.kind == "period")
    names = {period: figures.period(period) for period in periods}
    uses = Counter(names.values())
    return {p: figures.dates(p) if uses[name] > 1 else name for p, name in names.items()}


def column_headings(layout: Layout) -> list[str]:
    periods = period_names(layout)
    return [unescaped(c.members or "") or periods.get(c.period or "", "") for c in layout.columns]


def rows_above(rows: Sequence[Row]) -> Iterator[list[int]]:
    """For each row, the positions of its section and of the rows that it is indented under."""
    section: list[int] = []
    parents: list[int] = []
    for position, row in enumerate(rows):
        if row.kind in ("section", "period"):
            section, parents = [position], []
            yield []
        else:
            parents = [parent for parent in parents if rows[parent].depth < row.depth]
            yield section + parents
            parents.append(position)
