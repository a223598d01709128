"""A review covers the findings that are what its reviewer saw, not all of one key."""

from pathlib import Path

import sqlalchemy as sa
from alembic import op

from auditflow.store import covering, earlier_formats
from auditflow.store.migrations.grants import grant_as_on

revision = "2"
down_revision = "1"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    connection = op.get_bind()
    is_sqlite = connection.dialect.name == "sqlite"
    op.create_table(
        "covers",
        sa.Column("finding", SERIAL, sa.ForeignKey("findings.serial"), primary_key=True),
        sa.Column("review", sa.Integer, sa.ForeignKey("reviews.id"), primary_key=True),
    )
    op.create_index("ix_covers_review_finding", "covers", ["review", "finding"])
    covering.record(connection, earlier_formats.covered(connection))
    views = Path(__file__).with_name("format_2_views.sql").read_text("utf-8")
    if is_sqlite:
        op.execute("DROP VIEW v_reviews")
        op.execute("DROP VIEW v_findings")
    else:  # which keeps their grants, and the users' own views on them
        views = views.replace("CREATE VIEW", "CREATE OR REPLACE VIEW")
    for view in filter(str.strip, views.split(";")):
        op.execute(view)
    if not is_sqlite:
        grant_as_on("reviews", "covers")
        grant_as_on("findings", "covers")
        grant_as_on("v_reviews", "v_reopened")
