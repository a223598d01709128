"""Downloading within the SEC's rules, with bounded retries. An error page is never returned."""

import time
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import contextmanager
from importlib.metadata import version

import httpx
from filelock import FileLock
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, MofNCompleteColumn, Progress, TextColumn
from tenacity import (
    RetryCallState,
    retry,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
)

from auditflow.errors import AuditError
from auditflow.settings import Settings

_ATTEMPTS = 3
_BACKOFF = wait_exponential(multiplier=0.5, exp_base=4)  # 0.5 s, then 2 s
_LONGEST_PAUSE = 30  # seconds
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


class _TransientError(DownloadError):
    """Worth another attempt."""

    retry_after = 0  # seconds


def _pause(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return max(_BACKOFF(state), error.retry_after if isinstance(error, _TransientError) else 0)


class Client:
    """Requests only from `hosts`, and from those in `paced` at the SEC's rate. Thread-safe."""

    def __init__(
        self,
        settings: Settings,
        hosts: Container[str],
        paced: Collection[str],
        max_bytes: int,
        bars: bool = True,
    ) -> None:
        self._hosts, self._paced, self._max_bytes, self._bars = hosts, paced, max_bytes, bars
        self._rate_lock = settings.cache_dir / "sec.lock"
        identity = f"{settings.user_agent or ''} AuditFlow/{version('auditflow-xbrl')}".strip()
        self._client = httpx.Client(
            headers={b"User-Agent": identity.encode()},
            timeout=httpx.Timeout(60, connect=10),
            follow_redirects=True,
            max_redirects=5,
            event_hooks={"request": [self._before_request]},
        )

    def get(self, address: str, is_genuine: Callable[[bytes], bool]) -> bytes:
        """`is_genuine` tells the file from an error page that a proxy sends with status 200."""
        try:
            return self._get_with_retries(address, is_genuine)
        except _TransientError as error:
            raise DownloadError(f"{_ATTEMPTS} attempts failed: {error}", error.status) from None

    @retry(
        retry=retry_if_exception_type(_TransientError),
        stop=stop_after_attempt(_ATTEMPTS),
        wait=_pause,
        reraise=True,
    )
    def _get_with_retries(self, address: str, is_genuine: Callable[[bytes], bool]) -> bytes:
        try:
            data = self._get(address)
        except httpx.HTTPError as error:
            raise _TransientError(str(error) or type(error).__name__) from None
        if not is_genuine(data):
            raise _TransientError("the server sent something else, such as an error page")
        return data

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

    def _before_request(self, request: httpx.Request) -> None:
        """httpx calls this for each redirect too."""
        host = request.url.netloc.decode()
        if host not in self._hosts:
            raise DownloadError(f"it redirects to {host}, not a publisher")
        if host in self._paced:
            # A file lock, so that the rate holds across all processes that share the cache.
            with FileLock(self._rate_lock, poll_interval=0.01):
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
    error = _TransientError(cause, status)
    if (asked := response.headers.get("Retry-After", "")).isdecimal():
        if int(asked) > _LONGEST_PAUSE:
            raise DownloadError(f"{cause}, and asks for a pause of {asked} s", status)
        error.retry_after = int(asked)
    raise error
