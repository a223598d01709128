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
    LargeBinary,
    MetaData,
    Table,
)

from auditflow.store.columns import Amount, StorableText, UtcTime

VERSION_TABLE = "auditflow_version"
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


def _of_filing(**options: Any) -> Column[Any]:
    return Column("sha256", StorableText, ForeignKey("filings.sha256"), **options)


def _file() -> list[Column[Any]]:
    return [Column("name", StorableText, primary_key=True), _required("content", LargeBinary)]


def _covering(first: str, *more: str, then: str = "serial") -> Index:
    """An index that also has the commonly filtered columns, so that no filter reads the wide
    rows."""
    rest = "serial trust conflict needs_review verdict standing form period_end rule_number key"
    columns = dict.fromkeys([first, then, *rest.split(), "importance", *more])
    return Index(f"ix_findings_by_{first}", *columns)


filings = Table(
    "filings",
    metadata,
    Column("sha256", StorableText, primary_key=True),
    Column("entity", StorableText),
    Column("cik", StorableText),
    Column("form", StorableText),
    Column("period_end", StorableText),
    _required("facts", Integer),
    _required("company", StorableText, index=True),  # the CIK without leading zeros
    _required("name", StorableText),  # the entity in lower case: SQLite folds only ASCII
)

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("sha256", StorableText, ForeignKey("filings.sha256")),
    _required("digest", StorableText),  # of the result: an audit that repeats it adds no run
    _required("source", StorableText),
    _required("first_audited_at", UtcTime),
    _required("audited_at", UtcTime, index=True),
    _required("auditflow_version", StorableText),
    _required("rules_version", StorableText),
    _required("taxonomy_version", StorableText),
    _required("rule_set", StorableText),
    Column("model", StorableText),
    _required("final", Boolean),  # false if installing a taxonomy would change the result
    _required("violations", Integer),
    _required("unchecked_rules", Integer),
    # Null in the runs of a release that made no tie-out.
    Column("numbers", Integer),
    Column("tied", Integer),
    Column("observations", Integer),
    Index(None, "sha256", "digest", unique=True),
)

documents = Table(
    "documents",
    metadata,
    _of_run(),
    Column("name", StorableText, primary_key=True),
    _required("content", Json),
)

rule_results = Table(
    "rule_results",
    metadata,
    _of_run(),
    Column("rule", StorableText, primary_key=True),
    _required("title", StorableText),
    _required("status", StorableText),
    _required("checked", Integer),
    Column("reason", StorableText),
    _required("standing", Boolean),  # the filing's present result for this rule
)

findings = Table(
    "findings",
    metadata,
    # Descending, it orders findings by newest run and then as the run reported them.
    Column("serial", Serial, primary_key=True, autoincrement=False),
    _required("run", Integer, ForeignKey("runs.id")),
    _required("standing", Boolean),  # as its rule's result is
    _required("id", StorableText, index=True),
    _required("key", StorableText, index=True),
    _required("company", StorableText),
    Column("form", StorableText),
    Column("period_end", StorableText),
    _required("rule_number", StorableText),
    _required("rule", StorableText),
    Column("concept", StorableText),
    Column("concept_name", StorableText),  # in lower case, without the prefix
    Column("period", StorableText),
    _required("verdict", StorableText),
    _required("fused_verdict", StorableText),
    _required("trust", Double),
    _required("conflict", Double),
    _required("needs_review", Boolean),
    Column("statement", StorableText),
    Column("label", StorableText),
    Column("dimensions", Json),
    Column("members", StorableText),
    Column("unit", StorableText),
    Column("reported", Amount),
    Column("decimals", StorableText),
    Column("expected", Amount),
    _required("message", StorableText),
    _required("words", StorableText),  # what a search looks through
    # With defaults, for a process of an earlier release that is still writing.
    _required("severity", StorableText, server_default="error"),
    _required("importance", Double, server_default="6"),  # `results.problems.importance`
    _required("problem", StorableText, server_default=""),
    Column("impact", Double),
    Column("focus", Json),
    Column("focus_members", StorableText),
    *(Index(None, column, "serial") for column in ("run", "company", "concept_name", "problem")),
    Index("ix_findings_by_concept", "concept_name", "importance", "serial"),
    _covering("importance", "severity", "problem"),
    *map(_covering, ("serial", "trust", "conflict", "period_end")),
    *(_covering(name, then="importance") for name in ("form", "period", "rule_number", "rule")),
)

finding_documents = Table("finding_documents", metadata, _of_finding(), _required("content", Json))

reports = Table(
    "reports",
    metadata,
    _of_finding(),
    Column("role", StorableText, primary_key=True),
    _required("verdict", StorableText),
    Column("expected", Amount),
    _required("violation", Double),
    _required("consistent", Double),
    _required("unknown", Double),
    _required("summary", StorableText),
    _required("cites", Json),
    Column("model", StorableText),
    Column("account", StorableText),
)

steps = Table(
    "steps",
    metadata,
    _of_finding(),
    Column("position", Integer, primary_key=True),
    _required("id", StorableText),
    _required("role", StorableText),
    _required("round", Integer),
    _required("tool", StorableText),
    _required("arguments", Json),
    Column("result", Json),
    Column("error", StorableText),
    Column("rest", Json),  # the fields that no column holds exactly
)

evidence = Table(
    "evidence",
    metadata,
    _of_finding(),
    Column("position", Integer, primary_key=True),
    _required("part", StorableText),
    _required("concept", StorableText),
    _required("concept_name", StorableText),
    Column("fact", Integer),
    Column("period", StorableText),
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
    _required("kind", StorableText),
    _required("concept", StorableText),
    _required("label", StorableText),
    Column("period", StorableText),
    Column("dimensions", Json),
    Column("unit", StorableText),
    Column("reported", Amount),
    Column("proposed", Amount),
    _required("message", StorableText),
)

resolutions = Table(
    "resolutions", metadata, _of_finding(), Column("cause", Integer, primary_key=True)
)

observations = Table(
    "observations",
    metadata,
    _of_run(),
    Column("position", Integer, primary_key=True),
    _required("id", StorableText),
    _required("rule_number", StorableText),
    Column("statement", StorableText),
    Column("concept", StorableText),
    Column("label", StorableText),
    Column("period", StorableText),
    Column("dimensions", Json),
    Column("unit", StorableText),
    Column("reported", Amount),
    Column("expected", Amount),
    _required("message", StorableText),
    _required("reason", StorableText),
    _required("probability", Double),
)

statements = Table(
    "statements",
    metadata,
    _of_run(),
    Column("position", Integer, primary_key=True),
    _required("title", StorableText),
    Column("role", StorableText),
    _required("kind", StorableText),
    _required("numbers", Integer),
    _required("tied", Integer),
)

earlier_sources = Table(
    "earlier_sources",
    metadata,
    _of_run(),
    Column("position", Integer, primary_key=True),
    _required("source", StorableText),
    _required("sha256", StorableText),
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("key", StorableText),
    _required("finding_id", StorableText),  # the finding that was reviewed
    _required("state", StorableText),
    _required("reviewer", StorableText),
    _required("note", StorableText),
    _required("reviewed_at", UtcTime),
    Column("identity", StorableText),  # what vouched for the name; null if it was only typed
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
    Column("source_key", StorableText, primary_key=True),
    _required("source", StorableText),
    Column("sha256", StorableText),
    _required("error", StorableText),
    _required("failed_at", UtcTime),
)

screenings = Table(
    "screenings",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("digest", StorableText, index=True, unique=True),  # of what was asked for
    _required("title", StorableText),
    _required("rule_set", StorableText),
    _required("total", Integer),
    _required("started_at", UtcTime),
    Column("finished_at", UtcTime),
)

screened = Table(
    "screened",
    metadata,
    Column("screening", Integer, ForeignKey("screenings.id"), primary_key=True),
    Column("source_key", StorableText, primary_key=True),
    _required("source", StorableText),
    Column("run", Integer, ForeignKey("runs.id")),
    Column("error", StorableText),
)

# Each filing's place among the drafts of a company's report for a period. The last is current.
drafts = Table(
    "drafts",
    metadata,
    _of_filing(primary_key=True),
    _required("report", StorableText),
    # When it was received, in microseconds; reordering exchanges these.
    _required("position", BigInteger),
    Column("removed_at", UtcTime),
    Column("removed_by", StorableText),
    Index(None, "report", "position"),
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("name", StorableText),
    _required("state", StorableText),
    _required("received_at", UtcTime),
    Column("received_by", StorableText),
    Column("outcome", StorableText),
    Column("error", StorableText),
    Column("run", Integer, ForeignKey("runs.id")),
    _required("dismissed", Boolean),
    Column("dismissed_by", StorableText),
    Column("note", StorableText),
    # From its cover: null until that is read, and then empty if it does not say.
    *(Column(name, StorableText) for name in ("company", "entity", "form", "period_end")),
    _required("attempts", Integer),
    Column("claimed_until", UtcTime),  # renewed by the process that works on it
    Index(None, "state", "id"),
)

# Until it is audited, so that a restart loses no upload.
upload_files = Table(
    "upload_files",
    metadata,
    Column("upload", Integer, ForeignKey("uploads.id"), primary_key=True),
    *_file(),
)

# A filing's files, as they were uploaded.
kept_files = Table("kept_files", metadata, _of_filing(primary_key=True), *_file())

# Copies of a filing with the repairs that a user accepted.
corrections = Table(
    "corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    _of_filing(nullable=False),
    _required("repairs", Json),
    _required("state", StorableText),
    _required("requested_at", UtcTime),
    Column("requested_by", StorableText),
    Column("error", StorableText),
    Column("name", StorableText),
    Column("result", Json),
    Column("content", LargeBinary),
)

accounts = Table(
    "accounts",
    metadata,
    Column("name", StorableText, primary_key=True),
    _required("created_at", UtcTime),
)

# Apart, so that a role which only reads the store need not see them.
passwords = Table(
    "passwords",
    metadata,
    Column("account", StorableText, ForeignKey("accounts.name"), primary_key=True),
    _required("hash", StorableText),
)

sessions = Table(
    "sessions",
    metadata,
    Column("digest", StorableText, primary_key=True),  # of the browser's cookie
    _required("account", StorableText, ForeignKey("accounts.name")),
    _required("expires_at", UtcTime),
)

# By a finding's key, so that an assignment holds in later drafts.
assignments = Table(
    "assignments",
    metadata,
    Column("key", StorableText, primary_key=True),
    _required("assignee", StorableText),
    _required("assigned_by", StorableText),
    _required("assigned_at", UtcTime),
)

sign_offs = Table(
    "sign_offs",
    metadata,
    Column("id", Integer, primary_key=True),
    _of_filing(nullable=False, index=True),
    _required("signer", StorableText),
    _required("note", StorableText),
    Column("identity", StorableText),  # as a review's
    _required("signed_at", UtcTime),
    _required("basis", Json),  # the coverage and decisions that were signed
    Column("changes", Json),  # that voided it, kept in case they are undone
)
