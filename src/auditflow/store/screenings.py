"""Screenings, and the filings that could not be audited."""

import os
import re
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from auditflow.store.columns import now
from auditflow.store.database import upsert
from auditflow.store.records import Failure, Screening
from auditflow.store.saving import digest, rule_set
from auditflow.store.tables import failures, screened, screenings

_ON_EDGAR = re.compile(r"\d{10}-\d\d-\d{6}|https?://.*", re.ASCII | re.DOTALL)


def start(
    connection: sa.Connection, title: str, sources: Sequence[str], rules: Iterable[str]
) -> int:
    numbers, distinct = rule_set(rules), sorted({*map(_location, sources)})
    same = digest([distinct, numbers])
    if not connection.scalar(sa.select(screenings.c.id).filter_by(digest=same)):
        _adopt(connection, digest([sorted(set(sources)), numbers]), same, sources)
    row = {"title": title, "rule_set": numbers, "total": len(distinct), "finished_at": None}
    upsert(connection, screenings, row | {"digest": same, "started_at": now()}, "digest")
    id: int = connection.execute(sa.select(screenings.c.id).filter_by(digest=same)).scalar_one()
    return id


def _adopt(connection: sa.Connection, as_typed: str, same: str, sources: Sequence[str]) -> None:
    """Earlier releases knew a screening by its names as typed. One that was cut short is resumed.
    One that finished stays as it is, since it may be of another folder."""
    cut_short = screenings.update().filter_by(digest=as_typed, finished_at=None)
    if id := connection.scalar(cut_short.values(digest=same).returning(screenings.c.id)):
        for location, source in {_location(source): source for source in sources}.items():
            entry = screened.update().filter_by(screening=id, source_key=digest(source))
            connection.execute(entry.values(source_key=digest(location)))


def finish(connection: sa.Connection, screening: int) -> None:
    connection.execute(screenings.update().filter_by(id=screening), {"finished_at": now()})


def record_success(
    connection: sa.Connection, source: str, run: int, screening: int | None, is_path: bool = True
) -> None:
    """Also clears a failure that an earlier release stored under the name as typed."""
    keys = [digest(source), *([digest(_location(source))] if is_path else [])]
    connection.execute(failures.delete().where(failures.c.source_key.in_(keys)))
    _enter(connection, screening, source, run, None)


def record_failure(
    connection: sa.Connection, source: str, error: str, sha256: str | None, screening: int | None
) -> None:
    location = _location(source)
    # The same failure, as an earlier release stored it.
    connection.execute(failures.delete().filter_by(source_key=digest(source), error=error))
    namesake = failures.c.source == source, failures.c.source_key != digest(location)
    name = location if connection.scalar(sa.select(sa.exists().where(*namesake))) else source
    _list_failure(connection, digest(location), name, error, sha256)
    _enter(connection, screening, source, None, error)


def record_failed_upload(connection: sa.Connection, upload: int, name: str, error: str) -> None:
    _list_failure(connection, digest(upload), name, error, None)


def clear_failed_upload(connection: sa.Connection, upload: int) -> None:
    connection.execute(failures.delete().filter_by(source_key=digest(upload)))


def _location(source: str) -> str:
    """A relative path names another file from each folder."""
    return source if _ON_EDGAR.fullmatch(source) else os.path.abspath(source)


def _list_failure(
    connection: sa.Connection, key: str, source: str, error: str, sha256: str | None
) -> None:
    row = {"source": source, "sha256": sha256, "error": error, "failed_at": now()}
    upsert(connection, failures, row | {"source_key": key}, "source_key")


def _enter(
    connection: sa.Connection,
    screening: int | None,
    source: str,
    run: int | None,
    error: str | None,
) -> None:
    if screening is not None:
        key = {"screening": screening, "source_key": digest(_location(source))}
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
