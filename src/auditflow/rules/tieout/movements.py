"""A table's roll-forwards: their balances, their movements, and the signs of those."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from functools import cache
from typing import NamedTuple, TypeAlias

from auditflow.environment import Environment
from auditflow.environment.presentation import Line
from auditflow.environment.relation import Term
from auditflow.environment.tables import Column, Table
from auditflow.rules.tieout.arithmetic import allowance, last_digit, precision
from auditflow.rules.tieout.printed_totals import total_lines
from auditflow.rules.tieout.sums import holds, residue
from auditflow.xbrl.amounts import ONE, ZERO
from auditflow.xbrl.values import CALCULATION, Dimensions, Fact, Period, without_axes

Signs: TypeAlias = Mapping[str, Decimal]  # by concept; zero for a line that is no movement

# Shares and awards have no debit or credit balance, and tables print their decreases unsigned.
_DECREASE = re.compile(
    "Exercised|Forfeit|Expir|VestedInPeriod|Cancel|Repurchase|Retired|Withh|Redeemed|Payments"
    "|Write[Oo]ff|(?<!Increase)Decrease|Reduction|Deduction|SharesAcquired"
)
_RESTATING = re.compile("(?:Adoption|Restatement|Revision|Change|Reclassif).*Adjustment|Update20")
_TELLING = 100
_MAX_CHANGES = 6


class Roll(NamedTuple):
    """One balance over one period."""

    opening: Fact
    movements: tuple[Fact, ...]
    closing: Fact
    column: Column  # the movements'
    adjustments: tuple[Fact, ...]  # that may restate the opening balance
    with_members: tuple[Fact, ...]  # the movements, with any that are given only by member


class RollForward:
    def __init__(self, env: Environment, table: Table, lines: Sequence[Line], side: str | None):
        self._env, self._table, self._lines, self._side = env, table, lines, side
        self._inside = {
            line.concept: set(env.graph.descendants(CALCULATION, line.concept, table.role))
            for line in lines
        }
        for line, weights in total_lines(env, table):
            if line.concept in self._inside and len(table.cells[line.concept]) > 2:
                self._inside[line.concept].update(concept for _, concept in weights)

    def terms(self, roll: Roll, signs: Signs) -> tuple[Term, ...]:
        """Of the ways to read the column, the one that comes nearest to its closing balance."""
        terms = self._terms(roll.opening, roll.movements, signs)
        if not (roll.adjustments or roll.with_members) or holds(roll.closing, terms):
            return terms
        choices = [(*terms, Term(ONE, fact)) for fact in roll.adjustments]
        choices += (
            [self._terms(roll.opening, roll.with_members, signs)] if roll.with_members else []
        )
        return min(terms, *choices, key=lambda each: abs(residue(roll.closing, each)))

    def is_complete(self, roll: Roll) -> bool:
        """Whether each line that the table has for this unit has a value in the column."""
        cells, unit = self._table.cells, roll.column.unit
        lines = sum(next(iter(cells[line.concept])).unit == unit for line in self._lines)
        return len(roll.movements) >= max(lines, 2)

    def _terms(self, opening: Fact, movements: Sequence[Fact], signs: Signs) -> tuple[Term, ...]:
        """A subtotal stands for the movements in it."""
        counted = [fact for fact in movements if signs[fact.concept]]
        inside = {concept for fact in counted for concept in self._inside[fact.concept]}
        moves = (Term(signs[f.concept], f) for f in counted if f.concept not in inside)
        return (Term(ONE, opening), *moves)

    def signs(self, rolls: Sequence[Roll]) -> dict[Dimensions, Signs]:
        """The table's signs, but for a column that needs others: treasury stock, for one."""
        conventions = self._conventions()
        shared = self._best(conventions, rolls)
        by_members: dict[Dimensions, list[Roll]] = {}
        for roll in rolls:
            by_members.setdefault(roll.column.dimensions, []).append(roll)
        found = {}
        for members, own in by_members.items():
            found[members] = shared
            if (held := self._count(shared, own)) < len(own):
                opposite = {concept: -sign for concept, sign in shared.items()}
                is_contra = any("Treasury" in member for _, member in members)
                rivals = [*conventions, opposite] if is_contra or own[1:] else []
                signs = self._best([shared, *rivals], own)
                if self._count(signs, own) >= held + (1 if is_contra and not held else 2):
                    found[members] = signs
        return found

    def _conventions(self) -> Sequence[Signs]:
        shown, by_balance, by_name = {}, {}, {}
        for line in self._lines:
            name, concept = line.concept, self._env.concept(line.concept)
            shown[name] = -ONE if line.is_negated else ONE
            by_name[name] = -ONE if _DECREASE.search(name) else shown[name]
            if self._side and concept and concept.balance:
                by_balance[name] = ONE if concept.balance == self._side else -ONE
        usual = [[shown | by_balance, shown], [by_name | by_balance, by_name]]
        # Where none holds, the first is reported.
        cells = (self._table.cells[name] for name in shown if shown[name] != by_name[name])
        is_unsigned = all(fact.amount >= 0 for line in cells for fact in line.values())
        return usual[1] + usual[0] if is_unsigned else usual[0] + usual[1]

    def _count(self, signs: Signs, rolls: Sequence[Roll]) -> int:
        return sum(holds(roll.closing, self.terms(roll, signs)) for roll in rolls)

    def _best(self, conventions: Sequence[Signs], rolls: Sequence[Roll]) -> Signs:
        distinct = {tuple(signs.values()): signs for signs in conventions}.values()
        held, signs = max(((self._count(s, rolls), s) for s in distinct), key=lambda s: s[0])
        for _ in range(_MAX_CHANGES):
            gains = []
            for concept, sign in dict.fromkeys(self._changes(signs, rolls)):
                count = self._count(adjusted := {**signs, concept: sign}, rolls)
                # One column that closes with the other sign is just what a slip looks like.
                if count >= held + (2 if sign else 1):
                    gains.append((count, adjusted))
            if not gains:
                break
            held, signs = max(gains, key=lambda gain: gain[0])
        return signs

    def _changes(self, signs: Signs, rolls: Sequence[Roll]) -> Iterator[tuple[str, Decimal]]:
        """The lines that would close some column if they were left out, or had the other sign."""
        for roll in rolls:
            terms = self.terms(roll, signs)
            miss, room = residue(roll.closing, terms), allowance(roll.closing, terms)
            for term in terms[1:] if abs(miss) > room else ():
                weight, fact = term
                if abs(miss + 2 * weight * fact.amount) <= room:
                    yield fact.concept, -weight
                elif (rest := abs(miss + weight * fact.amount)) <= room:
                    # A wrong balance must not pass because it misses by about one of the lines.
                    unit = max(precision(fact), last_digit(fact.amount)) + 2 * rest
                    yield from [(fact.concept, ZERO)] if abs(fact.amount) > _TELLING * unit else ()


def roll_forwards(env: Environment, table: Table) -> Iterator[tuple[str, RollForward, list[Roll]]]:
    """Each with its closing balance's concept, once for each unit and each likely set of lines."""
    flows = {line.concept: line for line in table.lines if not _is_balance(table, line)}
    balances = [(n, line) for n, line in enumerate(table.lines) if _is_balance(table, line)]
    shown: dict[str, list[int]] = {}
    for n, line in balances:
        shown.setdefault(line.concept, []).append(n)
    for concept, places in shown.items():
        last = table.lines[places[-1]]
        if not (last.is_closing or places[1:] or last.is_opening):
            continue
        opened = [n for n, line in balances if line.is_opening and n < places[-1]]
        start = places[0] if places[1:] or not opened else opened[-1]
        between = [line for line in table.lines[start : places[-1]] if line.concept in flows]
        # A cash flow statement gives the net change just above the opening balance.
        above = [line for line in table.lines[:start] if line.concept in flows]
        choices = [between, list(flows.values())] if between else [above[-2:], list(flows.values())]
        declared = env.concept(concept)
        for lines in dict.fromkeys(tuple({m.concept: m for m in c}.values()) for c in choices):
            roll_forward = RollForward(env, table, lines, declared.balance if declared else None)
            openings = list(dict.fromkeys((concept, table.lines[start].concept)))
            inner = (n.concept for n in table.lines[start : places[-1]] if n.concept not in flows)
            adjustments = _adjustments(table, concept, set(inner) - set(openings))
            if rolls := list(_rolls(table, openings, lines, concept, adjustments)):
                yield concept, roll_forward, rolls


def _is_balance(table: Table, line: Line) -> bool:
    return next(iter(table.cells[line.concept])).period.is_instant


def _adjustments(table: Table, balance: str, others: set[str]) -> dict[Column, list[Fact]]:
    """The effects of a new standard or a restatement: lines of their own, or members."""
    found: dict[Column, list[Fact]] = {}
    for concept, cells in table.cells.items():
        for column, fact in cells.items():
            axes = [axis for axis, member in column.dimensions if _is_restating(member)]
            if concept in others or (axes and (concept == balance or column.period.start)):
                plain = column._replace(dimensions=without_axes(column.dimensions, *axes))
                found.setdefault(plain, []).append(fact)
    return found


@cache
def _is_restating(member: str) -> bool:
    return bool(_RESTATING.search(member))


def _rolls(
    table: Table,
    openings: list[str],
    lines: Sequence[Line],
    closing: str,
    adjustments: Mapping[Column, list[Fact]],
) -> Iterator[Roll]:
    moving: dict[Column, list[Fact]] = {}
    for line in lines:
        for column, fact in table.cells[line.concept].items():
            moving.setdefault(column, []).append(fact)
    ending: dict[Period, list[Period]] = {}
    for span in dict.fromkeys(column.period for column in moving):
        ending.setdefault(Period(None, span.end), []).append(span)
    for at_end, last in table.cells[closing].items():
        for span in ending.get(at_end.period, ()):
            if span.start and span.start != span.end and span.start.toordinal() > 1:
                days = (span.start - timedelta(1), span.start)
                starts = [at_end._replace(period=Period(None, day)) for day in days]
                found = (table.cells[concept].get(at) for concept in openings for at in starts)
                if first := next(filter(None, found), None):
                    column = at_end._replace(period=span)
                    moves = [f for line in lines for f in table.amounts(line.concept, column)]
                    own = moving.get(column, [])
                    restating = (f for at in (*starts, column) for f in adjustments.get(at, ()))
                    yield Roll(
                        first,
                        tuple(own),
                        last,
                        column,
                        tuple(restating),
                        tuple(moves if len(moves) > len(own) else ()),
                    )
