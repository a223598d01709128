"""The tied share by statement, short enough for a terminal."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from auditflow.report import phrases
from auditflow.report.grids import indented
from auditflow.report.terminal import styled
from auditflow.results import AuditResult
from auditflow.results.coverage import StatementCoverage

# `Debt - Maturities (Details)` and `Debt (Details 2)` are both of the note `Debt`.
_AFTER_THE_NOTE = re.compile(
    r"(?<=\D\D)\s[-\u2013\u2014]\s.*|\s*\((detail|table|narrative).*", re.I
)


class Share(NamedTuple):
    title: str
    numbers: int
    tied: int


def by_note(statements: Iterable[StatementCoverage]) -> list[Share]:
    """Each statement, and each note with its tables together."""
    return _summed(
        (_AFTER_THE_NOTE.sub("", s.title) if s.kind == "note" else s.title, s) for s in statements
    )


def by_face_statement(statements: Iterable[StatementCoverage]) -> list[Share]:
    """Each statement, and all else together."""
    in_order = sorted(statements, key=lambda s: s.kind != "statement")
    return _summed((s.title if s.kind == "statement" else "Notes and cover", s) for s in in_order)


def _summed(named: Iterable[tuple[str, StatementCoverage]]) -> list[Share]:
    shares: dict[str, Share] = {}
    for title, own in named:
        _, numbers, tied = shares.get(title, (title, 0, 0))
        shares[title] = Share(title, numbers + own.numbers, tied + own.tied)
    return list(shares.values())


def print_tied(result: AuditResult, console: Console) -> None:
    if not (coverage := result.coverage) or result.question:
        return
    table = Table.grid(padding=(0, 2))
    for _ in range(2):
        table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    shares = (by_note if coverage.tied else by_face_statement)(coverage.statements)
    for title, numbers, tied in (*shares, ("All", coverage.numbers, coverage.tied)):
        cells = phrases.share(tied, numbers), f"{tied:,} of {numbers:,}", title
        table.add_row(*map(styled, cells))
    console.print()
    console.print(styled("Numbers tied, by statement", "bold"))
    console.print(indented(table))
    where = " The HTML report ticks each one." if coverage.tied else ""
    console.print(indented(styled(f"{phrases.TIED_MEANS}{where}", "dim")))
