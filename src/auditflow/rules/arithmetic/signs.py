"""Assertions of one shape: a fact must not be below zero."""

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check, Relation
from auditflow.rules.wording import reported
from auditflow.xbrl.values import Fact


def not_negative(
    env: Environment, assertion: Assertion, fact: Fact, when: str, allowed: bool = False
) -> Check:
    """`when` ends the sentence "it cannot be negative". `allowed` says that it may be, here."""
    if allowed and fact.amount < 0:
        return assertion.check("skipped", fact, "a dimension allows a negative value")
    relation = None if allowed else Relation("sign", fact, ">=")
    if fact.amount >= 0:
        return assertion.check("consistent", fact, relation=relation, expected=fact.amount)
    message = (
        f"{reported(env, fact)}, but it cannot be negative {when}. If the statement shows it in "
        "brackets, tag a positive value and give the line a negated label."
    )
    expected = fact.amount.copy_abs()
    return assertion.check("violation", fact, message, relation=relation, expected=expected)
