"""Testing one way of adding up in every column that it fits, and comparing the columns.

Most sums that a table's structure suggests were never meant to hold. One that fails is raised only
if the structure requires it, it holds in other columns, or a single slip would close it.
"""

import re
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.relation import Basis, Relation, Term
from auditflow.environment.tables import Table, by_size, column_of
from auditflow.rules.kit import Condition
from auditflow.rules.model import Indicator
from auditflow.rules.tieout.arithmetic import allowance, last_digit, slips
from auditflow.rules.tieout.family import log_odds, numerical, structural
from auditflow.rules.wording import name_fact
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import Fact

ON_STATEMENT = structural("on_statement", 1.0, "It is on a financial statement.")
SPARSE = structural(
    "sparse", -1.0, "Few of the table's lines have a value here, so it may not print this column."
)
NARRATIVE = structural("narrative", -1.0, "Its figures come from the text, not from a table.")
RATES = structural("rates", -1.5, "Rates seldom add up.")
ONE_PART = structural("one_part", -1.0, "Only one part has a value.")
MIXED_PRECISION = structural(
    "mixed_precision", -1.5, "The figures differ in precision, so they may not be printed together."
)
HOLDS_IN_PERIOD = numerical("holds_in_period", 1.5, "It holds in another period.")
HOLDS_IN_PERIODS = numerical("holds_in_periods", 2.0, "It holds in several other periods.")
FAILS_IN_PERIOD = numerical("fails_in_period", -2.0, "It fails in another period too.")
HOLDS_ALIKE = numerical("holds_alike", 1.0, "The same parts add up elsewhere in the table.")
HOLDS_OFTEN = numerical("holds_often", 1.5, "It holds nearly everywhere else in the table.")
FAILS_OFTEN = numerical("fails_often", -1.5, "It often fails elsewhere in the table.")
NEVER_HOLDS = numerical("never_holds", -1.5, "It holds nowhere else in the table.")
UNCONFIRMED = numerical("unconfirmed", 0.0, "It holds, but only a slip would be noticed in it.")
ONLY_COLUMN = numerical("only_column", -0.5, "No other column shows whether it should hold.")
ESTABLISHED = numerical(
    "established", 2.0, "In another period the same parts agree with the total to many digits."
)
LACKS_PART = numerical("lacks_part", -1.5, "Where it holds, it has a part that has no value here.")

_NARRATIVE = re.compile("narrative|additional info|textual", re.IGNORECASE)
WEAK_SLIP = 1.5  # the least surprise at which a slip is evidence


class Sum(NamedTuple):
    total: Fact
    terms: tuple[Term, ...]
    table: Table
    pattern: Hashable  # equal for the same way of adding up in the table's other columns
    parts: frozenset[Hashable]  # the lines or members that have a value here
    indicators: tuple[Indicator | None, ...]
    is_required: bool = False  # by the structure alone
    basis: Basis = "identity"
    axis: str | None = None
    is_in_table: bool = True  # False where its figures may be in several


class _Tested(NamedTuple):
    sum: Sum
    room: Decimal
    holds: bool
    is_telling: bool  # not a matter of zeros and rounding
    is_slip: bool  # it fails, but only by an evident slip, so it bears out the other columns
    is_exact: bool  # it holds, with several parts, to many digits


def residue(total: Fact, terms: Iterable[Term]) -> Decimal:
    return total.amount - sum((weight * fact.amount for weight, fact in terms), ZERO)


def holds(total: Fact, terms: tuple[Term, ...]) -> bool:
    miss = residue(total, terms)
    return not miss or abs(miss) <= allowance(total, terms)


def is_telling(total: Fact, terms: tuple[Term, ...], odds: int) -> bool:
    return odds_against_chance(total, terms) >= odds


def odds_against_chance(total: Fact, terms: tuple[Term, ...]) -> Decimal:
    """For a sum that holds: the more digits its figures have, the less that can be luck."""
    amounts = sorted(abs(f.amount) for f in (total, *(term.fact for term in terms)) if f.value)
    if len(amounts) < 2:
        return ZERO
    unit = max(min(map(last_digit, amounts)), 2 * abs(residue(total, terms)))
    return amounts[-min(3, len(amounts))] // unit


def conditions(env: Environment, sums: Iterable[Sum], text: str) -> Iterator[Condition]:
    """`text` may use `{terms}`, which names the first term."""
    tested = [_test(each) for each in sums]
    columns = _Columns(tested)
    by_total: dict[int, list[_Tested]] = {}
    for each in tested:
        by_total.setdefault(each.sum.total.id, []).append(each)
    for rivals in by_total.values():
        # The same sum may be found in several tables. The best supported one speaks for it.
        best: dict[frozenset[int], tuple[float, _Tested, tuple[Indicator, ...]]] = {}
        for each in rivals:
            if each.holds or each.sum.is_required or columns.may_bind(each):
                indicators = (*_structure(each.sum), *columns.indicators(each))
                ids = frozenset(fact.id for _, fact in each.sum.terms)
                odds = log_odds(indicators) + 100 * each.holds
                if ids not in best or odds > best[ids][0]:
                    best[ids] = odds, each, indicators
        for condition in _chosen(
            [entry[1:] for entry in best.values()], columns, by_size(env), text
        ):
            if condition.fails and condition.relation:
                condition.values["terms"] = name_fact(env, condition.relation.terms[0].fact)
            yield condition


def _test(found: Sum) -> _Tested:
    room = allowance(found.total, found.terms)
    is_closed = abs(residue(found.total, found.terms)) <= room
    if not is_closed:
        relation = Relation(found.basis, found.total, "=", found.terms).within(room)
        closing = slips(relation) if found.is_required else ()
        is_slip = any(slip.kind != "sign" and slip.surprise > 3 for slip in closing)
        return _Tested(found, room, False, True, is_slip, False)
    odds = odds_against_chance(found.total, found.terms)
    return _Tested(found, room, True, odds >= 5, False, odds >= 100 and len(found.parts) > 1)


def _chosen(
    rivals: list[tuple[_Tested, tuple[Indicator, ...]]],
    columns: "_Columns",
    sizes: Container[Decimal],
    text: str,
) -> Iterator[Condition]:
    """Of the sums for one total that share parts, one is meant, unless each has its evidence."""
    taken: set[int] = set()
    failing = []
    for each, indicators in rivals:
        total, terms = each.sum.total, each.sum.terms
        relation = Relation(each.sum.basis, total, "=", terms).within(each.room)
        condition = Condition("consistent" if each.holds else "violation", total, text)
        condition.relation, condition.indicators = relation, indicators
        condition.at(each.sum.table.role, each.sum.axis)
        if each.holds:
            taken.update(fact.id for _, fact in terms if fact.value)
            is_confirmed = each.sum.is_required or columns.is_established(each)
            yield condition if is_confirmed else condition.indicated_by(UNCONFIRMED)
            continue
        surprise = max((slip.surprise for slip in slips(relation)), default=0.0)
        has_moved = LACKS_PART in indicators and relation.difference in sizes
        is_meant = each.sum.is_required or columns.is_established(each)
        if surprise > WEAK_SLIP or is_meant or (has_moved and FAILS_IN_PERIOD not in indicators):
            is_own = surprise > WEAK_SLIP or ESTABLISHED in indicators
            failing.append((is_own, log_odds(indicators) + surprise, condition))
    held = set(taken)
    for is_own, _, condition in sorted(failing, key=lambda entry: -entry[1]):
        assert condition.relation
        ids = {fact.id for _, fact in condition.relation.terms}
        if not ids & (taken - held if is_own else taken):
            taken |= ids
            yield condition


def _structure(found: Sum) -> Iterator[Indicator]:
    yield from filter(None, found.indicators)
    if any(fact.value and fact.decimals != found.total.decimals for _, fact in found.terms):
        yield MIXED_PRECISION
    if (found.total.unit or "").lower() == "pure":
        yield RATES
    if not found.is_in_table:
        return
    if found.table.statement.is_statement:
        yield ON_STATEMENT
    elif _NARRATIVE.search(found.table.statement.title):
        yield NARRATIVE
    if found.table.is_sparse(column_of(found.total)):
        yield SPARSE
    if len(found.terms) == 1:
        yield ONE_PART


class _Columns:
    """How each sum fares in the other columns."""

    def __init__(self, tested: list[_Tested]) -> None:
        self._counts: Counter[tuple[Hashable, bool]] = Counter()
        self._exact: Counter[Hashable] = Counter()
        self._needed: dict[Hashable, frozenset[Hashable]] = {}  # parts, wherever a line's sum holds
        for each in tested:
            if each.is_telling:
                keys = self._keys(each.sum)
                self._counts.update((key, each.holds or each.is_slip) for key in keys)
                self._exact[keys[0], each.sum.parts] += each.is_exact
                if each.holds:
                    self._needed[keys[0]] = (
                        self._needed.get(keys[0], each.sum.parts) & each.sum.parts
                    )

    @staticmethod
    def _keys(found: Sum) -> tuple[Hashable, Hashable, Hashable]:
        pattern, total = (found.table.role, found.pattern), found.total
        return (pattern, total.concept, total.dimensions), (pattern, found.parts), pattern

    def _others(self, each: _Tested) -> list[tuple[int, int]]:
        """How often it holds and fails: on the same line, with the same parts, and in all."""
        is_sound = each.holds or each.is_slip
        own = each.is_telling and is_sound, not is_sound
        return [
            (self._counts[key, True] - own[0], self._counts[key, False] - own[1])
            for key in self._keys(each.sum)
        ]

    def may_bind(self, each: _Tested) -> bool:
        """False where it fails again and again, and never holds: no single slip explains that."""
        on_line, _, in_all = self._others(each)
        return bool(on_line[0] or not on_line[1]) and bool(in_all[0] or in_all[1] < 3)

    def is_established(self, each: _Tested) -> bool:
        on_line, alike, _ = self._others(each)
        if on_line[0] > on_line[1] + (not each.sum.is_in_table) and not self._lacks_part(each):
            return True
        return each.sum.is_in_table and alike[0] > 2 * alike[1] and not on_line[1]

    def _lacks_part(self, each: _Tested) -> bool:
        return bool(self._needed.get(self._keys(each.sum)[0], frozenset()) - each.sum.parts)

    def indicators(self, each: _Tested) -> Iterator[Indicator]:
        on_line, alike, in_all = self._others(each)
        if not each.sum.is_in_table:
            alike = 0, 0  # the same columns over again
        if on_line[0]:
            yield HOLDS_IN_PERIODS if on_line[0] > 1 else HOLDS_IN_PERIOD
        if on_line[1]:
            yield FAILS_IN_PERIOD
        elif self._exact[self._keys(each.sum)[0], each.sum.parts] > each.is_exact:
            yield ESTABLISHED
        if alike[0] > 2 * alike[1]:
            yield HOLDS_ALIKE
        if in_all[0] >= 3 and in_all[0] >= 8 * in_all[1]:
            yield HOLDS_OFTEN
        elif in_all[1] and 2 * in_all[1] >= in_all[0] and (on_line[1] or not on_line[0]):
            yield FAILS_OFTEN
        if in_all[1] and not in_all[0]:
            yield NEVER_HOLDS
        elif not (in_all[0] or each.sum.is_required):
            yield ONLY_COLUMN
        if self._lacks_part(each):
            yield LACKS_PART
