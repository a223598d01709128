"""A concept's facts, indexed once: each of its findings makes the same few look-ups."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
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
    def index() -> dict[Period, list[Fact]]:
        found: dict[Period, list[Fact]] = {}
        for fact in matching(env, concept, None, dimensions):
            found.setdefault(fact.period, []).append(fact)
        return found

    return env.remember(("by period", concept, dimensions), index)


def rivals(env: Environment, fact: Fact, concept: str | None = None) -> list[Fact]:
    """The aligned numbers: several only where duplicates conflict."""
    key = "rivals", aspects(fact), concept
    return env.remember(key, lambda: env.aligned(fact, concept))
