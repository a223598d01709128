"""The numbers that changed between two drafts, for the terminal."""

from itertools import groupby

from rich.console import Console

from auditflow.report import phrases
from auditflow.report.terminal import styled
from auditflow.results.number_changes import NumberChange, NumberChanges
from auditflow.xbrl.amounts import grouped

_MAX_LISTED = 100  # of each kind


def print_number_changes(numbers: NumberChanges, console: Console) -> None:
    kinds = {"changed": numbers.changed, "added": numbers.added, "removed": numbers.removed}
    counts = ", ".join(f"{len(changes):,} {kind}" for kind, changes in kinds.items())
    console.print()
    console.print(styled(f"Numbers: {counts}.", "bold"))
    for kind, changes in kinds.items():
        for statement, some in groupby(changes[:_MAX_LISTED], lambda change: change.statement):
            console.print()
            heading = f"{kind.capitalize()} in {statement}" if statement else kind.capitalize()
            console.print(styled(heading, "bold"), soft_wrap=True)
            for change in some:
                console.print(styled(f"  {_line(change)}"), soft_wrap=True)
        if more := len(changes[_MAX_LISTED:]):
            console.print(styled(f"  {more:,} more were {kind}; --format json lists them all."))


def _line(change: NumberChange) -> str:
    about = ", ".join([change.label, *change.members, phrases.period(change.period)])
    amounts = " to ".join(grouped(each) for each in (change.old, change.new) if each is not None)
    unit = "" if change.unit in (None, "pure") else f" {change.unit}"
    return f"{about}: {amounts}{unit}"
