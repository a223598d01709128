"""Auditing on a Dask cluster, whose workers need neither the filings, the store nor a network."""

import logging
import multiprocessing
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from distributed import Client, KilledWorker, get_worker
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from auditflow.environment.history import History
from auditflow.errors import AuditError, FilingError, TaxonomyError, UsageError
from auditflow.screening.standard_files import StandardFiles, unpack
from auditflow.workers.job import JobOptions, JobResult, audit_filing
from auditflow.workers.limits import Limits
from auditflow.workers.pool import Pool
from auditflow.workers.worker import CrashError
from auditflow.xbrl.submission import Submission

_CONNECT_SECONDS = 10
_MIN_JOBS = 8  # enough waiting work for workers that join later


class ClusterError(ConnectionError):
    """The cluster cannot go on. No filing is to blame, so none is recorded as failed."""


@dataclass(frozen=True, eq=False)
class _RemoteAudit:
    """Runs on a Dask worker, in a pool of that worker's own, so that the limits hold there too."""

    source: str
    filing: bytes | Submission  # a zip's bytes, or the documents of an unpacked filing
    options: JobOptions
    history: History | None
    limits: Limits
    release: str

    __name__ = "auditflow"  # Dask names the task after it

    def __call__(self, *packs: bytes) -> JobResult | AuditError:
        if (installed := version("auditflow-xbrl")) != self.release:
            raise RuntimeError(f"a worker has AuditFlow {installed}, not {self.release}")
        for pack in packs:
            unpack(pack)
        scratch = get_worker().local_directory
        try:
            if isinstance(self.filing, Submission):
                return self._audit(self.filing)
            with TemporaryDirectory(prefix="auditflow-", dir=scratch) as folder:
                path = Path(folder, "filing.zip")
                path.write_bytes(self.filing)
                return self._audit(path)
        except AuditError as error:
            return error

    # A machine that shuts down may kill the pool's process first, which is not the filing's fault.
    @retry(retry=retry_if_exception_type(CrashError), stop=stop_after_attempt(2), reraise=True)
    def _audit(self, filing: Path | Submission) -> JobResult:
        job = self.source, filing, self.options, self.history
        return _pool(self.limits).submit(audit_filing, *job).result()


class Cluster:
    """Thread-safe."""

    def __init__(
        self, address: str, jobs: int | None, limits: Limits, files: StandardFiles
    ) -> None:
        self._address, self._limits, self._files = address, limits, files
        self._client = _connect(address)
        self.threads: int = sum(self._client.nthreads().values())
        self.jobs = jobs or max(self.threads, _MIN_JOBS)
        self._release = version("auditflow-xbrl")
        self._packs: dict[str, Any] = {}
        self._packs_lock = Lock()

    def audit(
        self, source: str, filing: Path | Submission, options: JobOptions, history: History | None
    ) -> JobResult:
        """A worker that lacks a standard file says so, and the task is sent again with it."""
        task = _RemoteAudit(
            source,
            _read(filing),
            options._replace(offline=True),
            history,
            self._limits,
            self._release,
        )
        sent: list[str] = []
        while True:
            reply = self._run(task, [self._pack(url) for url in sent])
            urls = _missing_files(reply)
            unsent = sorted(set(urls).difference(sent))
            if wanted := [url for url in unsent if not self._files.failure(url)]:
                sent += wanted
            elif isinstance(reply, JobResult):
                return reply
            else:
                raise next(filter(None, map(self._files.failure, urls)), reply)

    def close(self) -> None:
        with suppress(TimeoutError):  # a scheduler that has gone
            self._client.close(timeout=2)

    def _run(self, task: _RemoteAudit, packs: list[Any]) -> JobResult | AuditError:
        try:
            future = self._client.submit(task, *packs, pure=False)
            reply: JobResult | AuditError = future.result()
        except KilledWorker:
            return AuditError("every Dask worker that ran it died; see their logs")
        except (CancelledError, Exception) as error:
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ClusterError(
                f"the cluster at {self._address} failed ({cause}); check that it is running with "
                "this release of AuditFlow installed, then run again to resume"
            ) from error
        return reply

    def _pack(self, url: str) -> Any:
        """As a task, not scattered: the scheduler can then restore it when a worker dies."""
        with self._packs_lock:
            if url not in self._packs:
                self._packs[url] = self._client.submit(bytes, self._files.pack(url), pure=False)
            return self._packs[url]


def _missing_files(reply: JobResult | AuditError) -> list[str]:
    if isinstance(reply, JobResult):
        return [url for rule in reply.result.rules for url in rule.missing_files]
    return [reply.url] if isinstance(reply, TaxonomyError) and reply.url else []


_pools: dict[Limits, Pool] = {}
_pools_lock = Lock()


def _pool(limits: Limits) -> Pool:
    with _pools_lock:
        if limits not in _pools:
            # Dask's workers are daemons, which may not have children since those could be orphaned.
            # Ours exit with their parent. Dask's own setting, distributed.worker.daemon, is read
            # before a worker starts, so the client cannot use it.
            multiprocessing.current_process().daemon = False
            _pools[limits] = Pool(get_worker().state.nthreads, limits)
        return _pools[limits]


def _read(filing: Path | Submission) -> bytes | Submission:
    try:
        return filing.read_bytes() if isinstance(filing, Path) else filing
    except OSError as error:
        raise FilingError(f"cannot be read ({error.strerror}); check the path") from None


def _connect(address: str) -> Any:
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # we report failures in one line
    connect: Any = Client
    try:
        return connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise UsageError(
            f"no Dask scheduler answers at {address} ({error}); check --scheduler"
        ) from None
