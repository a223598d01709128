"""The tables, as the latest migration leaves them.

A result is kept as its own JSON, cut into runs, findings and steps, so that it comes back whole
whatever fields it has. The other columns repeat parts of it, for queries.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
)

from auditflow.store.columns import Amount, Moment, Words

metadata = MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s"})

Json = JSON(none_as_null=True)
# In SQLite only a column declared INTEGER is the row's own key.
Serial = BigInteger().with_variant(Integer(), "sqlite")


def _required(name: str, *kind: Any, **options: Any) -> Column[Any]:
    return Column(name, *kind, nullable=False, **options)


def _of_run() -> Column[Any]:
    return Column("run", Integer, ForeignKey("runs.id"), primary_key=True)


def _of_finding() -> Column[Any]:
    return Column("finding", Serial, ForeignKey("findings.serial"), primary_key=True)


def _covering(first: str) -> Index:
    """For an order, or a filter that much of the store meets.

    It holds all such filters, so that no combination of them has to read the wide rows.
    """
    rest = "serial trust conflict needs_review verdict standing form period_end rule_number key"
    return Index(f"ix_findings_by_{first}", *dict.fromkeys([first, *rest.split()]))


filings = Table(
    "filings",
    metadata,
    Column("sha256", Words, primary_key=True),
    Column("entity", Words),
    Column("cik", Words),
    Column("form", Words),
    Column("period_end", Words),
    _required("facts", Integer),
    _required("company", Words, index=True),  # the CIK without leading zeros
    _required("name", Words),  # the entity in lower case: SQLite folds only ASCII
)

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("sha256", Words, ForeignKey("filings.sha256")),
    _required("digest", Words),  # of the result: an audit that repeats it adds no run
    _required("source", Words),
    _required("first_audited_at", Moment),
    _required("audited_at", Moment, index=True),
    _required("auditflow_version", Words),
    _required("rules_version", Words),
    _required("taxonomy_version", Words),
    _required("rule_set", Words),
    Column("model", Words),
    _required("final", Boolean),  # false if installing a taxonomy would change the result
    _required("violations", Integer),
    _required("unchecked_rules", Integer),
    Index(None, "sha256", "digest", unique=True),
)

documents = Table(
    "documents",
    metadata,
    _of_run(),
    Column("name", Words, primary_key=True),
    _required("content", Json),
)

rule_results = Table(
    "rule_results",
    metadata,
    _of_run(),
    Column("rule", Words, primary_key=True),
    _required("title", Words),
    _required("status", Words),
    _required("checked", Integer),
    Column("reason", Words),
    _required("standing", Boolean),  # the filing's present result for this rule
)

findings = Table(
    "findings",
    metadata,
    # Descending, it orders findings by newest run and then as the run reported them.
    Column("serial", Serial, primary_key=True, autoincrement=False),
    _required("run", Integer, ForeignKey("runs.id")),
    _required("standing", Boolean),  # as its rule's result is
    _required("id", Words, index=True),
    _required("key", Words, index=True),
    _required("company", Words),
    Column("form", Words),
    Column("period_end", Words),
    _required("rule_number", Words),
    _required("rule", Words),
    Column("concept", Words),
    Column("concept_name", Words),  # in lower case, without the prefix
    Column("period", Words),
    _required("verdict", Words),
    _required("fused_verdict", Words),
    _required("trust", Double),
    _required("conflict", Double),
    _required("needs_review", Boolean),
    Column("statement", Words),
    Column("label", Words),
    Column("dimensions", Json),
    Column("members", Words),
    Column("unit", Words),
    Column("reported", Amount),
    Column("decimals", Words),
    Column("expected", Amount),
    _required("message", Words),
    _required("words", Words),  # what a search looks through
    *(Index(None, column, "serial") for column in ("run", "company", "concept_name")),
    *map(_covering, ("serial", "trust", "conflict", "form", "period_end", "period")),
    *map(_covering, ("rule_number", "rule")),
)

finding_documents = Table("finding_documents", metadata, _of_finding(), _required("content", Json))

reports = Table(
    "reports",
    metadata,
    _of_finding(),
    Column("role", Words, primary_key=True),
    _required("verdict", Words),
    Column("expected", Amount),
    _required("violation", Double),
    _required("consistent", Double),
    _required("unknown", Double),
    _required("summary", Words),
    _required("cites", Json),
    Column("model", Words),
    Column("account", Words),
)

steps = Table(
    "steps",
    metadata,
    _of_finding(),
    Column("position", Integer, primary_key=True),
    _required("id", Words),
    _required("role", Words),
    _required("round", Integer),
    _required("tool", Words),
    _required("arguments", Json),
    Column("result", Json),
    Column("error", Words),
    Column("rest", Json),  # the fields that no column holds exactly
)

evidence = Table(
    "evidence",
    metadata,
    _of_finding(),
    Column("position", Integer, primary_key=True),
    _required("part", Words),
    _required("concept", Words),
    _required("concept_name", Words),
    Column("fact", Integer),
    Column("period", Words),
    Column("value", Amount),
    Index("ix_evidence_by_concept", "concept_name", "finding", "concept", "period"),
)

causes = Table(
    "causes",
    metadata,
    _of_run(),
    Column("position", Integer, primary_key=True),
    _required("cause_group", Integer),
    _required("rank", Integer),
    _required("tied", Boolean),
    _required("kind", Words),
    _required("concept", Words),
    _required("label", Words),
    Column("period", Words),
    Column("dimensions", Json),
    Column("unit", Words),
    Column("reported", Amount),
    Column("proposed", Amount),
    _required("message", Words),
)

resolutions = Table(
    "resolutions", metadata, _of_finding(), Column("cause", Integer, primary_key=True)
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("key", Words),
    _required("finding_id", Words),  # the finding that the reviewer had before them
    _required("state", Words),
    _required("reviewer", Words),
    _required("note", Words),
    _required("reviewed_at", Moment),
    Index(None, "key", "id"),
    Index(None, "state", "key"),
)

# Each stored finding that has the substance that a review was made on.
covers = Table(
    "covers",
    metadata,
    _of_finding(),
    Column("review", Integer, ForeignKey("reviews.id"), primary_key=True),
    Index(None, "review", "finding"),
)

# Sources are keyed by their hash, since PostgreSQL indexes no long text.
failures = Table(
    "failures",
    metadata,
    Column("source_key", Words, primary_key=True),
    _required("source", Words),
    Column("sha256", Words),
    _required("error", Words),
    _required("failed_at", Moment),
)

screenings = Table(
    "screenings",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("digest", Words, index=True, unique=True),  # of what was asked for
    _required("title", Words),
    _required("rule_set", Words),
    _required("total", Integer),
    _required("started_at", Moment),
    Column("finished_at", Moment),
)

screened = Table(
    "screened",
    metadata,
    Column("screening", Integer, ForeignKey("screenings.id"), primary_key=True),
    Column("source_key", Words, primary_key=True),
    _required("source", Words),
    Column("run", Integer, ForeignKey("runs.id")),
    Column("error", Words),
)
