"""The columns of a statement. XBRL has none: a fact shows wherever its concept is presented."""

from collections.abc import Iterator
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Dimensions, Fact, Period


class ColumnKey(NamedTuple):
    period: Period
    dimensions: Dimensions


def column_of(fact: Fact) -> ColumnKey:
    return ColumnKey(fact.period, fact.dimensions)


def own_columns(env: Environment, role: str) -> dict[ColumnKey, list[Fact]]:
    """The facts of each column that the statement prints.

    Periods tagged for elsewhere, such as a note's quarters, are left out. They are known by lacking
    many of the lines, and by another statement showing each fact that they have.
    """

    def find() -> dict[ColumnKey, list[Fact]]:
        columns: dict[ColumnKey, list[Fact]] = {}
        for fact in shown_in(env, role):
            columns.setdefault(column_of(fact), []).append(fact)
        lines = {column: len({f.concept for f in facts}) for column, facts in columns.items()}
        fullest = max(lines.values(), default=0)
        periods = {
            column.period
            for column, facts in columns.items()
            if lines[column] > 0.75 * fullest or not all(_is_elsewhere(env, f, role) for f in facts)
        }
        return {column: facts for column, facts in columns.items() if column.period in periods}

    return env.remember(("own columns", role), find)


def lines_of(env: Environment, role: str) -> set[str]:
    arcs = (arc for kind in (PRESENTATION, CALCULATION) for arc in env.graph.network(kind, role))
    return {concept for arc in arcs for concept in (arc.source, arc.target)}


def shown_in(env: Environment, role: str) -> Iterator[Fact]:
    for line in sorted(lines_of(env, role)):
        yield from (fact for fact in env.numbers_of(line) if _fits(env, fact, role))


def _fits(env: Environment, fact: Fact, role: str) -> bool:
    return not fact.dimensions or bool(env.in_tables(role, [fact]))


def _is_elsewhere(env: Environment, fact: Fact, role: str) -> bool:
    showing = env.statements_showing(fact.concept)
    return any(other.role != role and _fits(env, fact, other.role) for other in showing)
