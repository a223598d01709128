"""Repairs of a fact that is on the wrong period, member or concept, or is not tagged at all."""

from collections.abc import Iterator

from auditflow.causes.members import breakdowns
from auditflow.causes.repairs import (
    Clue,
    FactChange,
    Fix,
    closes,
    copies,
    revalued,
    surprisal,
)
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.footing import coefficient, foots, gap, rounding_allowance
from auditflow.environment.page import printed_tables
from auditflow.environment.relation import Relation, Term, added, substituted
from auditflow.environment.sums import sums_around
from auditflow.environment.tables import by_size
from auditflow.results.causes import Kind
from auditflow.rules.model import Case
from auditflow.xbrl.amounts import step
from auditflow.xbrl.values import CALCULATION, Fact, without_axes

_RARITY = 4.0  # log odds against a filer putting a fact in the wrong context
_MAX_DESTINATIONS = 6


def placement_fixes(env: Environment, case: Case, failed: Relation) -> Iterator[Fix]:
    if failed.comparison != "=":
        yield from _without_its_member(env, failed)
        return
    for absent in _absent_parts(env, case, failed):
        yield from _moved_in(env, failed, absent)
        yield from _retagged(env, failed, absent)
        yield from _untagged(env, case, failed, absent)
    for fact in failed.facts:
        yield from _swapped(env, failed, fact)
        terms = [term for term in failed.terms if term.fact == fact]
        duplicates = env.aligned(fact)
        if fact.amount and (len(duplicates) > 1 or (terms and closes(failed, without=terms))):
            for stray in duplicates:
                yield from _moved_out(env, failed, stray)


def _absent_parts(env: Environment, case: Case, failed: Relation) -> list[Term]:
    """The parts that the sum could have but that are not tagged, each as a made-up fact."""
    total = failed.total
    targets = []
    if failed.basis == "calculation":
        arcs = env.graph.children(CALCULATION, total.concept, case.statement)
        targets = [Term(arc.weight, total._replace(concept=arc.target)) for arc in arcs]
    for breakdown in breakdowns(env, case, failed):
        targets += [
            Term(breakdown.weight, breakdown.on(member)) for member in breakdown.axis.members
        ]
    return [target for target in targets if not env.aligned(target.fact)]


def _difference(fact: Fact, target: Fact) -> Kind | None:
    """What alone differs between two contexts, `period` or `member`. None if both or neither."""
    if (fact.unit, fact.entity) != (target.unit, target.entity):
        return None
    if (fact.period == target.period) == (fact.dimensions == target.dimensions):
        return None
    return "member" if fact.period == target.period else "period"


def _moved_in(env: Environment, failed: Relation, absent: Term) -> Iterator[Fix]:
    for fact in env.numbers_of(absent.fact.concept):
        if _difference(fact, absent.fact) and closes(failed, more=[Term(absent.weight, fact)]):
            yield from _moved(env, fact, absent.fact)


def _retagged(env: Environment, failed: Relation, absent: Term) -> Iterator[Fix]:
    """The absent line's amount has another concept: one that has two values, or no other."""
    target = absent.fact
    needed = by_size(env).get(abs(gap(failed)), ())
    for fact in (*needed, *(term.fact for term in failed.terms if env.aligned(term.fact)[1:])):
        for tag in env.aligned(target, fact.concept):
            is_stray = env.aligned(tag)[1:] or not _other_periods(env, tag)
            is_part = [term for term in failed.terms if aspects(term.fact) == aspects(tag)]
            rest = [Term(t.weight, f) for t in is_part for f in env.aligned(tag) if f != tag]
            more = [Term(absent.weight, tag), *rest]
            if is_stray and _other_periods(env, target) and closes(failed, is_part, more):
                retagged = (c._replace(concept=target.concept) for c in copies(env, tag))
                changes = tuple(map(FactChange, copies(env, tag), retagged))
                clue = Clue(3.0, "The line has a value in other periods, and none in this one.")
                clues = (clue, *_row_clues(env, tag, target.concept))
                yield Fix("concept", tag.concept, _RARITY, changes, clues=clues)


def _row_clues(env: Environment, tag: Fact, concept: str) -> Iterator[Clue]:
    labels = {label.casefold() for label in env.filing.dts.labels.get(concept, {}).values()}
    ids = {copy.id for copy in copies(env, tag)}
    printed = (each for table in printed_tables(env) for each in table.numbers)
    if any(fact.id in ids and figure.label.casefold() in labels for figure, fact in printed):
        yield Clue(6.0, "The page prints it in that line's row.")


def _without_its_member(env: Environment, failed: Relation) -> Iterator[Fix]:
    """A "total" below one of its members may be another member's amount, if one lacks it."""
    for whole in (fact for fact in failed.facts if fact.amount and not _other_periods(env, fact)):
        axes = {part.axes for part in failed.facts if part.concept == whole.concept} - {whole.axes}
        columns = dict.fromkeys(
            f.dimensions for f in env.numbers_of(whole.concept) if f.axes in axes
        )
        for target in (whole._replace(dimensions=dimensions) for dimensions in columns):
            if not env.aligned(target):
                yield from (
                    fix._replace(rarity=1.0, needs_judgement=True)
                    for fix in _moved(env, whole, target)
                )


def _moved_out(env: Environment, failed: Relation, fact: Fact) -> Iterator[Fix]:
    """To a context that lacks just this amount. A conflicting duplicate may also go to one that
    has it already, or to any that is empty."""
    arcs = (
        *env.graph.parents(CALCULATION, fact.concept),
        *env.graph.children(CALCULATION, fact.concept),
    )
    related = (end for arc in arcs for end in (arc.source, arc.target))
    concepts = dict.fromkeys((*(other.concept for other in failed.facts), *related))
    targets = dict.fromkeys(
        fact._replace(period=other.period, dimensions=other.dimensions)
        for concept in concepts
        for other in env.numbers_of(concept)
        if _difference(fact, other) and other.period.is_instant == fact.period.is_instant
    )
    wholes = (fact._replace(dimensions=without_axes(fact.dimensions, a)) for a in fact.axes)
    # The line's own gaps: members that it has in other periods.
    gaps = (fact._replace(dimensions=other.dimensions) for other in env.numbers_of(fact.concept))
    places = dict.fromkeys((*wholes, *gaps, *targets))
    empty = [target for target in places if not env.aligned(target)]
    needed = [target for target in empty if _would_foot(env, target)]
    if is_in_conflict := len(env.aligned(fact)) > 1:
        needed += [target for target in places if _repeats(env, target)]
    for target in (needed or (empty if is_in_conflict else []))[:_MAX_DESTINATIONS]:
        yield from _moved(env, fact, target)


def _repeats(env: Environment, moved: Fact) -> bool:
    """Whether another tag gives this very amount there."""
    there = env.aligned(moved)
    return len(there) == 1 and there[0].value == moved.value


def _would_foot(env: Environment, target: Fact) -> bool:
    """Whether a sum in this context would foot with the fact, as a part or as its total."""
    sums = [found.relation for found in sums_around(env, target)]
    near = (r for r in sums if set(r.total.dimensions) <= set(target.dimensions) and not foots(r))
    if any(abs(abs(gap(r)) - abs(target.amount)) <= rounding_allowance(r) for r in near):
        return True
    by_role: dict[str, list[Term]] = {}
    for arc in env.graph.children(CALCULATION, target.concept):
        by_role.setdefault(arc.role, []).extend(added(env.aligned(target, arc.target), arc.weight))
    totals = (Relation("calculation", target, "=", tuple(parts)) for parts in by_role.values())
    return any(total.terms and foots(total) for total in totals)


def _moved(env: Environment, fact: Fact, target: Fact) -> Iterator[Fix]:
    kind = _difference(fact, target)
    if not kind or (target.dimensions and not any(cube.holds(target) for cube in env.cubes)):
        return
    clues = [Clue(4.0, "Another tag gives the same amount there.")] * _repeats(env, target)
    if kind == "member" and _other_periods(env, target):
        clues.append(Clue(1.5, "The line has a value on that member in other periods."))
    if kind == "member" and _other_periods(env, fact) and len(env.aligned(fact)) == 1:
        clues.append(Clue(-1.5, "The line has a value on its present member in other periods."))
    every = copies(env, fact)
    changes = [
        FactChange(copy, copy._replace(period=target.period, dimensions=target.dimensions))
        for copy in every
    ]
    yield Fix(kind, fact.concept, _RARITY, tuple(changes), clues=tuple(clues))
    if len(every) > 1:  # the value may be right in both places, and tagged twice in one
        yield Fix(kind, fact.concept, _RARITY + 1, tuple(changes[-1:]), clues=tuple(clues))


def _swapped(env: Environment, failed: Relation, fact: Fact) -> Iterator[Fix]:
    weights = {term.fact.id: term.weight for term in failed.terms}
    weight, miss, own = coefficient(failed, fact), gap(failed), {f.id for f in failed.facts}
    room = failed.tolerance + step(failed.decimals)
    # Most of a long line is nowhere near, and trying each would take its square.
    low, high = sorted(weight * fact.amount - miss + side * room for side in (-1, 1))
    for other in env.facts_of(fact.concept):
        if other.value is None or not (other.id in own or low <= weight * other.value <= high):
            continue
        if fact.id in weights and weights[fact.id] == weights.get(other.id):
            continue  # two parts of this sum: their order does not change it
        kind = _difference(fact, other)
        exchanged = [fact._replace(value=other.value), other._replace(value=fact.value)]
        if kind and substituted(failed, exchanged).holds:
            changes = revalued(env, fact, other.amount) + revalued(env, other, fact.amount)
            yield Fix(kind, fact.concept, _RARITY + 0.5, changes)


def _untagged(env: Environment, case: Case, failed: Relation, absent: Term) -> Iterator[Fix]:
    """A part that makes the same sum foot in another period, and is absent from this one."""
    weight, target = absent
    if abs(weight) != 1 or env.duplicates(target):  # a nil says that there is nothing to tag
        return
    needed = gap(failed) * weight
    if any(
        fact.value == needed
        and _difference(fact, target) == "member"
        and not _other_periods(env, fact)
        for fact in env.breakdown(target)
    ):
        return  # it is tagged, on a member where the line has no other value
    for other in _other_periods(env, target):
        total = aspects(failed.total._replace(period=other.period))
        if other.amount * needed > 0 and any(
            found.key == (total, case.statement, case.axis) and foots(found.relation)
            for found in sums_around(env, other)
        ):
            fact = target._replace(id=len(env.filing.facts), value=needed)
            own = sorted(set(target.dimensions) - set(failed.total.dimensions))
            member = own[0][1] if own else None
            clue = Clue(3.0, "The same sum has this part in another period, and foots there.")
            yield Fix(
                "missing_member" if member else "missing_fact",
                member or target.concept,
                surprisal(failed, needed) + 2,
                (FactChange(None, fact),),
                clues=(clue,),
                needs_judgement=True,
            )
            return


def _other_periods(env: Environment, fact: Fact) -> list[Fact]:
    return [other for other in env.numbers_of(fact.concept) if _difference(fact, other) == "period"]
