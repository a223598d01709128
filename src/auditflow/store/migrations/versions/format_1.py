"""The first format."""

from functools import partial
from pathlib import Path

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

TEXT, INTEGER, BOOLEAN, DOUBLE, JSON = sa.Text, sa.Integer, sa.Boolean, sa.Double, sa.JSON
AMOUNT = sa.Numeric().with_variant(sa.Text(), "sqlite")
MOMENT = sa.DateTime(timezone=True)
SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

_ROWS_PER_VALUE = {
    "ix_findings_id": "1",
    "ix_findings_key": "2",
    "ix_findings_run_serial": "20 1",
    "ix_findings_company_serial": "200 1",
    "ix_findings_concept_name_serial": "1000 1",
    "ix_findings_by_serial": "1",
    "ix_findings_by_trust": "1000 1",
    "ix_findings_by_conflict": "1000 1",
    "ix_findings_by_period": "5000 1",
    "ix_findings_by_rule": "10000 1",
    "ix_findings_by_period_end": "20000 1",
    "ix_findings_by_rule_number": "100000 1",
    "ix_findings_by_form": "300000 1",
}

_key = partial(sa.Column, primary_key=True)
_required = partial(sa.Column, nullable=False)


def upgrade() -> None:
    _create_tables()
    _create_indexes()
    _protect_reviews()
    if op.get_bind().dialect.name == "sqlite":
        _fix_statistics()
    for view in Path(__file__).with_name("format_1_views.sql").read_text("utf-8").split(";")[:-1]:
        op.execute(view)


def _create_tables() -> None:
    op.create_table(
        "filings",
        _key("sha256", TEXT),
        sa.Column("entity", TEXT),
        sa.Column("cik", TEXT),
        sa.Column("form", TEXT),
        sa.Column("period_end", TEXT),
        _required("facts", INTEGER),
        _required("company", TEXT),
        _required("name", TEXT),
    )
    op.create_table(
        "runs",
        _key("id", INTEGER),
        _required("sha256", TEXT, sa.ForeignKey("filings.sha256")),
        _required("digest", TEXT),
        _required("source", TEXT),
        _required("first_audited_at", MOMENT),
        _required("audited_at", MOMENT),
        _required("auditflow_version", TEXT),
        _required("rules_version", TEXT),
        _required("taxonomy_version", TEXT),
        _required("rule_set", TEXT),
        sa.Column("model", TEXT),
        _required("final", BOOLEAN),
        _required("violations", INTEGER),
        _required("unchecked_rules", INTEGER),
    )
    op.create_table(
        "documents",
        _key("run", INTEGER, sa.ForeignKey("runs.id")),
        _key("name", TEXT),
        _required("content", JSON),
    )
    op.create_table(
        "rule_results",
        _key("run", INTEGER, sa.ForeignKey("runs.id")),
        _key("rule", TEXT),
        _required("title", TEXT),
        _required("status", TEXT),
        _required("checked", INTEGER),
        sa.Column("reason", TEXT),
        _required("standing", BOOLEAN),
    )
    op.create_table(
        "findings",
        _key("serial", SERIAL, autoincrement=False),
        _required("run", INTEGER, sa.ForeignKey("runs.id")),
        _required("standing", BOOLEAN),
        _required("id", TEXT),
        _required("key", TEXT),
        _required("company", TEXT),
        sa.Column("form", TEXT),
        sa.Column("period_end", TEXT),
        _required("rule_number", TEXT),
        _required("rule", TEXT),
        sa.Column("concept", TEXT),
        sa.Column("concept_name", TEXT),
        sa.Column("period", TEXT),
        _required("verdict", TEXT),
        _required("fused_verdict", TEXT),
        _required("trust", DOUBLE),
        _required("conflict", DOUBLE),
        _required("needs_review", BOOLEAN),
        sa.Column("statement", TEXT),
        sa.Column("label", TEXT),
        sa.Column("dimensions", JSON),
        sa.Column("members", TEXT),
        sa.Column("unit", TEXT),
        sa.Column("reported", AMOUNT),
        sa.Column("decimals", TEXT),
        sa.Column("expected", AMOUNT),
        _required("message", TEXT),
        _required("words", TEXT),
    )
    op.create_table(
        "finding_documents",
        _key("finding", SERIAL, sa.ForeignKey("findings.serial")),
        _required("content", JSON),
    )
    op.create_table(
        "reports",
        _key("finding", SERIAL, sa.ForeignKey("findings.serial")),
        _key("role", TEXT),
        _required("verdict", TEXT),
        sa.Column("expected", AMOUNT),
        _required("violation", DOUBLE),
        _required("consistent", DOUBLE),
        _required("unknown", DOUBLE),
        _required("summary", TEXT),
        _required("cites", JSON),
        sa.Column("model", TEXT),
        sa.Column("account", TEXT),
    )
    op.create_table(
        "steps",
        _key("finding", SERIAL, sa.ForeignKey("findings.serial")),
        _key("position", INTEGER),
        _required("id", TEXT),
        _required("role", TEXT),
        _required("round", INTEGER),
        _required("tool", TEXT),
        _required("arguments", JSON),
        sa.Column("result", JSON),
        sa.Column("error", TEXT),
        sa.Column("rest", JSON),
    )
    op.create_table(
        "evidence",
        _key("finding", SERIAL, sa.ForeignKey("findings.serial")),
        _key("position", INTEGER),
        _required("part", TEXT),
        _required("concept", TEXT),
        _required("concept_name", TEXT),
        sa.Column("fact", INTEGER),
        sa.Column("period", TEXT),
        sa.Column("value", AMOUNT),
    )
    op.create_table(
        "causes",
        _key("run", INTEGER, sa.ForeignKey("runs.id")),
        _key("position", INTEGER),
        _required("cause_group", INTEGER),
        _required("rank", INTEGER),
        _required("tied", BOOLEAN),
        _required("kind", TEXT),
        _required("concept", TEXT),
        _required("label", TEXT),
        sa.Column("period", TEXT),
        sa.Column("dimensions", JSON),
        sa.Column("unit", TEXT),
        sa.Column("reported", AMOUNT),
        sa.Column("proposed", AMOUNT),
        _required("message", TEXT),
    )
    op.create_table(
        "resolutions",
        _key("finding", SERIAL, sa.ForeignKey("findings.serial")),
        _key("cause", INTEGER),
    )
    op.create_table(
        "reviews",
        _key("id", INTEGER),
        _required("key", TEXT),
        _required("finding_id", TEXT),
        _required("state", TEXT),
        _required("reviewer", TEXT),
        _required("note", TEXT),
        _required("reviewed_at", MOMENT),
    )
    op.create_table(
        "failures",
        _key("source_key", TEXT),
        _required("source", TEXT),
        sa.Column("sha256", TEXT),
        _required("error", TEXT),
        _required("failed_at", MOMENT),
    )
    op.create_table(
        "screenings",
        _key("id", INTEGER),
        _required("digest", TEXT),
        _required("title", TEXT),
        _required("rule_set", TEXT),
        _required("total", INTEGER),
        _required("started_at", MOMENT),
        sa.Column("finished_at", MOMENT),
    )
    op.create_table(
        "screened",
        _key("screening", INTEGER, sa.ForeignKey("screenings.id")),
        _key("source_key", TEXT),
        _required("source", TEXT),
        sa.Column("run", INTEGER, sa.ForeignKey("runs.id")),
        sa.Column("error", TEXT),
    )


def _create_indexes() -> None:
    op.create_index("ix_filings_company", "filings", ["company"])
    op.create_index("ix_runs_audited_at", "runs", ["audited_at"])
    op.create_index("ix_runs_sha256_digest", "runs", ["sha256", "digest"], unique=True)
    op.create_index(
        "ix_findings_by_conflict",
        "findings",
        [
            "conflict",
            "serial",
            "trust",
            "needs_review",
            "verdict",
            "standing",
            "form",
            "period_end",
            "rule_number",
            "key",
        ],
    )
    op.create_index(
        "ix_findings_by_form",
        "findings",
        [
            "form",
            "serial",
            "trust",
            "conflict",
            "needs_review",
            "verdict",
            "standing",
            "period_end",
            "rule_number",
            "key",
        ],
    )
    op.create_index(
        "ix_findings_by_period",
        "findings",
        [
            "period",
            "serial",
            "trust",
            "conflict",
            "needs_review",
            "verdict",
            "standing",
            "form",
            "period_end",
            "rule_number",
            "key",
        ],
    )
    op.create_index(
        "ix_findings_by_period_end",
        "findings",
        [
            "period_end",
            "serial",
            "trust",
            "conflict",
            "needs_review",
            "verdict",
            "standing",
            "form",
            "rule_number",
            "key",
        ],
    )
    op.create_index(
        "ix_findings_by_rule",
        "findings",
        [
            "rule",
            "serial",
            "trust",
            "conflict",
            "needs_review",
            "verdict",
            "standing",
            "form",
            "period_end",
            "rule_number",
            "key",
        ],
    )
    op.create_index(
        "ix_findings_by_rule_number",
        "findings",
        [
            "rule_number",
            "serial",
            "trust",
            "conflict",
            "needs_review",
            "verdict",
            "standing",
            "form",
            "period_end",
            "key",
        ],
    )
    op.create_index(
        "ix_findings_by_serial",
        "findings",
        [
            "serial",
            "trust",
            "conflict",
            "needs_review",
            "verdict",
            "standing",
            "form",
            "period_end",
            "rule_number",
            "key",
        ],
    )
    op.create_index(
        "ix_findings_by_trust",
        "findings",
        [
            "trust",
            "serial",
            "conflict",
            "needs_review",
            "verdict",
            "standing",
            "form",
            "period_end",
            "rule_number",
            "key",
        ],
    )
    op.create_index("ix_findings_company_serial", "findings", ["company", "serial"])
    op.create_index("ix_findings_concept_name_serial", "findings", ["concept_name", "serial"])
    op.create_index("ix_findings_id", "findings", ["id"])
    op.create_index("ix_findings_key", "findings", ["key"])
    op.create_index("ix_findings_run_serial", "findings", ["run", "serial"])
    op.create_index(
        "ix_evidence_by_concept", "evidence", ["concept_name", "finding", "concept", "period"]
    )
    op.create_index("ix_reviews_key_id", "reviews", ["key", "id"])
    op.create_index("ix_reviews_state_key", "reviews", ["state", "key"])
    op.create_index("ix_screenings_digest", "screenings", ["digest"], unique=True)


def _fix_statistics() -> None:
    """SQLite gathers none by itself, and without them takes a form to be as telling as a CIK.

    These are a large store's: its rows, then the rows for each value of an index's first column.
    """
    op.execute("ANALYZE sqlite_master")
    for index, rows in _ROWS_PER_VALUE.items():
        op.execute(f"INSERT INTO sqlite_stat1 VALUES ('findings', '{index}', '1000000 {rows}')")
    op.execute("ANALYZE sqlite_master")  # makes this connection read them


def _protect_reviews() -> None:
    refusal = "'reviews are append-only'"
    if op.get_bind().dialect.name == "sqlite":
        for change in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER no_review_{change} BEFORE {change} ON reviews "
                f"BEGIN SELECT RAISE(ABORT, {refusal}); END"
            )
        return
    op.execute(
        "CREATE OR REPLACE FUNCTION refuse_review_change() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN RAISE EXCEPTION {refusal}; END $$"
    )
    op.execute(
        "CREATE TRIGGER no_review_change BEFORE UPDATE OR DELETE OR TRUNCATE ON reviews "
        "EXECUTE FUNCTION refuse_review_change()"
    )
