"""Auditing on a Dask cluster, whose workers need neither the filings, the store nor a network."""

import logging
import multiprocessing
import tempfile
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from auditflow.errors import AuditError, FilingError, TaxonomyError, UsageError
from auditflow.screening.supplies import Supplies, unpack
from auditflow.workers.job import Audited, Order, audit_filing
from auditflow.workers.limits import Limits
from auditflow.workers.pool import Pool
from auditflow.workers.worker import CrashError
from auditflow.xbrl.submission import Submission

_CONNECT_SECONDS = 10
_FEWEST_JOBS = 8  # enough waiting work for workers that join later


class ClusterError(ConnectionError):
    """The cluster cannot go on. No filing is to blame, so none is recorded as failed."""


class Task(NamedTuple):
    source: str
    filing: bytes | Submission  # a zip, or the documents of any other shape
    order: Order
    limits: Limits
    release: str


class Cluster:
    """Threads may share it."""

    def __init__(self, address: str, jobs: int | None, limits: Limits, supplies: Supplies) -> None:
        self._address, self._limits, self._supplies = address, limits, supplies
        self._client = _connect(address)
        self.threads: int = sum(self._client.nthreads().values())
        self.jobs = jobs or max(self.threads, _FEWEST_JOBS)
        self._release = version("auditflow-xbrl")
        self._packs: dict[str, Any] = {}
        self._packing = Lock()

    def audit(self, source: str, filing: Path | Submission, order: Order) -> Audited:
        """A worker that lacks a standard file says so, and the task is sent again with it."""
        task = Task(
            source, _read(filing), order._replace(offline=True), self._limits, self._release
        )
        sent: list[str] = []
        while True:
            reply = self._run(task, [self._pack(url) for url in sent])
            urls = _missing_files(reply)
            if wanted := sorted(
                {u for u in urls if u not in sent and not self._supplies.failure(u)}
            ):
                sent += wanted
            elif isinstance(reply, Audited):
                return reply
            else:
                raise next(filter(None, map(self._supplies.failure, urls)), reply)

    def close(self) -> None:
        with suppress(TimeoutError):  # a scheduler that has gone
            self._client.close(timeout=2)

    def _run(self, task: Task, packs: list[Any]) -> Audited | AuditError:
        from distributed import KilledWorker

        try:
            # Wrapped, or Dask would search the task's tuples for keys of its own.
            future = self._client.submit(_Call(task), *packs, pure=False)
            reply: Audited | AuditError = future.result()
        except KilledWorker:
            return AuditError("every Dask worker that took it up died; see their logs")
        except (CancelledError, Exception) as error:
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ClusterError(
                f"the cluster at {self._address} failed ({cause}); check that it is running with "
                "this release of AuditFlow installed, then run again to resume"
            ) from error
        return reply

    def _pack(self, url: str) -> Any:
        """As a task, not scattered: the scheduler can then restore it when a worker dies."""
        with self._packing:
            if url not in self._packs:
                self._packs[url] = self._client.submit(bytes, self._supplies.pack(url), pure=False)
            return self._packs[url]


def _missing_files(reply: Audited | AuditError) -> list[str]:
    if isinstance(reply, Audited):
        return [url for rule in reply.result.rules for url in rule.missing_files]
    return [reply.url] if isinstance(reply, TaxonomyError) and reply.url else []


class _Call:
    """Runs on a Dask worker, which keeps a pool of its own so that the limits hold there too."""

    __name__ = "auditflow"

    def __init__(self, task: Task) -> None:
        self.task = task

    def __call__(self, *packs: bytes) -> Audited | AuditError:
        source, filing, order, limits, release = self.task
        if (installed := version("auditflow-xbrl")) != release:
            raise RuntimeError(f"a worker has AuditFlow {installed}, not {release}")
        for pack in packs:
            unpack(pack)
        with tempfile.TemporaryDirectory(
            prefix="auditflow-", dir=_here().local_directory
        ) as folder:
            path = Path(folder, "filing.zip")
            if isinstance(filing, bytes):
                path.write_bytes(filing)
            local = path if isinstance(filing, bytes) else filing
            pool, job = _pool(limits), partial(audit_filing, source, local, order)
            try:
                # Twice, since a machine that is going down may end this process last.
                with suppress(CrashError):
                    return pool.submit(job).result()
                return pool.submit(job).result()
            except AuditError as error:
                return error


_pools: dict[Limits, Pool] = {}
_choosing = Lock()


def _pool(limits: Limits) -> Pool:
    with _choosing:
        if limits not in _pools:
            # Dask's workers are daemons, forbidden children lest they be orphaned. Ours cannot be.
            multiprocessing.current_process().daemon = False
            _pools[limits] = Pool(_here().state.nthreads, limits)
        return _pools[limits]


def _here() -> Any:
    from distributed import get_worker

    return get_worker()


def _read(filing: Path | Submission) -> bytes | Submission:
    try:
        return filing.read_bytes() if isinstance(filing, Path) else filing
    except OSError as error:
        raise FilingError(f"cannot be read ({error.strerror}); check the path") from None


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise UsageError(
            "--scheduler needs Dask; run: pip install 'auditflow-xbrl[dask]'"
        ) from None
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # failures are told in one line
    connect: Any = distributed.Client
    try:
        return connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise UsageError(
            f"no Dask scheduler answers at {address} ({error}); check --scheduler"
        ) from None
