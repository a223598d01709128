"""Each screened filing's own history, from sources that are read once."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from auditflow.environment.history import EarlierFiling, History
from auditflow.errors import AuditError
from auditflow.history.archive import WITHOUT_COVER, Archive, not_used
from auditflow.history.filings import NoCoverError, read_filing
from auditflow.history.sources import EDGAR, Content, Unused, read_source, source_files
from auditflow.workers.pool import Pool
from auditflow.xbrl.submission import Submission


class Histories:
    """Thread-safe. The pool does the reading, so that its limits hold for these files too.

    What goes unused is named once for the screening and not in each result, which a file of
    another company would otherwise put out of date.
    """

    def __init__(self, names: Sequence[str], pool: Pool, offline: bool) -> None:
        self._pool, self._offline = pool, offline
        contents = list(self._read(names))
        self._archive = Archive(contents, EDGAR in names, offline)
        self._filings = {
            os.path.abspath(each.source): each
            for each in contents
            if isinstance(each, EarlierFiling)
        }
        self._served: set[str] = set()
        self._not_downloaded: set[Unused] = set()

    def of(self, filing: Path | Submission) -> History:
        path = os.path.abspath(filing if isinstance(filing, Path) else filing.source)
        try:
            own = self._filings.get(path)
            own = own or self._pool.submit(read_filing, filing, self._offline).result()
        except NoCoverError:
            return WITHOUT_COVER
        history, unused = self._archive.before(own.cover)
        self._served.update([own.source, *(earlier.source for earlier in history.filings)])
        self._not_downloaded.update(each for each in unused if each.source == EDGAR)
        return history

    def warnings(self) -> Iterator[str]:
        """Once every filing has had its history."""
        idle = (source for source in self._archive.sources() if source not in self._served)
        unneeded = (Unused(source, "needed by no filing screened") for source in idle)
        return not_used([*self._archive.unusable, *sorted(self._not_downloaded), *unneeded])

    def _read(self, names: Sequence[str]) -> Iterator[Content]:
        files = source_files(names)
        reading = [self._pool.submit(read_source, file.path, self._offline) for file in files]
        for file, future in zip(files, reading, strict=True):
            try:
                yield future.result()
            except AuditError as error:
                yield file.unreadable(error)
