"""`auditflow screen`."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Literal, NoReturn

import typer

from auditflow.cli.edgar import Forms, Last, Since, Until, selection
from auditflow.cli.failures import complain, require_extra
from auditflow.cli.options import (
    FailOn,
    Jobs,
    Memory,
    Offline,
    Previous,
    Rules,
    Timeout,
    Validators,
)
from auditflow.cli.storing import NoStore
from auditflow.errors import UsageError
from auditflow.rules.catalog import select_rules
from auditflow.screening.outcome import FilingOutcome, exit_status
from auditflow.screening.sources import FilingRef, FilingResolver
from auditflow.settings import Settings
from auditflow.validators.installation import validator_names
from auditflow.workers.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Limits

if TYPE_CHECKING:
    from auditflow.screening.screen import Screener

_PATHS = (
    "Filings, folders of them, lists (.txt, or - for standard input), "
    "and EDGAR's tickers, CIKs, accession numbers and URLs."
)


def screen(
    paths: Annotated[list[str] | None, typer.Argument(metavar="PATH", help=_PATHS)] = None,
    rules: Rules = "all",
    previous: Previous = None,
    validators: Validators = None,
    fail_on: FailOn = "warning",
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Audit on this Dask cluster.")
    ] = None,
    format: Annotated[
        Literal["text", "jsonl"],
        typer.Option(help="A ranked summary, or one JSON line per filing."),
    ] = "text",
    timeout: Timeout = DEFAULT_SECONDS,
    memory: Memory = DEFAULT_MEGABYTES,
    no_store: NoStore = False,
    again: Annotated[bool, typer.Option("--again", help="Redo stored audits too.")] = False,
    offline: Offline = False,
    form: Forms = None,
    last: Last = None,
    since: Since = None,
    until: Until = None,
) -> None:
    """Audit many filings on all cores. A second run skips those already audited."""
    from auditflow.screening.display import print_summary, tally
    from auditflow.screening.screen import ScreenOptions, open_screener
    from auditflow.workers.job import JobOptions

    if scheduler:
        require_extra("dask", "--scheduler", "distributed")
    if not paths and not since:
        raise UsageError("name filings, folders or lists, or give --since for all of EDGAR's")
    numbers = tuple(rule.number for rule in select_rules(rules))
    # A cluster's workers use their own copies.
    official = validator_names(validators or (), None if scheduler else Settings())
    wanted = selection(form, last, since, until)
    resolver = FilingResolver(wanted, offline, complain)
    filings = resolver.expand(paths or [])
    options = ScreenOptions(
        title=_title(paths) if paths else f"Every {wanted}",
        job=JobOptions(numbers, offline, format == "jsonl", official),
        limits=Limits(timeout, memory).with_validators(len(official)),
        jobs=jobs,
        scheduler=scheduler,
        store=not no_store,
        again=again,
        previous=previous or (),
    )
    try:
        with open_screener(options, resolver, filings) as screener:
            outcomes = _run(screener, filings)
    except KeyboardInterrupt:
        _exit_interrupted(stored=not no_store)
    if format == "jsonl":
        print(tally(outcomes), file=sys.stderr)
    else:
        print_summary(outcomes, stored=not no_store)
    raise typer.Exit(exit_status(outcomes, fail_on))


def _run(screener: "Screener", filings: Sequence[FilingRef]) -> list[FilingOutcome]:
    from auditflow.screening.display import ProgressMeter

    if screener.cluster and not screener.cluster.threads:
        complain("the cluster has no workers yet; waiting for one")
    sys.setswitchinterval(0.001)  # a worker idles while the thread that feeds it waits for the GIL
    printing = screener.options.job.json
    outcomes = []
    with (
        ProgressMeter(len(filings), bar=not (printing and sys.stdout.isatty())) as meter,
        closing(screener.run(filings, meter.advance)) as results,
    ):
        for outcome, json in results:
            outcomes.append(outcome)
            if printing:
                print(json, end="", flush=True)
    for warning in screener.histories.warnings() if screener.histories else ():
        complain(warning)
    return outcomes


def _title(paths: Sequence[str]) -> str:
    """With the whole path, which tells two folders of one name apart."""
    first = os.path.abspath(paths[0]) if os.path.exists(paths[0]) else paths[0]
    return first + (f" and {len(paths) - 1:,} more" if paths[1:] else "")


def _exit_interrupted(stored: bool) -> NoReturn:
    complain("interrupted" + ("; what was finished is stored, so run again to resume" * stored))
    os._exit(128 + signal.SIGINT)  # without waiting for a download
