"""What the structure rules ask of a filing."""

import re
from collections.abc import Sequence

from auditflow.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.xbrl.values import PRESENTATION, Arc, Concept, Fact

_REGISTRATION = re.compile(r"(S-(1|3|4|6|8|11|20)|10-12G)(/A)?|F-1|F-3")


def form(env: Environment) -> str:
    return env.form


def is_registration(env: Environment) -> bool:
    return bool(_REGISTRATION.fullmatch(form(env)))


def shown(env: Environment, role: str) -> dict[str, Arc]:
    return env.shown(role)


def amounts_shown(env: Environment, role: str) -> list[Concept]:
    concepts = (env.filing.dts.concepts[name] for name in shown(env, role))
    return [concept for concept in concepts if concept.is_monetary]


def financial_statements(env: Environment) -> list[Statement]:
    """Every statement with a presentation, parentheticals included."""
    return env.remember(
        "financial statements",
        lambda: [
            statement
            for statement in env.statements
            if (statement.is_statement or "- Statement " in statement.definition)
            and env.graph.network(PRESENTATION, statement.role)
        ],
    )


def main_statements(env: Environment) -> list[Statement]:
    return [s for s in financial_statements(env) if "parenthetical" not in s.name]


def face_statements(env: Environment) -> list[Statement]:
    """Without statements of equity, schedules and highlights, whose lines need not add up."""
    return [s for s in financial_statements(env) if s.must_add_up(env.taxonomy.year)]


def facts_on(env: Environment, axis: str) -> Sequence[Fact]:
    """The facts, nil or not, that name a member of an axis."""

    def index() -> dict[str, list[Fact]]:
        by_axis: dict[str, list[Fact]] = {}
        for fact in env.facts:
            for name, _ in fact.dimensions:
                by_axis.setdefault(name, []).append(fact)
        return by_axis

    return env.remember("facts by axis", index).get(axis, ())


def undimensioned(env: Environment, concept: str) -> list[Fact]:
    """Nil facts included."""
    return [fact for fact in env.facts_of(concept) if not fact.dimensions]
