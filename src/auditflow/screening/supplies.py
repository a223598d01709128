"""The standard files that an audit lacked, and whether this machine can supply them."""

import pickle
import zlib
from threading import Lock

from auditflow.errors import TaxonomyError
from auditflow.results.audit import RuleResult
from auditflow.settings import Settings
from auditflow.taxonomy.library import Library


class Supplies:
    """Threads may share it. Each address is tried once."""

    def __init__(self, offline: bool) -> None:
        self._library = Library(Settings(), offline)
        self._turn = Lock()
        self._failures: dict[str, TaxonomyError | None] = {}

    def failure(self, url: str) -> TaxonomyError | None:
        """Why the file, or one that it links to, cannot be had here."""
        with self._turn:
            if url not in self._failures:
                try:
                    self._library.require(url)
                    self._failures[url] = None
                except TaxonomyError as error:
                    self._failures[url] = error
            return self._failures[url]

    def may_mend(self, rule: RuleResult) -> bool:
        """Whether a rule that lacked a file might be checked now.

        A result stored by an earlier release does not say which file, so it might.
        """
        return rule.lacks_taxonomy and not any(map(self.failure, rule.missing_files))

    def pack(self, url: str) -> bytes:
        """The file and all that it links to, for `unpack` on another machine."""
        with self._turn:
            files = {copy.url: copy.read() for copy in self._library.require(url)}
        return zlib.compress(pickle.dumps(files), 1)


def unpack(pack: bytes) -> None:
    """Into this machine's cache, as if downloaded."""
    sources = Library(Settings(), offline=True).sources
    for url, data in pickle.loads(zlib.decompress(pack)).items():
        if not sources.find(url):
            sources.keep(url, data)
