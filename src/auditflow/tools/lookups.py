"""Cached look-ups of a concept's facts, since each of its findings makes the same few."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.facts import grouped_by
from auditflow.xbrl.values import Dimensions, Fact, Period

_Query: TypeAlias = tuple[Period | None, Dimensions | None]


def matching(
    env: Environment, concept: str, period: Period | None, dimensions: Dimensions | None = None
) -> Sequence[Fact]:
    """None means any. If the concept has no instants, a day means the durations that end on it."""

    def index() -> dict[_Query, list[Fact]]:
        facts = env.facts_of(concept)
        by_end = not any(fact.period.is_instant for fact in facts)
        found: dict[_Query, list[Fact]] = {}
        for fact in facts:
            end = Period(None, fact.period.end) if by_end else None
            for when in {None, fact.period, end}:
                for where in (None, fact.dimensions):
                    found.setdefault((when, where), []).append(fact)
        return found

    return env.remember(("matching", concept), index).get((period, dimensions), ())


def by_period(
    env: Environment, concept: str, dimensions: Dimensions
) -> Mapping[Period, Sequence[Fact]]:
    facts = matching(env, concept, None, dimensions)
    key = "by period", concept, dimensions
    return env.remember(key, lambda: grouped_by(facts, lambda fact: fact.period))


def aligned_numbers(env: Environment, fact: Fact, concept: str | None = None) -> list[Fact]:
    """Several only where duplicates conflict, and then there may be thousands."""
    key = "aligned numbers", aspects(fact), concept
    return env.remember(key, lambda: env.aligned(fact, concept))
