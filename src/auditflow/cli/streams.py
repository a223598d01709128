"""Standard output that is written whole, or else ends the command with status 2."""

import errno
import io
import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from auditflow.cli.failures import complain


class _Watched(io.RawIOBase):
    """Records the first write error, and discards all later output."""

    def __init__(self, raw: io.RawIOBase | None, is_fatal: bool) -> None:
        self._raw, self._is_fatal = raw, is_fatal
        self.failure: OSError | None = None

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._raw and self._raw.isatty())

    def fileno(self) -> int:
        return self._raw.fileno() if self._raw else super().fileno()

    def write(self, data: Any) -> int:
        try:
            if not self.failure:
                return self._write(data)
        except OSError as error:
            self.failure = error
            if self._is_fatal:  # not OSError, which Typer and Rich may turn into status 1
                raise SystemExit(2) from None
        return len(data)

    def _write(self, data: Any) -> int:
        if self._raw is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        while (written := self._raw.write(data)) is None:  # a full pipe that does not block
            select.select([], [self._raw], [])
        return written


@contextmanager
def watched_streams() -> Iterator[None]:
    """A lost message on standard error changes no status: the report is still whole."""
    sys.stdout, output = _watch(sys.stdout, is_fatal=True)
    sys.stderr, _ = _watch(sys.stderr, is_fatal=False)
    stream = sys.stdout
    try:
        yield
    finally:
        with suppress(SystemExit, ValueError):  # it failed just now, or was closed
            stream.flush()
        if error := output.failure:
            if not isinstance(error, BrokenPipeError):  # normal with `| head`
                complain(f"the output is incomplete ({error.strerror}); send it elsewhere")
            raise SystemExit(2)


def _watch(stream: Any, is_fatal: bool) -> tuple[TextIO, _Watched]:
    """Always buffered, since only a buffer retries a partial write. `stream` may be None."""
    raw = _Watched(stream and getattr(stream.buffer, "raw", stream.buffer), is_fatal)
    by_line = not stream or stream.line_buffering or stream.write_through
    encoding = stream.encoding if stream else "utf-8"
    text = io.TextIOWrapper(io.BufferedWriter(raw), encoding, "replace", line_buffering=by_line)
    return text, raw
