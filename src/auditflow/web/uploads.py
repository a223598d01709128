"""Receiving uploads. Each is stored before the request is answered, and audited afterwards."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import BinaryIO, NamedTuple, Self

from auditflow.errors import FilingError, UsageError
from auditflow.settings import Settings
from auditflow.store import Store, uploads
from auditflow.store.uploads import Filing, Upload
from auditflow.web.folders import on_disk
from auditflow.web.upload_audits import UploadAudits
from auditflow.workers.job import JobOptions
from auditflow.workers.pool import Pool
from auditflow.xbrl.containers import SIGNATURE, is_container
from auditflow.xbrl.package import Folder
from auditflow.xbrl.survey import PAGES, survey


class UploadedFile(NamedTuple):
    name: str
    content: BinaryIO


class Uploads:
    """Audits what waits in the store, from now until it is closed."""

    def __init__(self, store: Store, pool: Pool, options: JobOptions) -> None:
        self._store, self.pool, self.options = store, pool, options
        self._audits = UploadAudits(store, pool, options, Settings().keep_files)

    def add(self, files: Sequence[UploadedFile], by: str | None = None) -> list[Upload]:
        added = uploads.add(self._store, _filings(files), by)
        self._audits.wake()
        return added

    def all(self) -> list[Upload]:
        return uploads.listed(self._store)

    def close(self) -> None:
        """Closes the pool too."""
        self._audits.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _filings(files: Sequence[UploadedFile]) -> list[Filing]:
    """Each zip or other container is a filing. All other files together are one."""
    filings: list[Filing] = []
    loose: dict[str, bytes] = {}
    for file in (file for file in files if file.name):
        name, content = _file_name(file.name), file.content.read()
        if is_container(name, content[:SIGNATURE]):
            filings.append(Filing(name, {name: content}))
        elif name in loose:
            raise UsageError("two files have the same name; send each filing as a zip")
        else:
            loose[name] = content
    if not (filings or loose):
        raise UsageError("no file was chosen; choose a filing's zip, or all of its files")
    return [*filings, Filing(_main_document(loose), loose)] if loose else filings


def _file_name(sent: str) -> str:
    name = PureWindowsPath(sent).name  # drops folders, with either kind of slash
    if name in ("", "..") or "\0" in name or len(name.encode()) > 255:
        raise UsageError(f"{sent[:80]!r} cannot be a file's name; rename the file")
    return name


def _main_document(files: Mapping[str, bytes]) -> str:
    """Or, if none is tagged, the likeliest to have been meant as that."""
    if len(files) > 1:
        with on_disk(files) as path, suppress(FilingError):
            package = Folder(path.resolve())
            found = survey(package, package.names())
            filings = sorted(found.filings, key=lambda filing: not filing.is_inline)
            if tagged := [filing.names[0] for filing in filings] + found.strays + found.damaged:
                return tagged[0]
    return max(files, key=lambda name: (name.lower().endswith(PAGES), len(files[name])))
