"""A review covers the findings that are what its reviewer saw, not all of one key."""

from pathlib import Path

import sqlalchemy as sa
from alembic import op

from auditflow.store import covering, first_format

revision = "2"
down_revision = "1"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

_GRANTS = """
SELECT format('GRANT %s ON %I TO %s', a.privilege_type, CAST(:new AS text),
              CASE a.grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(a.grantee AS regrole) AS text) END)
FROM pg_class c, aclexplode(coalesce(c.relacl, acldefault('r', c.relowner))) a
WHERE c.oid = CAST(:old AS regclass) AND a.privilege_type IN ('SELECT', 'INSERT')
"""


def upgrade() -> None:
    connection = op.get_bind()
    is_sqlite = connection.dialect.name == "sqlite"
    op.create_table(
        "covers",
        sa.Column("finding", SERIAL, sa.ForeignKey("findings.serial"), primary_key=True),
        sa.Column("review", sa.Integer, sa.ForeignKey("reviews.id"), primary_key=True),
    )
    op.create_index("ix_covers_review_finding", "covers", ["review", "finding"])
    covering.record(connection, first_format.covered(connection))
    views = Path(__file__).with_name("format_2_views.sql").read_text("utf-8")
    if is_sqlite:
        op.execute("DROP VIEW v_reviews")
        op.execute("DROP VIEW v_findings")
    else:  # which keeps their grants, and the users' own views on them
        views = views.replace("CREATE VIEW", "CREATE OR REPLACE VIEW")
    for view in filter(str.strip, views.split(";")):
        op.execute(view)
    if not is_sqlite:
        _grant_as_on("reviews", "covers")
        _grant_as_on("findings", "covers")
        _grant_as_on("v_reviews", "v_reopened")


def _grant_as_on(old: str, new: str) -> None:
    """So that the roles that could use the store still can."""
    connection = op.get_bind()
    for grant in connection.scalars(sa.text(_GRANTS), {"old": old, "new": new}).all():
        connection.exec_driver_sql(grant.replace("%", "%%"))
