"""How a repair fits the rest of the filing: the line's other periods, its label, other amounts."""

import math
from collections.abc import Hashable, Iterator, Sequence

from auditflow.causes.checks import CheckIndex
from auditflow.causes.conventions import weight_clues
from auditflow.causes.meanings import is_called_a_loss
from auditflow.causes.repairs import NEW_DIGITS, Clue, Fix, Repair, copies
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.facts import grouped_by
from auditflow.environment.footing import foots, gap
from auditflow.environment.relation import Relation
from auditflow.rules.tieout.arithmetic import last_digit, precision
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import CALCULATION, Fact


def circumstantial_clues(env: Environment, repair: Repair) -> Iterator[Clue]:
    for fix in repair.fixes:
        yield from fix.clues
        for arc in fix.added[:1]:
            if arc.arcrole == CALCULATION and fix.kind not in ("double_count", "concept"):
                yield from weight_clues(env, arc)
        for old, new in fix.changes[:1]:
            if old is None and (nearest := nearest_period(env, new, set())):
                yield Clue(max(_likeness(new, nearest), -3.0), "")
            elif old and aspects(old) != aspects(new):
                yield from _move_clues(env, old, new)
            elif old and fix.kind == "sign":
                yield from _sign_clues(env, fix, new)
            elif old and fix.kind in ("scale", *NEW_DIGITS):
                yield from _value_clues(env, fix, old, new)


def typing_clues(checks: CheckIndex, repair: Repair, closed: Sequence[Relation]) -> list[Clue]:
    """For a slip of the digits that accounts for the whole gap of a sum which foots elsewhere."""
    fix, *others = repair.fixes
    if others or fix.kind not in ("transposition", "digit"):
        return []
    old, new = fix.changes[0]
    for relation in closed:
        elsewhere = list(checks.in_other_columns(relation))
        is_exact = abs(gap(relation)) <= (precision(relation.total) if relation.per else 0)
        if not (old and is_exact and all(each.per or foots(each) for each in elsewhere)):
            continue
        # Nobody prints a zero in front, so a swap keeps the length.
        if fix.kind == "transposition" and old.amount.adjusted() == new.amount.adjusted():
            return [Clue(3.0, "The swap accounts for the gap to the last digit.")]
        rest = (fact for fact in relation.facts if fact.amount and fact.id != old.id)
        if elsewhere and all(map(checks.is_cleared, rest)):
            return [Clue(4.0, "Every other number in the sum is cleared by a sum that foots.")]
    return []


def _move_clues(env: Environment, old: Fact, new: Fact) -> Iterator[Clue]:
    """Of two values for one fact, the stray is the one that is more like the line it goes to."""
    if old.amount and (nearest := nearest_period(env, new, {f.id for f in env.aligned(old)})):
        for rival in [fact for fact in env.aligned(old) if fact.amount and fact != old][:1]:
            yield Clue(max(-2.0, min(2.0, _likeness(new, nearest) - _likeness(rival, nearest))), "")


def _sign_clues(env: Environment, fix: Fix, new: Fact) -> Iterator[Clue]:
    nearest = nearest_period(env, new, {change.after.id for change in fix.changes})
    if is_called_a_loss(env, new.concept):
        yield Clue(2.0 if new.amount < 0 else -2.0, "The line's label calls it a loss.")
    else:  # most concepts are defined so that their values are positive
        yield Clue(1.0 if new.amount > 0 else -1.0, "")
    if nearest and nearest.amount * new.amount > 0:
        yield Clue(1.0, "The line has this sign in another period.")
    elif nearest:
        yield Clue(-0.5, "The line has its present sign in another period.")


def _value_clues(env: Environment, fix: Fix, old: Fact, new: Fact) -> Iterator[Clue]:
    changed = {change.after.id for change in fix.changes}
    nearest = nearest_period(env, old, changed)
    if nearest and new.amount and old.amount * nearest.amount > 0:
        weight = max(-4.0, min(4.0, _likeness(new, nearest) - _likeness(old, nearest)))
        side = "nearer to" if weight > 0 else "further from"
        text = f"The new value is {side} another period's {grouped(nearest.amount)}."
        yield Clue(weight, text if abs(weight) >= 0.5 else "")
    for fact, sign, which in ((new, 1, "new"), (old, -1, "present")):
        if (twin := _same_amount(env, fact, changed)) is not None:
            text = f'The {which} value is also reported as "{env.label(twin.concept)}".'
            yield Clue(sign * 3.0, text)
        if nearest and nearest.amount == fact.amount:
            yield Clue(sign * 3.0, f"The line has the {which} value in another period.")
    if fix.kind in NEW_DIGITS:
        # A slip seldom makes a round number.
        yield Clue(1.5 * (_spare_zeros(new) - _spare_zeros(old)), "")
        if len(places := copies(env, old)) > 1:
            yield Clue(-0.4, f"The present value is tagged in {len(places)} places.")


def _spare_zeros(fact: Fact) -> int:
    """At its end, beyond the one that chance often gives."""
    if not fact.amount:
        return 0
    return max(0, min(3, last_digit(fact.amount).adjusted() - precision(fact).adjusted() - 1))


def nearest_period(env: Environment, fact: Fact, changed: set[int]) -> Fact | None:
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
