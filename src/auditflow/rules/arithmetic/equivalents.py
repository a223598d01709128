"""Assertions of one shape: a line equals another line on one member of an axis."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import coarsest, judged, like, nil_note, or_zero, plus
from auditflow.rules.model import Assertion, Check, Relation, Term
from auditflow.rules.wording import quoted, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import Fact


class Equivalent(NamedTuple):
    concept: str
    line: str
    axis: str
    member: str
    weight: int = 1

    def pairs(self, env: Environment) -> Iterator[tuple[Fact, Fact]]:
        """The concept's facts, each with its twin on the member. Either may be nil."""
        for fact in env.facts_of(self.concept):
            column = plus(fact.dimensions, self.axis, self.member)
            yield from ((fact, twin) for twin in like(env, fact, self.line, column))

    def check(self, env: Environment, assertion: Assertion, fact: Fact, twin: Fact) -> Check:
        terms = (Term(Decimal(self.weight), or_zero(twin)),)
        relation = Relation("identity", or_zero(fact), "=", terms, coarsest(fact, twin), slack=2)
        message = partial(self._message, env, relation, nil_note(fact, twin))
        return judged(assertion, relation, message, subject=fact)

    def _message(self, env: Environment, relation: Relation, note: str) -> str:
        twin = relation.terms[0].fact
        agree = "be equal" if self.weight > 0 else "be equal but for their signs"
        return (
            f"{reported(env, relation.total)}, but {quoted(env, self.line)} on "
            f"{quoted(env, self.member)} is {grouped(twin.amount)}. These are two ways to tag one "
            f"amount, so they must {agree}: correct the value, the sign or the member.{note}"
        )
