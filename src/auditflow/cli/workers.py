"""The options of the commands that audit in worker processes."""

from typing import Annotated

import typer

Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, max=4096, help="Workers. Default: one a core.")
]
Timeout = Annotated[
    float, typer.Option(min=0.01, metavar="SECONDS", help="The limit for one filing.")
]
Memory = Annotated[int, typer.Option(min=1, metavar="MB", help="The limit for one worker.")]
