"""Copies of a filing with the repairs that a user accepted."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from auditflow.results.corrections import Correction
from auditflow.store.columns import now
from auditflow.store.database import NotStoredError
from auditflow.store.store import Store
from auditflow.store.tables import corrections

_LISTED = [column for column in corrections.c if column.name not in ("result", "content")]
_MAX_LISTED = 50


def start(store: Store, sha256: str, repairs: Sequence[str], by: str | None) -> Correction:
    row = {"sha256": sha256, "repairs": list(repairs), "requested_at": now(), "requested_by": by}
    insert = corrections.insert().values(state="running", **row).returning(*_LISTED)
    with store.database.writing() as connection:
        return Correction(**connection.execute(insert).mappings().one())


def finish(store: Store, started: Correction, **values: Any) -> None:
    """Stores nothing if the filing's files were deleted meanwhile, after which ids recur."""
    own = corrections.update().filter_by(id=started.id, requested_at=started.requested_at)
    with store.database.writing() as connection:
        connection.execute(own.values(**values))


def get(store: Store, id: int) -> Correction:
    select = sa.select(*_LISTED, corrections.c.result).filter_by(id=id)
    with store.database.reading() as connection:
        if row := connection.execute(select).mappings().first():
            return Correction(**row)
    raise NotStoredError(
        f"there is no correction {id}, or it was deleted with its filing's files; "
        "accept the repairs again"
    )


def of_filing(store: Store, sha256: str) -> list[Correction]:
    """Newest first."""
    select = sa.select(*_LISTED).filter_by(sha256=sha256).order_by(corrections.c.id.desc())
    with store.database.reading() as connection:
        return [Correction(**r) for r in connection.execute(select.limit(_MAX_LISTED)).mappings()]


def file(store: Store, id: int) -> tuple[str, bytes]:
    """The corrected draft's name and content."""
    select = sa.select(corrections.c.name, corrections.c.content).filter_by(id=id)
    with store.database.reading() as connection:
        if (row := connection.execute(select).first()) and row.content:
            return row.name, row.content
    raise NotStoredError(f"correction {id} has no corrected draft; its page says why")
