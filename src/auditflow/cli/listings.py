"""Stored findings and runs as tables for the terminal."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby
from shlex import quote
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Console
from rich.table import Table

from auditflow.report import phrases
from auditflow.report.focus import shown
from auditflow.report.terminal import safe, styled
from auditflow.results import FilingSummary, Finding
from auditflow.results.diff import Diff
from auditflow.results.review import Review
from auditflow.xbrl.amounts import grouped

if TYPE_CHECKING:
    from auditflow.store import FindingRow, Problem, RunRow

_COLUMNS = ("Id", "Severity", "Rule", "Reported", "Expected or limit", "Trust", "Conflict")
_WRAPPED = {"Filing", "Outcome", "Note", "By", "Source", "Cause"}


class _Row(NamedTuple):
    """A finding in a table: a line of figures, and its description below."""

    heading: str
    cells: tuple[str, ...]
    description: str
    repeats: tuple[str, ...] = ()


def table(header: Sequence[str], rows: Iterable[Sequence[str | None]]) -> Table:
    grid = Table(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    for name in header:
        grid.add_column(name, no_wrap=name not in _WRAPPED, overflow="fold")
    for row in rows:
        grid.add_row(*map(styled, row))
    return grid


def print_indented(console: Console, text: str, indent: int, style: str = "") -> None:
    """Wrapped, with a hanging indent."""
    margin = " " * indent
    width = max(console.width, indent + 20)
    for line in wrap(
        safe(text),
        width,
        initial_indent=margin,
        subsequent_indent=margin + "  ",
        break_on_hyphens=False,
    ):
        console.print(styled(line, style), soft_wrap=True)


def title(filing: "FilingSummary | FindingRow") -> str:
    ended = filing.period_end and f"period ended {filing.period_end}"
    return ", ".join(filter(None, (filing.entity or filing.source, filing.form, ended)))


def print_problems(problems: Iterable["Problem"], console: Console) -> None:
    _print_rows(list(map(_problem, problems)), console)


def _problem(problem: "Problem") -> _Row:
    first = shown(problem.first)
    repeats = phrases.repeats(problem.states, problem.filings) if problem.others else ""
    row = _row(f"{title(first)} (run {first.run})", first, first.members, repeats)
    lines = []
    for other in map(shown, problem.others):
        filing = (
            f"{other.form} for {other.period_end}, run {other.run}"
            if other.run != first.run
            else ""
        )
        amount = f": {_amount(other.reported)}" if other.reported is not None else ""
        lines.append(f"{other.id}  {_described(other, other.members, amount, filing)}")
    if unlisted := problem.findings - 1 - len(lines):
        lines.append(f"and {unlisted:,} more: add --problem {quote(problem.name)}")
    return row._replace(repeats=tuple(lines))


def print_runs(runs: Iterable["RunRow"], console: Console) -> None:
    header = ("Run", "Audited (UTC)", "Filing", "Form", "Period", "Outcome")
    rows = (
        (
            *(str(run.id), f"{run.audited_at:%Y-%m-%d %H:%M}", _filing(run)),
            *(run.form, run.period_end, _outcome(run)),
        )
        for run in runs
    )
    console.print(table(header, rows))


def print_reviews(reviews: Iterable[Review], console: Console) -> None:
    rows = ((f"{r.at:%Y-%m-%d %H:%M}", r.state.replace("_", " "), r.by, r.note) for r in reviews)
    console.print(table(("When (UTC)", "Decision", "By", "Note"), rows))


def print_decision(finding: Finding, console: Console) -> None:
    """The decision in force. The latest review may not be, if it was made on another draft."""
    console.print()
    if finding.review:
        console.print(styled(f"In force: {phrases.decision(finding.review)}"))
    elif earlier := finding.earlier_review:
        changed = f"No decision is in force, because the finding has changed. {earlier.change}"
        console.print(styled(changed, "yellow"))


def print_diff(diff: Diff, console: Console) -> None:
    for side, filing in (("Old", diff.old), ("New", diff.new)):
        console.print(styled(f"{side}  ", "dim") + styled(f"{title(filing)} ({filing.source})"))
    sections = {
        "fixed": [_change("Fixed", finding) for finding in diff.fixed],
        "introduced": [_change("Introduced", finding) for finding in diff.introduced],
        "remaining": [_change("Remaining", pair.new, pair.old) for pair in diff.remaining],
    }
    if diff.not_rechecked:
        sections["not checked again"] = [
            _change("Not checked again", f) for f in diff.not_rechecked
        ]
    summary = ", ".join(f"{len(rows):,} {name}" for name, rows in sections.items()) + "."
    if reopened := sum(pair.is_reopened for pair in diff.remaining):
        summary += f" No longer covered by a waiver: {reopened:,}."
    if diff.unchecked_rules:
        summary += f" Not fully checked in the new filing: {', '.join(diff.unchecked_rules)}."
    console.print(styled(summary, "bold"))
    if diff.acceptance and diff.acceptance.verdict != "not_checked":
        console.print(styled(f"The new one: {diff.acceptance.message}"))
    for warning in diff.warnings:
        console.print(styled(warning, "yellow"))
    if rows := [row for rows in sections.values() for row in rows]:
        console.print()
        _print_rows(rows, console)


def _print_rows(rows: Sequence[_Row], console: Console) -> None:
    """Laid out by hand, since a table that fits the terminal would cut ids and amounts short."""
    widths = [
        max(map(len, column)) for column in zip(_COLUMNS, *(e.cells for e in rows), strict=True)
    ]

    def line(cells: Sequence[str]) -> str:
        padded = zip(cells, "<<<>>>>", widths, strict=True)
        return "  ".join(f"{cell:{side}{width}}" for cell, side, width in padded)

    for number, (heading, group) in enumerate(groupby(rows, lambda row: row.heading)):
        if number:
            console.print()
        console.print(styled(heading, "bold"))
        console.print(styled(line(_COLUMNS), "dim"), soft_wrap=True)
        for row in group:
            console.print(styled(line(row.cells)), soft_wrap=True)
            print_indented(console, row.description, 4)
            for repeat in row.repeats:
                print_indented(console, repeat, 6, "dim")


def _change(heading: str, finding: Finding, before: Finding | None = None) -> _Row:
    notes = []
    finding, before = shown(finding), before and shown(before)
    if before and before.concept != finding.concept:
        before = None  # the focus has moved, so the amounts are of different lines
    if before and before.reported != finding.reported:
        notes.append(f"was reported as {_amount(before.reported)}")
    if before and before.expected != finding.expected:
        notes.append(f"was expected to be {_amount(before.expected)}")
    return _row(heading, finding, phrases.members(finding, finding.dimensions), *notes)


def _row(heading: str, finding: "Finding | FindingRow", members: str | None, *notes: str) -> _Row:
    cells = (
        *(finding.id, finding.severity, finding.rule.removeprefix("DQC.US.")),
        *(_amount(finding.reported), _amount(finding.expected)),
        *(f"{finding.trust:.2f}", f"{finding.conflict:.2f}"),
    )
    return _Row(heading, cells, _described(finding, members, "", *notes))


def _described(
    finding: "Finding | FindingRow", members: str | None, amount: str, *notes: str
) -> str:
    about = (finding.label, members, phrases.period(finding.period))
    description = ", ".join(filter(None, about)) + amount if finding.period else finding.message
    noted = "; ".join(filter(None, (_state(finding), *notes)))
    return f"{description} [{noted}]" if noted else description


def _state(finding: "Finding | FindingRow") -> str:
    if finding.review:
        return finding.review.state.replace("_", " ")
    if finding.verdict != "violation":
        return finding.verdict
    if earlier := finding.earlier_review:
        return f"open again: changed since {earlier.by} marked it {earlier.state.replace('_', ' ')}"
    return "needs review" if finding.needs_review else ""


def _amount(amount: Decimal | None) -> str:
    return "" if amount is None else grouped(amount)


def _filing(run: "RunRow") -> str:
    return f"{run.entity} ({phrases.file_name(run.source)})" if run.entity else run.source


def _outcome(run: "RunRow") -> str:
    rules = phrases.count(run.rule_set.count(",") + 1, "rule")
    found = f"{phrases.count(run.violations, 'finding')} under {rules}"
    waived = f", {run.waived:,} waived" if run.waived else ""
    unchecked = f"; {phrases.count(run.unchecked_rules, 'rule')} not fully checked"
    tied = f"; {phrases.tied_share(run.tied, run.numbers)}"
    return found + waived + (unchecked if run.unchecked_rules else "") + tied
