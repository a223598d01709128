"""A screening's progress, and the summary at its end."""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from threading import Lock
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn
from rich.text import Text

from auditflow.report.brief import Brief
from auditflow.report.phrases import MAX_LISTED, NO_TIE_OUT, count, share, tied_of
from auditflow.report.shares import Share
from auditflow.report.terminal import console, styled
from auditflow.screening.outcome import FilingOutcome, ranked

_LOG_EVERY = 10  # seconds between lines, where there is no terminal for a bar
_TERMINAL_ROWS = 30  # more would push the worst off the screen
_PROBLEMS = 3  # named under each filing
_ACCEPTANCE = {
    "accepted": "its XBRL passes EDGAR",
    "refused": "EDGAR would refuse it",
    "not_checked": "",
}
_KINDS = {2: "could not be audited", 1: "with findings", 3: "not fully checked", 0: "clean"}


class ProgressMeter:
    """Shows progress on standard error. Thread-safe."""

    def __init__(self, total: int, bar: bool) -> None:
        self._total, self._done, self._audited = total, 0, 0
        self._console = console(stderr=True)
        self._has_bar = bar and self._console.is_terminal
        self._bar = Progress(
            BarColumn(),
            TextColumn("{task.description}"),
            console=self._console,
            transient=True,
            refresh_per_second=2,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task(f"0 of {count(total, 'filing')}", total=total)
        self._lock = Lock()
        self._logged = self._first = time.monotonic()

    def __enter__(self) -> Self:
        if self._has_bar:
            self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._has_bar:
            self._bar.stop()

    def advance(self, outcome: FilingOutcome) -> None:
        with self._lock:
            now = time.monotonic()
            self._done += 1
            self._audited += not outcome.skipped
            if self._audited <= 1:  # the estimate leaves out start-up and skipped filings
                self._first = now
            if outcome.error:
                message = styled(f"auditflow: {outcome.source}: {outcome.error}")
                self._console.print(message, soft_wrap=True)
            self._bar.update(self._task, completed=self._done, description=self._state(now))
            if not self._has_bar and now - self._logged >= _LOG_EVERY:
                self._logged = now
                print(self._state(now), file=sys.stderr)

    def _state(self, now: float) -> str:
        state = f"{self._done:,} of {count(self._total, 'filing')}"
        if self._audited < 2:
            return state
        left = (now - self._first) / (self._audited - 1) * (self._total - self._done)
        return f"{state}, about {timedelta(seconds=round(left))} left"


def tally(outcomes: Sequence[FilingOutcome]) -> str:
    kinds = Counter(map(_kind, outcomes))
    order = [*_KINDS.values(), "with all findings waived", "on which no number was checked"]
    parts = [f"{kinds[kind]:,} {kind}" for kind in order if kinds[kind]]
    skipped = sum(outcome.skipped for outcome in outcomes)
    note = f" Skipped {skipped:,} already audited." if skipped else ""
    return f"{count(len(outcomes), 'filing')}: {', '.join(parts)}.{note}"


def print_summary(outcomes: Sequence[FilingOutcome], stored: bool) -> None:
    out = console()
    in_order = ranked(outcomes)
    unlisted = Counter(name for outcome in outcomes for name, _ in outcome.brief.problems)
    for status, title in (_KINDS | {0: "with nothing that fails"}).items():
        if group := [outcome for outcome in in_order if outcome.exit_status == status]:
            out.print(Text(title.capitalize(), "bold"))
            _print_group(group, unlisted, out)
    out.print(Text(tally(outcomes), "bold"), soft_wrap=True)
    if shares := [own for outcome in outcomes for own in outcome.brief.shares]:
        out.print(_tied(shares), soft_wrap=True)
    if any(outcome.findings for outcome in outcomes):
        command = "findings --company NAME" if stored else "audit FILING"
        out.print(f"For the findings themselves: auditflow {command}")


def _print_group(group: list[FilingOutcome], unlisted: Counter[str], out: Console) -> None:
    shown = group[:_TERMINAL_ROWS] if out.is_terminal else group
    for outcome in shown:
        for line in _lines(outcome, unlisted):
            out.print(line, soft_wrap=True)
    if hidden := len(group) - len(shown):
        out.print(f"  and {hidden:,} more; to see all, run again with the output sent to a file")
    out.print()


def _lines(outcome: FilingOutcome, unlisted: Counter[str]) -> list[Text]:
    """Not a table: a path stays whole, so that it can be copied."""
    if not (filing := outcome.filing):
        return [styled(f"  {outcome.source}"), styled(f"    {outcome.error}", "red")]
    brief = outcome.brief
    name = ", ".join(filter(None, (filing.entity or filing.cik, filing.form, filing.period_end)))
    notes = [_ACCEPTANCE[brief.acceptance]]
    notes += [", ".join(f"{number:,} under {rule}" for rule, number in outcome.findings)]
    notes += [f"{outcome.to_review:,} disputed"] * bool(outcome.to_review)
    notes += [f"{outcome.waived:,} waived"] * bool(outcome.waived)
    notes += [count(brief.observations, "observation")] * bool(brief.observations)
    if len(outcome.unchecked) > MAX_LISTED:
        notes.append(f"{count(len(outcome.unchecked), 'rule')} not fully checked")
    elif outcome.unchecked:
        notes.append(f"not fully checked: {', '.join(outcome.unchecked)}")
    number = f"{outcome.open_findings:>5,}  " if outcome.findings else "  "
    indent = " " * max(len(number), 4)
    by_statement = "; ".join(f"{s.title} {share(s.tied, s.numbers)}" for s in brief.shares)
    tied = f"{_tied(brief.shares)} {by_statement}" if brief.has_coverage else NO_TIE_OUT
    return [
        styled(number, "bold red") + styled(name) + styled(f"  {outcome.source}", "dim"),
        *(styled(indent + text) for text in ["; ".join(filter(None, notes))] if text),
        *(styled(f"{indent}- {text}") for text in _problems(brief, unlisted)),
        styled(indent + tied.rstrip(), "dim"),
    ]


def _problems(brief: Brief, unlisted: Counter[str]) -> Iterator[str]:
    """A problem of several filings is named under the first. `unlisted` counts those filings."""
    fresh = [(name, text) for name, text in brief.problems if name in unlisted]
    for name, text in fresh[:_PROBLEMS]:
        others = unlisted.pop(name) - 1
        yield f"{text}; also in {count(others, 'other filing')}" if others else text
    if more := len(fresh[_PROBLEMS:]):
        yield count(more, "more problem")
    if named := len(brief.problems) - len(fresh):
        yield f"{count(named, 'problem')} named above"


def _tied(shares: Sequence[Share]) -> str:
    return tied_of(sum(own.tied for own in shares), sum(own.numbers for own in shares))


def _kind(outcome: FilingOutcome) -> str:
    if outcome.exit_status or not (outcome.checked_nothing or outcome.waived):
        return _KINDS[outcome.exit_status]
    return "with all findings waived" if outcome.waived else "on which no number was checked"
