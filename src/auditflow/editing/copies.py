"""A copy of a filing, packed as the original is, in which some documents differ."""

import copy
import io
import os
import posixpath
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path

from auditflow.errors import FilingError
from auditflow.xbrl.containers import open_package
from auditflow.xbrl.entry import find_main_documents
from auditflow.xbrl.full_submission import FullSubmission
from auditflow.xbrl.package import MAX_BYTES, UNPACKING_ERRORS, Folder, Package
from auditflow.xbrl.submission import read_submission

_Members = Mapping[tuple[str, ...], bytes]  # by what must be unpacked to reach them


class Original:
    """A zip gives a zip, and a folder a folder.

    A lone document gives a folder of its filing's files, since those beside it may be anything.
    So does a full submission, whose header and renderings would be of the filing as it was.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.holder = next((p for p in path.parents if p.is_file()), path)  # of ZIP/DOCUMENT
        with open_package(path) as outer:
            main = find_main_documents(outer)
            is_lone = isinstance(outer, Folder) and outer.entry is not None
            is_text = any(isinstance(each, FullSubmission) for each in (outer, main.package))
            file, members, _ = main.package.place(main.documents[0].name)
            self._names = main.package.names()
        self._is_unpacked = is_lone or is_text or bool(members and not zipfile.is_zipfile(file))
        self._entry = main.documents[0].name if self._is_unpacked else outer.entry or ""
        self.is_zip = not (self._is_unpacked or path.is_dir())
        self.left_out = main.left_out

    def filing_in(self, copy: Path) -> Path:
        """What to name in order to audit a copy."""
        return copy / self._entry

    def write_copy(self, target: Path, changed: Mapping[str, bytes]) -> None:
        with open_package(self._path) as outer:
            package = find_main_documents(outer).package
            if self._is_unpacked:
                self._unpack(package, target, changed)
                return
            files: dict[Path, dict[tuple[str, ...], bytes]] = {}
            for name, data in changed.items():
                place = package.place(name)
                files.setdefault(place.path, {})[place.members] = data
        if self.is_zip:
            _copy_file(self.holder.resolve(), target, files)
        else:
            _copy_folder(self._path.resolve(), target, files)

    def file_names(self) -> set[str]:
        """Those that a copy has, where it is a folder."""
        if not self._is_unpacked:
            return files_in(self._path)
        filing = read_submission(self._path, attachments=True)
        names = {*filing.documents, *filing.supplements.documents, *filing.attachments}
        # A linkbase that nothing links to is a fault of the filing, which the copy must show too.
        return names | {n for n in self._names for why in filing.unread if why.startswith(f"{n} ")}

    def _unpack(self, package: Package, target: Path, changed: Mapping[str, bytes]) -> None:
        for name in sorted(self.file_names()):
            path = target / posixpath.normpath(f"/{name}").lstrip("/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(changed[name] if name in changed else package.read(name))


def files_in(folder: Path) -> set[str]:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {path.relative_to(folder).as_posix() for path in paths}


def _copy_folder(root: Path, target: Path, changed: Mapping[Path, _Members]) -> None:
    """A link to a file of the folder becomes that file. No other link is followed."""
    for folder, subfolders, files in os.walk(root):
        (copied := target / Path(folder).relative_to(root)).mkdir()
        for name in (*subfolders, *files):
            real = Path(os.path.realpath(path := Path(folder, name)))
            if real.is_file() and real.is_relative_to(root):
                _copy_file(real, copied / name, changed)
            elif path.is_symlink():
                (copied / name).symlink_to(path.readlink())


def _copy_file(file: Path, target: Path, changed: Mapping[Path, _Members]) -> None:
    if file in changed:
        target.write_bytes(_with_members(file.read_bytes(), changed[file]))
    else:
        shutil.copyfile(file, target)


def _with_members(data: bytes, changed: _Members) -> bytes:
    """A zip keeps its members' names, order, dates, attributes and comments."""
    if () in changed:
        return changed[()]
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        if sum(member.file_size for member in old.infolist()) > MAX_BYTES:
            raise FilingError(
                f"the zip is past the limit of {MAX_BYTES // 10**6} MB unpacked; "
                "unpack the filing and name its folder"
            )
        new.comment = old.comment
        for member in old.infolist():
            content = _unpacked(old, member)
            if inner := {k[1:]: v for k, v in changed.items() if k[0] == member.filename}:
                content = _with_members(content, inner)
            new.writestr(written := copy.copy(member), content)
            written.external_attr = member.external_attr  # zipfile fills in one that is empty
    return packed.getvalue()


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        return archive.read(member)
    except UNPACKING_ERRORS as error:
        raise FilingError(
            f"{member.filename} cannot be copied: the zip is damaged or encrypted ({error}); "
            "download it again"
        ) from None
