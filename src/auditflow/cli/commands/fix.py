"""`auditflow fix`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from auditflow.audit import EXAMPLE
from auditflow.cli.edgar import locate
from auditflow.cli.failures import failing_for
from auditflow.cli.options import FILING_HELP, Offline, Previous, Rules, TextOrJson, Validators
from auditflow.cli.storing import NoStore
from auditflow.errors import UsageError
from auditflow.report.formats import as_json
from auditflow.results import AuditResult, Cause
from auditflow.results.fixes import FixResult
from auditflow.settings import Settings


def fix(
    filing: Annotated[str | None, typer.Argument(metavar="[FILING]", help=FILING_HELP)] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The copy: a zip for a zip, and otherwise a folder."),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Take the repairs that the evidence singles out.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Take this repair, or this finding's. May be repeated."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print a unified diff, and write nothing.")
    ] = False,
    example: Annotated[bool, typer.Option("--example", help="Use the packaged example.")] = False,
    rules: Rules = "all",
    previous: Previous = None,
    validators: Validators = None,
    format: TextOrJson = "text",
    offline: Offline = False,
    no_store: NoStore = False,
) -> None:
    """Write repairs into a copy of a filing, and audit the copy. The filing is never changed.

    It shows each repair and asks, unless --yes, --only or --dry-run is given. The exit status is
    that of the copy's audit.
    """
    from auditflow.fixing.choosing import Choice
    from auditflow.fixing.run import Request, fix_filing

    if example == (filing is not None):
        raise UsageError("name one filing, or pass --example")
    source = str(EXAMPLE) if filing is None else filing
    with failing_for(source, json=format == "json"):
        if not (output or dry_run):
            raise UsageError("name the copy with --output, or pass --dry-run")
        if only:
            choice = Choice(only)
        else:
            choice = Choice(singled_out=True) if yes or dry_run else Choice(ask=_ask)
        with _reviews(wanted=not (no_store or example)) as with_reviews:
            request = Request(
                locate(source, offline),
                None if dry_run else output,
                *(rules, previous or (), validators or (), offline, with_reviews),
            )
            result = fix_filing(request, choice)
        _show(result, format)
    raise typer.Exit(result.exit_status)


@contextmanager
def _reviews(wanted: bool) -> Iterator[Callable[[AuditResult], AuditResult]]:
    """The store is only read: it says which findings are waived."""
    from auditflow.store import Store, StoreError
    from auditflow.store.database import files_of

    files = files_of(Settings().database_url)
    if not wanted or (files and not any(map(os.path.exists, files))):  # opening it would create it
        yield lambda result: result
        return
    try:
        with Store() as store:
            yield store.with_reviews
    except StoreError as error:
        raise UsageError(f"the waivers cannot be read: {error}, or pass --no-store") from None


def _ask(result: AuditResult, causes: list[Cause]) -> Cause | None:
    from auditflow.fixing.choosing import shortlist
    from auditflow.report.fixes import print_offer
    from auditflow.report.terminal import console

    causes = shortlist(causes)
    print_offer(result, causes, console(stderr=True))
    answers: dict[str, Cause | None] = dict.fromkeys(("", "n", "no"))
    if causes[1:]:
        question = f"Apply which? [1-{len(causes)}/N] "
        answers |= {str(number): cause for number, cause in enumerate(causes, 1)}
    else:
        question = "Apply it? [y/N] "
        answers |= dict.fromkeys(("y", "yes"), causes[0])
    while True:
        print(question, end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline() if sys.stdin else ""):
            print(file=sys.stderr)
            raise UsageError("no answer came, so nothing was written; pass --yes or --only ID")
        if (answer := line.strip().lower()) in answers:
            print(file=sys.stderr)
            return answers[answer]


def _show(result: FixResult, format: str) -> None:
    from auditflow.report.fixes import print_diff, print_fix
    from auditflow.report.terminal import console

    if format == "json":
        sys.stdout.write(as_json(result.model_dump(mode="json"), indent=2))
        return
    is_dry = result.output is None  # then standard output has the diff alone, for `patch`
    if is_dry and sys.stdout.isatty():
        print_diff(result.diff, console())
    elif is_dry:
        sys.stdout.buffer.write(result.diff)
    sys.stdout.flush()
    terminal = console(stderr=is_dry)
    with terminal.capture() as captured:
        print_fix(result, terminal)
    terminal.file.write("".join(f"{line.rstrip()}\n" for line in captured.get().splitlines()))
