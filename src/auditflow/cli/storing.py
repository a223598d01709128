"""Storing an audit. The report is shown even if the store fails."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from auditflow.cli.failures import complain
from auditflow.results import AuditResult

NoStore = Annotated[
    bool, typer.Option("--no-store", help="Neither read nor write the evidence store.")
]


@contextmanager
def stored(result: AuditResult, wanted: bool) -> Iterator[AuditResult]:
    """Saves the result, and yields it with its reviews.

    If the store fails, the result is yielded all the same, and the command fails afterwards.
    """
    if not wanted:
        yield result
        return
    from auditflow.store import Store, StoreError

    failure = None
    try:
        with Store() as store:
            result = store.with_reviews(result)
            store.save(result)
    except StoreError as error:
        failure = error
    yield result
    if failure:
        sys.stdout.flush()
        complain(f"the report is complete, but was not stored: {failure}, or pass --no-store")
        raise typer.Exit(2)
