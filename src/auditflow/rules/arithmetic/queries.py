"""What the arithmetic rules ask of a filing, and how they turn a relation into a check."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check, Relation, Term, UndecidedError
from auditflow.xbrl.amounts import EXACT, ZERO, rounded, step
from auditflow.xbrl.cubes import Axis
from auditflow.xbrl.values import Decimals, Dimensions, Fact

ONE = Decimal(1)
EQUITY_COMPONENTS = "us-gaap:StatementEquityComponentsAxis"
SEGMENTS = "us-gaap:StatementBusinessSegmentsAxis"


def gaap(name: str) -> str:
    return f"us-gaap:{name}"


def form(env: Environment) -> str:
    """Ask only once there is something to check: a filing with no form leaves it undecided."""
    if not env.form:
        raise UndecidedError("the filing has no dei:DocumentType to give its form")
    return env.form


def undimensioned(env: Environment, concept: str) -> list[Fact]:
    return [fact for fact in env.numbers_of(concept) if not fact.dimensions]


def like(
    env: Environment, fact: Fact, concept: str, dimensions: Dimensions | None = None
) -> Sequence[Fact]:
    """Aligned facts, nil ones included."""
    wanted = fact.dimensions if dimensions is None else dimensions
    return [other for other in env.breakdown(fact, concept) if other.dimensions == wanted]


def in_any_unit(env: Environment, fact: Fact, concept: str) -> list[Fact]:
    """Facts, nil or not, of the same context: a rate beside an amount, for one."""
    context = fact.period, fact.dimensions, fact.entity
    return [f for f in env.facts_of(concept) if (f.period, f.dimensions, f.entity) == context]


def or_zero(fact: Fact) -> Fact:
    """For the rules that read a nil, which a statement shows as a dash, as zero."""
    return fact._replace(value=ZERO) if fact.value is None else fact


def nil_note(*facts: Fact) -> str:
    return " A nil counts as zero here." if any(fact.is_nil for fact in facts) else ""


def plus(dimensions: Dimensions, axis: str, member: str) -> Dimensions:
    return tuple(sorted((*dimensions, (axis, member))))


def without(dimensions: Dimensions, *axes: str) -> Dimensions:
    return tuple(pair for pair in dimensions if pair[0] not in axes)


def in_tables(env: Environment, role: str, facts: Iterable[Fact]) -> list[Fact]:
    """Those that some table of the role holds."""
    cubes = env.remember(("cubes", role), lambda: env.cubes_in(role))
    return [fact for fact in facts if any(cube.holds(fact) for cube in cubes)]


def on_members(total: Fact, facts: Iterable[Fact], *axes: Axis) -> list[Fact]:
    """The numbers that break `total` down on the axes, but for those inside a given subtotal."""
    names = [axis.name for axis in axes]
    found: dict[tuple[str, ...], list[Fact]] = {}
    for fact in facts:
        if fact.value is not None and len(fact.dimensions) == len(total.dimensions) + len(axes):
            members = tuple(fact.member(name) or "" for name in names)
            listed = all(m in a.parents for a, m in zip(axes, members, strict=True))
            if listed and without(fact.dimensions, *names) == total.dimensions:
                found.setdefault(members, []).append(fact)
    parts = []
    for members, given in found.items():
        above = [{m, *a.ancestors(m)} for a, m in zip(axes, members, strict=True)]
        if all(len(chain) == 1 for chain in above) or not any(
            other != members and all(m in chain for m, chain in zip(other, above, strict=True))
            for other in found
        ):
            parts += given
    return parts


def added(facts: Iterable[Fact], weight: Decimal = ONE) -> tuple[Term, ...]:
    return tuple(Term(weight, fact) for fact in facts)


def coarsest(*facts: Fact) -> Decimals:
    return min(fact.decimals for fact in facts)


def unrounded(relation: Relation, tolerance: Decimal) -> Relation:
    """The relation within a tolerance, at a precision fine enough to round nothing away."""
    amounts = relation.total.amount, relation.computed, tolerance
    places = [-int(EXACT.normalize(amount).as_tuple().exponent) for amount in amounts if amount]
    if not tolerance:
        return relation
    decimals = max(*places, relation.decimals)
    return relation._replace(decimals=decimals, slack=int(EXACT.divide(tolerance, step(decimals))))


def judged(
    assertion: Assertion,
    relation: Relation,
    message: Callable[[], str],
    *,
    subject: Fact | None = None,
    statement: str | None = None,
    axis: str | None = None,
    detail: str | None = None,
) -> Check:
    """The check that a relation decides. Only a violation pays for its message.

    `subject` is the fact that the DQC reports, where that is not the relation's total.
    """
    holds = relation.holds
    return assertion.check(
        "consistent" if holds else "violation",
        subject or relation.total,
        "" if holds else message(),
        statement=statement,
        axis=axis,
        detail=detail,
        relation=relation,
        expected=_balancing(relation, subject) if subject else None,
    )


def _balancing(relation: Relation, subject: Fact) -> Decimal | None:
    """The value of one of the terms that would make the two sides equal."""
    for weight, fact in relation.terms:
        if fact == subject and weight:
            gap = EXACT.subtract(relation.total.amount, relation.computed)
            exact = EXACT.add(fact.amount, EXACT.divide(gap, weight))
            return exact if abs(weight) == 1 else rounded(exact, min(fact.decimals, 6))
    return None


def excused(check: Check, reason: str) -> Check:
    return Check(check.case, "skipped", reason, check.fact)


def by_any_fact(
    sweep: Callable[[Environment], Iterable[Check]],
) -> Callable[[Environment, Fact], Iterator[Check]]:
    """A rule's `examine`, for one that reports its checks on another fact than users will name."""

    def examine(env: Environment, fact: Fact) -> Iterator[Check]:
        for check in sweep(env):
            if (relation := check.relation) and (
                relation.total == fact or any(term.fact == fact for term in relation.terms)
            ):
                yield check

    return examine
