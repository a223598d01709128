"""Downloading one published file, with bounded retries. An error page is never returned."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from urllib.parse import urlsplit

import httpx
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from auditflow.errors import TaxonomyError
from auditflow.settings import Settings
from auditflow.taxonomy.addresses import PUBLISHERS
from auditflow.xbrl import markup

MAX_BYTES = 100_000_000
_PAUSES = (0.0, 0.5, 2.0)  # before each attempt
_SEC_INTERVAL = 0.11  # the SEC allows ten requests a second
_CSV_ROW = re.compile(rb"\W*\d+\W*,|\s*$")


class _RetryError(Exception):
    """A failure that may pass."""


class Downloader:
    def __init__(self, settings: Settings) -> None:
        self._mirror = settings.taxonomy_mirror
        identity = f"{settings.user_agent or ''} AuditFlow/{version('auditflow-xbrl')}".strip()
        self._client = httpx.Client(
            headers={b"User-Agent": identity.encode()},
            timeout=httpx.Timeout(60, connect=10),
            follow_redirects=True,
            max_redirects=5,
            event_hooks={"request": [self._stay_with_publishers]},
        )

    def fetch(self, url: str) -> bytes:
        """Raises TaxonomyError with the cause alone; the caller knows the remedy."""
        place = url.partition("://")[2]
        address = f"{self._mirror.rstrip('/')}/{place}" if self._mirror else f"https://{place}"
        cause = ""
        for pause in _PAUSES:
            time.sleep(max(pause, _SEC_INTERVAL if place.startswith("xbrl.sec.gov") else 0))
            try:
                return _checked(url, self._get(address))
            except (_RetryError, httpx.HTTPError) as error:
                cause = str(error) or type(error).__name__
        raise TaxonomyError(f"{len(_PAUSES)} attempts failed: {cause}")

    def _get(self, address: str) -> bytes:
        with self._client.stream("GET", address) as response, _bar() as bar:
            _check_status(response.status_code)
            size = response.headers.get("Content-Length", "")
            task = bar.add_task(address.rpartition("/")[2], total=int(size) if size else None)
            data = bytearray()
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > MAX_BYTES:
                    raise TaxonomyError(f"it is over the limit of {MAX_BYTES // 10**6} MB")
                bar.update(task, completed=response.num_bytes_downloaded)
        return bytes(data)

    def _stay_with_publishers(self, request: httpx.Request) -> None:
        if self._mirror:
            allowed = request.url.netloc.decode() == urlsplit(self._mirror).netloc
        else:
            allowed = request.url.host in (*PUBLISHERS, "raw.githubusercontent.com")
        if not allowed:
            raise TaxonomyError(f"it redirects to {request.url.netloc.decode()}, not a publisher")


@contextmanager
def _bar() -> Iterator[Progress]:
    console = Console(stderr=True)
    name = TextColumn("Downloading {task.description}", markup=False)
    with Progress(
        name,
        BarColumn(),
        DownloadColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as progress:
        yield progress


def _check_status(status: int) -> None:
    if status in (403, 429):
        raise _RetryError(
            f"the server answered {status}, as it does to an undeclared user agent (set "
            "AUDITFLOW_USER_AGENT to your name and e-mail) or over ten requests a second"
        )
    if status >= 500:
        raise _RetryError(f"the server answered {status}")
    if status != 200:
        raise TaxonomyError(f"the server answered {status}")


def _checked(url: str, data: bytes) -> bytes:
    """Proxies and captive portals answer 200 with a page of their own."""
    if url.endswith(".csv"):
        genuine = bool(_CSV_ROW.match(data))
    else:
        try:
            genuine = str(markup.parse(data).tag).endswith(("}schema", "}linkbase"))
        except markup.MarkupError:
            genuine = False
    if not genuine:
        raise _RetryError("the server sent something else, such as an error page")
    return data
