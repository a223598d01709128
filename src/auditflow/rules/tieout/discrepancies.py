"""Gathering the ties that fail because of one figure, and singling that figure out."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, localcontext
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.relation import Relation, added
from auditflow.environment.tables import tables
from auditflow.rules.model import Case, Check, Focus, Indicator
from auditflow.rules.sweep import by_case
from auditflow.rules.tieout.arithmetic import is_coarser, last_digit, precision
from auditflow.rules.tieout.family import log_odds, numerical
from auditflow.rules.tieout.sums import (
    FAILS_IN_PERIOD,
    FAILS_OFTEN,
    HOLDS_IN_PERIOD,
    HOLDS_IN_PERIODS,
    NEVER_HOLDS,
    WEAK_SLIP,
    is_telling,
)
from auditflow.rules.tieout.suspects import Suspect, Suspects
from auditflow.rules.tieout.ties import history, page, tested
from auditflow.rules.wording import name_fact
from auditflow.xbrl.amounts import EXACT, grouped

_CLOSES = "One slip of sign, scale or swapped digits would close it"
SLIP_BY_CHANCE = numerical("slip_by_chance", 1.0, f"{_CLOSES}, though that may be chance.")
SLIP = numerical("slip", 3.0, f"{_CLOSES}.")
EXACT_SLIP = numerical("exact_slip", 5.0, f"{_CLOSES}, to many digits.")
SIGN_ONLY = numerical("sign_only", -0.5, "A wrong sign may be the sum's, not the number's.")
SECOND_TIE = numerical("second_tie", 3.0, "The same correction closes a second tie.")
THIRD_TIE = numerical("third_tie", 4.0, "The same correction closes several other ties.")
ALSO_ODD = numerical("also_odd", 1.5, "The figure also looks wrong by itself.")
FROM_TEXT = numerical(
    "from_text", -2.5, "The figure in doubt is rounded more than the others, as in running text."
)
CLEARED = numerical("cleared", -3.0, "Correcting any one figure would break a tie that holds.")
SMALL_GAP = numerical("small_gap", -3.0, "The gap is only a few units of the last digit.")
GAP_IS_A_FIGURE = numerical(
    "gap_is_a_figure", -3.0, "The gap equals another figure, which the sum omits or counts twice."
)
OUT_OF_LINE = numerical("out_of_line", 1.0, "The correction brings it in line with other periods.")
IN_LINE = numerical("in_line", -1.0, "The correction would take it away from its other periods.")

_SLIPS = {
    "sign": "With the other sign",
    "scale": "At another scale",
    "transposition": "With two digits swapped",
}
_ELSEWHERE = (FAILS_IN_PERIOD, FAILS_OFTEN, NEVER_HOLDS)
_MARGIN = 1.0  # by which a suspect must lead the next to be singled out


class Discrepancy(NamedTuple):
    checks: tuple[Check, ...]  # the best supported first; each with the evidence on all
    focus: Focus | None  # where the evidence singles out one figure

    @property
    def log_odds(self) -> float:
        """That a number is wrong. The team's fused verdict has the same sign."""
        return log_odds(self.checks[0].indicators)


def discrepancies(env: Environment) -> list[Discrepancy]:
    def find() -> list[Discrepancy]:
        with localcontext(EXACT):
            checks = [check for run in tested(env).values() for check in run.checks]
            found = [_discrepancy(env, *group) for group in _groups(Suspects(env, checks))]
        unique = iter(by_case(check for each in found for check in each.checks).values())
        return [each._replace(checks=tuple(next(unique) for _ in each.checks)) for each in found]

    return env.remember("discrepancies", find)


def _groups(suspects: Suspects) -> Iterator[tuple[list[Check], Suspect | None, bool]]:
    """Greedily: the likeliest figure's ties are one group, and so on with the rest."""
    ranked = sorted(suspects.all(), key=lambda suspect: (-suspect.score, suspect.slip.fact.id))
    rivals: dict[int, list[Suspect]] = {}
    for suspect in ranked:
        for number in suspect.closes:
            rivals.setdefault(number, []).append(suspect)
    left = dict(enumerate(suspects.failed))
    for suspect in ranked:
        if own := [number for number in suspect.closes if number in left]:
            next_best = next((s for s in rivals[own[0]] if s is not suspect), None)
            leads = next_best is None or suspect.score - next_best.score >= _MARGIN
            yield [left.pop(number) for number in own], suspect, leads
    yield from (([check], None, False) for check in left.values())


def _discrepancy(
    env: Environment, checks: list[Check], suspect: Suspect | None, leads: bool
) -> Discrepancy:
    checks = _without_own_failures(checks)
    checks.sort(key=lambda check: -log_odds(check.indicators) - 3 * bool(check.relation))
    if suspect is None:
        return Discrepancy(tuple(checks), None)
    found = tuple(_indicators(env, checks, suspect))
    if all(check.case.rule in (page.RULE.number, history.RULE.number) for check in checks):
        # Sums that hold do not clear it: they hold when a whole column has the wrong date or scale,
        # or a comparative was changed with its totals.
        found = tuple(each for each in found if each not in (CLEARED, IN_LINE))
    checks = [check._replace(indicators=check.indicators + found) for check in checks]
    has_sum = any(check.relation for check in checks)
    if not leads or (suspect.breaks and has_sum and len(checks) == 1):
        return Discrepancy(tuple(checks), None)
    slip = suspect.slip
    if has_sum and slip.surprise <= WEAK_SLIP and log_odds(checks[0].indicators) <= 0:
        return Discrepancy(tuple(checks), None)  # any of its figures could be made to close it
    focus = Focus(slip.fact, slip.value if suspect.has_value else None)
    return Discrepancy(tuple(_put_on(env, check, suspect, focus) for check in checks), focus)


def _without_own_failures(checks: list[Check]) -> list[Check]:
    """A wrong balance closes one period and opens the next. Neither failure excuses the other."""
    if len({check.case.period for check in checks}) < 2:
        return checks
    lines = Counter((c.case.code, c.case.concept, c.case.dimensions) for c in checks)
    return [
        check._replace(indicators=_as_if_corrected(check.indicators))
        if lines[check.case.code, check.case.concept, check.case.dimensions] > 1
        else check
        for check in checks
    ]


def _as_if_corrected(indicators: tuple[Indicator, ...]) -> tuple[Indicator, ...]:
    kept = [each for each in indicators if each not in _ELSEWHERE]
    is_known = HOLDS_IN_PERIOD in kept or HOLDS_IN_PERIODS in kept
    return (*kept, *(() if is_known else (HOLDS_IN_PERIOD,)))


def _indicators(env: Environment, checks: list[Check], suspect: Suspect) -> Iterator[Indicator]:
    slip = suspect.slip
    if slip.surprise > WEAK_SLIP:
        yield EXACT_SLIP if slip.surprise > 6 else SLIP if slip.surprise > 3 else SLIP_BY_CHANCE
        if slip.kind == "sign":
            yield SIGN_ONLY
    if (count := min(len(checks), suspect.independent)) > 1:
        yield THIRD_TIE if count > 2 else SECOND_TIE
    if checks[0].relation and not all(check.relation for check in checks):
        yield ALSO_ODD
    if checks[0].relation and is_coarser(slip.fact, checks[0].relation):
        yield FROM_TEXT
    if suspect.breaks:
        yield CLEARED
    if suspect.likeness > 1:
        yield OUT_OF_LINE
    elif suspect.likeness < -1 and slip.surprise > WEAK_SLIP:
        yield IN_LINE
    relation = checks[0].relation
    if relation and relation.comparison == "=" and not relation.per:
        if _is_small(relation):
            yield SMALL_GAP
        elif _gap_is_a_figure(env, checks[0], relation):
            yield GAP_IS_A_FIGURE


def _is_small(relation: Relation) -> bool:
    """Also by the digits that are printed, which may be fewer than the tags claim."""
    amounts = [fact.amount for fact in relation.facts if fact.value]
    unit = min(map(last_digit, amounts), default=Decimal(0))
    miss = relation.difference
    is_few = miss <= max(
        2 * relation.tolerance, unit * min(len(amounts), 8), last_digit(relation.total.amount) / 2
    )
    return is_few and 100 * miss < max(map(abs, amounts), default=0)


def _gap_is_a_figure(env: Environment, check: Check, relation: Relation) -> bool:
    """A figure of the total's column or line, with digits enough that the match is no chance."""
    table, total = tables(env).get(check.case.statement or ""), relation.total
    beside = [
        fact
        for cells in (table.cells.values() if table else ())
        for fact in cells.values()
        if (fact.period.end, fact.unit) == (total.period.end, total.unit)
        and (fact.dimensions == total.dimensions or fact.concept == total.concept)
    ]
    miss = relation.difference
    return any(
        abs(abs(fact.amount) - miss) <= precision(fact)
        and is_telling(fact, added([fact]), 10 * len(beside))
        for fact in beside
    )


def _put_on(env: Environment, check: Check, suspect: Suspect, focus: Focus) -> Check:
    """Makes the figure that is singled out the check's subject."""
    fact, case, message = focus.fact, check.case, check.message
    if check.fact and check.fact.id != fact.id:
        members = [member for _, member in case.dimensions]
        tie = f"in {case.concept} {case.period} {' '.join([*members, case.detail or ''])}".strip()
        place = case.statement, case.axis, tie
        case = Case(
            case.rule, case.code, fact.concept, fact.period, fact.dimensions, fact.unit, *place
        )
    if check.relation and focus.expected is not None:
        others = suspect.independent - 1
        message = (
            f"{name_fact(env, fact)} is reported as {grouped(fact.amount)}. "
            f"{_SLIPS.get(suspect.slip.kind, 'If it alone is wrong')}, it would be "
            f"{grouped(focus.expected)}, which closes this tie"
            f"{f' and {others} more' if others else ''}: {message}"
        )
    expected = check.expected if focus.expected is None else focus.expected
    return check._replace(case=case, message=message, fact=fact, expected=expected, focus=focus)
