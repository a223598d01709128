"""Format 1 has no table `covers`. Its rows are worked out here, to migrate or only to read."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from auditflow.store import covering
from auditflow.store.tables import covers, findings, reviews, runs


def covered(connection: sa.Connection) -> list[covering.Pair]:
    """A review names a finding's id, which recurs in each run of a filing: picks the run
    reviewed."""
    times = reviews.c.reviewed_at, runs.c.first_audited_at, runs.c.audited_at
    select = (
        sa.select(reviews.c.id, findings.c.serial, *times)
        .join_from(reviews, findings, findings.c.id == reviews.c.finding_id)
        .join(runs, runs.c.id == findings.c.run)
    )
    rows = sorted(connection.execute(select), key=_likelihood)
    return covering.pairs(connection, {row.id: row.serial for row in rows})


def _likelihood(row: Any) -> tuple[list[datetime], int]:
    """Sorts last the latest audit before the review; or the first of all, if none is before it."""
    before = [at for at in (row.audited_at, row.first_audited_at) if at <= row.reviewed_at]
    return before, -row.serial


class VirtualCovers:
    """Gives queries the missing table as a WITH clause, which needs no right to write."""

    def __init__(self) -> None:
        self._known: tuple[object, str] = None, ""

    def attach(self, connection: sa.Connection) -> None:
        clause = self._clause(connection)

        @sa.event.listens_for(connection, "before_cursor_execute", retval=True)
        def prefixed(_: Any, cursor: Any, sql: str, values: Any, *rest: Any) -> tuple[str, Any]:
            return (clause + sql if f"{covers.name}." in sql else sql), values

    def _clause(self, connection: sa.Connection) -> str:
        # Whoever owns the store may go on writing to it. Both tables only grow.
        sizes = [
            connection.scalar(sa.select(sa.func.count()).select_from(t)) for t in (runs, reviews)
        ]
        if (known := self._known)[0] != sizes:
            rows = ", ".join(map(str, [(0, 0), *covered(connection)]))  # VALUES cannot be empty
            known = self._known = sizes, f"WITH {covers.name} (finding, review) AS (VALUES {rows}) "
        return known[1]
