"""Repairs of a value: its sign, its scale, a digit, or a value that other evidence gives."""

import math
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from auditflow.causes.checks import CheckIndex, evidence_key, figures_of
from auditflow.causes.conventions import is_valid_weight
from auditflow.causes.printed import printed_fixes
from auditflow.causes.repairs import Clue, Fix, copies, revalued, surprisal, transformed
from auditflow.environment import Environment
from auditflow.environment.entry_errors import (
    FACTORS,
    SIGN,
    Correction,
    Factor,
    correction_to,
    typing_errors,
)
from auditflow.environment.footing import coefficient, foots, gap, rounding_allowance
from auditflow.environment.relation import Relation, substituted
from auditflow.results.causes import Kind
from auditflow.rules.model import Check
from auditflow.rules.tieout.arithmetic import slips
from auditflow.rules.tieout.selection import focused
from auditflow.xbrl.amounts import rounded, step
from auditflow.xbrl.values import CALCULATION, Fact

_MAX_SPREAD = 200  # facts that one mistake may cover
_MAX_TABLE = 12
_UNLIKE = 3.0  # further rarity


def value_fixes(checks: CheckIndex, failed: Relation) -> Iterator[Fix]:
    facts = failed.facts
    for fact in facts:
        if not checks.env.aligned(fact):
            continue  # a nil that the rule reads as zero
        for error in FACTORS if fact.amount else ():
            value = fact.amount * error.factor
            if _holds_with(failed, fact, value) and _could_be_printed(failed, fact, value):
                yield from multiplied(checks, fact, error)
                if error is SIGN and failed.basis == "sign":
                    yield from _with_reversed_weights(checks.env, fact)
        yield from _from_gaps(checks, failed, fact)


def fixes_from_other_evidence(checks: CheckIndex, check: Check) -> Iterator[Fix]:
    """What the page, the duplicates and the other ties ask of this check's figures."""
    env = checks.env
    slips_of = cache(lambda relation: list(slips(relation)))
    for fact in (fact for fact in figures_of(check) if fact.value and env.aligned(fact)):
        for oddity in checks.oddities(fact):
            yield from printed_fixes(env, oddity)
        yield from _from_duplicates(env, fact)
        for relation in checks.equations_involving(fact):
            if relation != check.relation and not foots(relation):
                for slip in (each for each in slips_of(relation) if each.fact.id == fact.id):
                    yield _corrected(env, fact, slip.value)
    focus = check.focus or (focused(env, check).focus if checks.with_ties else None)
    if focus and focus.expected is not None and focus.fact.value:
        fix = _corrected(env, focus.fact, focus.expected)
        yield _unnamed(fix, check.relation) if check.relation else fix


def _corrected(env: Environment, fact: Fact, value: Decimal) -> Fix:
    kind, rarity, _ = correction_to(fact, value)
    if kind in ("sign", "scale") and fact.amount:
        factor = value / fact.amount
        return Fix(kind, fact.concept, rarity, transformed(env, [fact], lambda a: a * factor))
    return Fix(kind, fact.concept, rarity, revalued(env, fact, value))


def multiplied(checks: CheckIndex, fact: Fact, error: Factor) -> Iterator[Fix]:
    """The error corrected in this fact alone, then in wider sets of its concept's facts."""
    others = [
        other
        for other in checks.env.numbers_of(fact.concept)
        if other != fact and other.amount and other.unit == fact.unit
    ]
    if len(others) > _MAX_SPREAD:
        others = [other for other in others if other.dimensions == fact.dimensions]
    closers = [
        other for other in others if _closes_a_gap(checks, other, other.amount * error.factor)
    ]
    spreads = [[], closers]
    spreads.append([other for other in others if other.dimensions == fact.dimensions])
    # Sums can also be wrong together and still foot, as when a total and its members are.
    if checks.is_cleared(fact) or any(map(checks.is_cleared, closers)):
        column = [other for other in others if other.period == fact.period]
        alike = [other for other in others if (other.amount < 0) == (fact.amount < 0)]
        spreads += [column, alike, others]
    if error.kind == "scale" and checks.is_cleared(fact):
        spreads.append(_in_sums_with(checks, fact))
    for spread in dict.fromkeys(map(tuple, spreads)):
        changes = transformed(checks.env, (fact, *spread), lambda amount: amount * error.factor)
        yield Fix(error.kind, fact.concept, error.rarity + _repetition(len(spread)), changes)


def _in_sums_with(checks: CheckIndex, fact: Fact) -> list[Fact]:
    """A small table that is at the wrong scale throughout still foots. None, if it is not small."""
    found = {fact.id: fact}
    waiting = [fact]
    while waiting and len(found) <= _MAX_TABLE:
        sums = (r for r in checks.equations_involving(waiting.pop()) if not r.per and foots(r))
        for other in (other for relation in sums for other in relation.facts):
            if other.amount and other.id not in found:
                found[other.id] = other
                waiting.append(other)
    return [] if waiting else list(found.values())[1:]


def _repetition(further_facts: int) -> float:
    """A mistake that is repeated is only a little rarer than a single one."""
    return math.log1p(further_facts)


def _holds_with(relation: Relation, fact: Fact, value: Decimal) -> bool:
    return substituted(relation, [fact._replace(value=value)]).holds


def _foots_with(relation: Relation, fact: Fact, value: Decimal) -> bool:
    return foots(substituted(relation, [fact._replace(value=value)]))


def _could_be_printed(relation: Relation, fact: Fact, value: Decimal) -> bool:
    """False for a value finer than the sum's precision, which would only drop out of the sum."""
    steps = [step(other.decimals) for other in relation.facts if other.unit == fact.unit]
    finest = min(steps) or Decimal("0.01" if len(steps) > 1 else "0.000001")
    return abs(value) >= abs(fact.amount) or not value % finest


def _closes_a_gap(checks: CheckIndex, fact: Fact, value: Decimal) -> bool:
    failed = (checks.relations[c] for c in checks.involving(fact) if c in checks.failed)
    return any(_holds_with(relation, fact, value) for relation in failed) or any(
        _foots_with(relation, fact, value) and not foots(relation)
        for relation in checks.equations_involving(fact)
    )


def _with_reversed_weights(env: Environment, fact: Fact) -> Iterator[Fix]:
    """A line that is tagged as it is printed, in brackets, with weights that make up for it."""
    arcs = (
        *env.graph.parents(CALCULATION, fact.concept),
        *env.graph.children(CALCULATION, fact.concept),
    )
    others = [other for other in env.numbers_of(fact.concept) if other != fact and other.amount]
    reversed_arcs = tuple(arc._replace(weight=-arc.weight) for arc in arcs)
    if arcs and len(others) <= _MAX_SPREAD and all(is_valid_weight(env, a) for a in reversed_arcs):
        changes = transformed(env, (fact, *others), Decimal.copy_negate)
        rarity = SIGN.rarity + 1 + _repetition(len(others))
        yield Fix("sign", fact.concept, rarity, changes, arcs, reversed_arcs)


def _from_duplicates(env: Environment, fact: Fact) -> Iterator[Fix]:
    for other in env.aligned(fact):
        for wrong, right in ((fact, other), (other, fact)) if other != fact else ():
            kind, rarity, _ = correction_to(wrong, right.amount)
            changes = revalued(env, wrong, right.amount)
            if kind == "value":
                yield Fix(kind, fact.concept, rarity + _UNLIKE, changes)
            else:
                votes = math.log(len(copies(env, right)) / len(copies(env, wrong)))
                clue = Clue(2 * votes, "The other value has more tags." if votes > 0 else "")
                yield Fix(kind, fact.concept, rarity, changes, clues=(clue,))


def _from_gaps(checks: CheckIndex, failed: Relation, fact: Fact) -> Iterator[Fix]:
    """The value that closes a sum, if a typing error explains it or it closes a second sum too."""
    open_sums = [
        r for r in checks.equations_involving(fact) if not foots(r) and coefficient(r, fact)
    ]
    is_equation = failed.comparison == "=" and coefficient(failed, fact)
    informative = (r for r in open_sums if not _has_another_wrong_sign(checks, r, fact))
    for relation in [failed] if is_equation else informative:
        closing = _closing_value(relation, fact)
        allowance = max(rounding_allowance(relation), relation.tolerance + step(relation.decimals))
        near = (typo for typo in typing_errors(fact) if abs(typo.value - closing) <= allowance)
        best: dict[Kind, Correction] = {}
        for typo in sorted(near, key=lambda typo: abs(typo.value - closing)):
            if typo.kind not in best and _holds_with(failed, fact, typo.value):
                best[typo.kind] = typo
        for kind, rarity, value in best.values():
            yield Fix(kind, fact.concept, rarity, revalued(checks.env, fact, value))
        other_sums = (other for other in open_sums if evidence_key(other) != evidence_key(relation))
        if _holds_with(failed, fact, closing) and any(
            _foots_with(r, fact, closing) for r in other_sums
        ):
            yield _closing_fix(checks.env, relation, fact)


def _has_another_wrong_sign(checks: CheckIndex, relation: Relation, fact: Fact) -> bool:
    """Such a sum's gap is partly the other fact's, so it says nothing of this one's value."""
    others = (other for other in relation.facts if other.id != fact.id)
    return any(
        case in checks.failed and checks.relations[case].basis == "sign"
        for other in others
        for case in checks.involving(other)
    )


def _closing_value(relation: Relation, fact: Fact) -> Decimal:
    weight = coefficient(relation, fact)
    exact = fact.amount - gap(relation) / weight
    is_whole = abs(weight) == 1 and not relation.per
    return exact if is_whole else rounded(exact, min(fact.decimals, 6))


def _closing_fix(env: Environment, relation: Relation, fact: Fact) -> Fix:
    return _unnamed(_corrected(env, fact, _closing_value(relation, fact)), relation)


def _unnamed(fix: Fix, relation: Relation) -> Fix:
    """Some value closes any gap, so if no slip gives it, its rarity cancels the credit for that."""
    if fix.kind != "value" or not fix.changes:
        return fix
    is_total = fix.changes[0].before == relation.total and len(relation.terms) > 1
    rarity = surprisal(relation, gap(relation)) + 2
    return fix._replace(kind="total" if is_total else "value", rarity=rarity)
