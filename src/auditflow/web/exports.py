"""Filtered findings as a spreadsheet."""

from auditflow.errors import UsageError
from auditflow.report.focus import shown
from auditflow.report.spreadsheets import MAX_ROWS, Sheet, to_csv, to_xlsx
from auditflow.report.tables import STORED_COLUMNS, stored_row
from auditflow.store import FindingQuery, Store
from auditflow.store.exporting import exported
from auditflow.web.dependencies import TableFormat


def export(store: Store, view: FindingQuery, format: TableFormat) -> bytes:
    found = exported(store, store.all_findings(view))
    if format == "csv":
        return to_csv(STORED_COLUMNS, map(stored_row, found))
    rows = (stored_row(shown(row)) for row in found)
    if store.count(view) > MAX_ROWS:
        raise UsageError(f"a sheet holds {MAX_ROWS:,} findings; narrow the filters, or take CSV")
    filters = view.model_dump(exclude_none=True).items()
    return to_xlsx(
        [Sheet("Findings", STORED_COLUMNS, rows), Sheet("Filters", ("filter", "value"), filters)]
    )
