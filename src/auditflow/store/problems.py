"""Lists of findings for people, in which the repeats of one problem are one entry."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from auditflow.store.covering import batches
from auditflow.store.listing import matching, rows_among
from auditflow.store.query import FindingQuery, as_one_test, ordering
from auditflow.store.records import FindingRow, Problem
from auditflow.store.tables import covers, findings, reviews

MAX_OTHERS = 10  # of a problem's findings that its entry lists
_GROWTH = 8


class Member(NamedTuple):
    serial: int
    id: str
    run: int
    verdict: str
    review: str | None  # the state of the one in force

    @property
    def state(self) -> str:
        if self.review:
            return self.review.replace("_", " ")
        return "open" if self.verdict == "violation" else self.verdict


def page(connection: sa.Connection, query: FindingQuery, limit: int, offset: int) -> list[Problem]:
    return described(connection, query, members(connection, query, limit, offset))


def described(
    connection: sa.Connection, query: FindingQuery, found: Sequence[Sequence[Member]]
) -> list[Problem]:
    entries = [sorted(own, key=_undecided_first) for own in found]
    listed = (member.serial for own in entries for member in own[: MAX_OTHERS + 1])
    rows = rows_by_serial(connection, query, listed)
    return [
        Problem(
            name=rows[own[0].serial].problem,
            states=Counter(member.state for member in own),
            filings=len({member.run for member in own}),
            first=rows[own[0].serial],
            others=[rows[member.serial] for member in own[1 : MAX_OTHERS + 1]],
        )
        for own in entries
    ]


def _undecided_first(member: Member) -> tuple[bool, bool]:
    return member.review is not None, member.review == "waived"


def rows_by_serial(
    connection: sa.Connection, query: FindingQuery, serials: Iterable[int]
) -> dict[int, FindingRow]:
    rows: dict[int, FindingRow] = {}
    for some in batches(serials):
        chosen = sa.select(findings.c.serial).where(findings.c.serial.in_(some)).subquery()
        rows.update(rows_among(connection, query, chosen))
    return rows


def members(
    connection: sa.Connection, query: FindingQuery, limit: int, offset: int
) -> list[list[Member]]:
    """Of a page of problems. A query for one problem unfolds it: each finding is an entry."""
    if query.problem:
        chosen = connection.scalars(matching(connection, query).limit(limit).offset(offset)).all()
        return unfolded(connection, query, chosen)
    names = _names(connection, query, offset + limit)[offset:]
    return members_named(connection, query, names)


def unfolded(
    connection: sa.Connection, query: FindingQuery, serials: Sequence[int]
) -> list[list[Member]]:
    found = _members(connection, query, findings.c.serial.in_(serials))
    by_serial = {member.serial: member for own in found.values() for member in own}
    return [[by_serial[serial]] for serial in serials if serial in by_serial]


def members_named(
    connection: sa.Connection, query: FindingQuery, names: Sequence[str]
) -> list[list[Member]]:
    found = members_by_name(connection, query, names)
    return [found[name] for name in names if name in found]


def members_by_name(
    connection: sa.Connection, query: FindingQuery, names: Iterable[str]
) -> dict[str, list[Member]]:
    found: dict[str, list[Member]] = {}
    for some in batches(names):
        found |= _members(connection, query, findings.c.problem.in_(some))
    return found


def _names(connection: sa.Connection, query: FindingQuery, wanted: int) -> Sequence[str]:
    """The first problems. Grouping in SQL would read every finding, so this reads from the top."""
    select = matching(connection, query).with_only_columns(findings.c.problem)
    size = _GROWTH * wanted
    while True:
        read = connection.scalars(select.limit(size)).all()
        names = list(dict.fromkeys(read))
        if len(names) >= wanted or len(read) < size:
            return names[:wanted]
        size *= _GROWTH


def _members(
    connection: sa.Connection, query: FindingQuery, which: sa.ColumnElement[bool]
) -> dict[str, list[Member]]:
    c = findings.c
    in_force = (
        sa.select(reviews.c.state)
        .select_from(covers.join(reviews))
        .where(covers.c.finding == c.serial)
        .order_by(covers.c.review.desc())
        .limit(1)
        .correlate(findings)
        .scalar_subquery()
    )
    select = sa.select(c.problem, c.serial, c.id, c.run, c.verdict, in_force)
    select = select.where(which, as_one_test(query))
    found = defaultdict(list)
    for problem, *member in connection.execute(select.order_by(*ordering(query, indexed=False))):
        found[problem].append(Member(*member))
    return found
