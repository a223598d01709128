"""A company's report for a period, and its drafts in order. The last of them is current."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from auditflow.store.rows import SERIALS_PER_RUN
from auditflow.store.tables import drafts, filings, findings, runs

# A filing whose cover does not say which report it is, is one by itself.
REPORT_OF_FILING = (
    "CASE WHEN company = '' OR form IS NULL OR period_end IS NULL THEN sha256 "
    "ELSE replace(company || '-' || upper(substr(form, 1, 20)) || '-' || "
    "substr(period_end, 1, 40), '/', '') END"
)

_later = drafts.alias("later_draft")
IS_CURRENT = drafts.c.removed_at.is_(None) & ~sa.exists().where(
    _later.c.report == drafts.c.report,
    _later.c.removed_at.is_(None),
    sa.tuple_(_later.c.position, _later.c.sha256) > sa.tuple_(drafts.c.position, drafts.c.sha256),
).correlate(drafts)


def in_current_draft() -> sa.ColumnElement[bool]:
    """The condition on `findings`. It reads the run from the serial, which every index has."""
    earlier = sa.select(runs.c.id).join(drafts, drafts.c.sha256 == runs.c.sha256).where(~IS_CURRENT)
    run = (findings.c.serial + (SERIALS_PER_RUN - 1)) // SERIALS_PER_RUN
    return run.not_in(earlier.correlate(None))


def place(connection: sa.Connection, sha256: str, received: datetime) -> sa.Row[Any]:
    """A new filing goes after the drafts that were received before it. A known one stays."""
    own = sa.select(drafts).filter_by(sha256=sha256)
    if known := connection.execute(own).first():
        return known
    report = report_by_cover(connection, sha256)
    row = {"sha256": sha256, "report": report, "position": position_at(received)}
    connection.execute(drafts.insert(), row)
    return connection.execute(own).one()


def lock_filing(connection: sa.Connection, sha256: str) -> None:
    """Takes the lock that saving an audit of the filing takes."""
    connection.execute(sa.select(filings.c.sha256).filter_by(sha256=sha256).with_for_update())


def report_by_cover(connection: sa.Connection, sha256: str) -> str:
    cover = sa.select(sa.text(REPORT_OF_FILING)).where(filings.c.sha256 == sha256)
    report: str = connection.execute(cover.select_from(filings)).scalar_one()
    return report


def position_at(time: datetime) -> int:
    return int(time.timestamp()) * 10**6 + time.microsecond


def is_current(connection: sa.Connection, sha256: str) -> bool:
    return bool(connection.scalar(sa.select(IS_CURRENT).where(drafts.c.sha256 == sha256)))
