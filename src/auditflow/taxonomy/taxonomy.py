"""The standard taxonomy of one filing's year. Each part is read when first asked for."""

import hashlib
import inspect
from collections import ChainMap
from collections.abc import Callable, Hashable, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar, cast

from auditflow.checksums import sha256
from auditflow.errors import TaxonomyError
from auditflow.taxonomy import addresses
from auditflow.taxonomy.cache import CompiledCache
from auditflow.taxonomy.library import Library, StandardDocument
from auditflow.taxonomy.lists import Rows
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import Concept

T = TypeVar("T")


class Taxonomy:
    """A part that cannot be had raises TaxonomyError, which leaves a rule undecided."""

    def __init__(
        self, library: Library, documents: Mapping[str, StandardDocument], year: int | None = None
    ) -> None:
        self.library, self._documents = library, documents
        self.year = year or addresses.us_gaap_year(documents)
        self._lists: dict[str, str] = {}
        self._obtained: dict[Hashable, Any] = {}
        self._failures: dict[Hashable, tuple[str, str | None]] = {}

    @property
    def name(self) -> str:
        return f"us-gaap {self.year}" if self.year else "no us-gaap"

    @cached_property
    def imported(self) -> list[Dts]:
        """The standard relationships that the filing itself brings in."""
        urls = [url for url, document in self._documents.items() if document.outline.has_arcs]
        return [self.library.declared(url) for url in urls]

    @cached_property
    def concepts(self) -> Mapping[str, Concept]:
        """Every concept of the standard schemas that the filing imports."""
        urls = [url for url, document in self._documents.items() if document.outline.concepts]
        return ChainMap(*(dict(self.library.declared(url).concepts) for url in urls))

    @property
    def standard(self) -> Dts:
        """FASB's own labels, statements and disclosures."""
        return self._once(
            "standard", lambda year: self.library.relationships(addresses.entry_point(year))
        )

    def derived(
        self,
        compute: Callable[..., T],
        entry_point: Callable[[int], str] = addresses.entry_point,
        arguments: tuple[Hashable, ...] = (),
    ) -> T:
        """`compute(relationships, *arguments)`, for a top-level function and the filing's year.

        The result is pickled, and serves every filing until the taxonomy's files, the arguments'
        repr or the code in the function's folder change: it must depend on nothing else.
        """

        def obtain(year: int) -> T:
            url = entry_point(year)
            contents = self._once(url, lambda _: _contents(self.library, url))
            call = f"{compute.__module__}.{compute.__qualname__}{arguments}"
            return _results(self.library).get(
                "derived",
                (call, _code(compute), contents),
                lambda: compute(self.library.relationships(url), *arguments),
            )

        return self._once((compute, entry_point, arguments), obtain)

    @property
    def non_negative(self) -> Mapping[str, str]:
        """Rule 0015's concepts, each with the id that ends its rule code."""
        self.rule_lists("0015")
        return self._once("non-negative", self.library.non_negative)

    def rule_lists(self, rule: str) -> Mapping[str, Rows]:
        """The lists that the DQC publishes for a rule, by file name without the extension."""
        return self._once(("lists", rule), lambda year: self._read_lists(rule, year))

    def _read_lists(self, rule: str, year: int) -> Mapping[str, Rows]:
        copies = self.library.lists(rule, year)
        contents = sha256("".join(copy.digest() for copy in copies).encode())
        for copy in copies:
            release = addresses.dqc_release(copy.url)
            if release == addresses.LATEST_RELEASE:
                release += f" (contents {contents[:12]})"
            self._lists[copy.url.rpartition("/")[2]] = release
        return {PurePosixPath(copy.url).stem: rows for copy, rows in copies.items()}

    @property
    def lists(self) -> dict[str, str]:
        """The DQC's release of each list that this filing's audit has used so far, by file name."""
        return dict(self._lists)

    @property
    def graph(self) -> Graph:
        return self.standard.graph

    def _once(self, part: Hashable, obtain: Callable[[int], T]) -> T:
        """Remembers a failure too, so that a download is tried once for a filing."""
        if self.year is None:
            raise TaxonomyError("the filing does not use the US-GAAP taxonomy")
        if part in self._failures:
            raise TaxonomyError(*self._failures[part])
        if part not in self._obtained:
            try:
                self._obtained[part] = obtain(self.year)
            except TaxonomyError as error:
                self._failures[part] = (str(error), error.url)
                raise
        return cast(T, self._obtained[part])


def meta_model(year: int) -> str:
    """The entry point of FASB's relationships of meaning, such as a balance's inflows."""
    if year == 2023:
        return f"{addresses.META_MODEL_2023}us-gaap-metaModel-entire-2023.xsd"
    return addresses.us_gaap_file(year, "meta/us-gaap-metaModel-entire")


@lru_cache(maxsize=4)
def _results(library: Library) -> CompiledCache:
    return CompiledCache(library.sources.downloads.with_name("compiled"))


@lru_cache(maxsize=32)
def _contents(library: Library, entry_point: str) -> str:
    """A hash of an entry point's hundreds of files. Cached, since published files never change."""
    documents = library.discover([entry_point])
    listing = "".join(f"{url} {document.digest}" for url, document in documents.items())
    return hashlib.sha256(listing.encode()).hexdigest()


@cache
def _code(compute: Callable[..., object]) -> str:
    beside = sorted(Path(inspect.getfile(compute)).parent.glob("*.py"))
    sources = (path.read_bytes() for path in (*beside, Path(inspect.getfile(Graph))))
    return hashlib.sha256(b"".join(sources)).hexdigest()
