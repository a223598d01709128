"""Stored findings as JSON and CSV."""

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from auditflow.report.spreadsheets import to_csv
from auditflow.report.tables import STORED_COLUMNS, stored_row

if TYPE_CHECKING:
    from auditflow.store import FindingRow


def write_json(rows: Iterable["FindingRow"]) -> None:
    """One object, written a finding to the line as the store yields them."""
    lines = (json.dumps(row.model_dump(mode="json")) for row in rows)
    first = next(lines, "")  # a query that fails does so before anything is written
    sys.stdout.write('{"schema_version": 1, "findings": [\n' + first)
    sys.stdout.writelines(f",\n{line}" for line in lines)
    sys.stdout.write("\n]}\n")


def write_csv(rows: Iterable["FindingRow"]) -> None:
    sys.stdout.buffer.write(to_csv(STORED_COLUMNS, map(stored_row, rows)))
