"""Repairs of several mistakes in one sum, such as a few wrong signs in a cash flow."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from auditflow.causes.calculations import Calculation
from auditflow.causes.checks import CheckIndex
from auditflow.causes.repairs import Fix, Repair
from auditflow.causes.values import multiplied
from auditflow.environment.entry_errors import SIGN
from auditflow.environment.footing import coefficient, gap, rounding_allowance
from auditflow.environment.relation import Relation
from auditflow.rules.catalog import is_tie
from auditflow.rules.model import Case
from auditflow.xbrl.amounts import ZERO
from auditflow.xbrl.values import Fact, local_name

_CHANGE = "IncreaseDecrease"
_PER_MISTAKE = 1.5  # rarity, on top of that of the choice of lines
_CLEAR = 2.0  # log odds
_MAX_FIXES = 6
_MAX_HALVES = 1500  # subsets on each side of the meet-in-the-middle search
_MAX_COMBINATIONS = 3


class _Mistake(NamedTuple):
    """One possible mistake, which may cover several lines."""

    shift: Decimal  # of the gap
    lines: Mapping[Fact, Callable[[], list[Fix]]]  # the alternative fixes of each


def combined_repairs(
    checks: CheckIndex, case: Case, failed: Relation, score: Callable[[Fix], float]
) -> Iterator[Repair]:
    """The smallest sets of signs, weights and lines that together close the gap."""
    # Where nothing declares the sum, several wrong signs more likely mean that it is no sum.
    if failed.comparison != "=" or (failed.basis == "identity" and is_tie(case.rule)):
        return
    mistakes = list(_mistakes(checks, case, failed))
    subsets = _subsets(mistakes, -gap(failed), rounding_allowance(failed))
    for chosen in islice(subsets, _MAX_COMBINATIONS):
        choices = [
            sorted(fixes(), key=score, reverse=True) for m in chosen for fixes in m.lines.values()
        ]
        # The more there is to choose from, the likelier it is that some choice fits by chance.
        rarity = math.log(math.comb(len(mistakes), len(chosen))) + _PER_MISTAKE * len(chosen)
        is_exact = sum(mistake.shift for mistake in chosen) == -gap(failed)
        # A fix of every period scores well only together with the others, so try those too.
        in_every_period = [
            [fix for fix in fixes if _spans_periods(fix)] or fixes for fixes in choices
        ]
        for picks in (choices, in_every_period):
            share = rarity / len(picks) - SIGN.rarity
            yield Repair(
                tuple(
                    best._replace(
                        rarity=best.rarity + share,
                        needs_judgement=not is_exact or _is_close_call(best, others, score),
                    )
                    for best, *others in picks
                )
            )


def _is_close_call(best: Fix, others: list[Fix], score: Callable[[Fix], float]) -> bool:
    """Between a line's signs and its weight, which come to the same sum."""
    rivals = (fix for fix in others if fix.kind != best.kind)
    return any(score(best) - score(rival) < _CLEAR for rival in rivals)


def _spans_periods(fix: Fix) -> bool:
    return not fix.changes or len({change.after.period for change in fix.changes}) > 1


def _mistakes(checks: CheckIndex, case: Case, failed: Relation) -> Iterator[_Mistake]:
    calculation = None
    if failed.basis == "calculation" and case.statement:
        calculation = Calculation(checks.env, case.statement, failed)
    arcs = {arc.target: arc for arc in calculation.children} if calculation else {}

    def reversals(fact: Fact) -> list[Fix]:
        fixes = list(multiplied(checks, fact, SIGN))
        if calculation and (arc := arcs.get(fact.concept)):
            fixes += calculation.reweighted(arc, -arc.weight)
        return fixes

    def reversing(facts: list[Fact]) -> _Mistake:
        shift = sum((-2 * coefficient(failed, fact) * fact.amount for fact in facts), ZERO)
        return _Mistake(shift, {fact: partial(reversals, fact) for fact in facts})

    for fact in failed.facts:
        if share := coefficient(failed, fact) * fact.amount:
            yield reversing([fact])
            if calculation and (arc := arcs.get(fact.concept)) and calculation.overlap(arc):
                yield _Mistake(-share, {fact: [calculation.without(arc)].copy})
    # A cash flow statement prints a rise in an asset in brackets, and filers tag what they see.
    subtracted = [fact for weight, fact in failed.terms if weight < 0 and fact.amount]
    changes = [fact for fact in subtracted if local_name(fact.concept).startswith(_CHANGE)]
    if len(changes) > 1:
        yield reversing(changes)
    for term in calculation.other_lines() if calculation else ():
        if calculation and calculation.is_left_out(term.fact):
            shift = -term.weight * term.fact.amount
            yield _Mistake(shift, {term.fact: [calculation.including(term)].copy})


def _subsets(
    mistakes: Sequence[_Mistake], target: Decimal, allowance: Decimal
) -> Iterator[list[_Mistake]]:
    """Sets of several lines whose shifts add up to the target, smallest and closest first."""
    yield from ([m] for m in mistakes if len(m.lines) > 1 and abs(m.shift - target) <= allowance)
    halves: dict[int, list[tuple[Decimal, tuple[int, ...]]]] = {}
    for size in range(2, _MAX_FIXES + 1):
        small, large = size // 2, size - size // 2
        if math.comb(len(mistakes), large) > _MAX_HALVES:
            return
        if large not in halves:
            subsets = combinations(range(len(mistakes)), large)
            halves[large] = sorted((sum((mistakes[n].shift for n in s), ZERO), s) for s in subsets)
        shifts = [shift for shift, _ in halves[large]]
        found = []
        for shift, first in halves[small]:
            low = bisect_left(shifts, target - shift - allowance)
            high = min(bisect_right(shifts, target - shift + allowance), low + _MAX_HALVES // 50)
            for rest, second in halves[large][low:high]:
                if first[-1] < second[0]:
                    found.append((abs(shift + rest - target), first + second))
        for _, numbers in sorted(found):
            chosen = [mistakes[n] for n in numbers]
            lines = [line for mistake in chosen for line in mistake.lines]
            if len(set(lines)) == len(lines):
                yield chosen
