"""What a rule is, and what it yields. Nothing above this layer knows any one rule."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from auditflow.environment import Environment
from auditflow.environment.gaps import Part
from auditflow.xbrl.amounts import EXACT, ZERO, differ, rounded, step, weighted_sum
from auditflow.xbrl.values import INF, Arc, Decimals, Dimensions, Fact, Period

Verdict: TypeAlias = Literal["violation", "consistent", "undecided"]
# Skipped: the rule itself says not to check this. Undecided: it should be checked, and cannot be.
Outcome: TypeAlias = Literal["violation", "consistent", "undecided", "skipped"]
Comparison: TypeAlias = Literal["=", ">=", "<="]
Basis: TypeAlias = Literal["calculation", "dimension", "sign", "identity"]


class UndecidedError(Exception):
    """Raised by a rule that lacks what it needs. The message is the reason shown."""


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
    def computed(self) -> Decimal:
        parts = weighted_sum((term.weight, term.fact.amount) for term in self.terms)
        exact = EXACT.add(parts, self.constant)
        return rounded(exact, self.decimals) if self.per else exact  # a quotient has no last digit

    @property
    def tolerance(self) -> Decimal:
        return self.slack * step(self.decimals)

    @property
    def holds(self) -> bool:
        total, computed = self.total.amount, self.computed
        if self.comparison == (">=" if total >= computed else "<="):
            return True
        return not differ(total, computed, self.decimals, self.slack)


class Case(NamedTuple):
    """One rule applied to one thing. No two checks of a filing have the same case."""

    rule: str  # its number: `0126`
    code: str  # the assertion: `DQC.US.0126.9590`
    concept: str | None = None
    period: Period | None = None
    dimensions: Dimensions = ()
    unit: str | None = None
    statement: str | None = None  # a role's URI
    axis: str | None = None
    detail: str | None = None  # whatever else tells two cases apart, such as a member


class Check(NamedTuple):
    case: Case
    outcome: Outcome
    message: str = ""  # what is wrong and what to change, or why nothing was checked
    fact: Fact | None = None
    relation: Relation | None = None  # the arithmetic, where the rule has any
    expected: Decimal | None = None  # the value, or the bound, that the fact should have
    path: tuple[Arc, ...] = ()  # the relationships that are the evidence
    related: tuple[Fact, ...] = ()  # other facts that are the evidence


@dataclass(frozen=True)
class Assertion:
    """Makes the checks of one rule code."""

    rule: str
    code: str

    def check(
        self,
        outcome: Outcome,
        subject: Fact | str | None,
        message: str = "",
        *,
        statement: str | None = None,
        axis: str | None = None,
        detail: str | None = None,
        relation: Relation | None = None,
        expected: Decimal | None = None,
        path: Iterable[Arc] = (),
        related: Iterable[Fact] = (),
    ) -> Check:
        """`subject` is a fact, a concept's name, or nothing where the case is a statement."""
        if isinstance(subject, Fact):
            fact, about = subject, (subject.concept, subject.period, subject.dimensions)
            case = Case(self.rule, self.code, *about, subject.unit, statement, axis, detail)
        else:
            fact = None
            case = Case(self.rule, self.code, subject, None, (), None, statement, axis, detail)
        if relation and not isinstance(relation.terms, tuple):  # a check must be hashable
            relation = relation._replace(terms=tuple(relation.terms))
        if expected is None and relation and (fact is None or fact.id == relation.total.id):
            expected = relation.computed
        return Check(case, outcome, message, fact, relation, expected, tuple(path), tuple(related))


def dqc(rule: str, assertion: int | str) -> Assertion:
    return Assertion(rule, f"DQC.US.{rule}.{assertion}")


@dataclass(frozen=True)
class Rule:
    number: str
    title: str
    description: str  # what it demands, and its exceptions
    sweep: Callable[[Environment], Iterable[Check]]  # every check, passing ones included
    idle: str  # why it is not applicable, when it makes no check
    # The rule's test on a fact that someone names, without the sweep's choice of statements
    # and periods.
    examine: Callable[[Environment, Fact], Iterable[Check]] | None = None
    relies_on: tuple[Part, ...] = ()  # a gap in one of these keeps the rule from passing
