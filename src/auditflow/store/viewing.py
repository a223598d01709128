"""What the viewer and the repairs ask about a run, without loading it."""

from typing import get_args

import sqlalchemy as sa

from auditflow.results import FilingSummary
from auditflow.results.review import ReviewState
from auditflow.store.database import NotStoredError
from auditflow.store.reviews import serials_in_state
from auditflow.store.rows import WORKPAPER, serial_of
from auditflow.store.store import Store
from auditflow.store.tables import covers, documents, filings, findings, runs


def filing_of(store: Store, run: int) -> FilingSummary:
    select = sa.select(filings, runs.c.source).join_from(filings, runs).where(runs.c.id == run)
    with store.database.reading() as connection:
        if row := connection.execute(select).mappings().first():
            return FilingSummary(**row)
    raise NotStoredError(f"the store has no run {run}; choose a filing from the list")


def has_workpaper(store: Store, run: int) -> bool:
    stored = sa.exists().where(documents.c.run == run, documents.c.name == WORKPAPER)
    with store.database.reading() as connection:
        return bool(connection.scalar(sa.select(stored)))


def review_states(store: Store, run: int) -> dict[str, str]:
    """Of the run's findings that have a review in force, by id."""
    own = covers.c.finding.between(serial_of(run - 1, 0) + 1, serial_of(run, 0))
    states: dict[str, str] = {}
    with store.database.reading() as connection:
        for state in get_args(ReviewState):
            decided = findings.c.serial.in_(serials_in_state(state).where(own))
            ids = connection.scalars(sa.select(findings.c.id).where(decided))
            states |= dict.fromkeys(ids, state)
    return states
