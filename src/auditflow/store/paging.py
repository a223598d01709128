"""Pages of the queue. One starts at a place, so it joins the last whatever was decided since."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from auditflow.store import listing, problems, queue_places
from auditflow.store.query import FindingQuery, as_one_test, conditions, ordering
from auditflow.store.records import Problem
from auditflow.store.tables import findings

_Entry: TypeAlias = Sequence[problems.Member]

_MOST_LISTED = 30_000  # more than these lie close together in any order
_READ_AT_ONCE = 500
_ABOVE = 10  # rows shown before the one that a reviewer returns to


class Page(NamedTuple):
    problems: list[Problem]
    total: int  # of findings, on all pages
    before: int | None  # the place at which the previous page ends
    after: int | None  # and that after which the next one starts
    focus: int | None = None  # the index of a problem


class Pages:
    def __init__(self, connection: sa.Connection, query: FindingQuery, size: int) -> None:
        self._connection, self._query, self._size = connection, query, size
        self._total: int | None = None
        if query.search or query.screening is not None:
            self._select = self._scanned()
        else:
            self._select = listing.matching(connection, query)

    def numbered(self, number: int) -> Page:
        """Or the last, if decisions have emptied that one."""
        names = self._names(number * self._size + 1)
        start = min(number - 1, max(len(names) - 1, 0) // self._size) * self._size
        entries = self._entries(names[start : start + self._size])
        return self._page(entries, start > 0, len(names) > start + self._size)

    def after(self, serial: int) -> Page:
        if (place := self._place(serial)) is None:
            return self.numbered(1)
        if not (entries := self._beyond(place, self._size + 1, forwards=True)):
            return self.near(serial)._replace(focus=None)
        return self._page(entries[: self._size], True, len(entries) > self._size)

    def before(self, serial: int) -> Page:
        place = self._place(serial)
        if not (entries := self._beyond(place, self._size + 1, forwards=False) if place else []):
            return self.numbered(1)
        return self._page(entries[: self._size][::-1], len(entries) > self._size, True)

    def near(self, serial: int) -> Page:
        """With the focus on that row, or on the one that has taken its place."""
        if (place := self._place(serial)) is None:
            return self.numbered(1)
        above = self._beyond(place, self._size, forwards=False)
        if len(above) < self._size:
            page = self.numbered(1)
        else:
            above = above[:_ABOVE][::-1]
            entries = above + self._beyond(place, self._size + 1, forwards=True, inclusive=True)
            page = self._page(entries[: self._size], True, len(entries) > self._size)
        names = [] if self._query.problem else [problem.name for problem in page.problems]
        focus = names.index(place.problem) if place.problem in names else len(above)
        return page._replace(focus=min(focus, len(page.problems) - 1))

    def _scanned(self) -> sa.Select[Any]:
        """No index finds these findings in order. The pass that counts them also lists them, so
        that the order's index can be read without a look at each finding on the way."""
        serial, query = findings.c.serial, self._query
        summary = sa.select(
            sa.func.count(), sa.func.aggregate_strings(sa.cast(serial, sa.Text), ",")
        )
        total, serials = self._connection.execute(summary.where(*conditions(query))).one()
        self._total = total
        among = (serial + 0).op("IN", is_comparison=True)(sa.literal_column(f"({serials})"))
        found = as_one_test(query) if total > _MOST_LISTED else among if total else sa.false()
        return sa.select(serial).where(found).order_by(*ordering(query))

    def _names(self, wanted: int) -> list[Any]:
        """Of the first entries: problems' names, or serials where a problem is unfolded."""
        column = findings.c.serial if self._query.problem else findings.c.problem
        select = self._select.with_only_columns(column).execution_options(stream_results=True)
        names: dict[Any, None] = {}
        read = 0
        with self._connection.scalars(select) as result:
            for some in result.partitions(_READ_AT_ONCE):
                names |= dict.fromkeys(some)
                read += len(some)
                if len(names) >= wanted:
                    return list(names)
        self._total = read
        return list(names)

    def _entries(self, names: Sequence[Any]) -> list[_Entry]:
        found = problems.unfolded if self._query.problem else problems.members_named
        return [*found(self._connection, self._query, names)]

    def _place(self, serial: int) -> queue_places.Place | None:
        """Or that of its like in a newer draft."""
        if (place := queue_places.find(self._connection, self._query, serial)) is None:
            return None
        now = queue_places.listed(
            self._connection, queue_places.in_any_state(self._query), [place], serial
        )
        return dict(now).get(serial, place)

    def _beyond(
        self, place: queue_places.Place, wanted: int, forwards: bool, inclusive: bool = False
    ) -> list[_Entry]:
        connection, query = self._connection, self._query
        of_one_company = (query.company or "").isdecimal()  # whose own index is the better one
        order = ordering(query, not of_one_company, backwards=not forwards)
        select = self._select.order_by(None).order_by(*order)
        start = queue_places.beyond(query, place, forwards, inclusive)
        if query.problem:
            return self._entries(connection.scalars(select.where(start).limit(wanted)).all())
        found: Iterator[list[_Entry]] = queue_places.problems_from(
            connection, query, select, self._members, start, forwards, 5 * wanted
        )
        return list(islice(chain.from_iterable(found), wanted))

    def _members(self, names: list[str]) -> dict[str, list[problems.Member]]:
        return problems.members_by_name(self._connection, self._query, names)

    def _page(self, entries: Sequence[_Entry], has_previous: bool, has_next: bool) -> Page:
        total = listing.count(self._connection, self._query) if self._total is None else self._total
        return Page(
            problems.described(self._connection, self._query, entries),
            total,
            before=entries[0][0].serial if entries and has_previous else None,
            after=entries[-1][0].serial if entries and has_next else None,
        )
