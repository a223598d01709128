"""A statement as its filer presents it, so that a report can be drawn without the filing."""

from typing import Literal, NamedTuple

from auditflow.results.base import Result


class Column(NamedTuple):
    """A period, or in a statement of equity the labels of its members."""

    period: str | None
    members: str | None = None


class Cell(NamedTuple):
    column: int
    fact: int
    value: str | None  # as tagged, whatever the label; None is nil


class Row(NamedTuple):
    kind: Literal["section", "period", "heading", "line", "total", "text"]
    label: str
    depth: int = 0
    names: tuple[str, ...] = ()  # its concept, then any axes and members
    negated: bool = False  # the statement shows the opposite of the tagged sign
    unit: str | None = None
    cells: tuple[Cell, ...] = ()


class Layout(Result):
    role: str
    title: str
    columns: list[Column]
    rows: list[Row]
    omitted: int = 0  # rows of a very long table that are far from every finding
