"""The standard documents that this machine has or can get, outlined and compiled."""

import csv
import io
import logging
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from typing import NamedTuple

from auditflow.errors import TaxonomyError
from auditflow.settings import Settings
from auditflow.taxonomy import addresses
from auditflow.taxonomy.cache import CompiledCache
from auditflow.taxonomy.sources import Copy, Sources
from auditflow.xbrl import markup
from auditflow.xbrl.networks import Networks
from auditflow.xbrl.outline import Outline, outline
from auditflow.xbrl.values import Dts

_LOG = logging.getLogger(__name__)
_DIMENSION_INSTANCES = "http://www.xbrl.org/2006/xbrldi-2006.xsd"  # no filing links to it


class Document(NamedTuple):
    copy: Copy
    digest: str
    outline: Outline


class Relationships(NamedTuple):
    """Everything that an entry point brings in."""

    dts: Dts
    networks: Networks


class Library:
    def __init__(self, settings: Settings, offline: bool) -> None:
        self.sources = Sources(settings, offline)
        self._cache = CompiledCache(settings.cache_dir / "compiled")

    def discover(self, urls: Iterable[str]) -> dict[str, Document]:
        """These documents and all that they link to."""
        found: dict[str, Document] = {}
        waiting = [_DIMENSION_INSTANCES, *urls]
        while waiting:
            if (url := waiting.pop()) not in found:
                found[url] = self._document(url)
                waiting += found[url].outline.links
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

    def relationships(self, entry_point: str) -> Relationships:
        documents = self.discover([entry_point])

        def compile_all() -> Relationships:
            from auditflow.xbrl.loader import load_dts

            _LOG.info("Compiling %s. This is done once.", entry_point.rpartition("/")[2])
            dts = load_dts({url: d.copy.read() for url, d in documents.items()}, [entry_point])
            return Relationships(dts, Networks(dts.arcs))

        inputs = (entry_point, *_contents(documents))
        return self._cache.get("taxonomy", inputs, compile_all, costly=True)

    def non_negative(self, year: int) -> dict[str, str]:
        """Rule 0015's concepts, each with the id that ends its rule code."""
        copies = [self.sources.obtain(url) for url in addresses.non_negative_lists(year)]

        def read_lists() -> dict[str, str]:
            lists = [_read_list(copy) for copy in copies]
            if not lists[0]:
                raise TaxonomyError(f"{copies[0].path} is empty; delete or replace it")
            return {concept: number for rows in lists for concept, number in rows.items()}

        return self._cache.get("list", (copy.digest() for copy in copies), read_lists)

    def _document(self, url: str) -> Document:
        copy = self.sources.obtain(url)
        digest = copy.digest()
        try:
            parts = self._cache.get("outline", (url, digest), lambda: outline(url, copy.read()))
        except markup.MarkupError as error:
            raise TaxonomyError(f"{copy.path} {error}; delete or replace it") from None
        return Document(copy, digest, parts)


@lru_cache(maxsize=4)
def open_library(settings: Settings, offline: bool) -> Library:
    """Shared, so that a process that audits many filings reads each compiled file once."""
    return Library(settings, offline)


def excerpts(documents: Mapping[str, Document], mentions: Set[str]) -> dict[str, bytes]:
    return {url: document.outline.excerpt(mentions) for url, document in documents.items()}


def _contents(documents: Mapping[str, Document]) -> list[str]:
    return [f"{url} {document.digest}" for url, document in documents.items()]


def _read_list(copy: Copy) -> dict[str, str]:
    text = io.TextIOWrapper(io.BytesIO(copy.read()), "utf-8-sig", errors="replace")
    rows = [[cell.strip() for cell in row] for row in csv.reader(text) if "".join(row).strip()]
    if not all(len(row) >= 2 and row[0].isdigit() for row in rows):
        raise TaxonomyError(f"{copy.path} is not a list of ids and concepts; delete or replace it")
    # The US-GAAP list alone is published without prefixes.
    return {name if ":" in name else f"us-gaap:{name}": number for number, name, *_ in rows}
