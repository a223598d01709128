"""Numerical checks."""

from collections.abc import Hashable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Literal, TypeAlias

from pydantic import Field

from auditflow.environment import Environment
from auditflow.environment.relation import Relation
from auditflow.results.base import Amount, Shape
from auditflow.results.case import CaseName
from auditflow.results.evidence import MAX_EVIDENCE, FactView, Part
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import sweep
from auditflow.tools import intervals
from auditflow.tools.base import PAGE_SIZE, Tool
from auditflow.tools.cases import find_check
from auditflow.tools.lines import by_period, rivals
from auditflow.tools.names import find_number
from auditflow.xbrl import amounts
from auditflow.xbrl.amounts import plain
from auditflow.xbrl.values import Fact, Period

_Identities: TypeAlias = dict[Period, dict[Fact, list[Relation]]]  # of one line, by their totals


class FactId(Shape):
    fact: int = Field(description="A fact's id, from find_facts")


class Interval(Shape):
    value: Amount
    low: Amount
    high: Amount


def rounding_interval(env: Environment, arguments: FactId) -> Interval:
    """Give the range of true values that a fact's reported precision allows."""
    fact = find_number(env, arguments.fact)
    low, high = amounts.interval(fact.amount, fact.decimals)
    return Interval(value=plain(fact.amount), low=plain(low), high=plain(high))


class Addend(FactId):
    weight: Literal[1, -1] = 1


class Addends(Shape):
    terms: list[Addend] = Field(min_length=1, max_length=MAX_EVIDENCE)


def weighted_sum(env: Environment, arguments: Addends) -> Interval:
    """Add and subtract facts exactly, with the range that their rounding allows."""
    terms = [(Decimal(term.weight), find_number(env, term.fact)) for term in arguments.terms]
    total = amounts.weighted_sum((weight, fact.amount) for weight, fact in terms)
    room = amounts.weighted_sum((Decimal("0.5"), amounts.step(f.decimals)) for _, f in terms)
    low, high = amounts.EXACT.subtract(total, room), amounts.EXACT.add(total, room)
    return Interval(value=plain(total), low=plain(low), high=plain(high))


class Recomputation(Shape):
    """All but `case` is null where there is no arithmetic to redo."""

    case: CaseName
    foots: bool | None = None
    reported: Amount | None = None
    computed: Amount | None = None
    gap: Amount | None = None
    room: Amount | None = None  # the gap that rounding could explain
    facts: list[int] = Field(default_factory=list)  # the parts
    declared_parts: int = 0
    conflicting_duplicates: bool = False


def recompute(env: Environment, arguments: CaseName) -> Recomputation:
    """Redo a case's arithmetic from the facts, each as the interval that its precision allows."""
    check = find_check(env, arguments)
    if (footing := _footing(env, check)) is None:
        return Recomputation(case=CaseName.of(check.case))
    parts = [term.fact for term in footing.terms]
    return Recomputation(
        case=CaseName.of(check.case),
        foots=footing.foots,
        reported=plain(footing.total.amount),
        computed=plain(footing.computed),
        gap=plain(footing.gap),
        room=plain(footing.room),
        facts=[fact.id for fact in parts[:MAX_EVIDENCE]],
        declared_parts=min(footing.declared, MAX_EVIDENCE),
        conflicting_duplicates=any(len(rivals(env, f)) > 1 for f in (footing.total, *parts)),
    )


class OtherPeriod(Shape):
    period: str
    fact: int
    foots: bool


class Corroboration(Shape):
    case: CaseName
    other_periods: list[OtherPeriod] = Field(default_factory=list)
    omitted_lines: list[Part] = Field(default_factory=list)  # each would make the sum foot
    footing_duplicates: list[FactView] = Field(default_factory=list)  # and so would each of these
    # Parts that have no value now, as they stand in another period, in which the sum foots.
    lapsed_parts: list[Part] = Field(default_factory=list)
    slips: list[FactView] = Field(default_factory=list)  # each would foot at another sign or scale


def corroborate(env: Environment, arguments: CaseName) -> Corroboration:
    """Try a case's arithmetic in the other periods, and look for an innocent explanation:
    a line that the calculation left out, another reported value of one of its facts, or a part
    that lacks a value in this period alone. Also look for a slip of sign or scale."""
    check = find_check(env, arguments)
    case, relation = check.case, check.relation
    if (footing := _footing(env, check)) is None or relation is None:
        return Corroboration(case=CaseName.of(case))
    role = case.statement
    asked = islice(_in_other_periods(env, case, relation), MAX_EVIDENCE)
    redone = filter(None, (intervals.footing(env, case, other, other.total) for other in asked))
    footings = list(islice(redone, PAGE_SIZE))
    others = [
        OtherPeriod(period=str(f.total.period), fact=f.total.id, foots=f.foots) for f in footings
    ]
    open_sum = relation.basis == "calculation" and not footing.foots
    omitted = list(intervals.with_omitted_line(env, case, footing)) if open_sum else []
    duplicates = [] if footing.foots else list(intervals.with_other_duplicate(env, footing))
    return Corroboration(
        case=CaseName.of(case),
        other_periods=others,
        omitted_lines=[
            Part(weight=plain(weight), fact=FactView.of(env, fact, role))
            for weight, fact in omitted[:PAGE_SIZE]
        ],
        footing_duplicates=[FactView.of(env, fact, role) for fact in duplicates[:PAGE_SIZE]],
        lapsed_parts=[
            Part(weight=plain(weight), fact=FactView.of(env, fact, role))
            for weight, fact in intervals.lapsed_parts(footing, footings)[:PAGE_SIZE]
        ],
        slips=[FactView.of(env, fact, role) for fact in intervals.slips(footing)[:PAGE_SIZE]],
    )


def _in_other_periods(env: Environment, case: Case, relation: Relation) -> Iterator[Relation]:
    """The same question about the same line. Only its rule can name an identity's facts."""
    total = relation.total
    line = by_period(env, total.concept, total.dimensions)
    periods = (facts for period, facts in line.items() if period != total.period)
    others = (f for facts in periods for f in facts if f.value is not None and f.unit == total.unit)
    if relation.basis != "identity":
        yield from (relation._replace(total=fact) for fact in others)
        return
    lines = {(fact.concept, fact.dimensions) for _, fact in relation.terms}
    asked = _identities(env, case.rule).get((case.code, total.concept, total.dimensions), {})
    for period, totals in asked.items():
        for fact, relations in totals.items() if period != total.period else ():
            alike = (
                other
                for other in reversed(relations)
                if any((part.concept, part.dimensions) in lines for _, part in other.terms)
            )
            if fact.unit == total.unit and not env.filing.facts[fact.id].is_nil:
                yield from islice(alike, 1)


def _identities(env: Environment, rule: str) -> dict[Hashable, _Identities]:
    def index() -> dict[Hashable, _Identities]:
        found: dict[Hashable, _Identities] = {}
        for check in sweep(env, find_rule(rule)).checks.values():
            if relation := check.relation:
                total = relation.total
                line = found.setdefault((check.case.code, total.concept, total.dimensions), {})
                line.setdefault(total.period, {}).setdefault(total, []).append(relation)
        return found

    return env.remember(("identities", rule), index)


def _footing(env: Environment, check: Check) -> intervals.Footing | None:
    # The check says only what is being asked. Its outcome is never looked at here.
    relation = check.relation
    return intervals.footing(env, check.case, relation, relation.total) if relation else None


TOOLS = [
    Tool.of("arithmetic", run) for run in (rounding_interval, weighted_sum, recompute, corroborate)
]
