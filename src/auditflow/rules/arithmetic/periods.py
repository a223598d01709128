"""One line of a filing, followed through its periods."""

from auditflow.environment import Environment
from auditflow.xbrl.values import Fact


def lines_over_time(env: Environment) -> list[list[Fact]]:
    """Monetary facts for durations, in groups of two or more that differ in period alone."""

    def group() -> list[list[Fact]]:
        lines: dict[tuple[object, ...], list[Fact]] = {}
        for fact in env.facts:
            if fact.period.start and fact.value is not None:
                key = fact.concept, fact.dimensions, fact.unit, fact.entity
                lines.setdefault(key, []).append(fact)
        return [line for line in lines.values() if line[1:] and env.is_monetary(line[0].concept)]

    return env.remember("lines over time", group)
