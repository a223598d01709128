"""The people who may sign in to the review app."""

import sqlalchemy as sa

from auditflow.store.store import Store
from auditflow.store.tables import accounts


def names(store: Store) -> list[str]:
    with store.database.reading() as connection:
        return list(connection.scalars(sa.select(accounts.c.name).order_by(accounts.c.name)))
