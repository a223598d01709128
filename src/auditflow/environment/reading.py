"""Noting whose facts a computation reads, so that it is not repeated when only others change."""

from collections.abc import Callable, Iterable, Set
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

EVERY_FACT = "*"

_READ: ContextVar[set[str] | None] = ContextVar("read", default=None)


def noting_reads(compute: Callable[[], T]) -> tuple[T, Set[str]]:
    """The result, and the concepts and axes whose facts it asked for, or `EVERY_FACT`."""
    names: set[str] = set()
    outer, token = _READ.get(), _READ.set(names)
    try:
        return compute(), names
    except Exception:
        if outer is not None:  # the failure may be the result of the computation around this one
            outer |= names
        raise
    finally:
        _READ.reset(token)


def note(name: str) -> None:
    if (names := _READ.get()) is not None:
        names.add(name)


def note_all(read: Iterable[str]) -> None:
    if (names := _READ.get()) is not None:
        names.update(read)
