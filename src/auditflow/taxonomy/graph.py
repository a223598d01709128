"""The taxonomy graph of one filing's year. Each part is read when first asked for."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from auditflow.errors import TaxonomyError
from auditflow.taxonomy import addresses
from auditflow.taxonomy.library import Document, Library, Relationships
from auditflow.xbrl.values import Concept, Dts

if TYPE_CHECKING:
    import networkx as nx

T = TypeVar("T")


class Taxonomy:
    """A part that cannot be had raises TaxonomyError, which leaves a rule undecided."""

    def __init__(
        self, library: Library, documents: Mapping[str, Document], year: int | None = None
    ) -> None:
        self.library, self._documents = library, documents
        self.year = year or addresses.us_gaap_year(documents)
        self._obtained: dict[str, Any] = {}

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
    def standard(self) -> Relationships:
        """FASB's own labels, statements and disclosures."""
        return self._once(
            "standard", lambda year: self.library.relationships(addresses.entry_point(year))
        )

    @property
    def non_negative(self) -> Mapping[str, str]:
        return self._once("non-negative", self.library.non_negative)

    @cached_property
    def graph(self) -> "nx.MultiDiGraph[str]":
        """Without FASB's linkbases, the concepts alone."""
        from auditflow.xbrl.networks import Networks

        try:
            dts, networks = self.standard
        except TaxonomyError:
            return Networks(()).graph(self.concepts, {})
        return networks.graph({**self.concepts, **dts.concepts}, dts.labels)

    def _once(self, part: str, obtain: Callable[[int], T]) -> T:
        """Remembers a failure too, so that a download is tried once for a filing."""
        if self.year is None:
            raise TaxonomyError("the filing does not use the US-GAAP taxonomy")
        if part not in self._obtained:
            try:
                self._obtained[part] = obtain(self.year)
            except TaxonomyError as error:
                self._obtained[part] = str(error)
        if isinstance(self._obtained[part], str):
            raise TaxonomyError(self._obtained[part])
        return cast(T, self._obtained[part])
