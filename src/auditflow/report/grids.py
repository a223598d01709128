"""Laying text out on a terminal."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table

from auditflow.report.terminal import styled


def rows(named: Iterable[tuple[str, str | None]]) -> Table:
    """Those with no text are left out."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for name, text in named:
        if text:
            table.add_row(styled(name), styled(text))
    return table


def indented(content: RenderableType, columns: int = 3) -> Padding:
    return Padding(content, (0, 0, 0, columns), expand=False)
