"""Places in a list of findings that changes while people go through it.

A place is a finding's serial, never a count of rows. A walk from finding to finding follows the
list as it was when the walk began, since a decision or an upload can move a problem up or down.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from auditflow.store import loading
from auditflow.store.listing import matching
from auditflow.store.query import (
    Condition,
    FindingQuery,
    as_one_test,
    assigned_to,
    conditions,
    in_review_state,
    ordering,
    sort_columns,
)
from auditflow.store.rows import SERIALS_PER_RUN
from auditflow.store.store import Store
from auditflow.store.tables import assignments, drafts, findings, rule_results, runs

_Row: TypeAlias = sa.Row[Any]

_WINDOW = 200
_ANY_STATE = {"review": None, "assignee": None}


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
        own = _row(connection, query, place)
        own = own or _rows(connection, query, loading.locate(connection, id, query.run).serial)[0]
        walk = _Walk(connection, query, began)
        repeats = walk.members([own.problem])[own.problem]
        earlier = [row for row in repeats if _rank(query, row) < _rank(query, own)]
        later = [row for row in repeats if _rank(query, row) > _rank(query, own)]
        first = earlier[0] if earlier else own
        arrived = sa.exists().where(findings.c.serial > walk.last_serial, as_one_test(query))
        return Neighbours(
            previous=walk.step(earlier[::-1], first, forwards=False),
            next=walk.step(later, first, forwards=True),
            entry=(own if query.problem else first).serial,
            has_arrivals=bool(connection.scalar(sa.select(arrived))),
        )


def entries_before(
    store: Store, query: FindingQuery, place: int | None, inclusive: bool = False
) -> int:
    """How many rows of the list come before a place. Without one, all its rows."""
    counted = findings.c.serial if query.problem else findings.c.problem.distinct()
    with store.database.reading() as connection:
        select = matching(connection, query).with_only_columns(sa.func.count(counted))
        if own := _row(connection, query, place):
            anywhere = query.model_copy(update=_ANY_STATE)
            own = dict(_listed(connection, anywhere, [own], own.serial)).get(own.serial, own)
            select = select.where(_beyond(query, own, forwards=False, inclusive=inclusive))
        count: int = connection.execute(select.order_by(None)).scalar_one()
    return count


def problem_at(store: Store, place: int) -> str | None:
    with store.database.reading() as connection:
        name: str | None = connection.scalar(sa.select(findings.c.problem).filter_by(serial=place))
    return name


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

    def members(self, problems: Iterable[str]) -> dict[str, list[_Row]]:
        listed = sa.case((self.listed_then, 1), else_=0) == 1  # so that the problems' index is used
        select = _select(self.query).where(findings.c.problem.in_(problems), listed)
        found = defaultdict(list)
        for row in self.connection.execute(select.order_by(*ordering(self.query, indexed=False))):
            found[row.problem].append(row)
        return found

    def step(self, repeats: list[_Row], first: _Row, forwards: bool) -> Step | None:
        wanted = self.query if forwards else self.query.model_copy(update=_ANY_STATE)
        for rows in self._candidates(repeats, first, forwards):
            for start in range(0, len(rows), _WINDOW):
                some = rows[start : start + _WINDOW]
                for place, row in _listed(self.connection, wanted, some, self.last_serial):
                    return Step(row.id, place)
        return None

    def _candidates(self, repeats: list[_Row], first: _Row, forwards: bool) -> Iterator[list[_Row]]:
        """The rest of one problem, and then the others, each in the place of its first finding."""
        yield repeats
        if self.query.problem:
            return
        order = ordering(self.query, backwards=not forwards)
        select = _select(self.query).where(self.listed_then).order_by(*order)
        cursor, size = first, 2
        known: dict[str, list[_Row]] = {first.problem: []}
        while True:
            beyond = select.where(_beyond(self.query, cursor, forwards))
            rows = self.connection.execute(beyond.limit(size)).all()
            known |= self.members({row.problem for row in rows} - known.keys())
            heads = (known[row.problem] for row in rows if row in known.get(row.problem, [])[:1])
            yield [row for own in heads for row in (own if forwards else reversed(own))]
            if len(rows) < size:
                return
            cursor, size = rows[-1], min(10 * size, 10 * _WINDOW)


def _as_it_was(query: FindingQuery, time: datetime, last_run: int) -> Iterator[Condition]:
    c = findings.c
    unchanging = query.model_copy(update=_ANY_STATE | {"drafts": None})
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


def _listed(
    connection: sa.Connection, query: FindingQuery, rows: Sequence[_Row], last_serial: int
) -> Iterator[tuple[int, _Row]]:
    """Each row's serial with what the list has for it now: itself, or its like in a newer run."""
    select = _select(query).where(findings.c.key.in_({r.key for r in rows}), as_one_test(query))
    found = {row.serial: row for row in connection.execute(select)}
    newer = {(r.key, r.form, r.period_end): r for r in found.values() if r.serial > last_serial}
    for row in rows:
        if now := found.get(row.serial) or newer.get((row.key, row.form, row.period_end)):
            yield row.serial, now


def _select(query: FindingQuery) -> sa.Select[Any]:
    c = findings.c
    rank = sort_columns(query)[1][0].label("sorted_by")
    return sa.select(c.serial, c.id, c.key, c.problem, c.form, c.period_end, rank)


def _rows(connection: sa.Connection, query: FindingQuery, serial: int) -> Sequence[_Row]:
    return connection.execute(_select(query).where(findings.c.serial == serial)).all()


def _row(connection: sa.Connection, query: FindingQuery, serial: int | None) -> _Row | None:
    return None if serial is None else next(iter(_rows(connection, query, serial)), None)


def _rank(query: FindingQuery, row: _Row) -> tuple[float, int]:
    sign = -1 if sort_columns(query)[0] else 1
    return sign * row.sorted_by, sign * row.serial


def _beyond(query: FindingQuery, row: _Row, forwards: bool, inclusive: bool = False) -> Condition:
    descends, columns = sort_columns(query)
    own = row.sorted_by, row.serial
    place, other = sa.tuple_(*columns), sa.tuple_(*own[-len(columns) :])
    if descends == forwards:
        return place <= other if inclusive else place < other
    return place >= other if inclusive else place > other
