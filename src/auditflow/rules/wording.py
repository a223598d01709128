"""Phrases that the rules' messages share."""

from auditflow.environment import Environment
from auditflow.rules.model import Relation
from auditflow.xbrl.amounts import distance, grouped
from auditflow.xbrl.values import Fact


def quoted(env: Environment, concept: str, role: str | None = None) -> str:
    return f'"{env.label(concept, role)}"'


def reported(env: Environment, fact: Fact, role: str | None = None) -> str:
    if role is None and (statement := env.statement_of(fact)):
        role = statement.role
    return f"{quoted(env, fact.concept, role)} is reported as {grouped(fact.amount)}"


def gap(relation: Relation) -> str:
    total, computed = relation.total.amount, relation.computed
    return f"{grouped(distance(total, computed))} {'more' if total > computed else 'less'}"
