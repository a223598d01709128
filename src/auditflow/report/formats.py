"""The formats in which a result can be written."""

import io
import json
from enum import StrEnum

from auditflow.results import AuditResult


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"


def render(result: AuditResult, format: Format) -> bytes:
    if format is Format.JSON:
        return as_json(result.model_dump(mode="json"), indent=2).encode()
    if format is Format.HTML:
        from auditflow.report.html import render_report

        return render_report(result).encode()
    from auditflow.report import spreadsheets, tables

    if format is Format.CSV:
        sheet = tables.findings_sheet(result)
        return spreadsheets.to_csv(sheet.header, sheet.rows)
    if format is Format.XLSX:
        return spreadsheets.to_xlsx(tables.workbook(result))
    from auditflow.report.terminal import console
    from auditflow.report.text import print_report

    text = io.StringIO()
    print_report(result, console(text))
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines()).encode()


def as_json(value: object, indent: int | None = None) -> str:
    """In ASCII, so that no terminal acts on what a filing says."""
    return json.dumps(value, indent=indent) + "\n"


def failure(source: str, error: str) -> dict[str, object]:
    """The JSON object for a filing that could not be audited."""
    return {"schema_version": 1, "filing": {"source": source}, "error": error}
