"""Footing by interval arithmetic: only the facts' rounding may part a total from its terms.

A rule's own tolerance, which `Relation.holds` applies, plays no part here.
"""

from collections.abc import Iterable
from decimal import Decimal
from functools import partial

from auditflow.environment.duplicates import Aspects, aspects
from auditflow.environment.relation import Relation, Term
from auditflow.xbrl.amounts import EXACT, ONE, ZERO, step, weighted_sum
from auditflow.xbrl.values import Fact


def gap(relation: Relation) -> Decimal:
    """The total less what its terms come to."""
    return EXACT.subtract(relation.total.amount, relation.computed)


def excess(relation: Relation) -> Decimal:
    """How far the total lies on the wrong side: zero for an inequality that is met."""
    difference = gap(relation)
    is_met = relation.comparison == (">=" if difference >= 0 else "<=")
    return ZERO if is_met else difference.copy_abs()


def rounding_of(terms: Iterable[Term]) -> Decimal:
    """How far the terms' true sum can lie from the sum of their reported values."""
    return EXACT.divide(weighted_sum((w.copy_abs(), step(f.decimals)) for w, f in terms), 2)


def rounding_allowance(relation: Relation) -> Decimal:
    """The gap that rounding alone can explain. A ratio's denominator is taken as exact."""
    return rounding_of((Term(ONE, relation.total), *relation.terms))


def by_rounding(relation: Relation) -> Relation:
    """With what rounding can explain as its tolerance, so that it `holds` just when it foots."""
    return relation.within(rounding_allowance(relation))


def foots(relation: Relation) -> bool:
    """Whether the two sides can be equal, whatever the comparison."""
    return gap(relation).copy_abs() <= rounding_allowance(relation)


def counted_once(relation: Relation) -> Relation:
    """With one value for each part that is tagged with several: the one that fits worst.

    Adding them all would show a gap the size of the part, where the slip may be a small one.
    """
    rivals: dict[tuple[Decimal, Aspects], dict[int, Term]] = {}
    for term in relation.terms:
        rivals.setdefault((term.weight, aspects(term.fact)), {})[term.fact.id] = term
    choices = [list(terms.values()) for terms in rivals.values()]
    if not any(terms[1:] for terms in choices):
        return relation
    chosen = [terms[0] for terms in choices]
    for position, terms in enumerate(choices):
        if terms[1:]:
            left = gap(relation._replace(terms=(*chosen[:position], *chosen[position + 1 :])))
            chosen[position] = max(terms, key=partial(_miss, relation, left))
    return relation._replace(terms=tuple(chosen))


def _miss(relation: Relation, left: Decimal, term: Term) -> Decimal:
    over = EXACT.subtract(EXACT.multiply(term.weight, term.fact.amount), left)
    return {"=": over.copy_abs(), ">=": over, "<=": over.copy_negate()}[relation.comparison]


def coefficient(relation: Relation, fact: Fact) -> Decimal:
    """How much the gap grows when the fact grows by one."""
    weights = (weight for weight, part in relation.terms if part.id == fact.id)
    return int(relation.total.id == fact.id) - sum(weights, ZERO)


def coefficients(relation: Relation) -> dict[Fact, Decimal]:
    """The `coefficient` of each fact that has one."""
    found = {relation.total: ONE}
    for weight, fact in relation.terms:
        found[fact] = found.get(fact, ZERO) - weight
    return {fact: weight for fact, weight in found.items() if weight}
