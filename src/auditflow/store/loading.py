"""Putting results and findings together again."""

from collections import defaultdict
from typing import Any, NamedTuple

import sqlalchemy as sa

from auditflow.errors import UsageError
from auditflow.results import AuditResult, FilingSummary, Finding
from auditflow.results.problems import with_problem
from auditflow.store import reviews, sign_offs
from auditflow.store.database import NotStoredError
from auditflow.store.query import ASSIGNEE, starts_with
from auditflow.store.records import StoredFinding
from auditflow.store.rows import LAYOUTS, RESULT, STEP_FIELDS, WORKPAPER
from auditflow.store.tables import (
    documents,
    filings,
    finding_documents,
    findings,
    rule_results,
    runs,
    steps,
)

NUMBERS = "numbers"  # the document that holds every number of a run's filing
MAX_ID = 2**31 - 1
_SHORTEST_PREFIX = 4


class Located(NamedTuple):
    standing: bool
    serial: int
    run: int
    id: str
    key: str


def document(connection: sa.Connection, run: int, name: str) -> Any:
    if not 0 < run <= MAX_ID:
        return None
    return connection.scalar(sa.select(documents.c.content).filter_by(run=run, name=name))


def load_result(connection: sa.Connection, run: int, with_findings: bool) -> AuditResult:
    if (data := document(connection, run, RESULT)) is None:
        raise NotStoredError(f"the store has no run {run}; `auditflow runs` lists them")
    data["filing"]["source"] = connection.scalar(sa.select(runs.c.source).filter_by(id=run))
    data["findings"] = _findings(connection, findings.c.run == run) if with_findings else []
    data["layouts"] = document(connection, run, LAYOUTS) or []
    for name in (WORKPAPER, NUMBERS):
        data[name] = document(connection, run, name) if with_findings else None
    data["sign_offs"] = sign_offs.of_run(connection, run)
    return reviews.applied(connection, AuditResult.model_validate(data))


def load_outline(connection: sa.Connection, run: int) -> AuditResult:
    """Enough to compare it with another: no trails, causes, statements or reviews."""
    select = sa.select(finding_documents.c.content).join(findings).where(findings.c.run == run)
    found = connection.scalars(select.order_by(findings.c.serial.desc()))
    data = document(connection, run, RESULT) | {"causes": [], "cause_groups": []}
    data["findings"] = [content | {"trail": []} for content in found]
    return AuditResult.model_validate(data | {NUMBERS: document(connection, run, NUMBERS)})


def standing_rules(connection: sa.Connection, run: int) -> set[str]:
    """Of a run that was found to stand."""
    select = sa.select(rule_results.c.rule).filter_by(run=run, standing=True)
    if rules := set(connection.scalars(select)):
        return rules
    raise NotStoredError("the draft was removed or audited again just now; reload the page")


def load_finding(connection: sa.Connection, id: str, run: int | None) -> StoredFinding:
    found = locate(connection, id, run)
    [finding] = _findings(connection, findings.c.serial == found.serial)
    filing = sa.select(filings, runs.c.source).join(runs).where(runs.c.id == found.run)
    reviewed = reviews.of_stored(connection, {found.serial: found.key})
    finding |= reviewed.get(found.serial, reviews.Reviewed())._asdict()
    summary = FilingSummary(**connection.execute(filing).mappings().one())
    return StoredFinding(
        run=found.run,
        standing=found.standing,
        filing=summary,
        finding=with_problem(Finding.model_validate(finding), summary.cik),
        reviews=reviews.history(connection, found.key),
        assignee=connection.scalar(sa.select(ASSIGNEE).where(findings.c.serial == found.serial)),
    )


def locate(connection: sa.Connection, id: str, run: int | None = None) -> Located:
    """By an id or the start of one: the finding of the current run, or else the last one stored."""
    prefix, c = id.strip().lower(), findings.c
    query = sa.select(c.standing, c.serial, c.run, c.id, c.key).where(starts_with(c.id, prefix))
    rows = connection.execute(query).all() if len(prefix) >= _SHORTEST_PREFIX else []
    if not (rows := [row for row in rows if run in (None, row.run)]):
        raise NotStoredError(f"the store has no finding {id!r}; `auditflow findings` lists them")
    if len({row.id for row in rows}) > 1:
        raise UsageError(f"several findings' ids start with {prefix}; give more of the id")
    return max(Located(*row) for row in rows)


def _findings(connection: sa.Connection, which: sa.ColumnElement[bool]) -> list[dict[str, Any]]:
    trails = defaultdict(list)
    query = sa.select(steps).join(findings).where(which).order_by(steps.c.position)
    for row in connection.execute(query).mappings():
        step = {name: row[name] for name in STEP_FIELDS}
        trails[row["finding"]].append(step | (row["rest"] or {}))
    query = sa.select(finding_documents).join(findings).where(which)
    rows = connection.execute(query.order_by(findings.c.serial.desc()))
    return [content | {"trail": trails[serial]} for serial, content in rows]
