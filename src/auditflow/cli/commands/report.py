"""`auditflow report`."""

from typing import Annotated

import typer

from auditflow.cli.options import Output, ReportFormat
from auditflow.cli.output import show
from auditflow.errors import UsageError
from auditflow.report.formats import Format


def report(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A number from `auditflow runs`.")],
    format: ReportFormat = Format.TEXT,
    output: Output = None,
) -> None:
    """Write a stored audit's report, with the reviews now in force. The filing is not needed."""
    from auditflow.store import Store

    if not (number := run.removeprefix("run:")).isdecimal():
        raise UsageError(f"{run} is not a run's number; `auditflow runs` lists them")
    with Store() as store:
        result = store.load(int(number))
    show(result, format, output)
    raise typer.Exit(result.exit_status)
