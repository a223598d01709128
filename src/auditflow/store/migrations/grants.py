"""Carrying PostgreSQL's privileges over to what a migration adds."""

import sqlalchemy as sa
from alembic import op

_GRANTS = """
SELECT format('GRANT %s ON %I TO %s', a.privilege_type, CAST(:new AS text),
              CASE a.grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(a.grantee AS regrole) AS text) END)
FROM pg_class c, aclexplode(coalesce(c.relacl, acldefault('r', c.relowner))) a
WHERE c.oid = CAST(:old AS regclass) AND a.privilege_type IN ('SELECT', 'INSERT')
"""


def grant_as_on(old: str, new: str) -> None:
    """So that the roles that could use the store still can."""
    connection = op.get_bind()
    for grant in connection.scalars(sa.text(_GRANTS), {"old": old, "new": new}).all():
        connection.exec_driver_sql(grant.replace("%", "%%"))
