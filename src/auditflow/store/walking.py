"""Going from finding to finding, through the list as it was when the walk began.

The list as it is would not do, since a decision or an upload can move a problem past the reviewer.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from auditflow.store import loading, queue_places
from auditflow.store.query import (
    Condition,
    FindingQuery,
    as_one_test,
    assigned_to,
    conditions,
    in_review_state,
    ordering,
)
from auditflow.store.queue_places import Place
from auditflow.store.rows import SERIALS_PER_RUN
from auditflow.store.store import Store
from auditflow.store.tables import assignments, drafts, findings, rule_results, runs

_AT_ONCE = 200


class Step(NamedTuple):
    id: str
    place: int  # in the walk: if a new draft has come, the serial of the finding that it replaced


class Neighbours(NamedTuple):
    previous: Step | None
    next: Step | None
    entry: int  # the place of the finding's row in the list
    has_arrivals: bool  # findings that were stored since the walk began, which it may leave out


def neighbours(
    store: Store, query: FindingQuery, began: datetime, id: str, place: int | None
) -> Neighbours:
    """The next is one that is still in the list. The previous may have been decided since."""
    with store.database.reading() as connection:
        own = queue_places.find(connection, query, place)
        if own is None:
            serial = loading.locate(connection, id, query.run).serial
            own = connection.execute(
                sa.select(*queue_places.columns(query)).filter_by(serial=serial)
            ).one()
        walk = _Walk(connection, query, began)
        repeats = walk.members([own.problem])[own.problem]
        earlier = [
            row for row in repeats if queue_places.rank(query, row) < queue_places.rank(query, own)
        ]
        later = [
            row for row in repeats if queue_places.rank(query, row) > queue_places.rank(query, own)
        ]
        first = earlier[0] if earlier else own
        arrived = sa.exists().where(findings.c.serial > walk.last_serial, as_one_test(query))
        return Neighbours(
            previous=walk.step(earlier[::-1], first, forwards=False),
            next=walk.step(later, first, forwards=True),
            entry=(own if query.problem else first).serial,
            has_arrivals=bool(connection.scalar(sa.select(arrived))),
        )


def same_in(store: Store, key: str, sha256: str) -> str | None:
    """The id of the finding with this key in another draft."""
    select = sa.select(findings.c.id).filter_by(key=key, standing=True).join(runs)
    with store.database.reading() as connection:
        id: str | None = connection.scalar(select.where(runs.c.sha256 == sha256))
    return id


class _Walk:
    def __init__(self, connection: sa.Connection, query: FindingQuery, began: datetime) -> None:
        self.connection, self.query = connection, query
        last = sa.select(sa.func.max(runs.c.id)).where(runs.c.first_audited_at <= began)
        last_run = connection.scalar(last) or 0
        self.last_serial = last_run * SERIALS_PER_RUN
        self.listed_then = sa.and_(*_as_it_was(query, began, last_run))

    def members(self, problems: Iterable[str]) -> dict[str, list[Place]]:
        listed = sa.case((self.listed_then, 1), else_=0) == 1  # so that the problems' index is used
        select = sa.select(*queue_places.columns(self.query)).where(
            findings.c.problem.in_(problems), listed
        )
        found = defaultdict(list)
        for row in self.connection.execute(select.order_by(*ordering(self.query, indexed=False))):
            found[row.problem].append(row)
        return found

    def step(self, repeats: list[Place], first: Place, forwards: bool) -> Step | None:
        wanted = self.query if forwards else queue_places.in_any_state(self.query)
        for rows in self._candidates(repeats, first, forwards):
            for start in range(0, len(rows), _AT_ONCE):
                some = rows[start : start + _AT_ONCE]
                for place, row in queue_places.listed(
                    self.connection, wanted, some, self.last_serial
                ):
                    return Step(row.id, place)
        return None

    def _candidates(
        self, repeats: list[Place], first: Place, forwards: bool
    ) -> Iterator[list[Place]]:
        """The rest of one problem, and then the others, each in the place of its first finding."""
        yield repeats
        if self.query.problem:
            return
        query, others = self.query, findings.c.problem != first.problem
        select = sa.select(findings.c.serial).where(self.listed_then, others)
        select = select.order_by(*ordering(query, backwards=not forwards))
        start = queue_places.beyond(query, first, forwards)
        for some in queue_places.problems_from(
            self.connection, query, select, self.members, start, forwards, size=4
        ):
            yield [row for own in some for row in (own if forwards else reversed(own))]


def _as_it_was(query: FindingQuery, time: datetime, last_run: int) -> Iterator[Condition]:
    c = findings.c
    unchanging = queue_places.in_any_state(query).model_copy(update={"drafts": None})
    yield from conditions(unchanging, superseded_too=True)
    yield c.serial + 0 <= last_run * SERIALS_PER_RUN  # the order's index is the better one
    yield from in_review_state(query.review, time)
    if query.assignee:
        changed = sa.select(assignments.c.key).where(assignments.c.assigned_at > time)
        yield assigned_to(query.assignee) | c.key.in_(changed)
    if query.drafts == "current":
        yield c.run.not_in(_runs_of_earlier_drafts(last_run))
    if query.run is None and query.screening is None:
        yield c.standing.is_(True) | sa.tuple_(c.run, c.rule_number).in_(_audited_again(last_run))


def _runs_of_earlier_drafts(last_run: int) -> sa.Select[Any]:
    later, audit = drafts.alias("later_draft"), runs.alias("audit")
    replaced = sa.exists().where(
        later.c.report == drafts.c.report,
        later.c.removed_at.is_(None),
        later.c.position > drafts.c.position,
        audit.c.sha256 == later.c.sha256,
        audit.c.id <= last_run,
    )
    select = sa.select(runs.c.id).join(drafts, drafts.c.sha256 == runs.c.sha256)
    return select.where(drafts.c.removed_at.is_not(None) | replaced)


def _audited_again(last_run: int) -> sa.Select[Any]:
    """The last run until then for each rule, of the filings that have been audited since."""
    again = sa.select(runs.c.sha256).where(runs.c.id > last_run).correlate(None)
    return (
        sa.select(sa.func.max(runs.c.id), rule_results.c.rule)
        .join_from(runs, rule_results)
        .where(runs.c.id <= last_run, runs.c.sha256.in_(again))
        .group_by(runs.c.sha256, rule_results.c.rule)
    )
