"""The list of commands."""

from importlib.metadata import version
from typing import Annotated

import typer

from auditflow.cli.commands import accounts, eval, findings, taxonomy
from auditflow.cli.commands.ask import ask
from auditflow.cli.commands.audit import audit, check
from auditflow.cli.commands.diff import diff
from auditflow.cli.commands.explain import explain
from auditflow.cli.commands.fetch import fetch
from auditflow.cli.commands.fix import fix
from auditflow.cli.commands.mcp import mcp
from auditflow.cli.commands.report import report
from auditflow.cli.commands.rules import rules
from auditflow.cli.commands.screen import screen
from auditflow.cli.commands.serve import serve
from auditflow.cli.commands.validators import validators
from auditflow.cli.commands.verify import verify

_AUDITING = (audit, check, explain, fix, ask, diff, screen, fetch, verify, rules, validators)
_STORE = (findings.findings, findings.trail, findings.review, findings.runs, report)
_SERVERS = (serve, mcp)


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

    Exit status: 0 clean; 1 findings; 2 could not run; 3 no findings, but some checks undecided.
    """


def build_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for command in (*_AUDITING, *_STORE, *_SERVERS):
        app.command()(command)
    app.add_typer(accounts.group, name="accounts")
    app.add_typer(eval.group, name="eval")
    app.add_typer(taxonomy.group, name="taxonomy")
    return app
