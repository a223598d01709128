"""The ways in which a line's members may add up to it, in one table."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple, TypeAlias

from auditflow.environment import Environment
from auditflow.environment.relation import added
from auditflow.environment.tables import Table
from auditflow.rules.tieout.arithmetic import precision
from auditflow.rules.tieout.sums import holds, is_telling
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import Dimensions, Fact, axes_in, without_axes

Row: TypeAlias = Mapping[Dimensions, Fact]  # one line's facts for one period, by their members

# Filers add this member to some of a segment's figures, and not to others.
_SEGMENTS = "srt:ConsolidationItemsAxis", "us-gaap:OperatingSegmentsMember"
_MAX_AXES = 6  # of one fact
_MAX_MIXED = 4  # sets of axes that are tried together
_ANY_SUBSET = 8  # up to this many members, every subset is tried
_MAX_MEMBERS = 40
_PROBES = 8
_MAX_GROUPS = 12


class Breakdown(NamedTuple):
    pattern: Hashable
    total: Dimensions
    parts: tuple[Dimensions, ...]
    axis: str | None  # None where the parts are on several
    is_inferred: bool = False  # from the numbers, not from the members' hierarchy


class Breakdowns:
    def __init__(self, env: Environment, table: Table) -> None:
        self._table = table
        self.rows = _rows(table)
        self._above: dict[tuple[str, str], set[str]] = {}  # the subtotals that a member is in
        for cube in env.cubes_in(table.role):
            for axis in cube.axes.values():
                for member in axis.parents:
                    self._above.setdefault((axis.name, member), set()).update(
                        axis.ancestors(member)
                    )
        self._groups: dict[str, list[frozenset[str]]] = {}  # members that alone make up the line
        self._inferred: set[tuple[str, str]] = set()
        self._known: dict[frozenset[Dimensions], list[Breakdown]] = {}
        self._infer()

    def of(self, row: Row) -> list[Breakdown]:
        if (key := frozenset(row)) not in self._known:
            self._known[key] = [*self._of_totals(row), *self._of_subtotals(row)]
        return self._known[key]

    def _of_totals(self, row: Row) -> Iterator[Breakdown]:
        below: dict[Dimensions, dict[tuple[str, ...], list[Dimensions]]] = {}
        for dimensions in row:
            for size in range(len(dimensions)) if len(dimensions) <= _MAX_AXES else ():
                for total in combinations(dimensions, size):
                    if total in row:
                        axes = axes_in(without_axes(dimensions, *axes_in(total)))
                        below.setdefault(total, {}).setdefault(axes, []).append(dimensions)
        for total, by_axes in below.items():
            outermost = {axes: self._outermost(by_axes[axes]) for axes in sorted(by_axes)}
            for axes, parts in outermost.items():
                axis = None if axes[1:] else axes[0]
                yield Breakdown(axes, total, parts, axis)
                for group in self._groups.get(axis or "", ()):
                    chosen = [d for d in by_axes[axes] if dict(d)[axes[0]] in group]
                    if chosen and (some := self._outermost(chosen)) != parts:
                        yield Breakdown(group, total, some, axis, True)
            for size in range(2, len(outermost) + 1) if len(outermost) <= _MAX_MIXED else ():
                for mixed in combinations(outermost, size):
                    parts = self._outermost([d for axes in mixed for d in outermost[axes]])
                    if all(set(parts) & set(outermost[axes]) for axes in mixed):
                        yield Breakdown(mixed, total, parts, None)

    def _of_subtotals(self, row: Row) -> Iterator[Breakdown]:
        below: dict[tuple[Dimensions, str], list[Dimensions]] = {}
        for dimensions in row:
            for axis, subtotal in self._subtotals(dimensions):
                if subtotal in row:
                    below.setdefault((subtotal, axis), []).append(dimensions)
        for (total, axis), parts in below.items():
            member = axis, dict(total)[axis]
            yield Breakdown(member, total, self._outermost(parts), axis, member in self._inferred)

    def _subtotals(self, dimensions: Dimensions) -> Iterator[tuple[str, Dimensions]]:
        for place, (axis, member) in enumerate(dimensions):
            for above in sorted(self._above.get((axis, member), ())):
                yield axis, (*dimensions[:place], (axis, above), *dimensions[place + 1 :])

    def _outermost(self, parts: Sequence[Dimensions]) -> tuple[Dimensions, ...]:
        given, is_mixed = set(parts), len(set(map(len, parts))) > 1

        def is_inside(part: Dimensions) -> bool:
            coarser = (c for size in range(len(part)) for c in combinations(part, size))
            return any(above in given for _, above in self._subtotals(part)) or (
                is_mixed and not given.isdisjoint(coarser)
            )

        return tuple(part for part in parts if not is_inside(part))

    def _infer(self) -> None:
        """Filers list subtotals beside their parts, and put two breakdowns on one axis."""
        lines: dict[str, list[tuple[Fact | None, dict[str, Fact]]]] = {}
        for row in self.rows:
            by_rest: dict[tuple[str, Dimensions], dict[str, Fact]] = {}
            for dimensions, fact in row.items():
                for axis, member in dimensions if fact.value else ():
                    by_rest.setdefault((axis, without_axes(dimensions, axis)), {})[member] = fact
            for (axis, rest), members in by_rest.items():
                if 2 < len(members) <= _MAX_MEMBERS:
                    lines.setdefault(axis, []).append((row.get(rest), members))
        for axis, found in lines.items():
            seen: Counter[frozenset[str]] = Counter()
            for total, members in sorted(found, key=lambda line: -len(line[1])):
                seen[frozenset(members)] += 1
                if seen[frozenset(members)] <= 2 and self._is_open(axis, total, members):
                    self._infer_from(axis, total, members)
                    seen[frozenset()] += 1
                if seen[frozenset()] == _PROBES:
                    break

    def _top(self, axis: str, members: Mapping[str, Fact]) -> dict[str, Fact]:
        order = self._table.members.get(axis, {})
        outer = (m for m in members if self._above.get((axis, m), set()).isdisjoint(members))
        return {m: members[m] for m in sorted(outer, key=lambda m: (order.get(m, 0), m))}

    def _is_open(self, axis: str, total: Fact | None, members: Mapping[str, Fact]) -> bool:
        return not (total and holds(total, added(self._top(axis, members).values())))

    def _infer_from(self, axis: str, total: Fact | None, members: Mapping[str, Fact]) -> None:
        for member in sorted(self._top(axis, members), key=lambda m: abs(members[m].amount)):
            top = self._top(axis, members)
            others = {m: fact for m, fact in top.items() if m != member}
            for group in _adding_up_to(members[member], others)[:1] if member in top else ():
                self._inferred.add((axis, member))
                for part in group:
                    self._above.setdefault((axis, part), set()).add(member)
        if total and total.value and self._is_open(axis, total, members):
            known = self._groups.setdefault(axis, [])
            groups = _adding_up_to(total, self._top(axis, members))
            known += [group for group in groups if group not in known][: _MAX_GROUPS - len(known)]


def _rows(table: Table) -> list[Row]:
    rows: dict[Hashable, dict[Dimensions, Fact]] = {}
    for concept, cells in table.cells.items() if table.members else ():
        for fact in cells.values():
            if "/" not in (fact.unit or ""):
                row = rows.setdefault((concept, fact.period, fact.unit, fact.entity), {})
                row[fact.dimensions] = fact
    return [_without_segments_member(row) for row in rows.values() if len(row) > 1]


def _without_segments_member(row: Row) -> Row:
    if (_SEGMENTS,) in row:
        return row
    plain = {tuple(pair for pair in members if pair != _SEGMENTS): f for members, f in row.items()}
    return plain if len(plain) == len(row) else row


def _adding_up_to(total: Fact, members: Mapping[str, Fact]) -> list[frozenset[str]]:
    """Groups of two or more members, where chance is an unlikely reason for the match."""
    names, amounts = list(members), [fact.amount for fact in members.values()]
    sums: list[tuple[Decimal, int]] = [(ZERO, 0)]  # each with its members as bits
    if len(names) <= _ANY_SUBSET:
        for place, amount in enumerate(amounts):
            sums += [(so_far + amount, bits | 1 << place) for so_far, bits in sums]
    else:
        for start in range(len(names)):
            so_far, bits = ZERO, 0
            for place in range(start, len(names)):
                so_far, bits = so_far + amounts[place], bits | 1 << place
                sums.append((so_far, bits))
        everything, all_bits = sum(amounts, ZERO), (1 << len(names)) - 1
        sums += [(everything - amount, all_bits ^ 1 << n) for n, amount in enumerate(amounts)]
    room = 2 * precision(total)
    low, high = total.amount - room, total.amount + room
    found = []
    for bits in [bits for amount, bits in sums if low <= amount <= high]:
        group = [name for place, name in enumerate(names) if bits >> place & 1]
        terms = added(members[name] for name in group)
        if group[1:] and holds(total, terms) and is_telling(total, terms, 2 * len(sums)):
            found.append(frozenset(group))
    return sorted(found, key=len, reverse=True)
