"""Noting whose facts a computation reads, so that it is not repeated when only others change."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

EVERY_FACT = "*"


class Reads:
    """The concepts and axes whose facts one computation asked for, or `EVERY_FACT`."""

    __slots__ = ("own", "used")

    def __init__(self) -> None:
        self.own: set[str] = set()
        self.used: set[Reads] = set()  # linked, not copied: thousands may use one large result

    def names(self) -> set[str]:
        found, waiting = {self}, [self]
        for reads in waiting:
            waiting += (new := reads.used - found)
            found |= new
        return {name for reads in found for name in reads.own}


_READS: ContextVar[Reads | None] = ContextVar("reads", default=None)


def noting_reads(compute: Callable[[], T]) -> tuple[T, Reads]:
    reads = Reads()
    outer, token = _READS.get(), _READS.set(reads)
    try:
        return compute(), reads
    except Exception:
        if outer is not None:  # the failure may be the result of the computation around this one
            outer.used.add(reads)
        raise
    finally:
        _READS.reset(token)


def note(name: str) -> None:
    if (reads := _READS.get()) is not None:
        reads.own.add(name)


def note_all(used: Reads) -> None:
    if (reads := _READS.get()) is not None:
        reads.used.add(used)
