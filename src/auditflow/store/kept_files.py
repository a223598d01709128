"""The files of uploaded filings."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

import sqlalchemy as sa

from auditflow.store.database import StoreError, upsert
from auditflow.store.drafts import IS_CURRENT
from auditflow.store.store import Store
from auditflow.store.tables import corrections, drafts, filings, kept_files, runs

_READER_MILLISECONDS = 3000  # writers wait as long as the log is being emptied


class Summary(NamedTuple):
    files: int
    size: int  # bytes


class CurrentDraft(NamedTuple):
    sha256: str
    source: str
    period_end: str | None


def keep(store: Store, sha256: str, files: Mapping[str, bytes]) -> None:
    """By name: one zip or other container, or else the filing's loose files."""
    with erasing(store) as connection:
        connection.execute(kept_files.delete().filter_by(sha256=sha256))
        for name, content in files.items():
            row = {"sha256": sha256, "name": name, "content": content}
            upsert(connection, kept_files, row, "sha256", "name")


def read(store: Store, sha256: str) -> dict[str, bytes]:
    """Empty if none are kept."""
    select = sa.select(kept_files.c.name, kept_files.c.content).filter_by(sha256=sha256)
    with store.database.reading() as connection:
        return dict(connection.execute(select.order_by(kept_files.c.name)).all())


def are_kept(store: Store, sha256: str) -> bool:
    with store.database.reading() as connection:
        return bool(connection.scalar(sa.select(sa.exists().where(kept_files.c.sha256 == sha256))))


def summary(store: Store, sha256: str) -> Summary:
    size = sa.func.coalesce(sa.func.sum(sa.func.length(kept_files.c.content)), 0)
    select = sa.select(sa.func.count(), size).where(kept_files.c.sha256 == sha256)
    with store.database.reading() as connection:
        return Summary._make(connection.execute(select).one())


def current_drafts(store: Store, company: str) -> list[CurrentDraft]:
    """Of each of the company's reports, whether or not its files are kept."""
    first = sa.select(runs.c.source).where(runs.c.sha256 == filings.c.sha256).order_by(runs.c.id)
    select = (
        sa.select(filings.c.sha256, first.limit(1).scalar_subquery(), filings.c.period_end)
        .join_from(filings, drafts)
        .where(filings.c.company == company, IS_CURRENT)
        .order_by(filings.c.period_end, filings.c.sha256)
    )
    with store.database.reading() as connection:
        return [CurrentDraft._make(row) for row in connection.execute(select)]


def delete(store: Store, sha256: str) -> None:
    """With the corrected copies that were made of them."""
    with erasing(store) as connection:
        for table in (kept_files, corrections):
            connection.execute(table.delete().filter_by(sha256=sha256))
    if not empty_log(store):
        raise StoreError(
            "the files are deleted, but the store is being read, so its log still has their "
            "bytes; delete them again in a moment"
        )


@contextmanager
def erasing(store: Store) -> Iterator[sa.Connection]:
    """A transaction in which SQLite overwrites what it deletes or moves."""
    with store.database.writing() as connection:
        if store.database.file:
            connection.exec_driver_sql("PRAGMA secure_delete = ON")
        yield connection


def empty_log(store: Store) -> bool:
    """SQLite's log has pages as they were before a deletion. False if a reader still needs it."""
    if not store.database.file:
        return True
    with store.database.reading() as connection:
        usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar_one()
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {_READER_MILLISECONDS}")
        try:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")
