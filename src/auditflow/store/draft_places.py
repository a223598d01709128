"""Which draft a filing is. It reads no counts, so a list can ask it of hundreds of filings."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from auditflow.store.covering import batches
from auditflow.store.store import Store
from auditflow.store.tables import drafts


class DraftPlace(NamedTuple):
    report: str
    number: int | None  # from 1; none once it is removed
    drafts: int  # of its report, without removed ones
    current: str | None  # the hash of the last of those
    removed_at: datetime | None
    removed_by: str | None

    @property
    def is_current(self) -> bool:
        return self.number == self.drafts


def draft_places(store: Store, hashes: Iterable[str]) -> dict[str, DraftPlace]:
    with store.database.reading() as connection:
        return read_places(connection, hashes)


def read_places(connection: sa.Connection, hashes: Iterable[str]) -> dict[str, DraftPlace]:
    """By hash, for every draft of these filings' reports, in order."""
    places = {}
    for some in batches(hashes):
        reports = sa.select(drafts.c.report).where(drafts.c.sha256.in_(some)).correlate(None)
        select = sa.select(drafts).where(drafts.c.report.in_(reports))
        rows = connection.execute(select.order_by(drafts.c.position, drafts.c.sha256)).all()
        kept = defaultdict(list)
        for row in rows:
            if not row.removed_at:
                kept[row.report].append(row.sha256)
        for row in rows:
            own = kept[row.report]
            number = None if row.removed_at else own.index(row.sha256) + 1
            current = own[-1] if own else None
            places[row.sha256] = DraftPlace(
                row.report, number, len(own), current, row.removed_at, row.removed_by
            )
    return places
