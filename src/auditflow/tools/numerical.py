"""Numerical checks."""

from decimal import Decimal
from typing import Literal

from pydantic import Field

from auditflow.environment import Environment
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Case, Check, Relation
from auditflow.rules.sweep import sweep
from auditflow.tools import intervals
from auditflow.tools.base import PAGE_SIZE, Amount, FactView, Part, Shape, Tool
from auditflow.tools.cases import CaseName, find_check
from auditflow.tools.checkers import MAX_EVIDENCE
from auditflow.tools.names import find_number
from auditflow.xbrl import amounts
from auditflow.xbrl.amounts import plain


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
        conflicting_duplicates=any(len(env.aligned(f)) > 1 for f in (footing.total, *parts)),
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
    footings = [
        other
        for asked in _in_other_periods(env, case, relation)
        if (other := intervals.footing(env, case, asked, asked.total))
    ]
    others = [
        OtherPeriod(period=str(f.total.period), fact=f.total.id, foots=f.foots) for f in footings
    ]
    open_sum = relation.basis == "calculation" and not footing.foots
    omitted = list(intervals.with_omitted_line(env, case, footing)) if open_sum else []
    duplicates = [] if footing.foots else list(intervals.with_other_duplicate(env, footing))
    return Corroboration(
        case=CaseName.of(case),
        other_periods=others[:PAGE_SIZE],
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


def _in_other_periods(env: Environment, case: Case, relation: Relation) -> list[Relation]:
    """The same question about the same line. Only its rule can name an identity's facts."""
    total = relation.total
    facts = [
        fact
        for fact in env.numbers_of(total.concept)
        if fact.period != total.period
        and (fact.dimensions, fact.unit) == (total.dimensions, total.unit)
    ]
    if relation.basis != "identity":
        return [relation._replace(total=fact) for fact in facts]
    lines = {(fact.concept, fact.dimensions) for _, fact in relation.terms}
    asked = {
        other.total: other
        for check in sweep(env, find_rule(case.rule)).checks.values()
        if check.case.code == case.code
        and (other := check.relation)
        and other.total in facts
        and any((fact.concept, fact.dimensions) in lines for _, fact in other.terms)
    }
    return list(asked.values())


def _footing(env: Environment, check: Check) -> intervals.Footing | None:
    # The check says only what is being asked. Its outcome is never looked at here.
    relation = check.relation
    return intervals.footing(env, check.case, relation, relation.total) if relation else None


TOOLS = [
    Tool.of("arithmetic", run) for run in (rounding_interval, weighted_sum, recompute, corroborate)
]
