"""Connecting to the database, and its transactions."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from auditflow.errors import AuditError, UsageError
from auditflow.store import earlier_formats, read_only
from auditflow.store.tables import VERSION_TABLE

FORMAT = 4  # the latest migration's number
_WAIT_SECONDS = 60  # for another writer
_REMEDY = "check AUDITFLOW_DATABASE_URL"


class StoreError(AuditError):
    """The evidence store cannot be opened, read or written."""


class NotStoredError(UsageError):
    """The store has nothing by that name."""


class Database:
    """Threads may share one. A forked process opens its own."""

    def __init__(self, url: str | None) -> None:
        self.url = _parse(url)
        self.file = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        # Without the query, which may hold a password too.
        self.name = str(self.file or self.url.set(drivername="postgresql", query={}))
        self._stand_ins: earlier_formats.StandIns | None = None  # while it cannot be upgraded
        with self._explained("opened"):
            # Only for SQLite: a server refuses a write by itself.
            self._is_read_only = bool(self.file and read_only.is_read_only(self.file))
        self.engine = _engine(self.url, self.file if self._is_read_only else None)
        try:
            self._prepare()
        except BaseException:
            self.engine.dispose()
            raise

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._explained("read"), self._undisturbed(), self.engine.connect() as connection:
            if self._stand_ins and (found := _format(connection)) < FORMAT:
                self._stand_ins.attach(connection, found)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self._explained("written"), self.engine.begin() as connection:
            if self._is_read_only:
                raise PermissionError("the file or its folder is read-only")
            if self._stand_ins and (found := _format(connection)) < FORMAT:
                raise StoreError(
                    f"the store {self.name} cannot be written (it has format {found}, and this "
                    "role may not upgrade it); have its owner run `auditflow runs` once"
                )
            if self.file:
                # A transaction that reads first could not wait for the lock later.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def map_into_memory(self) -> None:
        """Halves the time of a pass over SQLite's findings, for resident memory of up to 2 GB."""
        if self.file:
            pragma = f"PRAGMA mmap_size = {2**31}"
            sa.event.listen(self.engine, "connect", lambda driver, _: driver.execute(pragma))
            self.engine.dispose()  # of the connection that is open already

    def _prepare(self) -> None:
        with self._explained("opened"):
            if self.file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
            with self.engine.connect() as connection:
                found = _format(connection)
            if found > FORMAT:
                raise StoreError(
                    f"the store {self.name} has format {found}, and this AuditFlow knows formats "
                    f"up to {FORMAT}; upgrade AuditFlow, or point AUDITFLOW_DATABASE_URL elsewhere"
                )
            if found < FORMAT:
                self._upgrade(found)

    def _upgrade(self, found: int) -> None:
        if found and self._is_read_only:
            self._stand_ins = earlier_formats.StandIns()
            return
        if self._is_read_only:
            raise PermissionError("it is read-only, and holds no audits")
        from auditflow.store.migrations import upgrade  # Alembic is slow to import

        try:
            upgrade(self.engine, self.file)
        except DBAPIError as error:
            if not (found and read_only.is_denial(error)):
                raise
            self._stand_ins = earlier_formats.StandIns()

    @contextmanager
    def _undisturbed(self) -> Iterator[None]:
        """A reader that cannot lock the file must notice if its owner wrote to it meanwhile."""
        before = read_only.unlocked_state(self.file) if self.file and self._is_read_only else None
        yield
        if self.file and before and before != read_only.state(self.file):
            raise StoreError(f"the store {self.name} changed while it was read; try again")

    @contextmanager
    def _explained(self, action: str) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, OSError) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            raise StoreError(
                f"the store {self.name} cannot be {action} ({cause}); {_REMEDY}"
            ) from error


def upsert(connection: sa.Connection, table: sa.Table, row: Mapping[str, Any], *key: str) -> None:
    """Insert the row or update it. Either way it is locked until the transaction ends."""
    insert = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
    changes = {name: insert.excluded[name] for name in row if name not in key}
    connection.execute(insert.on_conflict_do_update(index_elements=key, set_=changes), row)


def files_of(url: str | None) -> list[Path]:
    """The files that a SQLite store has, or may come to have."""
    try:
        parsed = _parse(url)
    except StoreError:
        return []
    if parsed.drivername != "sqlite":
        return []
    file = os.path.realpath(parsed.database or "")
    return [Path(file + suffix) for suffix in ("", "-wal", "-shm", "-journal", ".lock")]


def _parse(text: str | None) -> sa.URL:
    if not text:
        default = platformdirs.user_data_path("auditflow") / "store.db"
        return sa.URL.create("sqlite", database=str(default))
    try:
        url = sa.make_url(text.strip())
    except (ArgumentError, ValueError):
        url = sa.URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite", database=str(Path(url.database or "").expanduser()))
    raise StoreError(
        "AUDITFLOW_DATABASE_URL names no SQLite file and no PostgreSQL database; "
        "write sqlite:///PATH or postgresql://USER@HOST/NAME"
    )


def _engine(url: sa.URL, read_only_file: Path | None) -> sa.Engine:
    create = partial(
        sa.create_engine, url, json_serializer=json.JSONEncoder(separators=(",", ":")).encode
    )
    if read_only_file:  # unpooled, since how it can be read depends on whether it is in use
        connect = partial(read_only.connect, read_only_file, _WAIT_SECONDS)
        return create(creator=connect, poolclass=sa.NullPool)
    if url.drivername == "sqlite":
        return create(connect_args={"timeout": _WAIT_SECONDS})
    try:
        # Left to itself, the driver returns bytes from a database made without an encoding.
        options = {
            "client_encoding": "utf8",
            "connect_timeout": url.query.get("connect_timeout", 10),
        }
        return create(connect_args=options, pool_pre_ping=True)
    except ImportError:
        raise StoreError(
            "PostgreSQL needs its driver; run: pip install 'auditflow-xbrl[postgres]'"
        ) from None


def _format(connection: sa.Connection) -> int:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return 0
    return int(connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}")) or 0)
