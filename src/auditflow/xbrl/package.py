"""The files of one filing, in a zip or a folder. Reads are limited in size and stay inside it."""

import hashlib
import io
import os
import posixpath
import zipfile
import zlib
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from auditflow.errors import FilingError

MAX_BYTES = 200_000_000  # EDGAR's own limit on a submission
UNPACKING_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
MAX_FILES = 10_000
HEAD = 65_536  # enough of a file to see its root element


class Place(NamedTuple):
    """Where a document's bytes are kept."""

    path: Path
    members: tuple[str, ...] = ()  # what must be unpacked from it, outermost first
    offset: int = 0  # in the last of these, or in the file; not 0 only in a full submission


class Package(ABC):
    """Names are relative to the package's root, with forward slashes."""

    def __init__(self, entry: str | None) -> None:
        self.entry = entry  # the document that the user named, if any
        self._sizes: dict[str, int] = {}

    @abstractmethod
    def place(self, name: str) -> Place: ...

    @abstractmethod
    def names(self) -> list[str]:
        """The files among which the filing's main documents are looked for."""

    @abstractmethod
    def size(self, name: str) -> int | None:
        """None when the package has no such file."""

    @abstractmethod
    def _read(self, name: str, limit: int) -> bytes: ...

    def sha256(self) -> str | None:
        """The hash of the package as one file, where it is one."""
        return None

    def head(self, name: str, limit: int = HEAD) -> bytes:
        return self._read(name, limit)

    def peek(self, name: str) -> bytes:
        """Reads a file that may be no part of the filing. In a folder it counts towards no
        limit."""
        return self.read(name)

    def read(self, name: str) -> bytes:
        self._sizes[name] = size = self.size(name) or 0
        if sum(self._sizes.values()) > MAX_BYTES:
            raise FilingError(
                f"{name} takes the filing past the limit of {MAX_BYTES // 10**6} MB unpacked; "
                "check that this is a single filing as EDGAR serves it"
            )
        return self._read(name, size)


class Folder(Package):
    def __init__(self, root: Path, entry: str | None = None) -> None:
        super().__init__(entry)
        self._root = root

    def place(self, name: str) -> Place:
        return Place(self._path(name))

    def peek(self, name: str) -> bytes:
        return self._read(name, min(self.size(name) or 0, MAX_BYTES))  # nothing here is unpacked

    def names(self) -> list[str]:
        return self._names

    @cached_property
    def _names(self) -> list[str]:
        names: list[str] = []
        for folder, subfolders, files in os.walk(self._root, onerror=_refuse_folder):
            # A named document's companions lie beside it.
            subfolders[:] = [] if self.entry else filter(is_visible, subfolders)
            names += (Path(folder, file).relative_to(self._root).as_posix() for file in files)
            if not self.entry:
                check_count(names)
        paths = {name: (self._root / name).resolve() for name in names if is_visible(name)}
        # What else lies beside a named document is no reason to refuse it.
        return sorted(
            name
            for name, path in paths.items()
            if path.is_file() and (not self.entry or path.is_relative_to(self._root))
        )

    def size(self, name: str) -> int | None:
        path = self._path(name)
        return path.stat().st_size if path.is_file() else None

    def _read(self, name: str, limit: int) -> bytes:
        with self._path(name).open("rb") as file:
            return file.read(limit)

    def _path(self, name: str) -> Path:
        path = (self._root / name).resolve()
        if not path.is_relative_to(self._root):
            raise FilingError(
                f"{name} links to a file outside the filing's folder; put the file itself there"
            )
        return path


class Zip(Package):
    def __init__(self, file: io.BufferedIOBase, place: Place, entry: str | None) -> None:
        super().__init__(entry)
        self._file, self._place = file, place
        try:
            self._archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise FilingError(
                "not a zip file, or one that was cut short; download it again"
            ) from None
        self._members = {
            posixpath.normpath(member.filename.replace("\\", "/")): member
            for member in self._archive.infolist()
            if not member.is_dir()
        }
        check_count(list(self._members))

    def place(self, name: str) -> Place:
        return Place(self._place.path, (*self._place.members, self._members[name].filename))

    def names(self) -> list[str]:
        return sorted(filter(is_visible, self._members))

    def size(self, name: str) -> int | None:
        return self._members[name].file_size if name in self._members else None

    def sha256(self) -> str | None:
        if self.entry:
            return None
        self._file.seek(0)
        return hashlib.file_digest(self._file, "sha256").hexdigest()

    def _read(self, name: str, limit: int) -> bytes:
        try:
            with self._archive.open(self._members[name]) as file:
                return file.read(limit)
        except UNPACKING_ERRORS as error:
            raise FilingError(
                f"{name} cannot be unpacked: the zip is damaged or encrypted ({error}); "
                "download it again, or unpack it and name the folder"
            ) from None


def _refuse_folder(error: OSError) -> None:
    raise FilingError(
        f"the folder {error.filename} cannot be read ({error.strerror}); check its permissions"
    )


def is_visible(name: str) -> bool:
    """Leaves out what macOS and editors add to folders and zips."""
    return not any(part.startswith((".", "__MACOSX", "~$")) for part in name.split("/"))


def check_count(names: list[str]) -> None:
    if len(names) > MAX_FILES:
        raise FilingError(f"more than the limit of {MAX_FILES:,} files; name a single filing")
