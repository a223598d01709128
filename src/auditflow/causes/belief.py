"""Whether an accountant would entertain a repair. Closing the gap is not enough: many things do."""

import re
from decimal import Decimal

from auditflow.causes.checks import CheckIndex
from auditflow.causes.conventions import standard_weight
from auditflow.causes.evidence import Arithmetic
from auditflow.causes.meanings import (
    adds_to_balance,
    has_wrong_balance,
    is_absurd_sign,
    may_go_either_way,
)
from auditflow.causes.printed import is_percent, is_typed_as_percent
from auditflow.causes.repairs import NEW_DIGITS, Fix, Repair
from auditflow.environment import Environment
from auditflow.environment.footing import foots, gap
from auditflow.environment.relation import Relation
from auditflow.rules.tieout.arithmetic import precision
from auditflow.xbrl.values import Fact

_BEYOND_CHANCE = 4.0  # log odds, for a choice among many combinations
_CENT = Decimal("0.01")
_MINUS = re.compile(r"([(\u2212-]|negative|deficit of)\W*$")


def is_absurd(env: Environment, repair: Repair) -> bool:
    """Negative revenue, or a net loss that becomes a profit."""
    changed = {change.after.id for change in repair.changes}
    return any(
        old and old.amount * new.amount < 0 and is_absurd_sign(env, new, changed)
        for old, new in repair.changes
        if old and old.value
    )


def is_believable(
    checks: CheckIndex, repair: Repair, failed: Relation | None, found: Arithmetic, score: float
) -> bool:
    fix, *others = repair.fixes
    if not found.is_witnessed and _hides_a_wrong_concept(checks, repair, found.closed):
        return False
    if others:
        return score > _BEYOND_CHANCE
    old, new = fix.changes[0] if fix.changes else (None, None)
    if old is None or new is None or fix.kind not in ("sign", "scale", *NEW_DIGITS):
        is_sum = failed is not None and failed.comparison == "="
        return is_sum or score > 0
    is_near = 2 * abs(new.amount - old.amount) < abs(new.amount)
    if fix.kind == "scale" and is_percent(checks.env, new) and new.amount > 2 > old.amount:
        return bool(found.closed)
    if found.is_witnessed:
        # Two tags that are nothing alike are two facts, of which one lacks its period or member.
        return is_near or fix.kind not in ("value", "total") or not checks.env.aligned(old)[1:]
    is_bound = failed is not None and failed.comparison != "="
    # A member that exceeds its total is not shown to equal it.
    closed = [r for r in found.closed if r.terms[1:] or r.basis != "dimension" or not is_bound]
    if not new.amount or (fix.kind == "scale" and _is_out_of_scale(checks.env, fix, old, new)):
        return False
    if fix.kind == "scale" and _has_unscaled_rest(checks.env, fix, old.amount / new.amount, closed):
        return False
    if closed and all(_is_the_ties_fault(checks.env, fix, old, each) for each in closed):
        return False
    if not closed:
        return _stands_alone(checks, fix, old, new, failed, score)
    if fix.kind in ("value", "total"):
        if len(closed) == 1 and is_near and failed and not is_bound:
            return _is_left_alone(checks, old, failed)
        return score > 0 and len(closed) > (1 if is_near else 2)
    if failed is None or is_bound:
        return score > 0  # any large change meets a bound, so the credit is another sum's
    if fix.kind not in NEW_DIGITS:
        return score > 0 or not failed.per or (fix.kind == "sign" and new.amount > 0)
    return _has_new_digits(checks, fix, failed, found, score)


def is_a_guess(env: Environment, repair: Repair, found: Arithmetic, by_elimination: bool) -> bool:
    """Whether it must not be singled out, however far it leads. Many digits close one gap."""
    if found.widens and not found.is_witnessed:
        return True
    if repair.fixes[0].kind == "sign" and not (found.closed or found.is_witnessed):
        return _may_have_another_concept(env, repair)
    if repair.fixes[0].kind not in ("digit", "value", "total"):
        return False
    is_exact = any(relation.per or not gap(relation) for relation in found.closed)
    return not (is_exact and (found.is_witnessed or found.closed[1:] or by_elimination))


def _may_have_another_concept(env: Environment, repair: Repair) -> bool:
    """A line's only value may be negative in earnest, unless the page prints it with no minus."""
    old, _ = repair.changes[0]
    if old is None or old.amount > 0 or repair.arcs:
        return False
    tags = {tag.id for tag in env.duplicates(old)}
    if any(fact.id not in tags for fact in env.numbers_of(old.concept, old.dimensions)):
        return False
    around = env.filing.page.surroundings.get(old.id)
    return around is None or bool(_MINUS.search(around.before))


def _hides_a_wrong_concept(checks: CheckIndex, repair: Repair, closed: list[Relation]) -> bool:
    """A sum with a concept of the wrong balance fails in every period, with its signs right."""
    return any(fix.kind == "sign" for fix in repair.fixes) and any(
        any(has_wrong_balance(checks.env, fact.concept) for fact in relation.facts)
        and not any(map(foots, checks.in_other_columns(relation)))
        for relation in closed
    )


def _is_the_ties_fault(env: Environment, fix: Fix, fact: Fact, tie: Relation) -> bool:
    """A sum that nobody declared may take a line with the wrong sign, or miss a stock split."""
    if tie.basis != "identity" or tie.per:
        return False
    if len(tie.terms) == 1 and (fact.unit or "").lower() == "shares":
        sizes = sorted((fact.amount, fix.changes[0].after.amount))
        return sizes[1] in (10 * sizes[0], 100 * sizes[0])
    usual = standard_weight(env, tie.total.concept, fact.concept)
    return fix.kind == "sign" and any(f.id == fact.id and w * usual < 0 for w, f in tie.terms)


def _is_out_of_scale(env: Environment, fix: Fix, old: Fact, new: Fact) -> bool:
    """Where a figure that fits its line disagrees with others, it is they that have the slip."""
    if "/" in (old.unit or "") and abs(new.amount) < _CENT / 10 and not old.amount % _CENT:
        return True
    changed = {change.after.id for change in fix.changes}
    line = [f for f in env.numbers_of(old.concept, old.dimensions) if f.id not in changed]
    is_far = abs(new.amount.adjusted() - old.amount.adjusted()) > 1
    return is_far and _alike(old, line) > 0 and _alike(old, line) >= _alike(new, line)


def _has_unscaled_rest(env: Environment, fix: Fix, factor: Decimal, sums: list[Relation]) -> bool:
    """The sums' other figures lack the scale, if the filing also reports one of them with it."""
    changed = {change.after.id for change in fix.changes}
    scaled = {
        (fact.amount * factor, fact.period, fact.unit)
        for relation in sums
        for fact in relation.facts
        if fact.id not in changed and len(fact.amount.normalize().as_tuple().digits) > 2
    }
    return any((f.value, f.period, f.unit) in scaled for f in env.facts if f.id not in changed)


def _alike(fact: Fact, others: list[Fact]) -> int:
    size = abs(fact.amount)
    return sum(size / 5 <= abs(other.amount) <= size * 5 for other in others)


def _stands_alone(
    checks: CheckIndex, fix: Fix, old: Fact, new: Fact, failed: Relation | None, score: float
) -> bool:
    """With no sum to bear it out: a sign that the concept forbids, or a size that is impossible."""
    env = checks.env
    if fix.kind == "sign":
        is_forbidden = failed.basis == "sign" if failed else bool(checks.oddities(old))
        # The sign may be the true one, and the concept wrong: an issue of shares, for a buyback.
        is_meant = may_go_either_way(env, old.concept) or (
            checks.is_cleared(old) and adds_to_balance(env, old.concept)
        )
        return is_forbidden and not is_meant
    if fix.kind != "scale" or not checks.oddities(old):
        return False
    if is_typed_as_percent(env, old):
        return new.amount == old.amount / 100
    if all(check.expected != new.value for check in checks.oddities(old)):
        return False
    # Of two values that are far apart either may be the wrong one, so a third must decide.
    others = [f for f in env.numbers_of(old.concept) if f.amount and f.id != old.id]
    line = [f for f in others if f.dimensions == old.dimensions]
    line = line if line[1:] else others
    alike = _alike(new, line)
    return score > 0 and alike > 1 and 2 * alike > len(line)


def _is_left_alone(checks: CheckIndex, fact: Fact, failed: Relation) -> bool:
    """As the one figure in doubt, in a sum that holds in its other columns."""
    others = (other for other in failed.facts if other.amount and other.id != fact.id)
    is_only = fact == failed.total if failed.per else all(map(checks.is_cleared, others))
    elsewhere = [other.holds for other in checks.in_other_columns(failed)]
    is_rounding = abs(gap(failed)) <= 2 * precision(fact)
    return is_only and not is_rounding and all(elsewhere) and bool(elsewhere or failed.per)


def _has_new_digits(
    checks: CheckIndex, fix: Fix, failed: Relation, found: Arithmetic, score: float
) -> bool:
    """Some digit closes nearly any gap. It takes a second sum, or one that is known to be right."""
    if len(found.closed) > 1:
        return True
    unit = precision(failed.total) if failed.per else max(map(precision, failed.facts))
    is_rounding = abs(gap(failed)) <= 2 * unit
    if is_rounding or (failed.per and fix.kind != "transposition"):
        return False
    if score > (0 if fix.kind == "transposition" else _BEYOND_CHANCE):
        return True
    others = list(checks.in_other_columns(failed))
    return not others or any(map(foots, others))
