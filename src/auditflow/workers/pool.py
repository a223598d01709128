"""Calling functions in warm worker processes, under limits of time and memory.

    with Pool(jobs=2) as pool:
        future = pool.submit(auditflow.audit, path)  # from any thread, at any time

The function, its arguments and its result must pickle. Whatever goes wrong in a call, the future
raises an AuditError that names the cause, and the other calls go on.

Why not a library: ProcessPoolExecutor fails every call when one worker dies. Pebble breaks when an
idle worker dies, and neither limits memory nor ends busy workers when the parent is killed.
"""

import os
import queue
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import ParamSpec, Self, TypeVar

from auditflow.workers.limits import Limits
from auditflow.workers.worker import Worker

P = ParamSpec("P")
T = TypeVar("T")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """A worker starts when it is first needed, and is replaced when it fails."""

    def __init__(self, jobs: int | None = None, limits: Limits | None = None) -> None:
        self.jobs = jobs or usable_cores()
        self._closing = Event()
        self._workers = [Worker(limits or Limits(), self._closing) for _ in range(self.jobs)]
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()  # reuses started workers
        for worker in self._workers:
            self._idle.put(worker)
        self._watchers = ThreadPoolExecutor(self.jobs, "auditflow-watcher")

    def submit(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """The future is `running()` once a worker has taken the call."""

        def call() -> T:
            worker = self._idle.get()
            try:
                return worker.call(function, *args, **kwargs)
            finally:
                self._idle.put(worker)

        return self._watchers.submit(call)

    def warm_up(self) -> None:
        """Starts a worker now. Its imports take seconds."""
        self.submit(os.getpid)

    def close(self) -> None:
        """Ends the workers at once. Unfinished futures raise CancelledError."""
        self._closing.set()
        self._watchers.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
