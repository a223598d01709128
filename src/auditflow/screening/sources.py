"""Expanding the user's arguments (files, folders, lists, tickers, URLs) into single filings."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditflow.edgar.names import Accession, EdgarName, Selection, parse_name
from auditflow.errors import AuditError, UsageError
from auditflow.settings import Settings
from auditflow.xbrl.containers import is_container_file
from auditflow.xbrl.folders import filings_in

if TYPE_CHECKING:
    from auditflow.edgar.finder import Edgar

_LISTS = (".txt", ".lst", ".list")
_MAX_LIST = 50_000_000  # bytes


class FilingRef(NamedTuple):
    name: str  # a path as the user wrote it, or an accession number
    location: Path | Accession | AuditError  # an error, when the name led to no filing


class FilingResolver:
    """`warn` is called when a name is taken for a company, since it may be a mistyped path."""

    def __init__(self, selection: Selection, offline: bool, warn: Callable[[str], None]) -> None:
        self._selection, self._offline, self._warn = selection, offline, warn
        self._selection_used = False

    def expand(self, names: Sequence[str]) -> list[FilingRef]:
        """In the order named, each once. With no names, selects from all of EDGAR."""
        found = [source for name in names for source in self._named(name)]
        distinct: dict[str, FilingRef] = {}
        for source in found if names else self._on_edgar(None):
            is_path = isinstance(source.location, Path)
            distinct.setdefault(os.path.abspath(source.name) if is_path else source.name, source)
        if self._selection != Selection() and not self._selection_used:
            self._warn("--form, --last, --since and --until apply only to companies on EDGAR")
        return list(distinct.values())

    def path_of(self, source: FilingRef) -> Path:
        """Downloads the filing if it is on EDGAR."""
        if isinstance(source.location, AuditError):
            raise source.location
        if isinstance(source.location, Path):
            return source.location
        return self._edgar.package(source.location)

    def locate(self, name: str) -> str:
        """A path is returned as it is. For a name on EDGAR, downloads the latest filing."""
        if remote := self._edgar_name(name):
            return str(self.path_of(self._on_edgar(remote)[0]))
        return name

    def _named(self, name: str) -> Iterator[FilingRef]:
        if name == "-" or _is_list(name):
            try:
                lines = _read_list(name)
            except AuditError as error:
                yield FilingRef(name, error)
                return
            for line in lines:
                beside = os.path.join(os.path.dirname(name), line)
                yield from self._filings(beside if _is_local(beside) else line)
        else:
            yield from self._filings(name)

    def _filings(self, name: str) -> list[FilingRef]:
        try:
            if not name:
                raise UsageError("the path is empty; name a filing")
            if remote := self._edgar_name(name):
                return self._on_edgar(remote)
        except AuditError as error:
            return [FilingRef(name, error)]
        paths = filings_in(Path(name)) if os.path.isdir(name) else [Path(name)]
        return [FilingRef(str(path), path) for path in paths]

    def _edgar_name(self, name: str) -> EdgarName | None:
        if _is_local(name) or not (remote := parse_name(name)):
            return None
        if not isinstance(remote, Accession):
            self._warn(f"{name} is no file or folder here; looking for the company on EDGAR")
        return remote

    def _on_edgar(self, name: EdgarName | None) -> list[FilingRef]:
        self._selection_used |= not isinstance(name, Accession)
        return [
            FilingRef(filing.number, filing) for filing in self._edgar.find(name, self._selection)
        ]

    @cached_property
    def _edgar(self) -> "Edgar":
        from auditflow.edgar.finder import Edgar  # httpx is slow to import

        return Edgar(Settings(), self._offline)


def _is_list(name: str) -> bool:
    """The SEC's full submission is a .txt too."""
    has_suffix = name.lower().endswith(_LISTS) and os.path.exists(name)
    return has_suffix and not is_container_file(Path(name))


def _is_local(name: str) -> bool:
    """Also true for FILING.zip/DOCUMENT."""
    return os.path.lexists(name) or any(map(os.path.isfile, Path(name).parents))


def _read_list(name: str) -> list[str]:
    """One name a line. Blank lines and those that begin with # are ignored."""
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            data = file.read(_MAX_LIST + 1)
        if len(data) > _MAX_LIST:
            raise UsageError(f"a list may have {_MAX_LIST // 10**6} MB at most; split it")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot be read ({error.strerror}); check its permissions") from None
    except UnicodeDecodeError:
        raise UsageError("the list is not in UTF-8; save it as UTF-8") from None
    if text.lstrip().startswith("<") or "\0" in text:
        raise UsageError("not a list of filings; give one name a line, or the filing's -xbrl.zip")
    lines = (line.strip().strip('"') for line in text.splitlines())
    if not (names := [line for line in lines if line and not line.startswith("#")]):
        raise UsageError("the list is empty; give one path or EDGAR name a line")
    return names
