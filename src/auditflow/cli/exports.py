"""Stored findings as JSON and CSV."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from auditflow.report.formats import as_json
from auditflow.report.spreadsheets import Value, to_csv

if TYPE_CHECKING:
    from auditflow.store import FindingRow

_COLUMNS = (
    *("id", "entity", "cik", "form", "period_end", "rule", "statement", "concept", "label"),
    *("members", "period", "unit", "reported", "expected", "decimals", "message", "verdict"),
    *("fused_verdict", "trust", "conflict", "needs_review", "key", "run", "source", "sha256"),
)


def write_json(rows: Iterable["FindingRow"]) -> None:
    """One object, written a finding to the line as the store yields them."""
    opening = separator = '{"schema_version": 1, "findings": [\n'
    for row in rows:
        sys.stdout.write(separator + as_json(row.model_dump(mode="json")).rstrip())
        separator = ",\n"
    sys.stdout.write(f"{opening if separator == opening else chr(10)}]}}\n")


def write_csv(rows: Iterable["FindingRow"]) -> None:
    header = (*_COLUMNS, "dimensions", "review", "reviewed_by", "review_note")
    sys.stdout.buffer.write(to_csv(header, map(_values, rows)))


def _values(row: "FindingRow") -> list[Value]:
    values = {name: getattr(row, name) for name in _COLUMNS}
    if row.decimals not in (None, "INF"):
        values["decimals"] = int(values["decimals"])  # as text, -3 would pass for a formula
    review = row.review
    return [
        *values.values(),
        "; ".join(map("=".join, (row.dimensions or {}).items())),
        *((review.state, review.by, review.note) if review else (None, None, None)),
    ]
