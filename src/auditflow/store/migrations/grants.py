"""Carrying PostgreSQL's privileges over to what a migration adds."""

import sqlalchemy as sa
from alembic import op

_GRANTS = """
SELECT format('GRANT %s ON %s TO %s', coalesce(CAST(:given AS text), a.privilege_type),
              CAST(:new AS regclass),
              CASE a.grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(a.grantee AS regrole) AS text) END)
FROM pg_class c, aclexplode(coalesce(c.relacl, acldefault('r', c.relowner))) a
WHERE c.oid = CAST(:old AS regclass) AND a.privilege_type = ANY(:held)
"""


def grant_as_on(old: str, new: str) -> None:
    """So that the roles that could use the store still can."""
    _grant(old, ["SELECT", "INSERT"], new, None)


def grant_to_writers(table: str) -> None:
    """For a table whose rows change, to the roles that may store an audit."""
    _grant("runs", ["INSERT"], table, "SELECT, INSERT, UPDATE, DELETE")
    if sequence := op.get_bind().scalar(sa.select(sa.func.to_regclass(f"{table}_id_seq"))):
        _grant("runs", ["INSERT"], sequence, "USAGE")


def _grant(old: str, held: list[str], new: str, given: str | None) -> None:
    connection = op.get_bind()
    values = {"old": old, "held": held, "new": new, "given": given}
    for grant in connection.scalars(sa.text(_GRANTS), values).all():
        connection.exec_driver_sql(grant.replace("%", "%%"))
