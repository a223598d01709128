"""Failing with one line and exit status 2."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from auditflow.errors import AuditError
from auditflow.report.formats import as_json, failure


def describe(error: Exception) -> str:
    if isinstance(error, AuditError | OSError):
        return str(error)
    return (
        f"internal error ({type(error).__name__}: {error}); "
        "please report it, with the output of a run under AUDITFLOW_DEBUG=1"
    )


def complain(message: str) -> None:
    from auditflow.report.terminal import safe

    print(f"auditflow: {safe(message)}", file=sys.stderr)


@contextmanager
def failing_for(source: str, json: bool) -> Iterator[None]:
    """A program that asked for JSON gets JSON for a failure too."""
    try:
        yield
    except (typer.Exit, BrokenPipeError):
        raise
    except Exception as error:
        if os.environ.get("AUDITFLOW_DEBUG"):
            raise
        complain(f"{source}: {describe(error)}")
        if json:
            sys.stdout.write(as_json(failure(source, describe(error)), indent=2))
        raise typer.Exit(2) from None
