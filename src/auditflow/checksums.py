"""Cached downloads, each with a record of its SHA-256 beside it, so that damage is noticed."""

import hashlib
from contextlib import suppress
from pathlib import Path

from auditflow.files import write_atomically


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def write_recorded(path: Path, data: bytes) -> None:
    """The record goes first, so that an interruption leaves no new file without one."""
    write_atomically(_record(path), sha256(data).encode())
    write_atomically(path, data)


def matches_record(path: Path, digest: str) -> bool:
    """A file that an earlier release cached has no record: it is taken as it is, and recorded."""
    try:
        return _record(path).read_bytes() == digest.encode()
    except FileNotFoundError:
        with suppress(OSError):  # a read-only cache
            write_atomically(_record(path), digest.encode())
        return True


def has_record(path: Path) -> bool:
    return _record(path).is_file()


def _record(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")
