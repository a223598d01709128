"""What the loader returns: a filing, and what its schemas and linkbases declare."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from auditflow.xbrl.graph import Graph
from auditflow.xbrl.messages import Validation, ValidatorName, ValidatorRun
from auditflow.xbrl.page import Page
from auditflow.xbrl.values import Concept, Fact


@dataclass(frozen=True)
class Dts:
    """What a set of schemas and linkbases declares."""

    concepts: Mapping[str, Concept]
    graph: Graph  # the effective arcs, by `order` within each network
    labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by concept and role
    roles: Mapping[str, str] = field(default_factory=dict)  # definition by URI
    prefixes: Mapping[str, str] = field(default_factory=dict)  # by namespace


def _without_documents() -> Validation:
    return Validation(failures=("only a whole filing can be validated",))


@dataclass(frozen=True)
class Filing:
    source: str
    sha256: str
    facts: tuple[Fact, ...]
    dts: Dts
    # What the filing tags but could not be read. While any is left, no rule can pass.
    unread: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    page: Page = field(default_factory=Page)
    # Runs Arelle's validator when first called. Raises TaxonomyError without a file that it needs.
    validate: Callable[[], Validation] = field(default=_without_documents, compare=False)
    trimmed: tuple[str, ...] = ()  # the documents that were read without what sec.gov adds
    other_pages: tuple[str, ...] = ()  # tagged ones beside it, which were not read
    from_edgar: bool = False  # we fetched it there, so EDGAR has accepted it
    validator_runs: Mapping[ValidatorName, ValidatorRun] = field(default_factory=dict)
