"""Telling CI that an audit could not run."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from auditflow.cli.output import write_output
from auditflow.errors import UsageError, describe
from auditflow.overwriting import refuse_overwriting
from auditflow.report.formats import Format, render_failure


@contextmanager
def reporting_failure(
    source: str, format: Format, output: Path | None, previous: Iterable[str] = ()
) -> Iterator[None]:
    """Writes the failure as the report, lest CI show an earlier run's in its place."""
    try:
        yield
    except Exception as error:
        if report := render_failure(source, describe(error), format):
            if output:
                with suppress(UsageError):  # the first error is the one to tell
                    refuse_overwriting(output, [source, *previous])
                    write_output(output, report)
            else:
                sys.stdout.buffer.write(report)
        raise
