"""The forensic auditor's recomputation of a check, and its search for an explanation.

It gathers a sum's parts by its own code, not by the rule's, so that a fault in one shows up as a
disagreement with the other.
"""

from collections.abc import Iterable, Iterator
from decimal import Context, Decimal
from itertools import product
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.footing import excess, gap, rounding_allowance, rounding_of
from auditflow.environment.relation import Relation, Term, added, sum_of
from auditflow.rules.model import Case
from auditflow.tools.base import PAGE_SIZE
from auditflow.tools.lookups import aligned_numbers
from auditflow.xbrl.amounts import EXACT, ONE, ZERO, rounded
from auditflow.xbrl.cubes import Axis
from auditflow.xbrl.values import CALCULATION, INF, PRESENTATION, Fact

# Fewer than the search for causes tries: a match raises the auditor's belief without any proof.
_SIGN_AND_SCALES = (-ONE, *(ONE.scaleb(places) for places in (-6, -3, -1, 1, 3, 6)))
_QUOTIENTS = Context(prec=15)


class Recomputed(NamedTuple):
    relation: Relation  # with `decimals` only where a ratio's figures are cut off
    declared_parts: int
    denominator_rounding: Decimal = ZERO  # what it adds to a ratio's allowance

    @property
    def allowance(self) -> Decimal:
        allowance = EXACT.add(rounding_allowance(self.relation), self.denominator_rounding)
        return rounded(allowance, self.relation.decimals)

    @property
    def holds(self) -> bool:
        return excess(self.relation) <= self.allowance

    def holds_with(self, total: Fact, terms: Iterable[Term]) -> bool:
        relation = self.relation._replace(total=total, terms=tuple(terms))
        return self._replace(relation=relation).holds


def recomputed(env: Environment, case: Case, asked: Relation) -> Recomputed | None:
    """None where there is nothing to redo, as with a bound that is a constant."""
    total, terms = asked.total, asked.terms  # only its rule can name an identity's facts
    if asked.basis == "calculation":
        arcs = env.graph.children(CALCULATION, total.concept, case.statement)
        terms = tuple(
            Term(arc.weight, fact)
            for arc in arcs
            for fact in aligned_numbers(env, total, arc.target)[:1]
            or _by_member(env, case, total, arc.target)
        )
    elif asked.basis == "dimension":
        terms = added(_by_member(env, case, total, total.concept))
    elif asked.basis == "sign":
        terms = ()
    if not terms and asked.basis != "sign":
        return None
    if asked.basis == "identity" and sum_of(asked.per):
        return _ratio(asked)
    relation = asked._replace(terms=terms, decimals=INF, slack=0, per=())
    return Recomputed(relation, len(arcs if asked.basis == "calculation" else terms))


def _ratio(asked: Relation) -> Recomputed:
    denominator = sum_of(asked.per)
    terms = added((fact for _, fact in asked.terms), _QUOTIENTS.divide(ONE, denominator))
    relation = asked._replace(terms=terms, slack=0)
    share = _QUOTIENTS.divide(rounding_of(asked.per), denominator)
    rounding = _QUOTIENTS.multiply(relation._replace(per=()).computed, share)
    return Recomputed(relation, len(terms), rounding.copy_abs())


def omitted_lines(env: Environment, case: Case, redone: Recomputed) -> Iterator[Term]:
    """The lines of the statement that would make a calculation foot if it included them."""
    role, total, terms = case.statement, redone.relation.total, redone.relation.terms
    related = {total.concept, *env.graph.descendants(CALCULATION, total.concept, role)}
    related.update(env.graph.ancestors(CALCULATION, total.concept, role))
    shown = dict.fromkeys(arc.target for arc in env.graph.network(PRESENTATION, role))
    for concept in shown:
        for fact in [] if concept in related else aligned_numbers(env, total, concept)[:1]:
            for term in (Term(ONE, fact), Term(-ONE, fact)):
                if fact.amount and redone.holds_with(total, (*terms, term)):
                    yield term


def footing_duplicates(env: Environment, redone: Recomputed) -> Iterator[Fact]:
    """The other reported values of these facts that would make them foot."""
    total, terms = redone.relation.total, redone.relation.terms
    used = {total, *(term.fact for term in terms)}
    for other in aligned_numbers(env, total)[:PAGE_SIZE]:
        if other not in used and redone.holds_with(other, terms):
            yield other
    for position, (weight, fact) in enumerate(terms):
        for other in aligned_numbers(env, fact)[:PAGE_SIZE]:
            replaced = (*terms[:position], Term(weight, other), *terms[position + 1 :])
            if other not in used and redone.holds_with(total, replaced):
                yield other


def absent_parts(redone: Recomputed, other_periods: Iterable[Recomputed]) -> list[Term]:
    """The parts that other periods need to foot, that this one lacks, and whose sign fits."""
    present = {(fact.concept, fact.dimensions) for _, fact in redone.relation.terms}
    is_short = gap(redone.relation) > 0
    needed = {
        (fact.concept, fact.dimensions): Term(weight, fact)
        for other in other_periods
        if other.holds and not redone.holds
        for weight, fact in other.relation.terms
        if fact.amount and (weight * fact.amount > 0) == is_short
    }
    return [term for line, term in needed.items() if line not in present]


def sign_or_scale_errors(redone: Recomputed) -> list[Fact]:
    """The facts of a sum that would make it foot with the other sign, or at another scale."""
    relation = redone.relation
    if redone.holds or relation.comparison != "=" or not relation.terms:
        return []
    miss, allowance = gap(relation), redone.allowance
    return [
        fact
        for weight, fact in (Term(-ONE, relation.total), *relation.terms)
        if any(abs(miss - weight * fact.amount * (f - 1)) <= allowance for f in _SIGN_AND_SCALES)
    ]


def _by_member(env: Environment, case: Case, total: Fact, concept: str) -> list[Fact]:
    """A line's values below the total's column, on the case's axis if it has one.

    Otherwise on the fewest of the statement's axes; of several such breakdowns, the fullest.
    """
    axes = {n: axis for cube in env.cubes_in(case.statement or "") for n, axis in cube.axes.items()}
    breakdowns: dict[tuple[str, ...], dict[tuple[str, ...], Fact]] = {}
    for fact in env.breakdown(total, concept):
        further = {
            a: member for a, member in fact.dimensions if (a, member) not in total.dimensions
        }
        if (
            further
            and fact.value is not None
            and len(fact.dimensions) == len(total.dimensions) + len(further)
            and all(a in axes and member in axes[a].parents for a, member in further.items())
            and (case.axis is None or list(further) == [case.axis])
        ):
            breakdowns.setdefault(tuple(further), {}).setdefault(tuple(further.values()), fact)
    fewest = min(map(len, breakdowns), default=0)
    choices = [
        _outermost([axes[name] for name in names], facts)
        for names, facts in breakdowns.items()
        if len(names) == fewest
    ]
    return max(choices, key=lambda facts: sum(abs(f.amount) for f in facts), default=[])


def _outermost(axes: list[Axis], facts: dict[tuple[str, ...], Fact]) -> list[Fact]:
    """Without those that lie inside a reported subtotal."""

    def subtotals(members: tuple[str, ...]) -> set[tuple[str, ...]]:
        chains = ({m, *axis.ancestors(m)} for axis, m in zip(axes, members, strict=True))
        return set(product(*chains)) - {members}

    return [fact for members, fact in facts.items() if not subtotals(members) & facts.keys()]
