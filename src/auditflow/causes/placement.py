"""Repairs of a fact that is on the wrong period or member, or is not tagged at all."""

from collections.abc import Iterator

from auditflow.causes.members import breakdowns
from auditflow.causes.repairs import (
    Clue,
    FactChange,
    Fix,
    closes,
    copies,
    revalued,
    substituted,
    surprisal,
)
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.footing import foots, gap, rounding_allowance
from auditflow.environment.relation import Relation, Term
from auditflow.environment.sums import sums_around
from auditflow.results.causes import Kind
from auditflow.rules.model import Case
from auditflow.xbrl.values import CALCULATION, Fact

_RARITY = 4.0
_MAX_DESTINATIONS = 6


def placement_fixes(env: Environment, case: Case, failed: Relation) -> Iterator[Fix]:
    if failed.comparison != "=":
        return
    for vacancy in _vacancies(env, case, failed):
        yield from _drawn_in(env, failed, vacancy)
        yield from _untagged(env, case, failed, vacancy)
    for fact in failed.facts:
        yield from _swapped(env, failed, fact)
        terms = [term for term in failed.terms if term.fact == fact]
        rivals = env.aligned(fact)
        if fact.amount and (len(rivals) > 1 or (terms and closes(failed, without=terms))):
            for stray in rivals:
                yield from _sent_away(env, failed, stray, is_contested=len(rivals) > 1)


def _vacancies(env: Environment, case: Case, failed: Relation) -> list[Term]:
    """The parts that the sum could have, but that have no value. Their facts are stand-ins."""
    total = failed.total
    places = []
    if failed.basis == "calculation":
        arcs = env.graph.children(CALCULATION, total.concept, case.statement)
        places = [Term(arc.weight, total._replace(concept=arc.target)) for arc in arcs]
    for split in breakdowns(env, case, failed):
        places += [Term(split.weight, split.on(member)) for member in split.axis.members]
    return [place for place in places if not env.aligned(place.fact)]


def _mix_up(fact: Fact, place: Fact) -> Kind | None:
    """How a fact can have been confused with a place: in one respect only."""
    if (fact.unit, fact.entity) != (place.unit, place.entity):
        return None
    if (fact.period == place.period) == (fact.dimensions == place.dimensions):
        return None
    return "member" if fact.period == place.period else "period"


def _drawn_in(env: Environment, failed: Relation, vacancy: Term) -> Iterator[Fix]:
    for fact in env.numbers_of(vacancy.fact.concept):
        if _mix_up(fact, vacancy.fact) and closes(failed, more=[Term(vacancy.weight, fact)]):
            yield from _moved(env, fact, vacancy.fact)


def _sent_away(env: Environment, failed: Relation, fact: Fact, is_contested: bool) -> Iterator[Fix]:
    """To where a sum lacks just this amount. A fact that has a rival must go somewhere."""
    concepts = dict.fromkeys(other.concept for other in failed.facts)
    places = dict.fromkeys(
        fact._replace(period=other.period, dimensions=other.dimensions)
        for concept in concepts
        for other in env.numbers_of(concept)
        if _mix_up(fact, other) and other.period.is_instant == fact.period.is_instant
    )
    empty = [place for place in places if not env.aligned(place)]
    wanted = [place for place in empty if _is_wanted(env, place)]
    for place in (wanted or (empty if is_contested else []))[:_MAX_DESTINATIONS]:
        yield from _moved(env, fact, place)


def _is_wanted(env: Environment, place: Fact) -> bool:
    sums = [found.relation for found in sums_around(env, place)]
    near = (r for r in sums if set(r.total.dimensions) <= set(place.dimensions) and not foots(r))
    if any(
        abs(abs(gap(relation)) - abs(place.amount)) <= rounding_allowance(relation)
        for relation in near
    ):
        return True
    arcs = env.graph.children(CALCULATION, place.concept)
    parts = {Term(arc.weight, part) for arc in arcs for part in env.aligned(place, arc.target)}
    return bool(parts) and foots(Relation("calculation", place, "=", tuple(parts)))


def _moved(env: Environment, fact: Fact, place: Fact) -> Iterator[Fix]:
    kind = _mix_up(fact, place)
    if not kind or (place.dimensions and not any(cube.holds(place) for cube in env.cubes)):
        return
    clues = []
    if kind == "member" and _other_periods(env, place):
        clues.append(Clue(1.5, "The line has a value on that member in other periods."))
    if kind == "member" and _other_periods(env, fact) and len(env.aligned(fact)) == 1:
        clues.append(Clue(-1.5, "The line has a value on its present member in other periods."))
    every = copies(env, fact)
    changes = [
        FactChange(copy, copy._replace(period=place.period, dimensions=place.dimensions))
        for copy in every
    ]
    yield Fix(kind, fact.concept, _RARITY, tuple(changes), clues=tuple(clues))
    if len(every) > 1:  # the value may be right in both places, and tagged twice in one
        yield Fix(kind, fact.concept, _RARITY + 1, tuple(changes[-1:]), clues=tuple(clues))


def _swapped(env: Environment, failed: Relation, fact: Fact) -> Iterator[Fix]:
    weights = {term.fact.id: term.weight for term in failed.terms}
    for other in env.numbers_of(fact.concept):
        if fact.id in weights and weights[fact.id] == weights.get(other.id):
            continue  # two parts of this sum: their order does not change it
        kind = _mix_up(fact, other)
        exchanged = [fact._replace(value=other.value), other._replace(value=fact.value)]
        if kind and substituted(failed, exchanged).holds:
            changes = revalued(env, fact, other.amount) + revalued(env, other, fact.amount)
            yield Fix(kind, fact.concept, _RARITY + 0.5, changes)


def _untagged(env: Environment, case: Case, failed: Relation, vacancy: Term) -> Iterator[Fix]:
    """A part that makes the same sum foot in another period, and is absent from this one."""
    weight, place = vacancy
    if abs(weight) != 1 or env.duplicates(place):  # a nil says that there is nothing to tag
        return
    wanted = gap(failed) * weight
    for other in _other_periods(env, place):
        total = aspects(failed.total._replace(period=other.period))
        if other.amount * wanted > 0 and any(
            found.key == (total, case.statement, case.axis) and foots(found.relation)
            for found in sums_around(env, other)
        ):
            fact = place._replace(id=len(env.filing.facts), value=wanted, line=0, anchor=None)
            own = sorted(set(place.dimensions) - set(failed.total.dimensions))
            member = own[0][1] if own else None
            clue = Clue(3.0, "The same sum has this part in another period, and foots there.")
            yield Fix(
                "missing_member" if member else "missing_fact",
                member or place.concept,
                surprisal(failed, wanted) + 2,
                (FactChange(None, fact),),
                clues=(clue,),
            )
            return


def _other_periods(env: Environment, fact: Fact) -> list[Fact]:
    return [other for other in env.numbers_of(fact.concept) if _mix_up(fact, other) == "period"]
