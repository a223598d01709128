"""The standard files that an audit lacked, and whether this machine can supply them."""

import pickle
import re
import zlib
from threading import Lock

from auditflow.errors import TaxonomyError
from auditflow.files import write_atomically
from auditflow.settings import Settings
from auditflow.taxonomy import addresses
from auditflow.taxonomy.library import Library

# As TaxonomyError words them: the text is all that a stored result keeps.
_LACKING = re.compile(r"(https?://\S+?),? (?:is needed|could not be downloaded)")


def lacking(message: str) -> list[str]:
    return _LACKING.findall(message)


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
                    self._with_links(url)
                    self._failures[url] = None
                except TaxonomyError as error:
                    self._failures[url] = error
            return self._failures[url]

    def may_mend(self, reason: str) -> bool:
        """Whether a rule that lacked a taxonomy, for this reason, might be checked now."""
        return not any(map(self.failure, lacking(reason)))

    def pack(self, url: str) -> bytes:
        """The file and all that it links to, for `unpack` on another machine."""
        with self._turn:
            files = {u: self._library.sources.obtain(u).read() for u in self._with_links(url)}
        return zlib.compress(pickle.dumps(files), 1)

    def _with_links(self, url: str) -> list[str]:
        self._library.sources.obtain(url)
        return [url] if url.endswith(".csv") else list(self._library.discover([url]))


def unpack(pack: bytes) -> None:
    """Into this machine's cache, as if downloaded."""
    sources = Library(Settings(), offline=True).sources
    for url, data in pickle.loads(zlib.decompress(pack)).items():
        if not sources.find(url):
            write_atomically(sources.downloads / addresses.relative_paths(url)[0], data)
