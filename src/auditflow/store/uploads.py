"""Uploads, from their receipt to their outcome. Any number of apps may share them."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa
from pydantic import Field

from auditflow.errors import UsageError
from auditflow.results.base import Result
from auditflow.store import screenings
from auditflow.store.columns import now
from auditflow.store.database import NotStoredError
from auditflow.store.drafts import position_at
from auditflow.store.kept_files import erasing
from auditflow.store.store import Store
from auditflow.store.tables import drafts, filings, runs, upload_files, uploads

MAX_WAITING = 500
_MAX_SETTLED = 500  # audited or dismissed uploads that are still listed

IS_UNFINISHED = uploads.c.state.in_(("waiting", "auditing"))
_IS_OPEN_FAILURE = (uploads.c.state == "failed") & ~uploads.c.dismissed


class Upload(Result):
    id: int
    name: str
    state: Literal["waiting", "auditing", "done", "failed"] = "waiting"
    run: int | None = None
    outcome: str | None = None
    error: str | None = None
    note: str | None = Field(None, description="Set if the store had the same filing already")
    received_at: datetime
    received_by: str | None = None
    dismissed: bool = False
    dismissed_by: str | None = None
    company: str | None = Field(None, description="The CIK on its cover, without leading zeros")
    entity: str | None = None
    form: str | None = None
    period_end: str | None = None

    @property
    def is_finished(self) -> bool:
        return self.state in ("done", "failed")


class Filing(NamedTuple):
    name: str
    files: Mapping[str, bytes]


def add(store: Store, received: Sequence[Filing], by: str | None) -> list[Upload]:
    """All of them or none."""
    added = []
    with erasing(store) as connection:
        waiting = connection.execute(sa.select(sa.func.count()).where(IS_UNFINISHED)).scalar_one()
        if waiting + len(received) > MAX_WAITING:
            raise UsageError(f"more than {MAX_WAITING} filings would be waiting; send fewer")
        start = now()
        for place, (name, files) in enumerate(received):
            # Its time orders it among the drafts, so no two may have the same.
            row = {"name": name, "received_at": start + timedelta(microseconds=place)}
            insert = uploads.insert().values(state="waiting", dismissed=False, attempts=0)
            stored = connection.execute(insert.values(received_by=by, **row).returning(uploads))
            added.append(upload := _upload(stored.mappings().one()))
            rows = [{"upload": upload.id, "name": n, "content": c} for n, c in files.items()]
            connection.execute(upload_files.insert(), rows)
    return added


def listed(store: Store) -> list[Upload]:
    """Newest first: all that are unfinished, all failures not dismissed, and the latest others."""
    latest = sa.select(uploads.c.id).order_by(uploads.c.id.desc()).limit(_MAX_SETTLED)
    return _select(store, IS_UNFINISHED | _IS_OPEN_FAILURE | uploads.c.id.in_(latest))


def get(store: Store, id: int) -> Upload:
    if found := _select(store, uploads.c.id == id):
        return found[0]
    raise NotStoredError(f"there is no upload {id}; check its number")


def unaudited(store: Store, sha256: str) -> list[Upload]:
    """The uploads of this filing's report that are unfinished, or failed and not dismissed."""
    return _select(store, sa.exists().where(filings.c.sha256 == sha256, _is_unaudited_draft()))


def with_unaudited(store: Store, hashes: Sequence[str]) -> set[str]:
    """Those of the filings that have any."""
    select = sa.select(filings.c.sha256).join(uploads, _is_unaudited_draft())
    with store.database.reading() as connection:
        return set(connection.scalars(select.where(filings.c.sha256.in_(hashes))))


def _is_unaudited_draft() -> sa.ColumnElement[bool]:
    """Relates `uploads` to `filings`. What a damaged cover does not say may be anything."""
    sent, own = uploads.c, uploads.alias("own")
    # An upload is dated by its cover's context, which a mistaken cover may contradict.
    dates = sa.select(own.c.period_end).where(
        own.c.run == runs.c.id, runs.c.sha256 == filings.c.sha256
    )
    return sa.and_(
        IS_UNFINISHED | _IS_OPEN_FAILURE,
        sent.company == filings.c.company,
        sent.company != "",
        sa.func.upper(sent.form).in_(["", sa.func.upper(filings.c.form)]),
        sent.period_end.in_(["", filings.c.period_end])
        | sent.period_end.in_(dates.correlate(filings)),
    )


def files(store: Store, id: int) -> dict[str, bytes]:
    """Empty once it is finished."""
    select = sa.select(upload_files.c.name, upload_files.c.content).filter_by(upload=id)
    with store.database.reading() as connection:
        return dict(connection.execute(select).all())


def known_draft(store: Store, upload: Upload, sha256: str) -> Literal["kept", "removed"] | None:
    """What the store had of this filing, unless from an interrupted attempt at this upload."""
    select = sa.select(drafts.c.removed_at).where(
        drafts.c.sha256 == sha256, drafts.c.position != position_at(upload.received_at)
    )
    with store.database.reading() as connection:
        draft = connection.execute(select).first()
    return None if draft is None else "removed" if draft.removed_at else "kept"


def succeed(store: Store, upload: Upload, run: int, outcome: str, note: str | None) -> None:
    with erasing(store) as connection:
        _finish(connection, upload, state="done", run=run, outcome=outcome, note=note)


def fail(store: Store, upload: Upload, error: str) -> None:
    with erasing(store) as connection:
        if _finish(connection, upload, state="failed", error=error):
            screenings.record_failed_upload(connection, upload.id, upload.name, error)


def dismiss(store: Store, ids: Sequence[int], by: str | None) -> None:
    """Those of them that are failures, and not dismissed yet."""
    update = uploads.update().where(uploads.c.id.in_(ids), _IS_OPEN_FAILURE)
    with store.database.writing() as connection:
        done = update.values(dismissed=True, dismissed_by=by).returning(uploads.c.id)
        for id in connection.scalars(done).all():
            screenings.clear_failed_upload(connection, id)


def _finish(connection: sa.Connection, upload: Upload, **outcome: Any) -> bool:
    """False if another app, which took it over, has finished it."""
    update = uploads.update().where(uploads.c.id == upload.id, IS_UNFINISHED)
    is_first = connection.execute(update.values(claimed_until=None, **outcome)).rowcount
    connection.execute(upload_files.delete().filter_by(upload=upload.id))
    return bool(is_first)


def _select(store: Store, condition: sa.ColumnElement[bool]) -> list[Upload]:
    select = sa.select(uploads).where(condition).order_by(uploads.c.id.desc())
    with store.database.reading() as connection:
        return [_upload(row) for row in connection.execute(select).mappings()]


def _upload(row: sa.RowMapping) -> Upload:
    cover = {name: row[name] or None for name in ("company", "entity", "form", "period_end")}
    is_abandoned = row["state"] == "auditing" and row["claimed_until"] < now()
    return Upload(**{**row, **cover, "state": "waiting" if is_abandoned else row["state"]})
