"""The standard documents that this machine has or can get, outlined and compiled."""

import logging
from collections.abc import Callable, Iterable, Mapping, Set
from functools import lru_cache
from typing import NamedTuple, TypeVar

from auditflow.errors import DamagedFileError
from auditflow.settings import Settings
from auditflow.taxonomy import addresses
from auditflow.taxonomy.cache import CompiledCache
from auditflow.taxonomy.lists import ListError, Rows, read_list
from auditflow.taxonomy.sources import Copy, PublishedFiles
from auditflow.xbrl import markup
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.outline import Outline, outline
from auditflow.xbrl.standard_links import StandardLink, standard_links

T = TypeVar("T")

_LOG = logging.getLogger(__name__)
_DIMENSION_INSTANCES = "http://www.xbrl.org/2006/xbrldi-2006.xsd"  # no filing links to it


class StandardDocument(NamedTuple):
    copy: Copy
    digest: str
    outline: Outline


class Library:
    def __init__(self, settings: Settings, offline: bool) -> None:
        self.sources = PublishedFiles(settings, offline)
        self._cache = CompiledCache(settings.cache_dir / "compiled")

    def discover(self, urls: Iterable[str]) -> dict[str, StandardDocument]:
        """These documents and all that they link to."""
        found: dict[str, StandardDocument] = {}
        waiting = {_DIMENSION_INSTANCES, *urls}
        while waiting:  # a level of links at a time, to download its files together
            level = {c.url: self._document(c) for c in self.sources.obtain_all(sorted(waiting))}
            found |= level
            waiting = {url for d in level.values() for url in d.outline.links} - found.keys()
        return dict(sorted(found.items()))

    def declared(self, url: str) -> Dts:
        """What one document declares, without the rest of those that it links to."""
        documents = self.discover([url])

        def compile_document() -> Dts:
            from auditflow.xbrl.loader import load_dts

            data = documents[url].copy.read()
            others = excerpts(documents, markup.mentions(markup.parse(data)))
            return load_dts(others | {url: data}, [url])

        return self._cache.get("document", (url, *_contents(documents)), compile_document)

    def links(self, document: StandardDocument) -> list[StandardLink]:
        if not document.outline.has_arcs:
            return []
        return self._read("links", document.copy, lambda _, data: standard_links(data))

    def relationships(self, entry_point: str) -> Dts:
        """Everything that an entry point brings in."""
        documents = self.discover([entry_point])

        def compile_all() -> Dts:
            from auditflow.xbrl.loader import load_dts

            _LOG.info("Compiling %s. This is done once.", entry_point.rpartition("/")[2])
            return load_dts({url: d.copy.read() for url, d in documents.items()}, [entry_point])

        inputs = (entry_point, *_contents(documents))
        return self._cache.get("taxonomy", inputs, compile_all, costly=True)

    def non_negative(self, year: int) -> dict[str, str]:
        """Rule 0015's concepts, each with the id that ends its rule code. The first counts."""
        lists = list(self.lists("0015", year).values())
        return {name: id for rows in lists[::-1] for id, name in rows[::-1]}

    def lists(self, rule: str, year: int) -> dict[Copy, Rows]:
        """The lists that the DQC publishes for one of its rules."""
        copies = self.sources.obtain_all(addresses.rule_lists(rule, year))
        return {copy: self._list(copy) for copy in copies}

    def require(self, url: str) -> list[Copy]:
        """A list, or a document and all that it links to, once they have been found readable."""
        if addresses.is_rule_set(url):
            return [self.sources.obtain(url)]
        if not addresses.is_list(url):
            return [document.copy for document in self.discover([url]).values()]
        self._list(copy := self.sources.obtain(url))
        return [copy]

    def _list(self, copy: Copy) -> Rows:
        return self._read("rows", copy, read_list)

    def _document(self, copy: Copy) -> StandardDocument:
        return StandardDocument(copy, copy.digest(), self._read("outline", copy, outline))

    def _read(self, kind: str, copy: Copy, read: Callable[[str, bytes], T]) -> T:
        url = copy.url
        try:
            return self._cache.get(kind, (url, copy.digest()), lambda: read(url, copy.read()))
        except (ListError, markup.MarkupError) as error:
            raise DamagedFileError(f"{copy.path} {error}; delete or replace it", url) from None


@lru_cache(maxsize=4)
def open_library(settings: Settings, offline: bool) -> Library:
    """Shared, so that a process that audits many filings reads each compiled file once."""
    return Library(settings, offline)


def excerpts(documents: Mapping[str, StandardDocument], mentions: Set[str]) -> dict[str, bytes]:
    return {url: document.outline.excerpt(mentions) for url, document in documents.items()}


def _contents(documents: Mapping[str, StandardDocument]) -> list[str]:
    return [f"{url} {document.digest}" for url, document in documents.items()]
