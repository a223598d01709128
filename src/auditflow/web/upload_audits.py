"""Auditing the stored uploads in worker processes, for as long as the app runs."""

import logging
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Event, Thread

from auditflow.errors import AuditError, describe
from auditflow.report import phrases
from auditflow.store import Store, StoreError, claims, kept_files, uploads
from auditflow.store.claims import MAX_ATTEMPTS, Claim
from auditflow.store.uploads import Upload
from auditflow.web import history
from auditflow.web.folders import on_disk
from auditflow.workers.job import JobOptions, audit_filing
from auditflow.workers.pool import Pool
from auditflow.workers.worker import CrashError
from auditflow.xbrl.cover import read_cover

_POLL_SECONDS = 1  # for what other apps receive or abandon
_RENEW_SECONDS = claims.LIFETIME.total_seconds() / 5
_INTERRUPTED = (
    f"the app stopped {MAX_ATTEMPTS} times while it worked on this filing, perhaps for lack of "
    "memory; tell whoever runs the app, and then upload it again"
)
_NOTES = {
    "kept": "Identical to a draft that was already stored, which keeps its place among the drafts.",
    "removed": "Identical to a draft that was removed, which is now restored.",
}

_log = logging.getLogger(__name__)


class UploadAudits:
    def __init__(self, store: Store, pool: Pool, options: JobOptions, keeps_files: bool) -> None:
        self._store, self._pool, self._options = store, pool, options
        self._keeps_files = keeps_files
        self._running: dict[Claim, Thread] = {}
        self._changed, self._stopping = Event(), Event()
        self._dispatcher = Thread(target=self._dispatch, name="auditflow-uploads", daemon=True)
        self._dispatcher.start()

    def wake(self) -> None:
        self._changed.set()

    def stop(self) -> None:
        """Closes the pool. The audits that this cuts short wait for the next start."""
        self._stopping.set()
        self.wake()
        self._dispatcher.join()
        self._pool.close()
        for thread in list(self._running.values()):
            thread.join()

    def _dispatch(self) -> None:
        renewed, fault = time.monotonic(), ""
        while not self._stopping.is_set():
            try:
                if time.monotonic() - renewed > _RENEW_SECONDS:
                    renewed = time.monotonic()
                    claims.renew(self._store, list(self._running))
                self._start_next()
                fault = ""
            except Exception as error:  # the store may come back
                if fault != (fault := describe(error)):
                    _log.warning("auditflow: uploads must wait: %s", fault)
            self._changed.wait(_POLL_SECONDS)
            self._changed.clear()

    def _start_next(self) -> None:
        held = list(self._running)
        if len(held) < self._pool.jobs and (claim := claims.take(self._store, held)):
            self._running[claim] = thread = Thread(target=self._run, args=(claim,), daemon=True)
            thread.start()
            self.wake()

    def _run(self, claim: Claim) -> None:
        try:
            with suppress(StoreError):  # the claim then lapses, and the upload is taken up again
                self._attempt(claim, uploads.get(self._store, claim.upload))
        finally:
            del self._running[claim]
            self.wake()

    def _attempt(self, claim: Claim, upload: Upload) -> None:
        try:
            if claim.attempt > MAX_ATTEMPTS:
                raise AuditError(_INTERRUPTED)
            if not (files := uploads.files(self._store, upload.id)):
                return  # another app has finished it
            if claim.has_cover:
                self._audit(upload, files)
            else:
                with on_disk(files) as path:
                    cover = self._pool.submit(read_cover, path).result()
                claims.record_cover(self._store, claim, cover)
        except (CancelledError, Exception) as error:
            if self._stopping.is_set():
                claims.release(self._store, claim, counts=False)
            elif isinstance(error, CrashError | StoreError) and not claim.is_last:
                claims.release(self._store, claim, counts=True)
            else:
                uploads.fail(self._store, upload, describe(error))
                kept_files.empty_log(self._store)

    def _audit(self, upload: Upload, files: dict[str, bytes]) -> None:
        store, pool, options = self._store, self._pool, self._options
        with on_disk(files) as path:
            earlier = history.for_upload(store, pool, options.offline, path, upload)
            result = pool.submit(audit_filing, upload.name, path, options, earlier).result().result
        known = uploads.known_draft(store, upload, result.filing.sha256)
        run = store.save(result, received=upload.received_at)
        if self._keeps_files:
            kept_files.keep(store, result.filing.sha256, files)
        outcome = phrases.outcome(store.with_reviews(result))
        if result.acceptance and result.acceptance.verdict != "not_checked":
            outcome = f"{result.acceptance.message} {outcome}"
        uploads.succeed(store, upload, run, outcome, known and _NOTES[known])
        if not self._keeps_files:
            kept_files.empty_log(store)
