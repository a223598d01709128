"""The arithmetic that ties facts together."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Literal, NamedTuple, Self, TypeAlias

from auditflow.xbrl.amounts import EXACT, ONE, ZERO, differ, distance, rounded, step, weighted_sum
from auditflow.xbrl.values import INF, Decimals, Fact

Comparison: TypeAlias = Literal["=", ">=", "<="]
Basis: TypeAlias = Literal["calculation", "dimension", "sign", "identity"]


class Term(NamedTuple):
    weight: Decimal
    fact: Fact


class Relation(NamedTuple):
    """`total <comparison> constant + the weighted terms`, within `slack` steps at `decimals`."""

    basis: Basis  # where the terms come from; an identity's are named by the rule
    total: Fact
    comparison: Comparison = "="
    terms: tuple[Term, ...] = ()
    decimals: Decimals = INF
    slack: int = 0
    constant: Decimal = ZERO
    per: tuple[Term, ...] = ()  # a ratio's denominator: the weights already divide by its sum

    @property
    def facts(self) -> list[Fact]:
        """Each once, the total first."""
        facts = [self.total, *(term.fact for term in self.terms + self.per)]
        return list({fact.id: fact for fact in facts}.values())

    @property
    def computed(self) -> Decimal:
        exact = EXACT.add(sum_of(self.terms), self.constant)
        return rounded(exact, self.decimals) if self.per else exact  # a quotient has no last digit

    @property
    def difference(self) -> Decimal:
        return distance(self.total.amount, self.computed)

    @property
    def tolerance(self) -> Decimal:
        return self.slack * step(self.decimals)

    @property
    def holds(self) -> bool:
        total, computed = self.total.amount, self.computed
        if self.comparison == (">=" if total >= computed else "<="):
            return True
        return not differ(total, computed, self.decimals, self.slack)

    def within(self, tolerance: Decimal) -> Self:
        """With this tolerance, at a precision fine enough to round nothing away."""
        if not tolerance:
            return self
        amounts = filter(None, (self.total.amount, self.computed, tolerance))
        places = [-int(EXACT.normalize(amount).as_tuple().exponent) for amount in amounts]
        decimals = max(places) if self.decimals == INF else max(*places, self.decimals)
        return self._replace(decimals=decimals, slack=int(EXACT.divide(tolerance, step(decimals))))


def added(facts: Iterable[Fact], weight: Decimal = ONE) -> tuple[Term, ...]:
    return tuple(Term(weight, fact) for fact in facts)


def sum_of(terms: Iterable[Term]) -> Decimal:
    return weighted_sum((weight, fact.amount) for weight, fact in terms)


def substituted(relation: Relation, facts: Iterable[Fact]) -> Relation:
    """The relation with these facts in place of those that have their ids."""
    new = {fact.id: fact for fact in facts}
    terms, per = (
        tuple(Term(weight, new.get(fact.id, fact)) for weight, fact in part)
        for part in (relation.terms, relation.per)
    )
    if per != relation.per:
        was, now = sum_of(relation.per), sum_of(per)
        terms = tuple(Term(weight * was / now if now else ZERO, fact) for weight, fact in terms)
    total = new.get(relation.total.id, relation.total)
    return relation._replace(total=total, terms=terms, per=per)


def coarsest(*facts: Fact) -> Decimals:
    return min(fact.decimals for fact in facts)
