"""One worker process, as its parent sees it: started, watched and replaced."""

import multiprocessing
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from threading import Event
from typing import Any, ParamSpec, TypeVar, cast

import psutil

from auditflow.errors import AuditError
from auditflow.workers.child import serve
from auditflow.workers.limits import Limits

P = ParamSpec("P")
T = TypeVar("T")

_TICK = 0.05  # seconds between looks at a busy worker


class WorkerError(AuditError):
    """A call passed a limit, or lost its worker."""


class CrashError(WorkerError):
    """The worker died during the call, which may or may not be the cause."""


class Worker:
    """For one thread at a time."""

    def __init__(self, limits: Limits, closing: Event) -> None:
        self._limits, self._closing = limits, closing
        self._process: Any = None

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            if self._process is None or not self._process.is_alive():
                self._start()
            self._pipe.send((function, args, kwargs))
            self._watch()
            value, failure = self._pipe.recv()
        except (EOFError, OSError, psutil.NoSuchProcess) as error:
            raise CrashError(self._post_mortem(error)) from None
        except BaseException:
            self.stop()
            raise
        # The next filing must not be blamed for the heap that this one left.
        if self._megabytes() > self._limits.megabytes / 2:
            self.stop()
        if failure:
            raise failure
        return cast(T, value)

    def stop(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None

    def _start(self) -> None:
        self.stop()
        context = _context()
        _shield_children()
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=serve, args=(theirs,), daemon=True)
        with theirs:
            process.start()
        self._process, self._usage = process, psutil.Process(process.pid)
        # A forked worker would otherwise have the settings of the first pool ever started.
        self._pipe.send(dict(os.environ))
        while not self._has_replied():  # its imports are not on the filing's clock
            pass
        self._pipe.recv()

    def _has_replied(self) -> bool:
        if self._closing.is_set():
            raise CancelledError
        return bool(self._pipe.poll(_TICK))

    def _watch(self) -> None:
        seconds, megabytes = self._limits
        spent, last = 0.0, time.monotonic()
        while not self._has_replied():
            now = time.monotonic()
            spent, last = spent + min(now - last, 1), now  # a longer gap is Ctrl-Z or a shut lid
            if spent > seconds:
                raise WorkerError(f"not done after the limit of {seconds:g} s; raise --timeout")
            if self._megabytes() > megabytes:
                raise WorkerError(f"passed the memory limit of {megabytes:,} MB; raise --memory")

    def _megabytes(self) -> float:
        with suppress(psutil.NoSuchProcess):
            return self._usage.memory_info().rss / 2**20
        return 0

    def _post_mortem(self, error: Exception) -> str:
        if (process := self._process) is None:
            return f"no worker process could be started ({error!r}); run again with fewer --jobs"
        process.join(timeout=5)
        self.stop()
        if process.exitcode >= 0:
            return f"its worker crashed with exit status {process.exitcode}; run again"
        if -process.exitcode == getattr(signal, "SIGKILL", None):  # Windows has none
            return "its worker was killed, perhaps for want of memory; run again with fewer --jobs"
        return f"its worker crashed ({signal.strsignal(-process.exitcode)}); run again"


@cache
def _context() -> Any:
    """Where forking is safe, one process imports everything and workers are its copies."""
    # That process listens on a socket in the temporary folder, whose path must be short.
    if sys.platform == "linux" and hasattr(os, "fork") and len(tempfile.gettempdirb()) < 70:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["auditflow.workers.preload"])
        return context
    return multiprocessing.get_context("spawn")


def _shield_children() -> None:
    """Ctrl-C is the parent's to handle. Children inherit this thread's mask from their birth."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # first, because starting it clears the mask
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
