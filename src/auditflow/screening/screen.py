"""Running a screening: for each filing, download, skip or audit, and store."""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditflow.edgar.cache import was_fetched
from auditflow.environment.history import NO_HISTORY, History
from auditflow.errors import AuditError, FilingError
from auditflow.report.formats import as_json, failure
from auditflow.results import AuditResult
from auditflow.screening.outcome import FilingOutcome
from auditflow.screening.sources import FilingRef, FilingResolver
from auditflow.screening.standard_files import StandardFiles
from auditflow.workers.job import JobOptions, JobResult, audit_filing, json_line, with_source
from auditflow.workers.limits import Limits
from auditflow.workers.pool import Pool
from auditflow.xbrl.containers import ZIPS
from auditflow.xbrl.package import MAX_BYTES
from auditflow.xbrl.submission import Submission, read_submission

if TYPE_CHECKING:
    from auditflow.screening.cluster import Cluster
    from auditflow.screening.histories import Histories
    from auditflow.screening.log import ScreeningLog

_MAX_PENDING = 1000  # results held in memory behind a slow filing, to keep the order


class ScreenOptions(NamedTuple):
    title: str
    job: JobOptions
    limits: Limits
    jobs: int | None
    scheduler: str | None
    store: bool
    again: bool  # audit even what the store has
    previous: Sequence[str] = ()


class ScreenedFiling(NamedTuple):
    outcome: FilingOutcome
    json: str | None


@dataclass(frozen=True)
class Screener:
    options: ScreenOptions
    resolver: FilingResolver
    pool: Pool
    cluster: "Cluster | None"
    log: "ScreeningLog | None"
    histories: "Histories | None"

    def run(
        self, filings: Sequence[FilingRef], on_done: Callable[[FilingOutcome], None]
    ) -> Generator[ScreenedFiling, None, None]:
        """Yields in the order given; stores, and calls `on_done`, as soon as each is finished."""

        def screen(source: FilingRef) -> ScreenedFiling:
            screened = self._screen(source)
            on_done(screened.outcome)
            return screened

        # Two for each worker, so that its next filing is ready while the last is being stored.
        threads = ThreadPoolExecutor(2 * (self.cluster or self.pool).jobs, "auditflow-screen")
        waiting: deque[Future[ScreenedFiling]] = deque()
        try:
            for source in filings:
                waiting.append(threads.submit(screen, source))
                if len(waiting) >= _MAX_PENDING:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        if self.log:
            self.log.finish()

    def _screen(self, source: FilingRef) -> ScreenedFiling:
        """Returns a filing's failure as its outcome. Raises when the store or the cluster fails."""
        try:
            filing, sha256 = self._identify(path := self.resolver.path_of(source))
        except (AuditError, OSError) as error:
            return self._failed(source.name, str(error), None)
        try:
            history = self.histories.of(filing) if self.histories else NO_HISTORY
        except AuditError as error:
            return self._failed(source.name, str(error), sha256)
        job = self.options.job._replace(from_edgar=was_fetched(path))
        # A validator or its rule set may have changed, which no stored result can tell.
        log = None if self.options.again or job.validators else self.log
        unpacked = filing if isinstance(filing, Submission) else None
        if log and sha256 and (stored := log.reuse(source.name, sha256, history, unpacked)):
            return self._done(with_source(stored, source.name), None, skipped=True)
        try:
            result, json = self._audit(
                source.name, filing, job, history if self.histories else None
            )
        except AuditError as error:
            return self._failed(source.name, str(error), sha256)
        if self.log:
            result = self.log.save(result)
        reviewed = any(finding.review for finding in result.findings)
        return self._done(result, None if reviewed else json, skipped=False)

    def _identify(self, path: Path) -> tuple[Path | Submission, str | None]:
        """The filing and its SHA-256. Only a zip can be hashed unparsed; workers parse the rest."""
        if not (self.log or self.cluster):
            return path, None
        if path.suffix.lower() in ZIPS and os.path.isfile(path):
            try:
                if path.stat().st_size <= MAX_BYTES:
                    with path.open("rb") as file:
                        return path, hashlib.file_digest(file, "sha256").hexdigest()
            except OSError as error:
                raise FilingError(
                    f"cannot be read ({error.strerror}); check its permissions"
                ) from None
        attachments = bool(self.options.job.validators)
        submission = self.pool.submit(read_submission, path, attachments).result()
        return submission, submission.sha256

    def _audit(
        self, source: str, filing: Path | Submission, job: JobOptions, history: History | None
    ) -> JobResult:
        if self.cluster:
            return self.cluster.audit(source, filing, job, history)
        return self.pool.submit(audit_filing, source, filing, job, history).result()

    def _done(self, result: AuditResult, json: str | None, skipped: bool) -> ScreenedFiling:
        line = (json or json_line(result)) if self.options.job.json else None
        return ScreenedFiling(FilingOutcome.of(result, skipped), line)

    def _failed(self, source: str, error: str, sha256: str | None) -> ScreenedFiling:
        if self.log:
            self.log.record_failure(source, error, sha256)
        return ScreenedFiling(FilingOutcome(source, 2, error), as_json(failure(source, error)))


@contextmanager
def open_screener(
    options: ScreenOptions, resolver: FilingResolver, filings: Sequence[FilingRef]
) -> Iterator[Screener]:
    files = StandardFiles(options.job.offline)
    with ExitStack() as stack:
        pool = stack.enter_context(
            Pool(None if options.scheduler else options.jobs, options.limits)
        )
        cluster = log = histories = None
        if options.scheduler:
            from auditflow.screening.cluster import Cluster

            cluster = Cluster(options.scheduler, options.jobs, options.limits, files)
            stack.enter_context(closing(cluster))
        else:
            pool.warm_up()  # while this process opens the store
        if options.previous:
            from auditflow.screening.histories import Histories

            histories = Histories(options.previous, pool, options.job.offline)
        if options.store:
            from auditflow.screening.log import ScreeningLog

            names = [filing.name for filing in filings]
            log = stack.enter_context(
                closing(ScreeningLog(options.title, names, options.job, files))
            )
            stack.callback(pool.close)  # first, so that nothing finishes after the store closes
        yield Screener(options, resolver, pool, cluster, log, histories)
