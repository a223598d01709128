"""The filings that a server may open: those in the folders that it was started with."""

import os
from collections.abc import Hashable, Sequence
from pathlib import Path

from auditflow.audit import load
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.xbrl.submission import read_submission

_MAX_LOADED = 4  # filings in memory


class ServedFilings:
    def __init__(self, folders: Sequence[Path], offline: bool) -> None:
        for folder in folders:
            if not folder.is_dir():
                raise UsageError(f"{folder} is not a folder; name the folders that hold filings")
        self.folders = [folder.resolve() for folder in folders]
        self.offline = offline
        self._loaded: dict[Hashable, Environment] = {}  # least recently used first

    def names(self) -> list[str]:
        """Zips, and folders that have a schema. Reads no file, and omits links to outside."""
        found: set[Path] = set()
        for top in self.folders:
            for folder, subfolders, files in os.walk(top):
                subfolders[:] = [name for name in subfolders if not name.startswith(".")]
                paths = [Path(folder, name) for name in files if not name.startswith(".")]
                found.update(path for path in paths if path.suffix.lower() == ".zip")
                found.update(path.parent for path in paths if path.suffix.lower() == ".xsd")
        return sorted(str(path) for path in found if self._is_inside(path))

    def open(self, name: str) -> Environment:
        """A draft that has changed since the last call is loaded again."""
        path = self.resolve(name)
        submission = read_submission(path)
        key = path, submission.sha256, *submission.supplements.documents.items()
        self._loaded[key] = (
            self._loaded.pop(key) if key in self._loaded else load(path, self.offline)
        )
        if len(self._loaded) > _MAX_LOADED:
            del self._loaded[next(iter(self._loaded))]
        return self._loaded[key]

    def new_path(self, name: str) -> Path:
        """Where a copy may be written. A relative path is in the first folder."""
        is_named = self.folders and "\0" not in name
        if not (is_named and self._is_inside(path := self.folders[0] / name)):
            raise UsageError(
                "the output is outside the folders that this server was started with; "
                "name a new path inside one"
            )
        if os.path.lexists(path := Path(os.path.realpath(path))):
            raise UsageError("the output exists, and this server replaces nothing; name a new path")
        return path

    def resolve(self, name: str) -> Path:
        """Links are followed first. The refusal is the same whether or not the file exists."""
        places = [] if "\0" in name else [Path(os.path.realpath(f / name)) for f in self.folders]
        inside = [path for path in places if self._is_inside(path)]
        for path in inside:
            if os.path.exists(path) or any(map(os.path.isfile, path.parents)):  # FILING.zip/PAGE
                return path
        if inside and inside == places:
            raise UsageError("no such file or folder; check the path against list_filings")
        raise UsageError(
            "that is outside the folders that this server was started with; "
            "name a filing from list_filings"
        )

    def _is_inside(self, path: Path) -> bool:
        return any(map(Path(os.path.realpath(path)).is_relative_to, self.folders))
