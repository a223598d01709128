"""Which app works on which upload. A claim that is not renewed lapses, and any app takes over."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from auditflow.results.problems import company_of
from auditflow.store.columns import now
from auditflow.store.store import Store
from auditflow.store.tables import uploads
from auditflow.store.uploads import IS_UNFINISHED
from auditflow.xbrl.cover import CoverPage

LIFETIME = timedelta(seconds=10)
MAX_ATTEMPTS = 3


class Claim(NamedTuple):
    upload: int
    attempt: int  # from 1
    has_cover: bool  # if not, the claim is only to read that

    @property
    def is_last(self) -> bool:
        return self.attempt >= MAX_ATTEMPTS


def take(store: Store, held: Collection[Claim]) -> Claim | None:
    """The next upload that this app may work on, beside those that it holds."""
    c = uploads.c
    select = sa.select(c.id, c.attempts, c.claimed_until, c.company, c.period_end)
    while True:
        with store.database.reading() as connection:
            unfinished = connection.execute(select.where(IS_UNFINISHED).order_by(c.id)).all()
        if (row := _next(unfinished, {claim.upload for claim in held})) is None:
            return None
        claim = Claim(row.id, row.attempts + 1, row.company is not None)
        # A last attempt runs alone, so that an upload which kills the app takes no other with it.
        if held and any(each.is_last for each in (claim, *held)):
            return None
        as_read = (
            column.is_not_distinct_from(row._mapping[column]) for column in select.selected_columns
        )
        update = uploads.update().where(IS_UNFINISHED, c.id == row.id, *as_read)
        state = "auditing" if claim.has_cover else "waiting"
        taken = {"state": state, "attempts": claim.attempt, "claimed_until": now() + LIFETIME}
        with store.database.writing() as connection:
            if connection.execute(update.values(taken)).rowcount:
                return claim


def renew(store: Store, held: Collection[Claim]) -> None:
    for claim in held:
        _update(store, claim, claimed_until=now() + LIFETIME)


def release(store: Store, claim: Claim, counts: bool) -> None:
    """`counts`: whether the attempt may have ended through the upload's own fault."""
    attempts = claim.attempt if counts else claim.attempt - 1
    _update(store, claim, state="waiting", claimed_until=None, attempts=attempts)


def record_cover(store: Store, claim: Claim, cover: CoverPage) -> None:
    cik, entity, form, period_end = cover
    report = {"company": company_of(cik), "entity": entity, "form": form, "period_end": period_end}
    _update(store, claim, claimed_until=None, attempts=0, **report)


def _next(unfinished: Sequence[Any], held: set[int]) -> Any | None:
    """Covers are read first. Then the uploads go in the order received, but a company's go one at
    a time and by period, so that each has the earlier ones as its history."""
    ready = [row for row in unfinished if row.company is None]
    if not ready:
        by_period = sorted(unfinished, key=lambda row: (row.period_end, row.id), reverse=True)
        earliest = {row.company: row.id for row in by_period}
        ready = [row for row in unfinished if not row.company or earliest[row.company] == row.id]
    time = now()
    lapsed = (row for row in ready if row.claimed_until is None or row.claimed_until < time)
    return next((row for row in lapsed if row.id not in held), None)


def _update(store: Store, claim: Claim, **values: Any) -> None:
    c = uploads.c
    stands = c.id == claim.upload, c.attempts == claim.attempt, c.claimed_until.is_not(None)
    with store.database.writing() as connection:
        connection.execute(uploads.update().where(*stands).values(values))
