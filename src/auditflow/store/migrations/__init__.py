"""Alembic's migrations. A revision's id is its format's number; a released one never changes."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from filelock import FileLock

_ADVISORY_LOCK = 0x4155_4449_5446  # any number that no other program uses


def upgrade(engine: sa.Engine, file: Path | None) -> None:
    """In one transaction, and one process at a time. The others then find nothing to do."""
    with engine.connect() as connection:
        if file is None:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        else:
            # Readers then never wait for the writer. SQLite does not queue for this change.
            with FileLock(f"{file}.lock"):
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "auditflow.store:migrations")
        command.upgrade(config, "head")
        connection.commit()
