"""The tools that do arithmetic."""

from collections.abc import Hashable, Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Literal, TypeAlias

from pydantic import Field

from auditflow.environment import Environment
from auditflow.environment.footing import excess, rounding_of
from auditflow.environment.relation import Relation, Term, sum_of
from auditflow.results.base import Amount, Shape
from auditflow.results.case import CaseName
from auditflow.results.evidence import MAX_EVIDENCE, FactView, Part
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import sweep
from auditflow.tools import recomputing
from auditflow.tools.base import PAGE_SIZE, Tool
from auditflow.tools.cases import find_check
from auditflow.tools.lookups import aligned_numbers, by_period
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
    terms = [Term(Decimal(term.weight), find_number(env, term.fact)) for term in arguments.terms]
    total, rounding = sum_of(terms), rounding_of(terms)
    low, high = amounts.EXACT.subtract(total, rounding), amounts.EXACT.add(total, rounding)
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
    if (redone := _recomputed(env, check)) is None:
        return Recomputation(case=CaseName.of(check.case))
    total, parts = redone.relation.total, [term.fact for term in redone.relation.terms]
    return Recomputation(
        case=CaseName.of(check.case),
        foots=redone.holds,
        reported=plain(total.amount),
        computed=plain(redone.relation.computed),
        gap=plain(excess(redone.relation)),
        room=plain(redone.allowance),
        facts=[fact.id for fact in parts[:MAX_EVIDENCE]],
        declared_parts=min(redone.declared_parts, MAX_EVIDENCE),
        conflicting_duplicates=any(len(aligned_numbers(env, f)) > 1 for f in (total, *parts)),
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
    case = check.case
    if (redone := _recomputed(env, check)) is None or check.relation is None:
        return Corroboration(case=CaseName.of(case))

    def views(facts: Iterable[Fact]) -> list[FactView]:
        return [FactView.of(env, fact, case.statement) for fact in islice(facts, PAGE_SIZE)]

    def parts(terms: Iterable[Term]) -> list[Part]:
        return [
            Part(weight=plain(weight), fact=FactView.of(env, fact, case.statement))
            for weight, fact in islice(terms, PAGE_SIZE)
        ]

    asked = islice(_in_other_periods(env, case, check.relation), MAX_EVIDENCE)
    found = filter(None, (recomputing.recomputed(env, case, other) for other in asked))
    others = list(islice(found, PAGE_SIZE))
    is_open_sum = check.relation.basis == "calculation" and not redone.holds
    return Corroboration(
        case=CaseName.of(case),
        other_periods=[
            OtherPeriod(
                period=str(other.relation.total.period),
                fact=other.relation.total.id,
                foots=other.holds,
            )
            for other in others
        ],
        omitted_lines=parts(recomputing.omitted_lines(env, case, redone) if is_open_sum else ()),
        footing_duplicates=views(
            () if redone.holds else recomputing.footing_duplicates(env, redone)
        ),
        lapsed_parts=parts(recomputing.absent_parts(redone, others)),
        slips=views(recomputing.sign_or_scale_errors(redone)),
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


def _recomputed(env: Environment, check: Check) -> recomputing.Recomputed | None:
    # The check says only what is being asked. Its outcome is never looked at here.
    return recomputing.recomputed(env, check.case, check.relation) if check.relation else None


TOOLS = [
    Tool.of("arithmetic", run) for run in (rounding_interval, weighted_sum, recompute, corroborate)
]
