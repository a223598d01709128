"""Finding the filings in a folder, which may be one unpacked filing or hold many."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from auditflow.xbrl.catalog import CATALOG
from auditflow.xbrl.package import Folder, is_visible
from auditflow.xbrl.survey import Survey, survey

_MAIN_PAGE = re.compile(r"[a-z0-9]+-\d{8}\.htm", re.I)


class _LinkedFolder(Folder):
    """Follows symbolic links, which each audit checks later. Never opens a pipe, which blocks."""

    def _path(self, name: str) -> Path:
        if not (path := self._root / name).is_file():
            raise FileNotFoundError(path)
        return path


def filings_in(folder: Path) -> list[Path]:
    """What looks like a filing but cannot be read is listed too, so that its audit says why."""
    return filings_below(folder) or [folder]


def filings_below(folder: Path) -> list[Path]:
    """Empty where the folder holds nothing like a filing."""
    return list(_walk(folder, set(), inside_filing=False))


def _walk(folder: Path, seen: set[Path], inside_filing: bool) -> Iterator[Path]:
    if folder.resolve() in seen:  # a link to a folder already walked
        return
    seen.add(folder.resolve())
    try:
        names = sorted(filter(is_visible, os.listdir(folder)))
    except OSError:
        yield folder
        return
    if os.path.isfile(folder / CATALOG) and "reports" in names:  # an unpacked report package
        yield folder
        return
    subfolders = [folder / name for name in names if os.path.isdir(folder / name)]
    files = [name for name in names if not os.path.isdir(folder / name)]
    found = survey(_LinkedFolder(folder), files)
    mains = _main_documents(found, files)
    below = [
        f for sub in subfolders for f in _walk(sub, seen, inside_filing or bool(found.filings))
    ]
    if len(mains) == 1 and not (below or found.containers):
        yield folder
        return
    if not (mains or inside_filing or below) and any(f.lower().endswith(".xsd") for f in files):
        yield folder  # a filing that has lost its main document
    yield from (folder / name for name in sorted({*mains, *found.containers}))
    yield from below


def _main_documents(found: Survey, files: list[str]) -> list[str]:
    mains = [filing.names[0] for filing in found.filings]
    # The pages of an inline document set whose main page is missing count as one failed filing.
    strays = found.strays if mains else found.strays[:1]
    # Named as EDGAR names a main document, yet untagged: an error page saved in its place.
    tagged = set(found.tagged)
    suspect = [name for name in files if _MAIN_PAGE.fullmatch(name) and name not in tagged]
    schemas = {name.lower()[:-4] for name in files if name.lower().endswith(".xsd")}
    lost = [name for name in suspect if not mains or name.lower()[:-4] in schemas]
    return sorted({*mains, *strays, *found.damaged, *lost})
