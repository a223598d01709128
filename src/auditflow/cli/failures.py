"""Failing with one line and exit status 2."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import typer

from auditflow.errors import AuditError, FilingError, UsageError, describe
from auditflow.report.formats import as_json, failure


def complain(message: str) -> None:
    from auditflow.report.terminal import safe

    print(f"auditflow: {safe(message)}", file=sys.stderr)


def require_extra(extra: str, feature: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            remedy = f"pip install 'auditflow-xbrl[{extra}]'"
            raise UsageError(f"{feature} needs the package {module}; run: {remedy}")


@contextmanager
def failing_for(source: str, json: bool) -> Iterator[None]:
    """A program that asked for JSON gets JSON for a failure too."""
    try:
        yield
    except typer.Exit:
        raise
    except Exception as error:
        if os.environ.get("AUDITFLOW_DEBUG"):
            raise
        is_about_source = isinstance(error, FilingError) or not isinstance(error, AuditError)
        complain(f"{source}: {describe(error)}" if is_about_source else describe(error))
        if json:
            sys.stdout.write(as_json(failure(source, describe(error)), indent=2))
        raise typer.Exit(2) from None
