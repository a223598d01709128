"""What users change about drafts: their order, their report, and whether they count at all."""

from typing import Any, Literal

import sqlalchemy as sa

from auditflow.errors import UsageError
from auditflow.store import sign_offs, standing
from auditflow.store.columns import now
from auditflow.store.database import Database, NotStoredError
from auditflow.store.drafts import lock_filing, place, report_by_cover
from auditflow.store.tables import drafts, runs


def renumber(connection: sa.Connection, sha256: str, number: int | Literal["last"]) -> None:
    """The drafts exchange their positions, so one that arrives later still goes last."""
    select = sa.select(drafts.c.sha256, drafts.c.position).filter_by(
        report=_lock(connection, sha256).report, removed_at=None
    )
    ordered = select.order_by(drafts.c.position, drafts.c.sha256).with_for_update()
    positions = dict(connection.execute(ordered).all())
    if sha256 not in positions:
        raise UsageError("a removed draft has no place in the order; restore it first")
    if number == "last":
        number = len(positions)
    if not 1 <= number <= len(positions):
        raise UsageError(f"the report has no draft {number}; choose 1 to {len(positions)}")
    order = [other for other in positions if other != sha256]
    order.insert(number - 1, sha256)
    last = -1
    for draft, position in zip(order, positions.values(), strict=True):
        last = max(position, last + 1)  # two may have been received at one instant
        _update(connection, draft, position=last)
    sign_offs.void_changed(connection, sha256)


def move(connection: sa.Connection, sha256: str, report: str) -> None:
    """To a stored report, to the one that its cover names, or, by its own hash, to a new one."""
    _lock(connection, sha256)
    is_stored = connection.scalar(sa.select(sa.exists().where(drafts.c.report == report)))
    if not is_stored and report not in (sha256, report_by_cover(connection, sha256)):
        raise NotStoredError(f"the store has no report {report!r}; choose one that is listed")
    _update(connection, sha256, report=report)
    sign_offs.void_changed(connection, sha256)


def remove(connection: sa.Connection, sha256: str, by: str | None) -> None:
    """Its audits and decisions are kept, but it is in no list or count."""
    if _lock(connection, sha256).removed_at is None:
        _update(connection, sha256, removed_at=now(), removed_by=by)
        standing.withdraw(connection, sha256)
        sign_offs.void_changed(connection, sha256)


def restore(connection: sa.Connection, sha256: str) -> None:
    """To the place that it had."""
    if _lock(connection, sha256).removed_at is not None:
        _update(connection, sha256, removed_at=None, removed_by=None)
        standing.reinstate(connection, sha256)
        sign_offs.void_changed(connection, sha256)


def place_missing(database: Database) -> None:
    """Those filings that an earlier release, still running, stored after the upgrade."""
    first = sa.select(runs.c.sha256, sa.func.min(runs.c.first_audited_at)).group_by(runs.c.sha256)
    with database.reading() as connection:
        missing = connection.execute(first.where(runs.c.sha256.not_in(sa.select(drafts.c.sha256))))
        received = dict(missing.all())
    for sha256, time in received.items():
        with database.writing() as connection:
            place(connection, sha256, time)
            sign_offs.void_changed(connection, sha256)


def _lock(connection: sa.Connection, sha256: str) -> sa.Row[Any, Any]:
    lock_filing(connection, sha256)
    select = sa.select(drafts.c.report, drafts.c.removed_at).filter_by(sha256=sha256)
    if draft := connection.execute(select).first():
        return draft
    raise NotStoredError(f"the store has no draft {sha256!r}; give its whole SHA-256")


def _update(connection: sa.Connection, sha256: str, **values: object) -> None:
    connection.execute(drafts.update().filter_by(sha256=sha256), values)
