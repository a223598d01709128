"""Who is to look at a finding. An assignment goes by its key, so it holds in later drafts."""

from collections.abc import Iterable

import sqlalchemy as sa

from auditflow.errors import UsageError
from auditflow.results.review import Identity
from auditflow.store import accounts, loading
from auditflow.store.columns import now
from auditflow.store.database import upsert
from auditflow.store.query import NOBODY
from auditflow.store.reviews import MAX_NAME
from auditflow.store.store import Store
from auditflow.store.tables import assignments


def assign(
    store: Store,
    found: Iterable[tuple[str, int | None]],
    assignee: str | None,
    by: str,
    identity: Identity | None = None,
) -> None:
    """Assigns findings, given by id and run, or else takes their assignments back."""
    assignee, by = (assignee or "").strip(), by.strip()
    if max(len(assignee), len(by)) > MAX_NAME:
        raise UsageError(f"a name may have {MAX_NAME} characters; shorten it")
    if assignee in ("", NOBODY):
        assignee = ""  # the row stays, to say when it was taken back
    elif not (identity and assignee == by):  # someone whom a proxy vouches for has no account
        assignee = _as_known(store, assignee)
    with store.database.writing() as connection:
        keys = {loading.locate(connection, id, run).key for id, run in found}
        for key in sorted(keys):  # in one order, so that two at once cannot deadlock
            row = {"key": key, "assignee": assignee, "assigned_by": by, "assigned_at": now()}
            upsert(connection, assignments, row, "key")


def _as_known(store: Store, name: str) -> str:
    names = accounts.names(store)
    known = {accounts.folded(each): each for each in names or assignees(store)}
    if names and accounts.folded(name) not in known:
        raise UsageError(f"there is no account {name!r}; `auditflow accounts` lists them")
    return known.get(accounts.folded(name), name)


def assignees(store: Store) -> list[str]:
    """Those who have been assigned anything."""
    name = assignments.c.assignee
    with store.database.reading() as connection:
        return sorted(connection.scalars(sa.select(name).where(name != "").distinct()))
