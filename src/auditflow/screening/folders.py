"""Finding the filings in a folder, which may be one unpacked filing or hold many."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from auditflow.xbrl import markup
from auditflow.xbrl.package import MAX_BYTES

_PAGES = (".htm", ".html", ".xhtml")
_INSTANCES = (".xml", ".xbrl")
_HIDDEN = (".", "__MACOSX", "~$")
_OWN_SCHEMA = re.compile(rb"""schemaRef\b[^>]{0,2000}?href\s*=\s*["'](?!https?://)([^"']*)""")
_MAIN_PAGE = re.compile(r"[a-z0-9]+-\d{8}\.htm")
_CONTEXT = re.compile(rb"""context\s+id\s*=\s*["']([^"']*)""")


def filings_in(folder: Path) -> list[Path]:
    """What looks like a filing but cannot be read is listed too, so that its audit says why."""
    return list(_walk(folder, set(), inside_filing=False)) or [folder]


def _walk(folder: Path, seen: set[Path], inside_filing: bool) -> Iterator[Path]:
    if folder.resolve() in seen:  # a link to a folder already walked
        return
    seen.add(folder.resolve())
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith(_HIDDEN))
    except OSError:
        yield folder
        return
    subfolders = [folder / name for name in names if os.path.isdir(folder / name)]
    files = [folder / name for name in names if not os.path.isdir(folder / name)]
    heads = _main_documents(files)
    below = [f for sub in subfolders for f in _walk(sub, seen, inside_filing or bool(heads))]
    if len(heads) == 1 and not below:
        yield folder
    elif heads:
        yield from heads
    elif not (inside_filing or below) and any(_suffix(file) == ".xsd" for file in files):
        yield folder  # a filing that has lost its main document
    yield from (file for file in files if _suffix(file) == ".zip")
    yield from below


def _main_documents(files: list[Path]) -> list[Path]:
    """By a glance at their bytes. Parsing is left to the workers, which have limits."""
    tagged, pages = [], []
    contexts: dict[bytes, set[bytes]] = {}  # of the first page that refers to each schema
    for file in files:
        if _suffix(file) in _PAGES and _is_tagged(data := _read(file, MAX_BYTES)):
            tagged.append(file)
            # With no schema of its own, it is a further page of a set or an exhibit tagged apart.
            if schema := _OWN_SCHEMA.search(data):
                ids = set(_CONTEXT.findall(data))
                first = contexts.setdefault(schema[1], ids)
                if first is ids or first & ids:  # rival drafts define the same contexts
                    pages.append(file)
            elif not data:
                pages.append(file)
    extracted = {page.name.replace(".htm", "_htm.xml") for page in pages}
    instances = [
        file
        for file in files
        if _suffix(file) in _INSTANCES and file.name not in extracted and _is_instance(file)
    ]
    # Named as EDGAR names a main document, yet untagged: an error page saved in its place.
    suspect = [file for file in files if _MAIN_PAGE.fullmatch(file.name)]
    return sorted(pages + instances) or tagged[:1] or suspect


def _is_tagged(page: bytes) -> bool:
    return not page or b"/inlineXBRL" in page  # an unreadable page may be, too


def _is_instance(file: Path) -> bool:
    head = _read(file, 65_536)
    root = markup.root_of(head)
    # One that is too damaged to tell may be, too.
    return root is None or str(root.tag).rpartition("}")[2].rpartition(":")[2] == "xbrl"


def _read(file: Path, limit: int) -> bytes:
    """Nothing, if it is no readable file. UTF-16 is reduced to its ASCII."""
    try:
        if file.is_file():
            with file.open("rb") as stream:
                data = stream.read(limit)
            return data.replace(b"\0", b"") if _suffix(file) in _PAGES else data
    except OSError:
        pass
    return b""


def _suffix(file: Path) -> str:
    return file.suffix.lower()
