"""Auditing uploaded filings in worker processes, and storing their results."""

import itertools
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from threading import Lock
from typing import BinaryIO, Literal, NamedTuple

from auditflow.errors import AuditError, UsageError
from auditflow.report import phrases
from auditflow.results.base import Result
from auditflow.store import NotStoredError, Store
from auditflow.workers.job import JobOptions, JobResult, audit_filing
from auditflow.workers.pool import Pool
from auditflow.xbrl.containers import SIGNATURE, is_container

MAX_WAITING = 500
_MAX_FINISHED = 500  # finished uploads that are still listed


class UploadedFile(NamedTuple):
    name: str
    content: BinaryIO


class Upload(Result):
    id: int
    name: str
    state: Literal["waiting", "auditing", "done", "failed"] = "waiting"
    run: int | None = None
    outcome: str | None = None
    error: str | None = None

    @property
    def is_finished(self) -> bool:
        return self.state in ("done", "failed")


@dataclass
class _Job:
    upload: Upload
    folder: Path
    future: Future[JobResult]

    def view(self) -> Upload:
        started = self.future.running() or self.future.done()
        is_auditing = started and not self.upload.is_finished
        return self.upload.model_copy(update={"state": "auditing"}) if is_auditing else self.upload


class Uploads:
    """A filing's files are kept only until it is audited."""

    def __init__(self, store: Store, pool: Pool, options: JobOptions) -> None:
        self._store, self._pool, self._options = store, pool, options
        self._jobs: dict[int, _Job] = {}
        self._ids, self._lock = itertools.count(1), Lock()

    def add(self, files: Sequence[UploadedFile]) -> list[Upload]:
        filings = _filings(files)
        with self._lock:
            finished = [id for id, job in self._jobs.items() if job.upload.is_finished]
            if len(self._jobs) - len(finished) + len(filings) > MAX_WAITING:
                raise UsageError(f"more than {MAX_WAITING} filings would be waiting; send fewer")
            for id in finished[:-_MAX_FINISHED]:
                del self._jobs[id]
        return [self._start(name, parts) for name, parts in filings]

    def all(self) -> list[Upload]:
        """Newest first."""
        with self._lock:
            return [job.view() for job in reversed(self._jobs.values())]

    def get(self, id: int) -> Upload:
        if job := self._jobs.get(id):
            return job.view()
        raise NotStoredError(f"there is no upload {id}; the app lists only those since it started")

    def _start(self, name: str, files: list[UploadedFile]) -> Upload:
        folder = _saved(files)
        path = folder / name if len(files) == 1 else folder
        future = self._pool.submit(audit_filing, name, path, self._options)
        with self._lock:
            upload = Upload(id=next(self._ids), name=name)
            job = self._jobs[upload.id] = _Job(upload, folder, future)
        future.add_done_callback(partial(self._finish, job))
        return upload

    def _finish(self, job: _Job, future: Future[JobResult]) -> None:
        shutil.rmtree(job.folder, ignore_errors=True)
        update: dict[str, object] = {"state": "failed", "error": "not stored; see the app's log"}
        try:
            if not future.cancelled():
                update = self._stored(job.upload.name, future)
        except AuditError as error:
            update["error"] = str(error)
        finally:
            job.upload = job.upload.model_copy(update=update)
            job.future = Future()  # frees the result

    def _stored(self, name: str, future: Future[JobResult]) -> dict[str, object]:
        if isinstance(error := future.exception(), AuditError):
            self._store.record_failure(name, str(error))
        if error:
            return {"state": "failed", "error": str(error)}
        result = future.result().result
        run = self._store.save(result)
        outcome = phrases.outcome(self._store.with_reviews(result))
        if result.acceptance and result.acceptance.verdict != "not_checked":
            outcome = f"{result.acceptance.message} {outcome}"
        return {"state": "done", "run": run, "outcome": outcome}


def _filings(files: Sequence[UploadedFile]) -> list[tuple[str, list[UploadedFile]]]:
    """Each zip or other container is a filing. All other files together are one."""
    named = [UploadedFile(_file_name(file.name), file.content) for file in files if file.name]
    if not named:
        raise UsageError("no file was chosen; choose a filing's zip, or all of its files")
    filings = [(file.name, [file]) for file in named if _is_container(file)]
    if loose := [file for file in named if not _is_container(file)]:
        if len({file.name for file in loose}) < len(loose):
            raise UsageError("two files have the same name; send each filing as a zip")
        # The schema and its linkbases extend the name of the main document.
        main = min(loose, key=lambda file: (file.name.lower().endswith(".xsd"), len(file.name)))
        filings.append((main.name, loose))
    return filings


def _file_name(sent: str) -> str:
    name = PureWindowsPath(sent).name  # drops folders, with either kind of slash
    if name in ("", "..") or "\0" in name or len(name.encode()) > 255:
        raise UsageError(f"{sent[:80]!r} cannot be a file's name; rename the file")
    return name


def _is_container(file: UploadedFile) -> bool:
    head = file.content.read(SIGNATURE)
    file.content.seek(0)
    return is_container(file.name, head)


def _saved(files: list[UploadedFile]) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="auditflow-upload-"))
    try:
        for file in files:
            with (folder / file.name).open("wb") as copy:
                shutil.copyfileobj(file.content, copy)
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise AuditError(f"the upload cannot be saved ({error.strerror}); try again") from None
    return folder
