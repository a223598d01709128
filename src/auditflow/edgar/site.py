"""Downloading EDGAR's files, and caching them."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from auditflow.checksums import matches_record, sha256, write_recorded
from auditflow.downloads import Client, DownloadError, NotFoundError, host_of
from auditflow.edgar import replies
from auditflow.edgar.cache import cache_folder
from auditflow.errors import AuditError
from auditflow.settings import Settings
from auditflow.xbrl.package import MAX_BYTES

T = TypeVar("T")

_LISTS_TTL = timedelta(minutes=10)
_TICKERS_TTL = timedelta(days=1)
_INDEX_FINAL_AFTER = timedelta(days=100)  # counted from the quarter's first day
_CONTACT = re.compile(r"[^\r\n]*\S@\S+\.\S[^\r\n]*")


class EdgarError(AuditError):
    """A request to EDGAR failed, or could not be made."""


class NotOnEdgarError(EdgarError):
    """EDGAR has no such company, filing or file."""


class EdgarSite:
    """Thread-safe."""

    def __init__(self, settings: Settings, offline: bool) -> None:
        self._settings, self._offline = settings, offline
        self._www, self._data = settings.edgar_url.rstrip("/"), settings.edgar_data_url.rstrip("/")
        self._folder = cache_folder(settings)
        hosts = {host_of(self._www), host_of(self._data)}
        self._client = Client(settings, hosts, paced=hosts, max_bytes=MAX_BYTES, bars=False)
        self._refusal: str | None = None

    def tickers(self) -> dict[str, int]:
        url = f"{self._www}/files/company_tickers.json"
        return self._read_list(url, "tickers.json", replies.read_tickers, _ago(_TICKERS_TTL))

    def submissions(self, cik: int) -> replies.Submissions:
        return self._submissions_file(f"CIK{cik:010}.json", replies.Submissions.model_validate_json)

    def older_page(self, name: str) -> replies.FilingsPage:
        return self._submissions_file(name, replies.FilingsPage.model_validate_json)

    def company_facts(self, cik: int, read: Callable[[bytes], T]) -> T:
        """`read` raises ValueError for what is not this company's facts."""
        place = f"companyfacts/CIK{cik:010}.json"
        return self._read_list(f"{self._data}/api/xbrl/{place}", place, read, _ago(_LISTS_TTL))

    def quarter(self, start: date) -> list[replies.ListedFiling]:
        """Every filing with XBRL in the quarter that begins on that day."""
        place = f"{start.year}/QTR{start.month // 3 + 1}/xbrl.idx"
        settled = datetime.combine(start, datetime.min.time()) + _INDEX_FINAL_AFTER
        url = f"{self._www}/Archives/edgar/full-index/{place}"
        return self._read_list(url, place, replies.read_index, min(settled, _ago(_LISTS_TTL)))

    def package(self, cik: int, number: str) -> Path:
        """A filing never changes, so it is downloaded once."""
        path = self._folder / f"{number}-xbrl.zip"
        url = f"{self._www}/Archives/edgar/data/{cik}/{number.replace('-', '')}/{path.name}"
        if _cached(path) is None:
            with FileLock(self._folder / "locks" / f"{number[-2:]}.lock"):
                if _cached(path) is None:
                    self._download(url, path, replies.check_package)
        return path

    def _submissions_file(self, name: str, read: Callable[[bytes], T]) -> T:
        return self._read_list(f"{self._data}/submissions/{name}", name, read, _ago(_LISTS_TTL))

    def _read_list(
        self, url: str, name: str, read: Callable[[bytes], T], fresh_after: datetime
    ) -> T:
        path = self._folder / "lists" / name
        with suppress(OSError, ValueError):  # absent or damaged
            usable = self._offline or path.stat().st_mtime > fresh_after.timestamp()
            if usable and (data := _cached(path)):
                return read(data)
        return read(self._download(url, path, read))

    def _download(self, url: str, path: Path, read: Callable[[bytes], object]) -> bytes:
        def is_genuine(data: bytes) -> bool:
            with suppress(ValueError):
                read(data)
                return True
            return False

        self._check_allowed(url, path)
        try:
            data = self._client.get(url, is_genuine)
        except NotFoundError:
            raise NotOnEdgarError(f"EDGAR has no {url}; check the name") from None
        except DownloadError as error:
            if error.status in (403, 429):
                self._refusal = str(error)
            raise EdgarError(f"{url} could not be downloaded ({error}); try again later") from None
        write_recorded(path, data)
        return data

    def _check_allowed(self, url: str, path: Path) -> None:
        if self._offline:
            cause = f"{path} is damaged" if path.exists() else f"{url} is not in the cache"
            raise EdgarError(f"{cause}; run once without --offline")
        if not _CONTACT.fullmatch(self._settings.user_agent or ""):
            raise EdgarError(
                "the SEC serves only those who name themselves; "
                'set AUDITFLOW_USER_AGENT to your name and e-mail, as in "Acme audit@example.com"'
            )
        # The SEC lifts a block only when the requests have stopped.
        if self._refusal:
            raise EdgarError(f"not requested, since EDGAR refused us ({self._refusal}); try later")


def _cached(path: Path) -> bytes | None:
    """None if the file is absent, or has changed since it was downloaded."""
    with suppress(FileNotFoundError):
        if matches_record(path, sha256(data := path.read_bytes())):
            return data
    return None


def _ago(age: timedelta) -> datetime:
    return datetime.now() - age
