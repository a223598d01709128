"""Having workers search for a draft's repairs and apply them, and recording what came of it."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import PurePath
from threading import Lock
from typing import Any

from auditflow.errors import UsageError, describe
from auditflow.fixing.run import Request
from auditflow.results import FilingSummary
from auditflow.results.corrections import Correction, Offers
from auditflow.rules import catalog
from auditflow.rules.validity.official import RULES
from auditflow.store import Store, corrections, kept_files, viewing
from auditflow.store.reviews import MAX_NAME
from auditflow.web import history, repair_jobs
from auditflow.web.background import Background
from auditflow.web.folders import on_disk
from auditflow.web.uploads import Uploads
from auditflow.xbrl.containers import ZIPS

_MAX_RUNNING = 20
_NOT_KEPT = "this draft's files are not kept, so it cannot be corrected here; upload it again"
_INTERRUPTED = "the app stopped before this was done; nothing was changed, so apply them again"


class Corrector:
    def __init__(self, store: Store, uploads: Uploads) -> None:
        self._store, self._uploads = store, uploads
        self._searches = Background[Offers]()
        self._threads = ThreadPoolExecutor(2, "auditflow-correction")
        self._running: list[Correction] = []
        self._lock, self._is_closed = Lock(), False

    def close(self) -> None:
        self._is_closed = True
        self._searches.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def offers(self, run: int, patience: float | None = 0.03) -> Offers:
        self._kept(run)
        if (found := self._searches.get(run, lambda: self._search(run), patience)) is None:
            return Offers(state="searching")
        states = viewing.review_states(self._store, run)
        settled = {id for id, state in states.items() if state != "confirmed"}
        offers = [
            offer.model_copy(update={"decided": all(f.id in settled for f in offer.findings)})
            for offer in found.offers
        ]
        return found.model_copy(update={"offers": sorted(offers, key=lambda o: o.decided)})

    def start(self, run: int, repairs: Sequence[str], by: str) -> Correction:
        """The same request again, as from a double click, gives the one that is running."""
        filing, chosen = self._kept(run), sorted(set(repairs))
        if not chosen:
            raise UsageError("no repair was chosen; choose at least one")
        if len(by) > MAX_NAME:
            raise UsageError(f"a name may have {MAX_NAME} characters; shorten it")
        if (found := self.offers(run, patience=0)).state == "done":
            _check(chosen, found)
        with self._lock:
            for other in self._running:
                if (other.sha256, other.repairs) == (filing.sha256, chosen):
                    return other
            if len(self._running) >= _MAX_RUNNING:
                raise UsageError(f"{_MAX_RUNNING} corrections are running; wait for them")
            started = corrections.start(self._store, filing.sha256, chosen, by or None)
            self._running.append(started)
        self._threads.submit(self._run, run, started)
        return started

    def get(self, id: int) -> Correction:
        with self._lock:
            return self._as_it_stands(corrections.get(self._store, id))

    def of_filing(self, sha256: str) -> list[Correction]:
        with self._lock:
            return list(map(self._as_it_stands, corrections.of_filing(self._store, sha256)))

    def _as_it_stands(self, stored: Correction) -> Correction:
        if stored.state != "running" or stored in self._running:
            return stored
        return stored.model_copy(update={"state": "interrupted", "error": _INTERRUPTED})

    def _kept(self, run: int) -> FilingSummary:
        filing = viewing.filing_of(self._store, run)
        if not kept_files.are_kept(self._store, filing.sha256):
            self._searches.forget(run)
            raise UsageError(_NOT_KEPT)
        return filing

    def _search(self, run: int) -> Offers:
        with self._request(run) as request:
            return self._uploads.pool.submit(repair_jobs.search, request).result()

    def _run(self, run: int, started: Correction) -> None:
        try:
            try:
                values = self._outcome(run, started.repairs)
            except Exception as error:
                values = {"state": "failed", "error": describe(error)}
            # What is not recorded, since the app is stopping or the store fails, was interrupted.
            if values["state"] == "done" or not self._is_closed:
                corrections.finish(self._store, started, **values)
        finally:
            with self._lock:
                self._running.remove(started)

    def _outcome(self, run: int, repairs: list[str]) -> dict[str, Any]:
        _check(repairs, self.offers(run, patience=None))
        with self._request(run) as request, on_disk({}) as folder:
            request = request._replace(output=folder / "corrected")
            future = self._uploads.pool.submit(repair_jobs.correct, request, repairs)
            outcome, content = future.result()
        own = (rule.rule for rule in self._store.load(run, with_findings=False).rules)
        validators = (rule.number for name, rule in RULES.items() if name in request.validators)
        used = {*request.rules, *validators}
        if lacking := ", ".join(number for number in own if number not in used):
            warning = f"This app cannot check the copy under {lacking}, as the audit did."
            outcome = outcome.model_copy(update={"warnings": [*outcome.warnings, warning]})
        name = _corrected(self._kept(run).source) if content else None
        result = outcome.model_dump(mode="json")
        return {"state": "done", "result": result, "name": name, "content": content}

    @contextmanager
    def _request(self, run: int) -> Iterator[Request]:
        """With every rule that the audit had, or the copy could look cleaner than it is."""
        result, options = self._store.load(run, with_findings=False), self._uploads.options
        own = (rule.rule for rule in result.rules if rule.rule in catalog.all_rules())
        if not (files := kept_files.read(self._store, result.filing.sha256)):
            raise UsageError(_NOT_KEPT)
        with on_disk(files) as path, history.as_audited(self._store, result) as previous:
            rules = sorted({*options.rules, *own})
            yield Request(str(path), None, rules, previous, options.validators, options.offline)


def _check(chosen: Sequence[str], found: Offers) -> None:
    groups = [{repair.id for repair in offer.repairs} for offer in found.offers]
    if unknown := sorted(set(chosen).difference(*groups)):
        raise UsageError(f"no repair {unknown[0]!r:.40} is on offer; choose from the draft's list")
    for group in groups:
        if (rivals := sorted(group.intersection(chosen)))[1:]:
            raise UsageError(f"repairs {' and '.join(rivals)} are alternatives; choose one")


def _corrected(source: str) -> str:
    name = PurePath(source)
    suffix = name.suffix if name.suffix.lower() in ZIPS else ".zip"
    return f"{name.stem.removesuffix('-corrected')[:60]}-corrected{suffix}"
