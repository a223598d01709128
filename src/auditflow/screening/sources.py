"""From what the user names (files, folders, lists, EDGAR's names) to single filings."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditflow.edgar.names import Accession, Name, Selection, parse_name
from auditflow.errors import AuditError, UsageError
from auditflow.screening.folders import filings_in
from auditflow.settings import Settings
from auditflow.xbrl.containers import is_container_file

if TYPE_CHECKING:
    from auditflow.edgar.finder import Edgar

_LISTS = (".txt", ".lst", ".list")
_MAX_LIST = 50_000_000  # bytes


class Source(NamedTuple):
    name: str  # a path as the user wrote it, or an accession number
    place: Path | Accession | AuditError  # an error, when the name led to no filing


class Sources:
    """`tell` hears of each name that is taken for EDGAR's, since it may be a mistyped path."""

    def __init__(self, selection: Selection, offline: bool, tell: Callable[[str], None]) -> None:
        self._selection, self._offline, self._tell = selection, offline, tell
        self._selected = False

    def expand(self, names: Sequence[str]) -> list[Source]:
        """In the order named, each once. With no names, the selection among all of EDGAR."""
        found = [source for name in names for source in self._named(name)]
        distinct: dict[str, Source] = {}
        for source in found if names else self._on_edgar(None):
            is_path = isinstance(source.place, Path)
            distinct.setdefault(os.path.abspath(source.name) if is_path else source.name, source)
        if self._selection != Selection() and not self._selected:
            self._tell("--form, --last, --since and --until apply only to companies on EDGAR")
        return list(distinct.values())

    def path_of(self, source: Source) -> Path:
        """Downloads it, if it is EDGAR's."""
        if isinstance(source.place, AuditError):
            raise source.place
        return source.place if isinstance(source.place, Path) else self._edgar.package(source.place)

    def one(self, name: str) -> str:
        """A path as it is; for EDGAR's name, the path of the one package that it means."""
        if remote := self._edgar_name(name):
            return str(self.path_of(self._on_edgar(remote)[0]))
        return name

    def _named(self, name: str) -> Iterator[Source]:
        if name == "-" or _is_list(name):
            try:
                lines = _read_list(name)
            except AuditError as error:
                yield Source(name, error)
                return
            for line in lines:
                beside = os.path.join(os.path.dirname(name), line)
                yield from self._filings(beside if _is_local(beside) else line)
        else:
            yield from self._filings(name)

    def _filings(self, name: str) -> list[Source]:
        try:
            if not name:
                raise UsageError("the path is empty; name a filing")
            if remote := self._edgar_name(name):
                return self._on_edgar(remote)
        except AuditError as error:
            return [Source(name, error)]
        paths = filings_in(Path(name)) if os.path.isdir(name) else [Path(name)]
        return [Source(str(path), path) for path in paths]

    def _edgar_name(self, name: str) -> Name | None:
        if _is_local(name) or not (remote := parse_name(name)):
            return None
        if not isinstance(remote, Accession):
            self._tell(f"{name} is no file or folder here; looking for the company on EDGAR")
        return remote

    def _on_edgar(self, name: Name | None) -> list[Source]:
        self._selected |= not isinstance(name, Accession)
        return [Source(filing.number, filing) for filing in self._edgar.find(name, self._selection)]

    @cached_property
    def _edgar(self) -> "Edgar":
        from auditflow.edgar.finder import Edgar  # httpx is slow to import

        return Edgar(Settings(), self._offline)


def _is_list(name: str) -> bool:
    """The SEC's full submission is a .txt too."""
    is_named_so = name.lower().endswith(_LISTS) and os.path.exists(name)
    return is_named_so and not is_container_file(Path(name))


def _is_local(name: str) -> bool:
    """FILING.zip/DOCUMENT is, too."""
    return os.path.lexists(name) or any(map(os.path.isfile, Path(name).parents))


def _read_list(name: str) -> list[str]:
    """One name a line. Blank lines and those that begin with # are passed over."""
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            data = file.read(_MAX_LIST + 1)
        if len(data) > _MAX_LIST:
            raise UsageError(f"a list may have {_MAX_LIST // 10**6} MB at most; split it")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot be read ({error.strerror}); check its rights") from None
    except UnicodeDecodeError:
        raise UsageError("the list is not in UTF-8; save it so") from None
    if text.lstrip().startswith("<") or "\0" in text:
        raise UsageError("not a list of filings; give one name a line, or the filing's -xbrl.zip")
    lines = (line.strip().strip('"') for line in text.splitlines())
    if not (names := [line for line in lines if line and not line.startswith("#")]):
        raise UsageError("the list is empty; give one path or EDGAR name a line")
    return names
