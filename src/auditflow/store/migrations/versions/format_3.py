"""Findings are ranked and folded; a run has observations, coverage and earlier filings."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op

from auditflow.store import earlier_formats
from auditflow.store.migrations.grants import grant_as_on

revision = "3"
down_revision = "2"

AMOUNT = sa.Numeric().with_variant(sa.Text(), "sqlite")
_COVERING = "serial trust conflict form period_end period rule_number rule"
_COVERED = "serial trust conflict needs_review verdict standing form period_end rule_number key"


def upgrade() -> None:
    connection = op.get_bind()
    _rank_findings()
    for name in ("numbers", "tied", "observations"):
        op.add_column("runs", sa.Column(name, sa.Integer))
    _of_a_run(
        "observations",
        *_columns("id rule_number message reason", sa.Text),
        *_columns("statement concept label period unit", sa.Text, nullable=True),
        *_columns("reported expected", AMOUNT, nullable=True),
        sa.Column("dimensions", sa.JSON),
        *_columns("probability", sa.Double),
    )
    _of_a_run(
        "statements",
        *_columns("title kind", sa.Text),
        sa.Column("role", sa.Text),
        *_columns("numbers tied", sa.Integer),
    )
    _of_a_run("earlier_sources", *_columns("source sha256", sa.Text))
    views = Path(__file__).with_name("format_3_views.sql").read_text("utf-8")
    for view in filter(str.strip, views.split(";")):
        op.execute(view)
    if connection.dialect.name != "sqlite":
        for table in ("observations", "statements", "earlier_sources"):
            grant_as_on("findings", table)
        for view in ("v_priorities", "v_observations", "v_tied", "v_previous"):
            grant_as_on("v_findings", view)
        op.execute("ANALYZE findings")


def _rank_findings() -> None:
    for first in _COVERING.split():
        op.drop_index(f"ix_findings_by_{first}", "findings")
    for column in (
        sa.Column("severity", sa.Text, nullable=False, server_default="error"),
        sa.Column("importance", sa.Double, nullable=False, server_default="6"),
        sa.Column("problem", sa.Text, nullable=False, server_default=""),
        sa.Column("impact", sa.Double),
        sa.Column("focus", sa.JSON),
        sa.Column("focus_members", sa.Text),
    ):
        op.add_column("findings", column)
    values = ", ".join(f"{name} = {sql}" for name, sql in earlier_formats.ranking().items())
    op.get_bind().exec_driver_sql(f"UPDATE findings SET {values}")
    for first in (*_COVERING.split(), "importance"):
        more = ["severity", "problem"] if first == "importance" else []
        then = "importance" if first in ("form", "period", "rule_number", "rule") else "serial"
        columns = dict.fromkeys([first, then, *_COVERED.split(), "importance", *more])
        op.create_index(f"ix_findings_by_{first}", "findings", list(columns))
    op.create_index("ix_findings_problem_serial", "findings", ["problem", "serial"])
    op.create_index("ix_findings_by_concept", "findings", ["concept_name", "importance", "serial"])


def _columns(names: str, kind: Any, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names.split()]


def _of_a_run(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("run", sa.Integer, sa.ForeignKey("runs.id"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        *columns,
    )
