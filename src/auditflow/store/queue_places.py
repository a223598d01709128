"""Places in a list of findings that changes while people go through it.

A place is a finding's serial, never a count of rows. A problem has the place of its first finding.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

import sqlalchemy as sa

from auditflow.store.query import Condition, FindingQuery, as_one_test, sort_columns
from auditflow.store.tables import findings

Place: TypeAlias = sa.Row[Any]  # with the columns of `columns`

_MOST_AT_ONCE = 2000


class _Placed(Protocol):
    @property
    def serial(self) -> int: ...


_Member = TypeVar("_Member", bound=_Placed)


def columns(query: FindingQuery) -> list[sa.ColumnElement[Any]]:
    c = findings.c
    sorted_by = sort_columns(query)[1][0].label("sorted_by")
    return [c.serial, c.id, c.key, c.problem, c.form, c.period_end, sorted_by]


def find(connection: sa.Connection, query: FindingQuery, serial: int | None) -> Place | None:
    return connection.execute(sa.select(*columns(query)).filter_by(serial=serial)).first()


def in_any_state(query: FindingQuery) -> FindingQuery:
    return query.model_copy(update={"review": None, "assignee": None})


def listed(
    connection: sa.Connection, query: FindingQuery, places: Sequence[Place], last_serial: int
) -> Iterator[tuple[int, Place]]:
    """Each serial with what the list has for it now: itself, or its like after `last_serial`."""
    keys = findings.c.key.in_({place.key for place in places})
    rows = connection.execute(sa.select(*columns(query)).where(keys, as_one_test(query)))
    found = {row.serial: row for row in rows}
    newer = {(r.key, r.form, r.period_end): r for r in found.values() if r.serial > last_serial}
    for place in places:
        if now := found.get(place.serial) or newer.get((place.key, place.form, place.period_end)):
            yield place.serial, now


def rank(query: FindingQuery, place: Place) -> tuple[float, int]:
    sign = -1 if sort_columns(query)[0] else 1
    return sign * place.sorted_by, sign * place.serial


def beyond(query: FindingQuery, place: Place, forwards: bool, inclusive: bool = False) -> Condition:
    descends, sorted_by = sort_columns(query)
    own, other = (
        sa.tuple_(*sorted_by),
        sa.tuple_(*(place.sorted_by, place.serial)[-len(sorted_by) :]),
    )
    if descends == forwards:
        return own <= other if inclusive else own < other
    return own >= other if inclusive else own > other


def problems_from(
    connection: sa.Connection,
    query: FindingQuery,
    ordered: sa.Select[Any],
    members: Callable[[list[str]], Mapping[str, Sequence[_Member]]],
    start: Condition,
    forwards: bool,
    size: int,
) -> Iterator[list[Sequence[_Member]]]:
    """The problems' members, a few problems at a time. Reads `size` findings first, then more."""
    known: dict[str, Sequence[_Member]] = {}
    while True:
        select = ordered.with_only_columns(*columns(query)).where(start).limit(size)
        rows = connection.execute(select).all()
        known |= members(sorted({row.problem for row in rows} - known.keys()))
        found = ((row, known.get(row.problem)) for row in rows)
        yield [own for row, own in found if own and own[0].serial == row.serial]
        if len(rows) < size:
            return
        start, size = beyond(query, rows[-1], forwards), min(4 * size, _MOST_AT_ONCE)
