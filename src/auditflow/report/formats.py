"""The formats in which a result can be written."""

import io
import json
import re
import zipfile
from enum import StrEnum
from pathlib import Path

from auditflow.report.escapes import with_labels_unescaped
from auditflow.results import AuditResult
from auditflow.results.saved import MAX_BYTES

# What only a report has: as JSON, CSV, HTML, text, SARIF and JUnit.
_SIGNS = re.compile(
    rb'\A\{\s*"schema_version": \d+,\s*"filing"|\A\xef\xbb\xbfentity,form,period_end,rule,'
    rb"|: XBRL review</title>|\n\nWhat was checked\n"
    rb'|"driver": \{\s*"name": "AuditFlow"|<testsuites name="AuditFlow"'
)
_SHEETS = re.compile(rb'<sheet name="Findings"[^>]*><sheet name="Coverage"')


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"
    SARIF = "sarif"
    JUNIT = "junit"


def render(result: AuditResult, format: Format) -> bytes:
    if format is Format.JSON:
        return as_json(result.model_dump(mode="json"), indent=2).encode()
    if format is not Format.CSV:  # which, like the JSON, is data
        result = with_labels_unescaped(result)
    if format is Format.HTML:
        from auditflow.report.html import render_report

        return render_report(result).encode()
    if format is Format.SARIF:
        from auditflow.report import sarif

        return as_json(sarif.log(result), indent=2).encode()
    if format is Format.JUNIT:
        from auditflow.report import junit

        return junit.report(result)
    from auditflow.report import spreadsheets, tables

    if format is Format.CSV:
        sheet = tables.findings_sheet(result, result.findings)
        return spreadsheets.to_csv(sheet.header, sheet.rows)
    if format is Format.XLSX:
        return spreadsheets.to_xlsx(tables.workbook(result))
    from auditflow.report.terminal import console
    from auditflow.report.text import print_report

    text = io.StringIO()
    print_report(result, console(text))
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines()).encode()


def render_failure(source: str, error: str, format: Format) -> bytes | None:
    """The report of a filing that could not be audited, in the formats that CI reads."""
    if format is Format.SARIF:
        from auditflow.report import sarif

        return as_json(sarif.failure_log(source, error), indent=2).encode()
    if format is Format.JUNIT:
        from auditflow.report import junit

        return junit.failure_report(source, error)
    return None


def is_report(path: Path) -> bool:
    """Whether the file is one that `render` wrote, or is empty."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as book, book.open("xl/workbook.xml") as sheets:
                return bool(_SHEETS.search(sheets.read(65_536)))
        with path.open("rb") as file:
            data = file.read(MAX_BYTES)
    except (OSError, KeyError, zipfile.BadZipFile):
        return False
    return not data or bool(_SIGNS.search(data))


def as_json(value: object, indent: int | None = None) -> str:
    """In ASCII, so that no terminal acts on what a filing says."""
    return json.dumps(value, indent=indent) + "\n"


def failure(source: str, error: str) -> dict[str, object]:
    """The JSON object for a filing that could not be audited."""
    return {"schema_version": 1, "filing": {"source": source}, "error": error}
