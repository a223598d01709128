"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from auditflow.report.formats import Format
from auditflow.results.severity import Severity

FILING_HELP = (
    "EDGAR's -xbrl.zip, a folder, an inline .htm or an .xml instance; "
    "or a ticker, CIK, accession number or URL on EDGAR."
)

Filing = Annotated[str, typer.Argument(metavar="FILING", help=FILING_HELP)]
Rules = Annotated[
    str,
    typer.Option(
        help="all, core, the families dqc, tieout and validity, or rules such as 0126,TIE-HISTORY."
    ),
]
Validators = Annotated[
    list[str] | None,
    typer.Option(
        "--validator",
        metavar="edgar|xule",
        help="Also run your copy of the SEC's validator, or of XULE. May be repeated. "
        "`auditflow validators` says which are found.",
    ),
]
Previous = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PATH|edgar",
        help="Compare with earlier filings: one, a folder of them, the SEC's company facts as "
        "JSON, or edgar to download those. May be repeated.",
    ),
]
FailOn = Annotated[
    Severity,
    typer.Option(help="The least severity of an open finding that gives exit status 1."),
]
Offline = Annotated[bool, typer.Option("--offline", help="Download nothing.")]
ReportFormat = Annotated[Format, typer.Option("--format", help="How to write the result.")]
TextOrJson = Annotated[Literal["text", "json"], typer.Option(help="How to write the result.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write to this file.", dir_okay=False)
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, max=4096, help="Workers. Default: one per core."),
]
Timeout = Annotated[float, typer.Option(min=0.01, metavar="SECONDS", help="Time limit per filing.")]
Memory = Annotated[int, typer.Option(min=1, metavar="MB", help="Memory limit per worker.")]
