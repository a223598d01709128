"""Work that a page asks for and cannot wait for. The latest results are kept in memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")

_KEPT = 8


class Background(Generic[T]):
    """Its threads only read the store and wait for workers."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "auditflow-background")
        self._futures: OrderedDict[Hashable, Future[T]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, work: Callable[[], T], patience: float | None = 0.03) -> T | None:
        """None while it is not done. A failure is raised once, so that a reload tries again."""
        with self._lock:
            if key not in self._futures:
                done = [other for other, future in self._futures.items() if future.done()]
                for other in done[: 1 - _KEPT]:
                    del self._futures[other]
                self._futures[key] = self._threads.submit(work)
            self._futures.move_to_end(key)
            future = self._futures[key]
        try:
            if future.exception(patience):
                self.forget(key)
        except TimeoutError:
            return None
        return future.result()

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._futures.pop(key, None)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
