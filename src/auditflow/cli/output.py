"""Showing a result."""

import sys
from pathlib import Path

from auditflow.errors import UsageError
from auditflow.files import write_atomically
from auditflow.overwriting import refuse_overwriting
from auditflow.report.formats import Format, render
from auditflow.report.phrases import outcome
from auditflow.report.terminal import safe
from auditflow.results import AuditResult


def show(result: AuditResult, format: Format, output: Path | None) -> None:
    if format is Format.XLSX and not output and sys.stdout.isatty():
        raise UsageError("a workbook cannot be shown in a terminal; add --output FILE.xlsx")
    refuse_overwriting(output, [result.filing.source])
    if output:
        write_output(output, render(result, format))
    elif format is Format.TEXT and sys.stdout.isatty():
        from auditflow.report.terminal import console
        from auditflow.report.text import print_report

        print_report(result, console())
    else:
        sys.stdout.buffer.write(render(result, format))
    sys.stdout.flush()  # before anything says that the report is complete
    if format not in (Format.TEXT, Format.JSON):
        # A table with no rows looks clean, even when a rule could not be checked.
        if result.acceptance:
            print(safe(result.acceptance.message), file=sys.stderr)
        print(outcome(result), file=sys.stderr)


def write_output(path: Path, data: bytes) -> None:
    try:
        if path == Path("/dev/stdout"):  # may be redirected with >>, so it must not be replaced
            sys.stdout.buffer.write(data)
        elif path.exists() and not path.is_file():  # a device or a pipe
            path.write_bytes(data)
        else:
            write_atomically(path.resolve(), data)
    except OSError as error:
        raise UsageError(f"cannot write {path} ({error.strerror}); choose another path") from None
