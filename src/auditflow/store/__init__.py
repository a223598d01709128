"""The evidence store: every audit, its trails and its reviews, in SQLite or PostgreSQL."""

from auditflow.store.database import NotStoredError, StoreError
from auditflow.store.query import FindingQuery
from auditflow.store.records import (
    Count,
    Failure,
    FindingRow,
    Problem,
    RunRow,
    Screening,
    StoredFinding,
)
from auditflow.store.store import Store

__all__ = [
    "Count",
    "Failure",
    "FindingQuery",
    "FindingRow",
    "NotStoredError",
    "Problem",
    "RunRow",
    "Screening",
    "Store",
    "StoreError",
    "StoredFinding",
]
