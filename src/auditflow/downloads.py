"""Downloading within the SEC's rules, with bounded retries. An error page is never returned."""

import time
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import contextmanager
from importlib.metadata import version

import httpx
from filelock import FileLock
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, MofNCompleteColumn, Progress, TextColumn

from auditflow.errors import AuditError
from auditflow.settings import Settings

_PAUSES = (0.0, 0.5, 2.0)  # before each attempt
_LONGEST_PAUSE = 30
_SEC_INTERVAL = 0.125  # the SEC allows ten requests a second, and the network may bunch them
# How Amazon S3, which holds EDGAR's archives, says that it has no such file. A block is in HTML.
_NO_SUCH_FILE = b"<Code>AccessDenied</Code>"


class DownloadError(AuditError):
    """Gives the cause alone; the caller knows the remedy."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


class NotFoundError(DownloadError):
    """The server has no such file."""


class _RetryError(DownloadError):
    """A failure that may pass."""

    pause = 0  # seconds that the server asked for


class Client:
    """Talks only to `hosts`, and to those in `paced` at the SEC's rate. Threads may share it."""

    def __init__(
        self,
        settings: Settings,
        hosts: Container[str],
        paced: Collection[str],
        max_bytes: int,
        bars: bool = True,
    ) -> None:
        self._hosts, self._paced, self._max_bytes, self._bars = hosts, paced, max_bytes, bars
        self._turnstile = settings.cache_dir / "sec.lock"
        identity = f"{settings.user_agent or ''} AuditFlow/{version('auditflow-xbrl')}".strip()
        self._client = httpx.Client(
            headers={b"User-Agent": identity.encode()},
            timeout=httpx.Timeout(60, connect=10),
            follow_redirects=True,
            max_redirects=5,
            event_hooks={"request": [self._admit]},
        )

    def get(self, address: str, is_genuine: Callable[[bytes], bool]) -> bytes:
        """`is_genuine` knows the file from the pages that proxies and portals send with a 200."""
        failure = _RetryError("")
        for pause in _PAUSES:
            time.sleep(max(pause, failure.pause))
            try:
                if is_genuine(data := self._get(address)):
                    return data
                failure = _RetryError("the server sent something else, such as an error page")
            except _RetryError as error:
                failure = error
            except httpx.HTTPError as error:
                failure = _RetryError(str(error) or type(error).__name__)
        raise DownloadError(f"{len(_PAUSES)} attempts failed: {failure}", failure.status)

    def _get(self, address: str) -> bytes:
        with self._client.stream("GET", address) as response, progress_bar(self._bars) as bar:
            _check_status(response)
            size = response.headers.get("Content-Length", "")
            task = bar.add_task(address.rpartition("/")[2], total=int(size) if size else None)
            data = bytearray()
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > self._max_bytes:
                    raise DownloadError(f"it is over the limit of {self._max_bytes // 10**6} MB")
                bar.update(task, completed=response.num_bytes_downloaded)
        return bytes(data)

    def _admit(self, request: httpx.Request) -> None:
        """Sees redirects too."""
        host = request.url.netloc.decode()
        if host not in self._hosts:
            raise DownloadError(f"it redirects to {host}, not a publisher")
        if host in self._paced:
            # All threads and processes that share the cache pass here in single file.
            with FileLock(self._turnstile, poll_interval=0.01):
                time.sleep(_SEC_INTERVAL)


def host_of(address: str) -> str:
    return httpx.URL(address).netloc.decode()


@contextmanager
def progress_bar(wanted: bool = True, sizes: bool = True) -> Iterator[Progress]:
    console = Console(stderr=True)
    name = TextColumn("Downloading {task.description}", markup=False)
    with Progress(
        name,
        BarColumn(),
        DownloadColumn() if sizes else MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not (wanted and console.is_terminal),
    ) as progress:
        yield progress


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if status == 200:
        return
    cause = f"the server answered {status}"
    if status == 404 or (status == 403 and _NO_SUCH_FILE in next(response.iter_bytes(1000), b"")):
        raise NotFoundError(f"{cause}: it has no such file", status)
    if status in (403, 429):
        cause += (
            ", as it does to an undeclared user agent (set AUDITFLOW_USER_AGENT to your name "
            "and e-mail) or over ten requests a second"
        )
    elif status < 500:
        raise DownloadError(cause, status)
    error = _RetryError(cause, status)
    if (asked := response.headers.get("Retry-After", "")).isdecimal():
        if int(asked) > _LONGEST_PAUSE:
            raise DownloadError(f"{cause}, and asks for a pause of {asked} s", status)
        error.pause = int(asked)
    raise error
