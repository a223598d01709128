"""Footing by interval arithmetic: the forensic auditor's own method, which uses no tolerance."""

from collections.abc import Iterable, Iterator
from decimal import Context, Decimal
from itertools import product
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.relation import Comparison, Relation, Term
from auditflow.rules.model import Case
from auditflow.tools.base import PAGE_SIZE
from auditflow.tools.lines import rivals
from auditflow.xbrl import amounts
from auditflow.xbrl.cubes import Axis
from auditflow.xbrl.values import CALCULATION, INF, PRESENTATION, Decimals, Fact

_ONE = Decimal(1)
_SLIPS = (-_ONE, *(_ONE.scaleb(places) for places in (-6, -3, -1, 1, 3, 6)))
_QUOTIENTS = Context(prec=15)


class Footing(NamedTuple):
    total: Fact
    comparison: Comparison
    terms: tuple[Term, ...]
    constant: Decimal
    declared: int  # how many parts there could be
    doubt: Decimal = amounts.ZERO  # what the rounding of a ratio's denominator adds to the room
    decimals: Decimals = INF  # where a ratio's figures are cut off

    @property
    def computed(self) -> Decimal:
        pairs = [(term.weight, term.fact.amount) for term in self.terms]
        return amounts.rounded(amounts.weighted_sum([*pairs, (_ONE, self.constant)]), self.decimals)

    @property
    def room(self) -> Decimal:
        """How far apart the two sides can lie through rounding alone."""
        room = amounts.EXACT.add(_room((Term(_ONE, self.total), *self.terms)), self.doubt)
        return amounts.rounded(room, self.decimals)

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
    if relation.basis == "identity":
        return _named(relation)
    terms: list[Term] = []
    declared = 0
    if relation.basis == "calculation":
        arcs = env.graph.children(CALCULATION, total.concept, case.statement)
        declared = len(arcs)
        for arc in arcs:
            facts = rivals(env, total, arc.target)[:1] or _by_member(env, case, total, arc.target)
            terms += [Term(arc.weight, fact) for fact in facts]
    elif relation.basis == "dimension":
        terms = [Term(_ONE, fact) for fact in _by_member(env, case, total, total.concept)]
        declared = len(terms)
    if not terms and relation.basis != "sign":
        return None
    return Footing(total, relation.comparison, tuple(terms), relation.constant, declared)


def _named(relation: Relation) -> Footing | None:
    """The rule names the facts of an identity or a ratio. A bare bound leaves nothing to redo."""
    if not (terms := relation.terms):
        return None
    footing = Footing(relation.total, relation.comparison, terms, relation.constant, len(terms))
    if not (below := amounts.weighted_sum((w, fact.amount) for w, fact in relation.per)):
        return footing
    share = _QUOTIENTS.divide(_ONE, below)
    footing = footing._replace(terms=tuple(Term(share, fact) for _, fact in terms))
    doubt = _QUOTIENTS.multiply(footing.computed, _QUOTIENTS.divide(_room(relation.per), below))
    return footing._replace(doubt=doubt.copy_abs(), decimals=relation.decimals)


def _room(terms: Iterable[Term]) -> Decimal:
    return amounts.weighted_sum((abs(w) / 2, amounts.step(f.decimals)) for w, f in terms)


def with_omitted_line(env: Environment, case: Case, footing: Footing) -> Iterator[Term]:
    """The lines of the statement that would make a calculation foot if it included them."""
    role, total = case.statement, footing.total
    related = {total.concept, *env.graph.descendants(CALCULATION, total.concept, role)}
    related.update(env.graph.ancestors(CALCULATION, total.concept, role))
    shown = dict.fromkeys(arc.target for arc in env.graph.network(PRESENTATION, role))
    for concept in shown:
        for fact in [] if concept in related else rivals(env, total, concept)[:1]:
            for term in (Term(_ONE, fact), Term(-_ONE, fact)):
                if fact.amount and footing._replace(terms=(*footing.terms, term)).foots:
                    yield term


def with_other_duplicate(env: Environment, footing: Footing) -> Iterator[Fact]:
    """The other reported values of these facts that would make them foot."""
    used = {footing.total, *(term.fact for term in footing.terms)}
    for other in rivals(env, footing.total)[:PAGE_SIZE]:
        if other not in used and footing._replace(total=other).foots:
            yield other
    for position, (weight, fact) in enumerate(footing.terms):
        for other in rivals(env, fact)[:PAGE_SIZE]:
            terms = (*footing.terms[:position], Term(weight, other), *footing.terms[position + 1 :])
            if other not in used and footing._replace(terms=terms).foots:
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
