"""The findings that a reviewer takes together: ticked ones, a problem's repeats, or a cause's."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

import sqlalchemy as sa

from auditflow.results import AuditResult
from auditflow.results.causes import findings_of
from auditflow.store import loading, problems
from auditflow.store.deciding import Seen
from auditflow.store.query import FindingQuery, ordering
from auditflow.store.records import FindingRow
from auditflow.store.store import Store
from auditflow.store.tables import findings

Group: TypeAlias = Literal["repeats", "cause"]

MAX_SELECTED = 250


class Selection(NamedTuple):
    rows: list[FindingRow]
    left_out: int  # beyond the limit
    place: int | None  # in the list, of the first


def select(
    store: Store,
    query: FindingQuery,
    ids: Sequence[str],
    group: Group | None,
    sent: Iterable[Seen] = (),
) -> Selection:
    """Repeats are those in the query's list. What was `sent` is shown even if it has left that."""
    with store.database.reading() as connection:
        located = [loading.locate(connection, id, query.run) for id in ids]
        serials = [found.serial for found in located]
        place = next(iter(serials), None)
        if group == "repeats" and (repeats := _repeats(connection, query, serials)):
            place = repeats[0].serial
            # Undecided ones first, so that a problem over the limit can be decided in turns.
            serials = [m.serial for m in sorted(repeats, key=lambda m: m.review is not None)]
        elif group == "cause":
            serials = [serial for found in located for serial in _of_its_cause(connection, found)]
        kept = [loading.locate(connection, each.id, each.run).serial for each in sent]
        serials = list(dict.fromkeys([*kept, *serials]))
        rows = problems.rows_by_serial(connection, query, serials[:MAX_SELECTED])
    listed = [rows[serial] for serial in serials[:MAX_SELECTED]]
    return Selection(listed, len(serials) - len(listed), place)


def count_repeats(store: Store, query: FindingQuery, problem: str) -> int:
    with store.database.reading() as connection:
        return sum(map(len, problems.members_named(connection, query, [problem])))


def with_the_same_cause(result: AuditResult, id: str) -> list[str]:
    """The findings that this one's best repair has a part in."""
    return next((findings_of(cause) for cause in result.causes if id in findings_of(cause)), [id])


def _repeats(
    connection: sa.Connection, query: FindingQuery, serials: list[int]
) -> list[problems.Member]:
    named = sa.select(findings.c.problem).where(findings.c.serial.in_(serials))
    names = list(dict.fromkeys(connection.scalars(named.order_by(*ordering(query, indexed=False)))))
    return [member for own in problems.members_named(connection, query, names) for member in own]


def _of_its_cause(connection: sa.Connection, found: loading.Located) -> Sequence[int]:
    ids = with_the_same_cause(loading.load_result(connection, found.run, False), found.id)
    own = sa.select(findings.c.serial).where(findings.c.run == found.run, findings.c.id.in_(ids))
    return connection.scalars(own.order_by(findings.c.serial.desc())).all()
