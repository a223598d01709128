"""DQC 0084: consecutive periods add up to the period that they span."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from heapq import nlargest

from auditflow.environment import Environment
from auditflow.rules.arithmetic.periods import Runs, lines_over_time
from auditflow.rules.arithmetic.queries import added, coarsest, excused, form, judged, unrounded
from auditflow.rules.model import Check, Relation, Rule, dqc
from auditflow.rules.wording import gap, reported
from auditflow.xbrl.amounts import ZERO, distance, grouped, step
from auditflow.xbrl.values import Fact, local_name

_SUM = dqc("0084", 9298)
_MAX_PERIODS = 4


def sweep(env: Environment) -> Iterator[Check]:
    for facts in lines_over_time(env):
        if len(facts) < 3 or not _is_additive(env, facts[0]):
            continue
        runs = Runs(facts, _MAX_PERIODS)
        for total in facts:
            checks = [_check(env, total, parts) for parts in runs.spanning(total.period)]
            yield from checks if runs.lists_all(total.period) else nlargest(1, checks, _badness)


def _badness(check: Check) -> tuple[bool, Decimal]:
    relation = check.relation
    miss = distance(relation.total.amount, relation.computed) if relation else ZERO
    return check.outcome == "violation", miss


def _is_additive(env: Environment, fact: Fact) -> bool:
    concepts = env.filing.dts.concepts
    return (
        concepts[fact.concept].standard
        and "average" not in local_name(fact.concept).lower()
        and all(concepts[axis].kind != "typed-axis" for axis, _ in fact.dimensions)
    )


def _check(env: Environment, total: Fact, parts: tuple[Fact, ...]) -> Check:
    decimals = coarsest(total, *parts)
    relation = Relation("identity", total, "=", added(parts), decimals)
    relation = unrounded(relation, 3 * (len(parts) - 1) * step(decimals))
    detail = " + ".join(str(part.period) for part in parts)
    check = judged(_SUM, relation, partial(_message, env, relation), detail=detail)
    if form(env).startswith("N-CSR"):
        return excused(check, "the rule leaves out funds' shareholder reports")
    small = distance(total.amount, relation.computed) < total.amount.copy_abs() * Decimal("0.01")
    if check.outcome == "violation" and small and decimals == 0 and _flags_immaterial(env):
        return excused(check, "the difference is under 1%, and flagged as immaterial")
    return check


def _flags_immaterial(env: Environment) -> bool:
    flags = (c for c in env.filing.dts.concepts if local_name(c) == "ImmaterialDifferenceFlag")
    return any(map(env.facts_of, flags))


def _message(env: Environment, relation: Relation) -> str:
    return (
        f"{reported(env, relation.total)}, which is {gap(relation)} than the sum of the "
        f"{len(relation.terms)} shorter periods that make it up, {grouped(relation.computed)}. "
        "Check each period's value, sign and dates."
    )


RULE = Rule(
    number="0084",
    title="Periods add up",
    description=(
        "When two to four consecutive periods span a longer one, a standard monetary concept's "
        "values for them must add up to its value for the longer, to within three units of the "
        "coarsest precision for each period after the first. Averages, facts on typed axes and "
        "forms N-CSR and N-CSRS are left out."
    ),
    sweep=sweep,
    idle="no amount is given both for a period and for shorter ones that make it up",
)
