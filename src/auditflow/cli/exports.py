"""Stored findings as JSON and CSV."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from auditflow.report.formats import as_json
from auditflow.report.spreadsheets import to_csv
from auditflow.report.tables import STORED_COLUMNS, stored_row

if TYPE_CHECKING:
    from auditflow.store import FindingRow


def write_json(rows: Iterable["FindingRow"]) -> None:
    """One object, written a finding to the line as the store yields them."""
    opening = separator = '{"schema_version": 1, "findings": [\n'
    for row in rows:
        sys.stdout.write(separator + as_json(row.model_dump(mode="json")).rstrip())
        separator = ",\n"
    sys.stdout.write(f"{opening if separator == opening else chr(10)}]}}\n")


def write_csv(rows: Iterable["FindingRow"]) -> None:
    sys.stdout.buffer.write(to_csv(STORED_COLUMNS, map(stored_row, rows)))
