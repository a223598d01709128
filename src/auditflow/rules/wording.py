"""Phrases that the rules' messages share."""

from auditflow.environment import Environment
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import Fact


def quoted(env: Environment, concept: str, role: str | None = None) -> str:
    return f'"{env.label(concept, role)}"'


def reported(env: Environment, fact: Fact, role: str | None = None) -> str:
    if role is None and (statement := env.statement_of(fact)):
        role = statement.role
    value = "tagged" if fact.value is None else f"reported as {grouped(fact.value)}"
    return f"{quoted(env, fact.concept, role)} is {value}"
