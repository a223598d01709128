"""Opening what the user names, and what it holds, as a package."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from auditflow.errors import FilingError
from auditflow.xbrl.full_submission import FullSubmission, is_full_submission
from auditflow.xbrl.package import MAX_BYTES, Folder, Package, Place, Zip

ZIPS = (".zip", ".xbri", ".xbr")  # the last two are XBRL's report packages
SIGNATURE = 512  # bytes that tell a file's kind
_ARCHIVES = (".tar", ".tgz", ".gz", ".tbz2", ".bz2", ".txz", ".xz", ".zst", ".7z", ".rar")
_ACCESSION_TEXT = re.compile(r"(.*/)?\d{10}-\d\d-\d{6}\.txt")
_ARCHIVE_SIGNATURES = {
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh[1-9]",
    "xz": rb"\xfd7zXZ",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
    "7z": rb"7z\xbc\xaf",
    "RAR": rb"Rar!\x1a",
    "tar": rb"(?s).{257}ustar",
}


def is_container(name: str, head: bytes) -> bool:
    """Whether a file may hold a whole filing, be it of a kind that can be opened or not."""
    name = name.lower()
    if name.endswith(ZIPS + _ARCHIVES) or _ACCESSION_TEXT.fullmatch(name):
        return True
    # Workbooks and the like are zips too, so only a zip with no extension goes by its bytes.
    is_bare_zip = head.startswith(b"PK\3\4") and not Path(name).suffix
    return is_bare_zip or is_full_submission(head) or _archive_kind(head) is not None


def is_container_file(path: Path) -> bool:
    head = b""
    with suppress(OSError):  # an unreadable file is judged by its name
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                head = file.read(SIGNATURE)
    return is_container(path.name, head)


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
    """Open a container, a folder, a document in a folder, or `CONTAINER/DOCUMENT`."""
    try:
        holder = next((p for p in (path, *path.parents) if p.is_file()), None)
        if path.is_dir():
            yield Folder(path.resolve())
        elif holder is None:
            raise FilingError("no such file or folder; check the path")
        else:
            entry = None if holder == path else path.relative_to(holder).as_posix()
            with holder.open("rb") as file:
                opened = _open(file, holder.name, Place(holder.resolve()), entry)
                yield opened or Folder(path.resolve().parent, path.resolve().name)
    except OSError as error:
        raise FilingError(f"cannot be read ({error}); check the path and its permissions") from None


def open_member(package: Package, name: str) -> Package:
    """Open a container that lies in a package."""
    data = package.read(name)
    try:
        if opened := _open(io.BytesIO(data), name, package.place(name), None):
            return opened
        raise FilingError(why_not_xbrl(data))
    except FilingError as error:
        raise FilingError(f"{name}: {error}") from None


def why_not_xbrl(head: bytes) -> str:
    """The cause and the remedy, for a file that is neither a container nor a filing's document."""
    instead = "name the filing's -xbrl.zip, its folder, or its main .htm or .xml"
    if re.search(rb"Request Rate Threshold|Undeclared Automated Tool", head):
        return "is sec.gov's refusal of a download, saved in the filing's place; download it again"
    if re.search(rb"<html[^>]*/inlineXBRL", head):
        return "declares inline XBRL, but has no tags; if it was cut short, get a fresh copy"
    if head.startswith(b"%PDF"):
        return f"is a PDF, which has no XBRL tags; {instead}"
    if re.match(rb"From: <Saved by|MIME-Version:|bplist00", head):
        return f"is a browser's archive of a page, not the page as filed; {instead}"
    if re.search(rb'"https://xbrl.org/[\w/-]+/xbrl-(json|csv)"', head):
        return f"is xBRL-JSON or xBRL-CSV, which AuditFlow does not read; {instead}"
    return f"not an XBRL instance or an inline XBRL page; {instead}"


def _open(file: io.BufferedIOBase, name: str, place: Place, entry: str | None) -> Package | None:
    if not (head := file.read(SIGNATURE)):
        raise FilingError("the file is empty; download or export it again")
    if kind := _archive_kind(head):
        raise FilingError(
            f"is a {kind} archive, which AuditFlow does not open; unpack it and name what it holds"
        )
    if is_full_submission(head):
        if file.seek(0, io.SEEK_END) > MAX_BYTES:
            raise FilingError(
                f"the full submission is past the limit of {MAX_BYTES // 10**6} MB; "
                "use the filing's -xbrl.zip from EDGAR"
            )
        file.seek(0)
        return FullSubmission(file.read(), place, entry)
    if name.lower().endswith(ZIPS) or entry or zipfile.is_zipfile(file):
        return Zip(file, place, entry)
    return None


def _archive_kind(head: bytes) -> str | None:
    return next((kind for kind, mark in _ARCHIVE_SIGNATURES.items() if re.match(mark, head)), None)
