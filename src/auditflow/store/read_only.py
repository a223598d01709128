"""Reading a store that this user may not write to."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy.exc import DBAPIError

_DENIED = ("42501", "25006")  # PostgreSQL: insufficient privilege; read-only transaction
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"


def is_denial(error: DBAPIError) -> bool:
    return getattr(error.orig, "sqlstate", None) in _DENIED


def is_read_only(file: Path) -> bool:
    """SQLite writes to the file, and to two more that it makes beside it."""
    beside = [[file.resolve().parent], [_beside(file, "-wal"), _beside(file, "-shm")]]
    return file.is_file() and not any(
        all(os.access(path, os.W_OK) for path in (file, *paths)) for paths in beside
    )


def connect(file: Path, timeout: float) -> sqlite3.Connection:
    """Creates no file beside the store: one of ours would lock its owner out."""
    if _is_in_use(file):
        options = "mode=ro"
    elif _beside(file, "-wal").exists():  # a copy, whose last transactions are in this log
        options = f"mode=ro&vfs={_NO_LOCKS}"
    else:
        options = "immutable=1"
    address = f"{file.resolve().as_uri()}?{options}"
    connection = sqlite3.connect(address, timeout, uri=True, check_same_thread=False)
    if _NO_LOCKS in options:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # indexes the log in memory
    return connection


def unlocked_state(file: Path) -> tuple[int, int] | None:
    """The state of the files, to compare after a read without a lock. None if reads take a lock."""
    with suppress(OSError):
        if not _is_in_use(file):
            return state(file)
    return None


def state(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_mtime_ns, status.st_size


def _is_in_use(file: Path) -> bool:
    return _beside(file, "-wal").exists() and _beside(file, "-shm").exists()


def _beside(file: Path, suffix: str) -> Path:
    return Path(f"{file.resolve()}{suffix}")
