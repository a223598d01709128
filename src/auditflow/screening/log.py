"""A screening's account in the evidence store: what is done already, and what has just been."""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from threading import Lock

from auditflow.results import AuditResult
from auditflow.screening.supplies import Supplies
from auditflow.store import Store
from auditflow.workers.job import Order


class Ledger:
    """Threads may share it. Each entry is one transaction."""

    def __init__(
        self, title: str, sources: Sequence[str], order: Order, supplies: Supplies
    ) -> None:
        self._store, self._rules, self._supplies = Store(), order.rules, supplies
        self._id = self._store.start_screening(title, sources, order.rules)
        self._turn = Lock()  # SQLite's own way to wait is to sleep and retry
        self._closed = False

    def recall(self, source: str, sha256: str) -> AuditResult | None:
        """The stored result, if another audit would give the same."""
        with self._alone():
            find = partial(self._store.finished_run, sha256, self._rules)
            if (run := find() or find(final=False)) is None:
                return None
            result = self._store.load(run)
        if any(map(self._supplies.may_mend, result.rules)):
            return None
        with self._alone():
            self._store.add_to_screening(self._id, source, run)
        return result

    def enter(self, result: AuditResult) -> AuditResult:
        """Returns it with the reviews in force."""
        with self._alone():
            self._store.save(result, screening=self._id)
            return self._store.with_reviews(result) if result.findings else result

    def enter_failure(self, source: str, error: str, sha256: str | None) -> None:
        with self._alone():
            self._store.record_failure(source, error, sha256=sha256, screening=self._id)

    def finish(self) -> None:
        with self._alone():
            self._store.finish_screening(self._id)

    def close(self) -> None:
        with self._turn:
            self._closed = True
            self._store.close()

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with self._turn:
            if self._closed:
                raise CancelledError
            yield
