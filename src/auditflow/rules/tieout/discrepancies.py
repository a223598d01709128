"""Gathering the ties that fail because of one figure, and singling that figure out."""

from collections.abc import Iterator
from decimal import localcontext
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.model import Case, Check, Focus
from auditflow.rules.sweep import by_case
from auditflow.rules.tieout.corroboration import (
    MISPLACED,
    misplaced,
    weighed,
    without_own_failures,
    without_own_precision,
)
from auditflow.rules.tieout.family import log_odds
from auditflow.rules.tieout.sums import (
    WEAK_SLIP,
)
from auditflow.rules.tieout.suspects import Suspect, Suspects
from auditflow.rules.tieout.ties import tested
from auditflow.rules.tieout.ties.repeats import SAME_FACT
from auditflow.rules.wording import name_fact
from auditflow.xbrl.amounts import EXACT, grouped
from auditflow.xbrl.values import Fact

_SLIPS = {
    "sign": "With the other sign",
    "scale": "At another scale",
    "transposition": "With two digits swapped",
}
FAINT = -4.0  # log odds, below which a failed tie is not worth a reader's time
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
    # A line with no tag has no figure to blame, and the page and the sums may both miss it.
    lines: dict[object, list[list[Check]]] = {}
    for check in left.values():
        groups = lines.setdefault((check.case.concept, check.case.statement), [])
        rivals_of = (g for g in groups if all(c.case.rule != check.case.rule for c in g))
        if check.case.concept and not check.fact and (group := next(rivals_of, None)):
            group.append(check)
        else:
            groups.append([check])
    yield from ((group, None, False) for groups in lines.values() for group in groups)


def _discrepancy(
    env: Environment, checks: list[Check], suspect: Suspect | None, leads: bool
) -> Discrepancy:
    checks = without_own_failures(checks)
    checks = without_own_precision(checks, suspect) if suspect else checks
    checks.sort(key=lambda check: -log_odds(check.indicators) - 3 * bool(check.relation))
    if suspect is None:
        return Discrepancy(tuple(checks), None)
    if suspect.slip.surprise <= WEAK_SLIP and (stray := misplaced(env, checks[0])):
        return _misplaced(env, checks, stray)
    found = tuple(weighed(env, checks, suspect))
    checks = [check._replace(indicators=check.indicators + found) for check in checks]
    has_sum = any(check.relation for check in checks)
    if not leads or (suspect.breaks and has_sum and len(checks) == 1):
        return Discrepancy(tuple(checks), None)
    slip = suspect.slip
    if has_sum and slip.surprise <= WEAK_SLIP and log_odds(checks[0].indicators) <= 0:
        return Discrepancy(tuple(checks), None)  # any of its figures could be made to close it
    focus = Focus(slip.fact, slip.value if suspect.has_value else None)
    return Discrepancy(tuple(_put_on(env, check, suspect, focus) for check in checks), focus)


def _misplaced(env: Environment, checks: list[Check], stray: Fact) -> Discrepancy:
    focus = Focus(stray, None)
    opening = f"{name_fact(env, stray)}, {grouped(stray.amount)}, seems to have the wrong period:"
    moved = (
        _with_subject(check, focus)._replace(
            message=f"{opening} {check.message}",
            indicators=(*check.indicators, MISPLACED),
            expected=None,
            related=(stray,),
        )
        for check in checks
    )
    return Discrepancy(tuple(moved), focus)


def _put_on(env: Environment, check: Check, suspect: Suspect, focus: Focus) -> Check:
    fact, message = focus.fact, check.message
    if SAME_FACT in check.indicators and focus.expected is not None:
        message = (
            f"{name_fact(env, fact)} is reported as {grouped(fact.amount)} here, and as "
            f"{grouped(focus.expected)} elsewhere. The evidence is against this tag."
        )
    elif check.relation and focus.expected is not None:
        others = suspect.independent - 1
        message = (
            f"{name_fact(env, fact)} is reported as {grouped(fact.amount)}. "
            f"{_SLIPS.get(suspect.slip.kind, 'If it alone is wrong')}, it would be "
            f"{grouped(focus.expected)}, which closes this tie"
            f"{f' and {others} more' if others else ''}: {message}"
        )
    return _with_subject(check, focus)._replace(message=message)


def _with_subject(check: Check, focus: Focus) -> Check:
    """Makes the figure that is singled out the check's subject."""
    fact, case = focus.fact, check.case
    is_moved = check.fact is not None and check.fact.id != fact.id
    if is_moved:
        members = [member for _, member in case.dimensions]
        tie = f"in {case.concept} {case.period} {' '.join([*members, case.detail or ''])}".strip()
        figure = fact.concept, fact.period, fact.dimensions, fact.unit
        case = Case(case.rule, case.code, *figure, case.statement, case.axis, tie)
    expected = check.expected if focus.expected is None and not is_moved else focus.expected
    return check._replace(case=case, fact=fact, expected=expected, focus=focus)
