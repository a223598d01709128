"""Stored findings and runs as tables for the terminal."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from auditflow.report import phrases
from auditflow.report.terminal import styled
from auditflow.results import FilingSummary, Finding
from auditflow.results.diff import Diff
from auditflow.results.review import Review
from auditflow.xbrl.amounts import grouped

if TYPE_CHECKING:
    from auditflow.store import FindingRow, RunRow

_FINDING_COLUMNS = ("Id", "Rule", "Line", "Reported", "Expected")
_WRAPPED = {"Line", "Company", "Outcome", "Note", "By", "Source", "Cause", "State"}
_NUMERIC = {"Reported", "Expected", "Trust", "Conflict", "Run"}


def table(header: Sequence[str], rows: Iterable[Sequence[str | None]]) -> Table:
    """Ids and amounts are never cut short; in a narrow terminal the words give way."""
    grid = Table(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    for name in header:
        justify = "right" if name in _NUMERIC else "left"
        grid.add_column(name, justify=justify, no_wrap=name not in _WRAPPED, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        grid.add_row(*map(styled, row))
    return grid


def title(filing: "FilingSummary | FindingRow") -> str:
    ended = filing.period_end and f"period ended {filing.period_end}"
    return ", ".join(filter(None, (filing.entity or filing.source, filing.form, ended)))


def print_findings(rows: Iterable["FindingRow"], console: Console) -> None:
    for run, group in groupby(rows, lambda row: row.run):
        found = list(group)
        console.print(styled(title(found[0]), "bold") + styled(f"  run {run}", "dim"))
        cells = (
            [*_cells(row, row.members, _state(row)), f"{row.trust:.2f}", f"{row.conflict:.2f}"]
            for row in found
        )
        console.print(
            Padding(
                table((*_FINDING_COLUMNS, "Trust", "Conflict"), cells), (0, 0, 1, 0), expand=False
            )
        )


def print_runs(runs: Iterable["RunRow"], console: Console) -> None:
    header = ("Run", "Audited (UTC)", "Company", "Form", "Period", "Outcome")
    rows = (
        (
            *(str(run.id), f"{run.audited_at:%Y-%m-%d %H:%M}", run.entity or run.source),
            *(run.form, run.period_end, _outcome(run)),
        )
        for run in runs
    )
    console.print(table(header, rows))


def print_reviews(reviews: Iterable[Review], console: Console) -> None:
    rows = ((f"{r.at:%Y-%m-%d %H:%M}", r.state.replace("_", " "), r.by, r.note) for r in reviews)
    console.print(table(("When (UTC)", "Decision", "By", "Note"), rows))


def print_diff(diff: Diff, console: Console) -> None:
    for side, filing in (("Old", diff.old), ("New", diff.new)):
        console.print(styled(f"{side}  ", "dim") + styled(f"{title(filing)} ({filing.source})"))
    sections = {
        "fixed": [_changed(finding) for finding in diff.fixed],
        "introduced": [_changed(finding) for finding in diff.introduced],
        "remaining": [_changed(pair.new, pair.old) for pair in diff.remaining],
    }
    if diff.not_rechecked:
        sections["not checked again"] = [_changed(finding) for finding in diff.not_rechecked]
    summary = ", ".join(f"{len(rows):,} {name}" for name, rows in sections.items()) + "."
    if diff.unchecked_rules:
        summary += f" Not fully checked in the new filing: {', '.join(diff.unchecked_rules)}."
    console.print(styled(summary, "bold"))
    for warning in diff.warnings:
        console.print(styled(warning, "yellow"))
    for name, rows in sections.items():
        if rows:
            console.print()
            console.print(styled(name.capitalize(), "bold"))
            console.print(table(_FINDING_COLUMNS, rows))


def _changed(finding: Finding, before: Finding | None = None) -> list[str | None]:
    notes = [_state(finding)]
    if before and before.reported != finding.reported:
        notes.append(f"was reported as {_amount(before.reported)}")
    if before and before.expected != finding.expected:
        notes.append(f"was expected to be {_amount(before.expected)}")
    members = phrases.members(finding, finding.dimensions)
    return _cells(finding, members, "; ".join(filter(None, notes)))


def _cells(finding: "Finding | FindingRow", members: str | None, note: str) -> list[str | None]:
    about = (finding.label or finding.statement, members, phrases.period(finding.period))
    line = ", ".join(filter(None, about)) + (f" [{note}]" if note else "")
    rule = finding.rule.removeprefix("DQC.US.")
    return [finding.id, rule, line, _amount(finding.reported), _amount(finding.expected)]


def _state(finding: "Finding | FindingRow") -> str:
    if finding.review:
        return finding.review.state.replace("_", " ")
    if finding.verdict != "violation":
        return finding.verdict
    return "needs review" if finding.needs_review else ""


def _amount(amount: Decimal | None) -> str | None:
    return None if amount is None else grouped(amount)


def _outcome(run: "RunRow") -> str:
    rules = phrases.count(run.rule_set.count(",") + 1, "rule")
    found = f"{phrases.count(run.violations, 'finding')} under {rules}"
    waived = f", {run.waived:,} waived" if run.waived else ""
    unchecked = f"; {run.unchecked_rules} not fully checked" if run.unchecked_rules else ""
    return found + waived + unchecked
