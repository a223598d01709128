"""Scoring a repair: the sums that it closes and breaks, and how it fits the rest of the filing."""

import math
from collections.abc import Hashable, Iterator
from decimal import Decimal

from auditflow.causes.checks import CheckIndex, evidence_key
from auditflow.causes.conventions import weight_clues
from auditflow.causes.repairs import Clue, Fix, Repair, copies, surprisal
from auditflow.causes.wording import name_sum
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.facts import grouped_by
from auditflow.environment.footing import foots, gap
from auditflow.environment.relation import Relation, substituted
from auditflow.environment.sums import Sum, sums_around
from auditflow.rules.model import Case
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import CALCULATION, Fact

# Weights of clues, in log odds.
_SIGN_MET = 6.0
_BOUND_MET = 2.0  # many values meet a bound
_INEXACT = 1.5  # most statements foot to the last digit
_CONFLICT = 4.0

_NEW_DIGITS = ("transposition", "digit", "value", "total")  # kinds of cause


def breaks_a_check(checks: CheckIndex, repair: Repair, failed: Relation | None) -> bool:
    """A cheap test that rules out most hopeless repairs before their proof.

    A rule may excuse a bound that fails, so a broken bound does not rule out the repair of a sum.
    """
    closes_a_sum = failed is not None and failed.comparison == "="
    return any(
        before.holds and not after.holds
        for _, before, after in _revalued_checks(checks, repair)
        if before.comparison == "=" or before.basis == "sign" or not closes_a_sum
    )


def arithmetic_clues(
    checks: CheckIndex, repair: Repair, repaired: Environment, failed: Relation | None
) -> list[Clue]:
    """One for each sum or bound that starts or stops holding. The repair is meant for `failed`."""
    env = checks.env
    before, after = _affected_sums(env, repair), _affected_sums(repaired, repair)
    pairs = [(before.get(key), after.get(key)) for key in before | after]
    clues: dict[Hashable, Clue] = {}
    for number, (found, old, new) in enumerate(_revalued_checks(checks, repair)):
        if old.comparison == "=":
            pairs.append((found, found._replace(relation=new)))
        elif new.holds and not old.holds:
            weight = _SIGN_MET if old.basis == "sign" else _BOUND_MET
            clues[evidence_key(old) if old.basis == "sign" else number] = Clue(weight, "")
    changed_totals = set()
    for was, now in pairs:
        if found_clue := _sum_clue(env, was, now):
            changed_sum, clue = found_clue
            clues.setdefault(evidence_key(changed_sum.relation), clue)
            changed_totals.add(aspects(changed_sum.relation.total))
    if failed and failed.comparison == "=" and aspects(failed.total) not in changed_totals:
        weight = max(surprisal(failed, gap(failed)) - 3 * _INEXACT, 0.5)
        clues[None] = Clue(weight, "")  # it passes within the rule's tolerance, at best
    return [*clues.values(), *_duplicate_clues(env, repair, repaired)]


def circumstantial_clues(env: Environment, repair: Repair) -> Iterator[Clue]:
    for fix in repair.fixes:
        yield from fix.clues
        for arc in fix.added[:1]:
            if arc.arcrole == CALCULATION and fix.kind != "double_count":
                yield from weight_clues(env, arc)
        if fix.changes and fix.kind in ("sign", "scale", *_NEW_DIGITS):
            yield from _value_clues(env, fix)
        for old, new in fix.changes[:1]:
            if old is None and (nearest := _nearest_period(env, new, set())):
                yield Clue(max(_likeness(new, nearest), -3.0), "")


def _revalued_checks(
    checks: CheckIndex, repair: Repair
) -> Iterator[tuple[Sum, Relation, Relation]]:
    """The rules' relations before and after, where nothing changes in them but values."""
    facts = [new for old, new in repair.changes if old and aspects(old) == aspects(new)]
    restructured = bool(repair.arcs or repair.adds_or_moves_facts)
    is_in_conflict = any(len(checks.env.aligned(fact)) > 1 for fact in facts)
    held: dict[Case, list[Fact]] = {}
    for fact in facts:
        for case in checks.involving(fact):
            held.setdefault(case, []).append(fact)
    for case, own in held.items():
        relation = checks.relations[case]
        if not (restructured or is_in_conflict) or relation.basis in ("sign", "identity"):
            yield Sum(relation, case.statement, case.axis), relation, substituted(relation, own)


def _affected_sums(env: Environment, repair: Repair) -> dict[Hashable, Sum]:
    """The filing's sums that the repair can affect. Of duplicate totals, one that fails."""
    facts = [fact for change in repair.changes for fact in change if fact]
    for arc in repair.arcs:
        if arc.arcrole == CALCULATION:
            facts += env.numbers_of(arc.source)
        else:
            facts += [f for f in env.facts if any(m == arc.target for _, m in f.dimensions)]
    sums: dict[Hashable, Sum] = {}
    for fact in {(fact.concept, fact.period, fact.unit): fact for fact in facts}.values():
        for found in sums_around(env, fact):
            kept = sums.setdefault(key := found.key, found)
            if kept is not found and foots(kept.relation):
                sums[key] = found
    return sums


def _sum_clue(env: Environment, was: Sum | None, now: Sum | None) -> tuple[Sum, Clue] | None:
    if was == now:
        return None
    footed, will_foot = (bool(found and foots(found.relation)) for found in (was, now))
    # A new "sum" of one part only repeats the amount.
    if now and will_foot and not footed and (was or now.relation.terms[1:]):
        miss = gap(was.relation) if was else now.relation.total.amount
        return now, Clue(_strength(now.relation, miss), f"{name_sum(env, now)} then foots.")
    if was and footed and not will_foot:
        miss = gap(now.relation) if now else was.relation.total.amount
        text = f"{name_sum(env, was)} foots now, and would not."
        return was, Clue(-_strength(was.relation, miss) - 1, text)
    return None


def _strength(relation: Relation, miss: Decimal) -> float:
    left = gap(relation)
    return max(surprisal(relation, miss) - surprisal(relation, left) - _INEXACT * bool(left), 0.5)


def _duplicate_clues(env: Environment, repair: Repair, repaired: Environment) -> Iterator[Clue]:
    facts = {aspects(fact): fact for change in repair.changes for fact in change if fact}
    for fact in facts.values():
        was, now = (len(state.aligned(fact)) > 1 for state in (env, repaired))
        if was and not now:
            yield Clue(_CONFLICT, "It ends a conflict between two values for one fact.")
        elif now and not was:
            yield Clue(-_CONFLICT, "It gives one fact two values.")


def _value_clues(env: Environment, fix: Fix) -> Iterator[Clue]:
    old, new = fix.changes[0]
    assert old
    changed = {change.after.id for change in fix.changes}
    nearest = _nearest_period(env, old, changed)
    if fix.kind == "sign":
        # Most concepts are defined so that their values are positive.
        yield Clue(1.0 if new.amount > 0 else -1.0, "")
        if nearest and nearest.amount * new.amount > 0:
            yield Clue(1.0, "The line has this sign in another period.")
        elif nearest:
            yield Clue(-0.5, "The line has its present sign in another period.")
        return
    if nearest and new.amount and old.amount:
        weight = max(-4.0, min(4.0, _likeness(new, nearest) - _likeness(old, nearest)))
        side = "nearer to" if weight > 0 else "further from"
        text = f"The new value is {side} another period's {grouped(nearest.amount)}."
        yield Clue(weight, text if abs(weight) >= 0.5 else "")
    for fact, sign, which in ((new, 1, "new"), (old, -1, "present")):
        if (twin := _same_amount(env, fact, changed)) is not None:
            text = f'The {which} value is also reported as "{env.label(twin.concept)}".'
            yield Clue(sign * 3.0, text)
    if fix.kind in _NEW_DIGITS and len(places := copies(env, old)) > 1:
        yield Clue(-0.4, f"The present value is tagged in {len(places)} places.")


def _nearest_period(env: Environment, fact: Fact, changed: set[int]) -> Fact | None:
    """The same line in the nearest period of about the same length."""
    others = [
        other
        for other in env.numbers_of(fact.concept)
        if (other.dimensions, other.unit) == (fact.dimensions, fact.unit)
        and other.period != fact.period
        and abs(other.period.days - fact.period.days) < 15
        and other.amount
        and other.id not in changed
    ]

    def distance(other: Fact) -> int:
        ends = other.period.end, fact.period.end
        return abs(ends[0] - ends[1]).days if ends[0] and ends[1] else 0

    return min(others, key=distance, default=None)


def _likeness(fact: Fact, nearest: Fact) -> float:
    """Log-likelihood of the change: most lines move by a third or less, but the tails are long."""
    return -math.log1p((math.log(abs(fact.amount / nearest.amount)) / 0.3) ** 2)


def _same_amount(env: Environment, fact: Fact, changed: set[int]) -> Fact | None:
    """Another fact of the same date with the same amount, if it has enough digits to tell."""

    def index() -> dict[Hashable, list[Fact]]:
        return grouped_by(
            (f for f in env.facts if f.value), lambda f: (abs(f.amount), f.period.end)
        )

    if len(fact.amount.normalize().as_tuple().digits) < 4:
        return None
    same = env.remember("facts by amount", index).get((abs(fact.amount), fact.period.end), ())
    return next((f for f in same if f.id not in changed and aspects(f) != aspects(fact)), None)
