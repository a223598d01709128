"""The faults that a sum has besides a slip. Once they are repaired, the gap is the slip's alone."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from decimal import Decimal
from itertools import islice

from auditflow.causes.calculations import calculation_fixes
from auditflow.causes.checks import CheckIndex
from auditflow.causes.combined import combined_repairs
from auditflow.causes.printed import printed_fixes
from auditflow.causes.repairs import FactChange, Fix, Repair, transformed
from auditflow.causes.values import value_fixes
from auditflow.causes.writing import with_precision
from auditflow.environment import Environment
from auditflow.environment.footing import foots
from auditflow.environment.relation import Relation
from auditflow.rules.model import Check
from auditflow.rules.tieout.ties import page

_MAX_TRIED = 3


def known_faults(
    checks: CheckIndex, check: Check, repairs: Sequence[Repair], score: Callable[[Fix], float]
) -> Iterator[Repair]:
    """What other findings and the page show in this sum, and what it has in another period."""
    failed = check.relation
    if failed is None or failed.comparison != "=":
        return
    ids = {fact.id for fact in failed.facts}
    fixes = [
        fix
        for repair in repairs
        if any(change.after.id in ids for change in repair.changes)
        for fix in repair.fixes
    ]
    fixes += [
        with_precision(checks.env, fix)
        for fact in failed.facts
        for oddity in checks.oddities(fact)
        if oddity.case.rule == page.RULE.number
        for fix in islice(printed_fixes(checks.env, oddity), 1)
    ]
    if known := _apart(fixes):
        yield Repair(known)
    elsewhere = (r for r in checks.in_other_columns(failed) if not foots(r) and not r.per)
    for other in islice(elsewhere, 1):
        yield from islice(_in_every_period(checks, check, other, score), _MAX_TRIED)


def _apart(fixes: Sequence[Fix]) -> tuple[Fix, ...]:
    """Without those that change a tag which an earlier one does."""
    kept: list[Fix] = []
    taken: set[int] = set()
    for fix in fixes:
        if taken.isdisjoint(ids := {change.after.id for change in fix.changes}) and fix not in kept:
            kept.append(fix)
            taken |= ids
    return tuple(kept)


def _in_every_period(
    checks: CheckIndex, check: Check, other: Relation, score: Callable[[Fix], float]
) -> Iterator[Repair]:
    env = checks.env
    signs = (fix for fix in value_fixes(checks, other) if fix.kind == "sign")
    single = sorted((*calculation_fixes(env, check.case, other), *signs), key=score, reverse=True)
    repairs = [Repair((fix,)) for fix in single if score(fix) > 0]
    whole = (
        Repair(tuple(_spread(env, fix) for fix in repair.fixes))
        for repair in repairs or combined_repairs(checks, check.case, other, score)
    )
    yield from {repair.effect: repair for repair in whole}.values()


def _spread(env: Environment, fix: Fix) -> Fix:
    """A line that has the wrong sign in one period has it in the others."""
    if fix.kind != "sign":
        return fix
    first = fix.changes[0].after
    line = [fact for fact in env.numbers_of(first.concept, first.dimensions) if fact.amount]
    return fix._replace(changes=transformed(env, line, Decimal.copy_negate))


def are_apart(one: Repair, other: Repair) -> bool:
    """Whether they change no tag or relationship in common, so that either can be made first."""

    def touched(repair: Repair) -> set[Hashable]:
        arcs = ((arc.arcrole, arc.role, arc.target) for arc in repair.arcs)
        return {*(change.after.id for change in repair.changes), *arcs}

    return not (one.renamed or other.renamed) and touched(one).isdisjoint(touched(other))


def together(env: Environment, slip: Repair, fault: Repair) -> Repair:
    """`slip` was found with `fault` repaired. Both are then stated against the filing as it is."""
    filed = env.filing.facts
    later = {change.after.id for change in slip.changes}

    def as_filed(fix: Fix) -> Fix:
        changes = (FactChange(old and filed[old.id], new) for old, new in fix.changes)
        return fix._replace(changes=tuple(c for c in changes if c.before != c.after))

    def without_later(fix: Fix) -> Fix:
        return fix._replace(changes=tuple(c for c in fix.changes if c.after.id not in later))

    if not later.isdisjoint(change.after.id for change in fault.changes):
        slip = Repair(tuple(fix._replace(needs_judgement=True) for fix in slip.fixes))
    fixes = (*map(as_filed, slip.fixes), *map(without_later, fault.fixes))
    return Repair(tuple(fix for fix in fixes if Repair((fix,)).effect))
