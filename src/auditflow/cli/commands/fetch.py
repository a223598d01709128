"""`auditflow fetch`."""

from typing import Annotated

import typer

from auditflow.cli.edgar import Forms, Last, Since, Until, selection
from auditflow.cli.failures import complain
from auditflow.cli.options import Offline
from auditflow.edgar.names import EdgarName, parse_name
from auditflow.errors import AuditError, UsageError
from auditflow.settings import Settings


def fetch(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...",
            help="A ticker, CIK, accession number or filing URL. With none, every company.",
        ),
    ] = None,
    form: Forms = None,
    last: Last = None,
    since: Since = None,
    until: Until = None,
    offline: Offline = False,
) -> None:
    """Download filings from EDGAR into the cache, and print their paths."""
    from auditflow.edgar.finder import Edgar

    edgar, wanted = Edgar(Settings(), offline), selection(form, last, since, until)
    failures = 0

    def fail(name: str | None, error: AuditError) -> None:
        nonlocal failures
        failures += 1
        complain(f"{name}: {error}" if name else str(error))

    for name in names or [""]:
        try:
            filings = edgar.find(_parsed(name) if names else None, wanted)
        except AuditError as error:
            fail(name, error)
            continue
        for filing in filings:
            try:
                print(edgar.package(filing), flush=True)
            except AuditError as error:
                fail(filing.number, error)
    raise typer.Exit(2 if failures else 0)


def _parsed(text: str) -> EdgarName:
    if name := parse_name(text) or parse_name(text.upper()):
        return name
    raise UsageError("not a ticker, a CIK, an accession number or a filing's URL; check it")
