"""The files of one filing: a zip or a folder, read within limits and never left."""

import hashlib
import os
import posixpath
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from auditflow.errors import FilingError

MAX_BYTES = 200_000_000  # EDGAR's own limit on a submission
MAX_FILES = 10_000


class Package(ABC):
    """Names are relative to the package's root, with forward slashes."""

    def __init__(self, entry: str | None) -> None:
        self.entry = entry  # the document that the user named, if any
        self._sizes: dict[str, int] = {}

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

    def head(self, name: str) -> bytes:
        """Enough of a file to see its root element."""
        return self._read(name, 65_536)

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

    def names(self) -> list[str]:
        names: list[str] = []
        for folder, subfolders, files in os.walk(self._root):
            # A named document's companions lie beside it.
            subfolders[:] = [] if self.entry else filter(_is_visible, subfolders)
            names += (Path(folder, file).relative_to(self._root).as_posix() for file in files)
            if not self.entry:
                _check_count(names)
        paths = {name: (self._root / name).resolve() for name in names if _is_visible(name)}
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
    def __init__(self, path: Path, archive: zipfile.ZipFile, entry: str | None) -> None:
        super().__init__(entry)
        self._path, self._archive = path, archive
        self._members = {
            posixpath.normpath(member.filename.replace("\\", "/")): member
            for member in archive.infolist()
            if not member.is_dir()
        }
        _check_count(list(self._members))

    def names(self) -> list[str]:
        return sorted(filter(_is_visible, self._members))

    def size(self, name: str) -> int | None:
        return self._members[name].file_size if name in self._members else None

    def sha256(self) -> str | None:
        if self.entry:
            return None
        with self._path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def _read(self, name: str, limit: int) -> bytes:
        try:
            with self._archive.open(self._members[name]) as file:
                return file.read(limit)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise FilingError(
                f"{name} cannot be unpacked: the zip is damaged or encrypted ({error}); "
                "download it again, or unpack it and name the folder"
            ) from None


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
    """Open a zip, a folder, a document in a folder, or `FILING.zip/DOCUMENT`."""
    try:
        holder = next((p for p in (path, *path.parents) if p.is_file()), None)
        if path.is_dir():
            yield Folder(path.resolve())
        elif holder is None:
            raise FilingError("no such file or folder; check the path")
        elif not holder.stat().st_size:
            raise FilingError("the file is empty; download or export it again")
        elif holder.suffix.lower() == ".zip" or holder != path or zipfile.is_zipfile(holder):
            entry = None if holder == path else path.relative_to(holder).as_posix()
            with zipfile.ZipFile(holder) as archive:
                yield Zip(holder, archive, entry)
        else:
            yield Folder(path.resolve().parent, path.resolve().name)
    except zipfile.BadZipFile:
        raise FilingError("not a zip file, or one that was cut short; download it again") from None
    except OSError as error:
        raise FilingError(f"cannot be read ({error}); check the path and its rights") from None


def _is_visible(name: str) -> bool:
    """Leaves out what macOS and editors add to folders and zips."""
    return not any(part.startswith((".", "__MACOSX", "~$")) for part in name.split("/"))


def _check_count(names: list[str]) -> None:
    if len(names) > MAX_FILES:
        raise FilingError(f"more than the limit of {MAX_FILES:,} files; name a single filing")
