"""Footing by interval arithmetic: the forensic auditor's own method, which uses no tolerance."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.model import Case, Comparison, Relation, Term
from auditflow.xbrl import amounts
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Fact

_ONE = Decimal(1)
_SLIPS = (-_ONE, *(_ONE.scaleb(places) for places in (-6, -3, -1, 1, 3, 6)))


class Footing(NamedTuple):
    total: Fact
    comparison: Comparison
    terms: tuple[Term, ...]
    constant: Decimal
    declared: int  # how many parts there could be

    @property
    def computed(self) -> Decimal:
        pairs = [(term.weight, term.fact.amount) for term in self.terms]
        return amounts.weighted_sum([*pairs, (_ONE, self.constant)])

    @property
    def room(self) -> Decimal:
        """How far apart the two sides can lie through rounding alone."""
        terms = (Term(_ONE, self.total), *self.terms)
        return amounts.weighted_sum((abs(w) / 2, amounts.step(f.decimals)) for w, f in terms)

    @property
    def gap(self) -> Decimal:
        """How far the total lies on the wrong side."""
        total, computed = self.total.amount, self.computed
        right_side = self.comparison == (">=" if total >= computed else "<=")
        return amounts.ZERO if right_side else amounts.distance(total, computed)

    @property
    def foots(self) -> bool:
        return self.gap <= self.room


def footing(env: Environment, case: Case, relation: Relation, total: Fact) -> Footing | None:
    """Gather the parts afresh, for the case's total or for its like in another period."""
    terms: list[Term] = []
    if relation.basis == "calculation":
        arcs = env.networks.children(CALCULATION, total.concept, case.statement)
        declared = len(arcs)
        for arc in arcs:
            facts = env.aligned(total, arc.target)[:1] or _members(env, case, total, arc.target)
            terms += [Term(arc.weight, fact) for fact in facts]
    elif relation.basis == "dimension":
        terms = [Term(_ONE, fact) for fact in _members(env, case, total, total.concept)]
        declared = len(terms)
    else:
        # The rule names the lines of an identity; their values are looked up again.
        declared = len(relation.terms)
        for weight, fact in relation.terms:
            moved = fact if total == relation.total else fact._replace(period=total.period)
            terms += [Term(weight, found) for found in env.aligned(moved)[:1]]
    if not terms and (declared or relation.basis == "dimension"):
        return None
    return Footing(total, relation.comparison, tuple(terms), relation.constant, declared)


def with_omitted_line(env: Environment, case: Case, footing: Footing) -> Iterator[Term]:
    """The lines of the statement that would make a calculation foot if it included them."""
    role, total = case.statement, footing.total
    related = {total.concept, *env.networks.descendants(CALCULATION, total.concept, role)}
    related.update(env.networks.ancestors(CALCULATION, total.concept, role))
    shown = dict.fromkeys(arc.target for arc in env.networks.network(PRESENTATION, role))
    for concept in shown:
        for fact in [] if concept in related else env.aligned(total, concept)[:1]:
            for term in (Term(_ONE, fact), Term(-_ONE, fact)):
                if fact.amount and footing._replace(terms=(*footing.terms, term)).foots:
                    yield term


def with_other_duplicate(env: Environment, footing: Footing) -> Iterator[Fact]:
    """The other reported values of these facts that would make them foot."""
    for other in env.aligned(footing.total):
        if other != footing.total and footing._replace(total=other).foots:
            yield other
    for position, (weight, fact) in enumerate(footing.terms):
        for other in env.aligned(fact)[1:]:
            terms = (*footing.terms[:position], Term(weight, other), *footing.terms[position + 1 :])
            if footing._replace(terms=terms).foots:
                yield other


def lapsed_parts(footing: Footing, others: Iterable[Footing]) -> list[Term]:
    """The parts that other periods need to foot, that this one lacks, and whose sign fits."""
    present = {(fact.concept, fact.dimensions) for _, fact in footing.terms}
    short = footing.total.amount > footing.computed
    lapsed = {
        (fact.concept, fact.dimensions): Term(weight, fact)
        for other in others
        if other.foots and not footing.foots
        for weight, fact in other.terms
        if fact.amount and (weight * fact.amount > 0) == short
    }
    return [term for line, term in lapsed.items() if line not in present]


def slips(footing: Footing) -> list[Fact]:
    """The facts of a sum that would make it foot with the other sign, or at another scale."""
    if footing.foots or footing.comparison != "=" or not footing.terms:
        return []
    gap, room = amounts.EXACT.subtract(footing.total.amount, footing.computed), footing.room
    return [
        fact
        for weight, fact in (Term(-_ONE, footing.total), *footing.terms)
        if any(abs(gap - weight * fact.amount * (factor - 1)) <= room for factor in _SLIPS)
    ]


def _members(env: Environment, case: Case, total: Fact, concept: str) -> list[Fact]:
    """A line's values on the case's axis, without those that lie inside a reported subtotal."""
    cubes = [cube for cube in env.cubes_in(case.statement or "") if case.axis in cube.axes]
    if not cubes or case.axis is None:
        return []
    axis = cubes[0].axes[case.axis]
    found = {}
    for member in axis.members:
        dimensions = tuple(sorted((dict(total.dimensions) | {axis.name: member}).items()))
        if dimensions != total.dimensions and (facts := env.aligned(total, concept, dimensions)):
            found[member] = facts[0]
    return [fact for member, fact in found.items() if not axis.ancestors(member) & found.keys()]
