"""What an assertion demands of one fact, concept or statement."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self, TypeAlias

from auditflow.environment.footing import counted_once
from auditflow.environment.relation import Relation, added
from auditflow.rules.model import Indicator, Outcome
from auditflow.xbrl.amounts import EXACT, rounded
from auditflow.xbrl.values import INF, Arc, Decimals, Fact

_ADDED = " One of its parts is tagged with two values, and the rule adds both."
_ONE_OF_TWO = " One of its parts is tagged with two values: this sum takes the one that fits worse."


@dataclass(slots=True)
class Condition:
    """The runner makes a check of it, and fills in `text` with `values` only if it fails."""

    outcome: Outcome
    subject: Fact | str | None  # a fact, a concept's name, or nothing where it is a statement
    text: str = ""
    values: dict[str, object] = field(default_factory=dict)
    relation: Relation | None = None
    expected: Decimal | None = None
    number: int | str | None = None
    statement: str | None = None
    axis: str | None = None
    detail: str | None = None
    path: tuple[Arc, ...] = ()
    related: tuple[Fact, ...] = ()
    indicators: tuple[Indicator, ...] = ()

    @property
    def fails(self) -> bool:
        return self.outcome == "violation"

    def unless(self, exception: object, reason: str) -> Self:
        """Skips it where the exception is true. The first reason given stands."""
        return self.set_aside(reason) if exception and self.outcome != "skipped" else self

    def set_aside(self, reason: str, outcome: Outcome = "skipped") -> Self:
        self.outcome, self.text = outcome, reason
        return self

    def excused_if(self, exception: object, reason: str) -> Self:
        """Like `unless`, but a condition that holds still counts as checked."""
        return self.unless(self.fails and exception, reason)

    def numbered(self, number: int | str) -> Self:
        """For a function that serves several of a rule's assertions."""
        self.number = number
        return self

    def at(
        self, statement: str | None = None, axis: str | None = None, detail: str | None = None
    ) -> Self:
        """Tells apart two checks of one subject. What is left out stays as it was."""
        self.statement = self.statement if statement is None else statement
        self.axis = self.axis if axis is None else axis
        self.detail = self.detail if detail is None else detail
        return self

    def citing(self, path: Iterable[Arc] = (), related: Iterable[Fact] = ()) -> Self:
        self.path, self.related = tuple(path), tuple(related)
        return self

    def indicated_by(self, *indicators: Indicator | None) -> Self:
        """For a tie: what the team weighs if it fails. None stands for one that does not apply."""
        self.indicators += tuple(filter(None, indicators))
        return self

    def reported_on(self, fact: Fact) -> Self:
        """Where the finding is on another fact than the relation's total."""
        assert self.relation
        self.subject, self.expected = fact, _balancing(self.relation, fact)
        return self


Conditions: TypeAlias = Iterator[Condition]


def require(
    holds: object, subject: Fact | str | None, text: str = "", **values: object
) -> Condition:
    return Condition("consistent" if holds else "violation", subject, text, values)


def fail(subject: Fact | str | None, text: str, **values: object) -> Condition:
    return Condition("violation", subject, text, values)


def skip(subject: Fact | str | None, reason: str) -> Condition:
    """The rule itself says not to check this."""
    return Condition("skipped", subject, reason)


def compare(relation: Relation, text: str, **values: object) -> Condition:
    if relation.holds:
        return Condition("consistent", relation.total, text, values, relation)
    if (
        relation.basis in ("calculation", "dimension")
        and (once := counted_once(relation)) != relation
    ):
        relation, text = (relation, text + _ADDED) if once.holds else (once, text + _ONE_OF_TWO)
    return Condition("violation", relation.total, text, values, relation)


def at_most(
    part: Fact, limit: Fact, text: str, decimals: Decimals = INF, slack: int = 0, **values: object
) -> Condition:
    relation = Relation("identity", part, "<=", added([limit]), decimals, slack)
    return compare(relation, text, limit=limit, **values)


def not_negative(fact: Fact, why: str, allowed: bool = False, **values: object) -> Condition:
    """`why` follows "but" in the message. `allowed`: one of its dimensions lifts the ban."""
    text = (
        f"{{reported}}, but {why}. If the statement shows it in brackets, tag a positive value and "
        "give the line a negated label."
    )
    condition = require(fact.amount >= 0, fact, text, **values)
    condition.relation = None if allowed else Relation("sign", fact, ">=")
    condition.expected = fact.amount.copy_abs()
    return condition.excused_if(allowed, "a dimension allows a negative value")


def _balancing(relation: Relation, subject: Fact) -> Decimal | None:
    """The value of one of the terms that would make the two sides equal."""
    for weight, fact in relation.terms:
        if fact == subject and weight:
            gap = EXACT.subtract(relation.total.amount, relation.computed)
            exact = EXACT.add(fact.amount, EXACT.divide(gap, weight))
            return exact if abs(weight) == 1 else rounded(exact, min(fact.decimals, 6))
    return None
