"""Repairs of several mistakes in one sum, such as a few wrong signs in a cash flow."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from auditflow.rules.model import Case, Relation
from auditflow.verification.causes.books import Books
from auditflow.verification.causes.calculations import Calculation
from auditflow.verification.causes.repairs import Fix, Repair, facts_in
from auditflow.verification.causes.slips import SIGN
from auditflow.verification.causes.sums import coefficient, gap, room
from auditflow.verification.causes.values import multiplied
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import Fact

_MAX_FIXES = 6
_MAX_HALVES = 1500  # subsets that are listed to meet in the middle
_MAX_COMBINATIONS = 3


class _Option(NamedTuple):
    subject: Fact
    shift: Decimal  # of the gap
    fixes: Callable[[], list[Fix]]  # the ways to bring it about


def combined_repairs(
    books: Books, case: Case, failed: Relation, merit: Callable[[Fix], float]
) -> Iterator[Repair]:
    """The smallest sets of signs, weights and lines that together close the gap."""
    if failed.comparison != "=":
        return
    options = list(_options(books, case, failed))
    # The more there is to choose from, the likelier it is that some choice fits by chance.
    choice = math.log(len(options) or 1)
    for chosen in islice(_subsets(options, -gap(failed), room(failed)), _MAX_COMBINATIONS):
        ways = [sorted(option.fixes(), key=merit, reverse=True) for option in chosen]
        # A mistake in every period shows its worth only once the others are undone too.
        wide = [[f for f in fixes if _is_wide(f)] or fixes for fixes in ways]
        for picks in (ways, wide):
            first, *rest = (fixes[0] for fixes in picks)
            yield Repair((first, *(fix._replace(rarity=fix.rarity + choice) for fix in rest)))


def _is_wide(fix: Fix) -> bool:
    return not fix.changes or len({change.after.period for change in fix.changes}) > 1


def _options(books: Books, case: Case, failed: Relation) -> Iterator[_Option]:
    calculation = None
    if failed.basis == "calculation" and case.statement:
        calculation = Calculation(books.env, case.statement, failed)
    arcs = {arc.target: arc for arc in calculation.children} if calculation else {}

    def reversals(fact: Fact) -> list[Fix]:
        fixes = list(multiplied(books, fact, SIGN))
        if calculation and (arc := arcs.get(fact.concept)):
            fixes += calculation.reweighted(arc, -arc.weight)
        return fixes

    for fact in facts_in(failed):
        if share := coefficient(failed, fact) * fact.amount:
            yield _Option(fact, -2 * share, partial(reversals, fact))
            if calculation and (arc := arcs.get(fact.concept)) and calculation.overlap(arc):
                yield _Option(fact, -share, [calculation.without(arc)].copy)
    for term in calculation.outsiders() if calculation else ():
        if calculation and calculation.is_orphan(term.fact):
            shift = -term.weight * term.fact.amount
            yield _Option(term.fact, shift, [calculation.including(term)].copy)


def _subsets(
    options: Sequence[_Option], target: Decimal, reach: Decimal
) -> Iterator[list[_Option]]:
    """Sets of two or more whose shifts add up to the target, smallest and closest first."""
    halves: dict[int, list[tuple[Decimal, tuple[int, ...]]]] = {}
    for size in range(2, _MAX_FIXES + 1):
        small, large = size // 2, size - size // 2
        if math.comb(len(options), large) > _MAX_HALVES:
            return
        if large not in halves:
            subsets = combinations(range(len(options)), large)
            halves[large] = sorted((sum((options[n].shift for n in s), ZERO), s) for s in subsets)
        shifts = [shift for shift, _ in halves[large]]
        found = []
        for shift, first in halves[small]:
            low = bisect_left(shifts, target - shift - reach)
            high = min(bisect_right(shifts, target - shift + reach), low + _MAX_HALVES // 50)
            for rest, second in halves[large][low:high]:
                if first[-1] < second[0]:
                    found.append((abs(shift + rest - target), first + second))
        for _, numbers in sorted(found):
            chosen = [options[n] for n in numbers]
            if len({option.subject for option in chosen}) == size:
                yield chosen
