"""What earlier formats lack is worked out here, to migrate a store or only to read it.

Format 1 has no table `covers`, and neither it nor format 2 ranks its findings.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from auditflow.results.severity import severities_by_code, severity_of_rule
from auditflow.rules import catalog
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


def ranking() -> dict[str, str]:
    """SQL for the columns that format 3 adds to a finding, as `results` would fill them."""

    def cases(column: str, severities: Mapping[str, str | None]) -> str:
        known = ((name.replace("'", "''"), s) for name, s in severities.items() if s)
        return " ".join(f"WHEN {column} = '{name}' THEN '{severity}'" for name, severity in known)

    by_rule = {number: severity_of_rule(number) for number in catalog.all_rules()}
    severity = (
        f"CASE {cases('rule', severities_by_code())} {cases('rule_number', by_rule)} "
        "WHEN expected IS NULL THEN 'warning' ELSE 'error' END"
    )
    is_error = f"{severity} = 'error'"
    return {
        "severity": severity,
        "importance": "CAST(CASE WHEN verdict = 'violation' THEN 4 ELSE 0 END + "
        f"CASE WHEN {is_error} THEN 2 ELSE 0 END AS DOUBLE PRECISION)",
        "problem": f"company || ':' || CASE WHEN {is_error} AND concept IS NOT NULL "
        "THEN rule_number || ':' || concept ELSE rule END",
    }


def _nulls(connection: sa.Connection, table: sa.Table, names: str) -> dict[str, str]:
    kinds = {name: table.c[name].type.compile(connection.dialect) for name in names.split()}
    return {name: f"CAST(NULL AS {kind})" for name, kind in kinds.items()}


class StandIns:
    """Gives queries what the format lacks as a WITH clause, which needs no right to write."""

    def __init__(self) -> None:
        self._known: tuple[object, str] = None, ""

    def attach(self, connection: sa.Connection, format: int) -> None:
        schema = "main." if connection.dialect.name == "sqlite" else ""
        lacking = {
            findings: _nulls(connection, findings, "impact focus focus_members") | ranking(),
            runs: _nulls(connection, runs, "numbers tied observations"),
        }
        clauses = {
            table.name: f"{table.name} AS NOT MATERIALIZED (SELECT *, "
            + ", ".join(f"{sql} AS {name}" for name, sql in columns.items())
            + f" FROM {schema}{table.name})"
            for table, columns in lacking.items()
        }
        if format == 1:
            clauses[covers.name] = self._covers(connection)

        @sa.event.listens_for(connection, "before_cursor_execute", retval=True)
        def prefixed(_: Any, cursor: Any, sql: str, values: Any, *rest: Any) -> tuple[str, Any]:
            used = ", ".join(text for name, text in clauses.items() if f"{name}." in sql)
            return (f"WITH {used} {sql}" if used else sql), values

    def _covers(self, connection: sa.Connection) -> str:
        # Whoever owns the store may go on writing to it. Both tables only grow.
        sizes = [
            connection.scalar(sa.select(sa.func.count()).select_from(t)) for t in (runs, reviews)
        ]
        if (known := self._known)[0] != sizes:
            rows = ", ".join(map(str, [(0, 0), *covered(connection)]))  # VALUES cannot be empty
            known = self._known = sizes, f"{covers.name} (finding, review) AS (VALUES {rows})"
        return known[1]
