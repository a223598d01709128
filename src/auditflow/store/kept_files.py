"""The files of uploaded filings."""

from collections.abc import Mapping

import sqlalchemy as sa

from auditflow.store.database import upsert
from auditflow.store.store import Store
from auditflow.store.tables import corrections, kept_files


def keep(store: Store, sha256: str, files: Mapping[str, bytes]) -> None:
    """By name: one zip or other container, or else the filing's loose files."""
    with store.database.writing() as connection:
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


def delete(store: Store, sha256: str) -> None:
    """With the corrected copies that were made of them."""
    with store.database.writing() as connection:
        for table in (kept_files, corrections):
            connection.execute(table.delete().filter_by(sha256=sha256))
