"""One worker process, as its parent sees it: started, watched and replaced."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Event
from typing import Any, ParamSpec, TypeVar, cast

import psutil

from auditflow.errors import AuditError
from auditflow.workers.child import PRELOAD, serve
from auditflow.workers.limits import Limits

P = ParamSpec("P")
T = TypeVar("T")

_POLL_SECONDS = 0.05


class CrashError(AuditError):
    """The worker died during the call, which may or may not be the cause."""


class Worker:
    """Not thread-safe: the pool lends it to one thread at a time."""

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
            raise CrashError(self._cause_of_death(error)) from None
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
        _block_sigint()
        context = _context()
        self._pipe, child_end = context.Pipe()
        process = context.Process(target=serve, args=(child_end,), daemon=True)
        with child_end:
            process.start()
        self._process, self._usage = process, psutil.Process(process.pid)
        # A forked worker would otherwise keep the environment that the fork server started with.
        self._pipe.send(dict(os.environ))
        while not self._has_replied():  # its imports do not count against the time limit
            pass
        self._pipe.recv()

    def _has_replied(self) -> bool:
        if self._closing.is_set():
            raise CancelledError
        return bool(self._pipe.poll(_POLL_SECONDS))

    def _watch(self) -> None:
        seconds, megabytes = self._limits
        spent, last = 0.0, time.monotonic()
        while not self._has_replied():
            now = time.monotonic()
            spent += min(now - last, 1)  # a longer gap means that we were suspended
            last = now
            if spent > seconds:
                raise AuditError(f"not done after the limit of {seconds:g} s; raise --timeout")
            if self._megabytes() > megabytes:
                raise AuditError(f"exceeded the memory limit of {megabytes:,} MB; raise --memory")

    def _megabytes(self) -> float:
        with suppress(psutil.NoSuchProcess):
            return self._usage.memory_info().rss / 2**20
        return 0

    def _cause_of_death(self, error: Exception) -> str:
        if (process := self._process) is None:
            return f"no worker process could be started ({error!r}); run again with fewer --jobs"
        process.join(timeout=5)
        self.stop()
        if process.exitcode >= 0:
            return f"its worker crashed with exit status {process.exitcode}; run again"
        if -process.exitcode == getattr(signal, "SIGKILL", None):  # Windows has none
            return "its worker was killed, perhaps for lack of memory; run again with fewer --jobs"
        return f"its worker crashed ({signal.strsignal(-process.exitcode)}); run again"


def _context() -> Any:
    """On Linux a fork server imports everything once. Forking is unsafe on macOS."""
    if sys.platform == "linux" and hasattr(os, "fork"):
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload([PRELOAD])
        with suppress(OSError):  # it cannot open its socket, as when TMPDIR is a long path
            forkserver.ensure_running()
            return multiprocessing.get_context("forkserver")
    return multiprocessing.get_context("spawn")


def _block_sigint() -> None:
    """Only the parent handles Ctrl-C. A child inherits this thread's mask, even while it starts."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # first, because starting it clears the mask
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
