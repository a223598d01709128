"""A screening's record in the evidence store: finds earlier results, and saves new ones."""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from threading import Lock

from auditflow.environment.history import History
from auditflow.history.archive import NOTHING_EARLIER, OBSTACLES
from auditflow.results import AuditResult
from auditflow.results.history import HISTORY_RULE, records_of
from auditflow.rules.catalog import is_validator
from auditflow.screening.standard_files import StandardFiles
from auditflow.store import Store
from auditflow.store.columns import now
from auditflow.workers.job import JobOptions
from auditflow.xbrl.submission import Submission


class ScreeningLog:
    """Thread-safe. Each write is one transaction."""

    def __init__(
        self, title: str, sources: Sequence[str], options: JobOptions, files: StandardFiles
    ) -> None:
        self._store, self._rules, self._files = Store(), options.rules, files
        self._id = self._store.start_screening(title, sources, options.rules)
        self._lock = Lock()  # faster than SQLite's busy handler, which sleeps and retries
        self._closed = False
        # Drafts of one report take the order named, whichever worker finishes first.
        start = now()
        self._received = {name: start + timedelta(microseconds=n) for n, name in enumerate(sources)}

    def reuse(
        self, source: str, sha256: str, history: History, unpacked: Submission | None
    ) -> AuditResult | None:
        """The stored result, now added to this screening, unless a new audit might differ."""
        with self._locked():
            find = partial(self._store.finished_run, sha256, self._rules)
            if (run := find() or find(final=False)) is None:
                return None
            result = self._store.load(run)
        if any(map(self._files.now_available, result.rules)) or not _had(result, history):
            return None
        if unpacked and not _is_as_valid(result, unpacked):
            return None
        with self._locked():
            self._store.add_to_screening(self._id, source, run)
        return result

    def save(self, result: AuditResult) -> AuditResult:
        """Returns it with the reviews in force."""
        with self._locked():
            received = self._received[result.filing.source]
            self._store.save(result, screening=self._id, received=received)
            return self._store.with_reviews(result) if result.findings else result

    def record_failure(self, source: str, error: str, sha256: str | None) -> None:
        with self._locked():
            self._store.record_failure(source, error, sha256=sha256, screening=self._id)

    def finish(self) -> None:
        with self._locked():
            self._store.finish_screening(self._id)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._store.close()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._lock:
            if self._closed:
                raise CancelledError
            yield


def _is_as_valid(result: AuditResult, unpacked: Submission) -> bool:
    """Its hash leaves out its supplements, which may have come, changed or gone since."""
    validity = [rule for rule in result.rules if is_validator(rule.rule)]
    has_some = unpacked.supplements.documents or unpacked.supplements.missing
    return not any(has_some or rule.status in ("failed", "undecided") for rule in validity)


def _had(result: AuditResult, history: History) -> bool:
    """Whether the audit was made with this history, or lacked one for the same reason."""
    if result.previous or history.filings:
        return result.previous == records_of(history)
    reasons = [rule.reason for rule in result.rules if rule.rule == HISTORY_RULE]
    obstacle = next((reason for reason in reasons if reason in OBSTACLES), None)
    was_asked = NOTHING_EARLIER in result.warnings
    return was_asked == bool(history.warnings) and (not reasons or obstacle == history.obstacle)
