"""Taking each filing of a screening from its name to its place in the store."""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditflow.errors import AuditError, FilingError
from auditflow.report.formats import as_json, failure
from auditflow.results import AuditResult
from auditflow.screening.outcome import Outcome
from auditflow.screening.sources import Source, Sources
from auditflow.screening.supplies import Supplies
from auditflow.workers.job import Audited, Order, audit_filing, json_line, renamed
from auditflow.workers.limits import Limits
from auditflow.workers.pool import Pool
from auditflow.xbrl.containers import ZIPS
from auditflow.xbrl.package import MAX_BYTES
from auditflow.xbrl.submission import Submission, read_submission

if TYPE_CHECKING:
    from auditflow.screening.cluster import Cluster
    from auditflow.screening.log import Ledger

_AHEAD = 1000  # results that may wait in memory for a slow filing before them


class Plan(NamedTuple):
    title: str
    order: Order
    limits: Limits
    jobs: int | None
    scheduler: str | None
    store: bool
    again: bool  # audit even what the store has


class Screened(NamedTuple):
    outcome: Outcome
    json: str | None


@dataclass(frozen=True)
class Screen:
    plan: Plan
    sources: Sources
    pool: Pool
    cluster: "Cluster | None"
    ledger: "Ledger | None"

    def run(
        self, filings: Sequence[Source], on_done: Callable[[Outcome], None]
    ) -> Generator[Screened, None, None]:
        """Yields in the order given; stores, and calls `on_done`, as soon as each is finished."""

        def screen(source: Source) -> Screened:
            screened = self._screen(source)
            on_done(screened.outcome)
            return screened

        # Two for each worker, so that its next filing is ready while the last is being stored.
        clerks = ThreadPoolExecutor(2 * (self.cluster or self.pool).jobs, "auditflow-clerk")
        waiting: deque[Future[Screened]] = deque()
        try:
            for source in filings:
                waiting.append(clerks.submit(screen, source))
                if len(waiting) >= _AHEAD:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            clerks.shutdown(wait=False, cancel_futures=True)
        if self.ledger:
            self.ledger.finish()

    def _screen(self, source: Source) -> Screened:
        """A filing's failure is its outcome. The store's or the cluster's ends the screening."""
        try:
            filing, sha256 = self._identify(self.sources.path_of(source))
        except (AuditError, OSError) as error:
            return self._failed(source.name, str(error), None)
        recall = self.ledger.recall if self.ledger and not self.plan.again else None
        if recall and sha256 and (stored := recall(source.name, sha256)):
            return self._done(renamed(stored, source.name), None, skipped=True)
        try:
            result, json = self._audit(source.name, filing)
        except AuditError as error:
            return self._failed(source.name, str(error), sha256)
        if self.ledger:
            result = self.ledger.enter(result)
        reviewed = any(finding.review for finding in result.findings)
        return self._done(result, None if reviewed else json, skipped=False)

    def _identify(self, path: Path) -> tuple[Path | Submission, str | None]:
        """A zip is known by its bytes. Anything else must be parsed, which is a worker's job."""
        if not (self.ledger or self.cluster):
            return path, None
        if path.suffix.lower() in ZIPS and os.path.isfile(path):
            try:
                if path.stat().st_size <= MAX_BYTES:
                    with path.open("rb") as file:
                        return path, hashlib.file_digest(file, "sha256").hexdigest()
            except OSError as error:
                raise FilingError(f"cannot be read ({error.strerror}); check its rights") from None
        submission = self.pool.submit(read_submission, path).result()
        return submission, submission.sha256

    def _audit(self, source: str, filing: Path | Submission) -> Audited:
        if self.cluster:
            return self.cluster.audit(source, filing, self.plan.order)
        return self.pool.submit(audit_filing, source, filing, self.plan.order).result()

    def _done(self, result: AuditResult, json: str | None, skipped: bool) -> Screened:
        line = (json or json_line(result)) if self.plan.order.json else None
        return Screened(Outcome.of(result, skipped), line)

    def _failed(self, source: str, error: str, sha256: str | None) -> Screened:
        if self.ledger:
            self.ledger.enter_failure(source, error, sha256)
        return Screened(Outcome(source, 2, error), as_json(failure(source, error)))


@contextmanager
def open_screen(plan: Plan, sources: Sources, filings: Sequence[Source]) -> Iterator[Screen]:
    supplies = Supplies(plan.order.offline)
    with ExitStack() as stack:
        pool = stack.enter_context(Pool(None if plan.scheduler else plan.jobs, plan.limits))
        cluster = ledger = None
        if plan.scheduler:
            from auditflow.screening.cluster import Cluster

            cluster = Cluster(plan.scheduler, plan.jobs, plan.limits, supplies)
            stack.enter_context(closing(cluster))
        else:
            pool.warm_up()  # while this process opens the store
        if plan.store:
            from auditflow.screening.log import Ledger

            names = [filing.name for filing in filings]
            ledger = stack.enter_context(closing(Ledger(plan.title, names, plan.order, supplies)))
            stack.callback(pool.close)  # first, so that nothing finishes after the store has shut
        yield Screen(plan, sources, pool, cluster, ledger)
