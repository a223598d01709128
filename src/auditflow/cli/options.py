"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from auditflow.report.formats import Format

FILING_HELP = (
    "EDGAR's -xbrl.zip, a folder, an inline .htm or an .xml instance; "
    "or a ticker, CIK, accession number or URL on EDGAR."
)

Filing = Annotated[str, typer.Argument(metavar="FILING", help=FILING_HELP)]
Rules = Annotated[str, typer.Option("--rules", help="all, core, or numbers such as 0015,0126.")]
Offline = Annotated[bool, typer.Option("--offline", help="Download nothing.")]
ReportFormat = Annotated[Format, typer.Option("--format", help="How to write the result.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write to this file.", dir_okay=False)
]
