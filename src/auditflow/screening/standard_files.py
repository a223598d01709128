"""The standard taxonomy files that an audit lacked, and whether this machine can get them."""

import pickle
import zlib
from threading import Lock

from auditflow.errors import TaxonomyError
from auditflow.results.audit import RuleResult
from auditflow.settings import Settings
from auditflow.taxonomy.library import Library


class StandardFiles:
    """Thread-safe. Each URL is tried once."""

    def __init__(self, offline: bool) -> None:
        self._library = Library(Settings(), offline)
        self._lock = Lock()
        self._failures: dict[str, TaxonomyError | None] = {}

    def failure(self, url: str) -> TaxonomyError | None:
        """Why the file, or one that it links to, is unavailable here."""
        with self._lock:
            if url not in self._failures:
                try:
                    self._library.require(url)
                    self._failures[url] = None
                except TaxonomyError as error:
                    self._failures[url] = error
            return self._failures[url]

    def now_available(self, rule: RuleResult) -> bool:
        """Whether the rule lacked taxonomy files, and all of them can be loaded now.

        Also true for a result of an earlier release, which does not name the missing files.
        """
        return rule.lacks_taxonomy and not any(map(self.failure, rule.missing_files))

    def pack(self, url: str) -> bytes:
        """The file and all that it links to, for `unpack` on another machine."""
        with self._lock:
            files = {copy.url: copy.read() for copy in self._library.require(url)}
        return zlib.compress(pickle.dumps(files), 1)


def unpack(pack: bytes) -> None:
    """Puts the files into this machine's cache, as if downloaded."""
    sources = Library(Settings(), offline=True).sources
    for url, data in pickle.loads(zlib.decompress(pack)).items():
        if not sources.find(url):
            sources.keep(url, data)
