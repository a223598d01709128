"""The `auditflow` command. Each module of `commands` registers its own."""

import gc
import importlib
import logging
import os
import pkgutil
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from auditflow.cli import commands
from auditflow.cli.failures import complain
from auditflow.cli.streams import watched_streams
from auditflow.errors import describe


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"auditflow {version('auditflow-xbrl')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Audit SEC XBRL filings against the DQC's rules, and explain every finding.

    Exit status: 0 clean; 1 findings; 2 could not run; 3 no findings, but something undecided.
    """


def build_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    # Imports make many lasting objects and little garbage.
    gc.set_threshold(200_000, 20, 100)
    with watched_streams():
        _run()


def _run() -> None:
    if sys.stderr.isatty():
        progress = logging.getLogger("auditflow")
        progress.addHandler(logging.StreamHandler())
        progress.setLevel(logging.INFO)
    try:
        build_app()(prog_name="auditflow")
    except Exception as error:
        if os.environ.get("AUDITFLOW_DEBUG"):
            raise
        complain(describe(error))
        sys.exit(2)
    finally:
        gc.freeze()  # spares the interpreter a last walk over them
