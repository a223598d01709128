"""A company's earlier stored filings, as the history of a draft."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, timedelta
from pathlib import Path

from auditflow.environment.history import History
from auditflow.errors import AuditError, UsageError
from auditflow.history.archive import Archive, not_used
from auditflow.history.filings import NoCoverError, read_filing
from auditflow.history.sources import Content, Unused
from auditflow.report.phrases import earlier, file_name
from auditflow.results import AuditResult
from auditflow.store import Store, kept_files
from auditflow.store.kept_files import CurrentDraft
from auditflow.store.uploads import Upload
from auditflow.web.folders import on_disk
from auditflow.workers.pool import Pool
from auditflow.workers.worker import CrashError

_HORIZON = timedelta(days=3 * 366 + 31)  # wider than the archive's, which has the last word


def for_upload(
    store: Store, pool: Pool, offline: bool, filing: Path, upload: Upload
) -> History | None:
    """From the current drafts of earlier periods, chosen as `--previous` chooses. None if the
    store has none."""
    if not (upload.company and upload.period_end):
        return None
    current = kept_files.current_drafts(store, upload.company)
    if not (drafts := [draft for draft in current if _precedes(draft, upload.period_end)]):
        return None
    try:
        own = pool.submit(read_filing, filing, offline).result()
    except NoCoverError:
        return None
    archive = Archive([_read(store, pool, offline, draft) for draft in drafts], False, offline)
    history, _ = archive.before(own.cover)
    warnings = history.warnings if history.filings else ()
    return History(history.filings, [*warnings, *not_used(archive.unusable)])


@contextmanager
def as_audited(store: Store, result: AuditResult) -> Iterator[list[str]]:
    """Paths for `previous`: the earlier filings that this result was compared with.

    Raises UsageError if the files of one are not kept, since less would then be checked.
    """
    with ExitStack() as stack:
        paths = []
        for source in result.previous:
            if not (files := kept_files.read(store, source.sha256)):
                raise UsageError(
                    f"this draft was compared with {earlier(source)}, whose files are not kept; "
                    "upload that filing, or upload this draft again to audit it without"
                )
            paths.append(str(stack.enter_context(on_disk(files, file_name(source.source)))))
        yield paths


def _precedes(draft: CurrentDraft, period_end: str) -> bool:
    """A cover's date is the filer's text. Where it is no date, the filing is read to find out."""
    try:
        gap = date.fromisoformat(period_end) - date.fromisoformat(draft.period_end or "")
    except ValueError:
        return draft.period_end is not None
    return timedelta(0) < gap <= _HORIZON


def _read(store: Store, pool: Pool, offline: bool, draft: CurrentDraft) -> Content:
    name = file_name(draft.source)
    if not (files := kept_files.read(store, draft.sha256)):
        return Unused(name, "since its files are not kept")
    with on_disk(files) as path:
        try:
            return pool.submit(read_filing, path, offline).result()._replace(source=name)
        except CrashError:
            raise  # it may work at the next attempt
        except AuditError as error:
            return Unused(name, f"unreadable ({error})")
