"""EDGAR's names and options, for the commands that take them."""

from datetime import datetime
from typing import Annotated, Any

import typer

from auditflow.cli.failures import complain
from auditflow.edgar.names import PERIODIC, Selection
from auditflow.screening.sources import FilingResolver


def _option(help: str, **more: Any) -> Any:
    return typer.Option(help=help, rich_help_panel="Choosing filings on EDGAR", **more)


def _day(help: str) -> Any:
    return _option(help, formats=["%Y-%m-%d"], metavar="YYYY-MM-DD")


Forms = Annotated[
    str | None, _option("Such as 10-K, or 10-K,10-K/A. Default: annual and quarterly reports.")
]
Last = Annotated[int | None, _option("The latest N. Default: 1, or all with --since.", min=1)]
Since = Annotated[datetime | None, _day("Filed on this day or later.")]
Until = Annotated[datetime | None, _day("Filed on this day or earlier.")]


def selection(
    form: str | None, last: Last = None, since: Since = None, until: Until = None
) -> Selection:
    forms = frozenset(filter(None, (name.strip().upper() for name in (form or "").split(","))))
    return Selection(
        forms or PERIODIC, last, since.date() if since else None, until.date() if until else None
    )


def locate(filing: str, offline: bool, form: str | None = None) -> str:
    """The path of a filing that is named by its path, or as EDGAR names it."""
    return FilingResolver(selection(form), offline, complain).locate(filing)
