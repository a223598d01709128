"""What earlier formats lack is worked out here, to migrate a store or only to read it.

Format 1 has no table `covers`, format 3 is the first to rank its findings, and format 4 to have
drafts, uploads and people.
"""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from auditflow.results.severity import severities_by_code, severity_of_rule
from auditflow.rules import catalog
from auditflow.store import covering, tables
from auditflow.store.drafts import REPORT_OF_FILING
from auditflow.store.tables import covers, drafts, findings, reviews, runs

# Each filing is a draft, in the order of the first audits.
DRAFTS = (
    f"SELECT sha256, {REPORT_OF_FILING} AS report, "
    "coalesce((SELECT min(id) FROM runs r WHERE r.sha256 = f.sha256), 0) AS position "
    "FROM filings f"
)
_EMPTY_BEFORE_4 = (
    "uploads upload_files kept_files corrections accounts passwords sessions assignments sign_offs"
)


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


def _nulls(connection: sa.Connection, table: sa.Table, names: str = "") -> dict[str, str]:
    """For these columns, or else for all."""
    columns = [table.c[name] for name in names.split()] or table.columns
    return {c.name: f"CAST(NULL AS {c.type.compile(connection.dialect)})" for c in columns}


def _listed(columns: Mapping[str, str]) -> str:
    return ", ".join(f'{sql} AS "{name}"' for name, sql in columns.items())


class StandIns:
    """Gives queries what the format lacks as a WITH clause, which needs no right to write."""

    def __init__(self) -> None:
        self._known: tuple[object, str] = None, ""

    def attach(self, connection: sa.Connection, format: int) -> None:
        schema = "main." if connection.dialect.name == "sqlite" else ""
        lacking = {reviews: _nulls(connection, reviews, "identity")}
        if format < 3:
            lacking[findings] = (
                _nulls(connection, findings, "impact focus focus_members") | ranking()
            )
            lacking[runs] = _nulls(connection, runs, "numbers tied observations")
        selects = {
            table.name: f"SELECT *, {_listed(columns)} FROM {schema}{table.name}"
            for table, columns in lacking.items()
        }
        removal = _listed(_nulls(connection, drafts, "removed_at removed_by"))
        selects[drafts.name] = f"SELECT *, {removal} FROM ({DRAFTS}) placed"
        for name in _EMPTY_BEFORE_4.split() + ["observations"] * (format < 3):
            columns = _listed(_nulls(connection, tables.metadata.tables[name]))
            selects[name] = f"SELECT {columns} WHERE 1 = 0"
        # Drafts are compared with each other, so they are worked out once.
        clauses = {
            name: f"{name} AS {'NOT ' * (name != drafts.name)}MATERIALIZED ({select})"
            for name, select in selects.items()
        }
        if format == 1:
            clauses[covers.name] = self._covers(connection)

        @sa.event.listens_for(connection, "before_cursor_execute", retval=True)
        def prefixed(_: Any, cursor: Any, sql: str, values: Any, *rest: Any) -> tuple[str, Any]:
            names = set(re.findall(r"(?:FROM|JOIN|,) \(?(\w+)", sql))
            used = ", ".join(text for name, text in clauses.items() if name in names)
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
