"""Screenings, and the filings that could not be audited."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from auditflow.store.columns import now
from auditflow.store.database import upsert
from auditflow.store.records import Failure, Screening
from auditflow.store.saving import digest, rule_set
from auditflow.store.tables import failures, screened, screenings


def start(
    connection: sa.Connection, title: str, sources: Sequence[str], rules: Iterable[str]
) -> int:
    numbers, distinct = rule_set(rules), sorted(set(sources))
    same = digest([distinct, numbers])
    row = {"title": title, "rule_set": numbers, "total": len(distinct), "finished_at": None}
    upsert(connection, screenings, row | {"digest": same, "started_at": now()}, "digest")
    id: int = connection.execute(sa.select(screenings.c.id).filter_by(digest=same)).scalar_one()
    return id


def finish(connection: sa.Connection, screening: int) -> None:
    connection.execute(screenings.update().filter_by(id=screening), {"finished_at": now()})


def record_success(connection: sa.Connection, source: str, run: int, screening: int | None) -> None:
    connection.execute(failures.delete().filter_by(source_key=digest(source)))
    _enter(connection, screening, source, run, None)


def record_failure(
    connection: sa.Connection, source: str, error: str, sha256: str | None, screening: int | None
) -> None:
    row = {"source": source, "sha256": sha256, "error": error, "failed_at": now()}
    upsert(connection, failures, row | {"source_key": digest(source)}, "source_key")
    _enter(connection, screening, source, None, error)


def _enter(
    connection: sa.Connection,
    screening: int | None,
    source: str,
    run: int | None,
    error: str | None,
) -> None:
    if screening is not None:
        key = {"screening": screening, "source_key": digest(source)}
        upsert(connection, screened, key | {"source": source, "run": run, "error": error}, *key)


def list_screenings(connection: sa.Connection, id: int | None, limit: int) -> list[Screening]:
    def entries(column: str) -> sa.ScalarSelect[int]:
        counted = sa.select(sa.func.count(screened.c[column]))
        return counted.where(screened.c.screening == screenings.c.id).scalar_subquery()

    select = sa.select(
        screenings, entries("run").label("audited"), entries("error").label("failed")
    )
    if id is not None:
        select = select.where(screenings.c.id == id)
    rows = connection.execute(select.order_by(screenings.c.started_at.desc()).limit(limit))
    return [Screening(**row) for row in rows.mappings()]


def list_failures(connection: sa.Connection, screening: int | None) -> list[Failure]:
    table = failures if screening is None else screened
    select = sa.select(table.c.source, table.c.error).where(table.c.error.is_not(None))
    if screening is not None:
        select = select.filter_by(screening=screening)
    return [Failure(**row) for row in connection.execute(select.order_by("source")).mappings()]
