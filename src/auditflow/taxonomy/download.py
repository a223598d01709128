"""Downloading one published file."""

import re
from functools import partial

from auditflow.downloads import Client, DownloadError, host_of
from auditflow.errors import TaxonomyError
from auditflow.settings import Settings
from auditflow.taxonomy.addresses import PUBLISHERS
from auditflow.xbrl import markup

MAX_BYTES = 100_000_000
_CSV_ROW = re.compile(rb"\W*\d+\W*,|\s*$")


class Downloader:
    def __init__(self, settings: Settings) -> None:
        self._mirror = mirror = settings.taxonomy_mirror
        hosts = {host_of(mirror)} if mirror else {*PUBLISHERS, "raw.githubusercontent.com"}
        self._client = Client(settings, hosts, paced={"xbrl.sec.gov"}, max_bytes=MAX_BYTES)

    def fetch(self, url: str) -> bytes:
        """Raises TaxonomyError with the cause alone; the caller knows the remedy."""
        place = url.partition("://")[2]
        address = f"{self._mirror.rstrip('/')}/{place}" if self._mirror else f"https://{place}"
        try:
            return self._client.get(address, partial(_is_genuine, url))
        except DownloadError as error:
            raise TaxonomyError(str(error)) from None


def _is_genuine(url: str, data: bytes) -> bool:
    if url.endswith(".csv"):
        return bool(_CSV_ROW.match(data))
    try:
        return str(markup.parse(data).tag).endswith(("}schema", "}linkbase"))
    except markup.MarkupError:
        return False
