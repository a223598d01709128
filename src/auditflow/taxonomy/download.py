"""Downloading published files, several at a time."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Event

from auditflow.downloads import Client, DownloadError, host_of, progress_bar
from auditflow.errors import TaxonomyError
from auditflow.settings import Settings
from auditflow.taxonomy import packages
from auditflow.taxonomy.addresses import PUBLISHERS, is_list, is_our_list, is_rule_set
from auditflow.taxonomy.lists import ListError, read_list
from auditflow.xbrl import markup

MAX_BYTES = 100_000_000
_CONNECTIONS = 8  # about as many as a browser opens to one host


class Downloader:
    def __init__(self, settings: Settings) -> None:
        self._mirror = mirror = settings.taxonomy_mirror
        hosts = {host_of(mirror)} if mirror else {*PUBLISHERS, "raw.githubusercontent.com"}
        self._client = Client(settings, hosts, {"xbrl.sec.gov"}, MAX_BYTES, bars=False)

    def fetch(self, urls: Sequence[str], keep: Callable[[str, bytes], None]) -> None:
        """Stops at the first failure, and raises a TaxonomyError that has only its cause."""
        stopped = Event()

        def fetch_one(url: str) -> None:
            if stopped.is_set():
                raise CancelledError
            try:
                keep(url, self._client.get(self._address(url), partial(_is_genuine, url)))
            except (DownloadError, OSError) as error:
                stopped.set()
                raise TaxonomyError(str(error), url) from None

        with ThreadPoolExecutor(_CONNECTIONS) as pool, progress_bar(sizes=False) as bar:
            task = bar.add_task("taxonomy files", total=len(urls))
            try:
                for download in [pool.submit(fetch_one, url) for url in urls]:
                    with suppress(CancelledError):
                        download.result()
                    bar.advance(task)
            finally:
                stopped.set()

    def fetch_archive(self, url: str) -> Iterator[tuple[str, bytes]]:
        """The files in FASB's zip of a year, by address. It only saves time, so it may fail."""
        with suppress(DownloadError, zipfile.BadZipFile, zlib.error):
            with progress_bar(sizes=False) as bar:
                bar.add_task(url.rpartition("/")[2], total=1)
                data = self._client.get(self._address(url), lambda _: True)
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for address, member in packages.archive_contents(url, archive).items():
                    yield address, archive.read(member)

    def _address(self, url: str) -> str:
        place = url.partition("://")[2]
        return f"{self._mirror.rstrip('/')}/{place}" if self._mirror else f"https://{place}"


def _is_genuine(url: str, data: bytes) -> bool:
    try:
        if is_rule_set(url):
            return zipfile.is_zipfile(io.BytesIO(data))
        if is_our_list(url):
            read_list(url, data)
            return True
        if is_list(url):
            return not data.lstrip().startswith(b"<")
        return str(markup.parse(data).tag).endswith(("}schema", "}linkbase"))
    except (ListError, markup.MarkupError):
        return False
