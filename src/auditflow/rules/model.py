"""A check: one rule applied to one thing, and how it came out."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from auditflow.environment.relation import Relation
from auditflow.xbrl.messages import Message
from auditflow.xbrl.values import Arc, Dimensions, Fact, Period

Verdict: TypeAlias = Literal["violation", "consistent", "undecided"]
# Skipped: the rule itself says not to check this. Undecided: it should be checked, and cannot be.
Outcome: TypeAlias = Literal["violation", "consistent", "undecided", "skipped"]
Source: TypeAlias = Literal["structure", "numbers"]


class Indicator(NamedTuple):
    """Something that makes it more likely, or less, that a tie's failure is a wrong number."""

    source: Source  # the compliance auditor weighs the structure, and the forensic the numbers
    name: str
    prior: float  # its weight in log odds, before any fit
    text: str


class Focus(NamedTuple):
    fact: Fact
    expected: Decimal | None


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
    indicators: tuple[Indicator, ...] = ()  # of a tie; where it holds, those it would fail with
    focus: Focus | None = None  # the figure to look at, where other evidence singles one out
    reported: Message | None = None  # by a validator, whose check this is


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
        indicators: tuple[Indicator, ...] = (),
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
        evidence = tuple(path), tuple(related), indicators
        return Check(case, outcome, message, fact, relation, expected, *evidence)
