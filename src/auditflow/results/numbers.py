"""Every number of a filing, so that two drafts can be compared without their files."""

from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.results.base import Exact, Result


class Line(NamedTuple):
    statement: str | None  # where a reader first meets it
    concept: str
    label: str
    file: str


class Context(NamedTuple):
    period: str
    dimensions: tuple[tuple[str, str], ...]
    unit: str | None
    entity: str
    members: tuple[str, ...]  # their labels


class Number(NamedTuple):
    """`line` and `context` are positions in their lists, which keeps the record small."""

    line: int
    context: int
    value: Exact
    file_line: int | None
    id: str | None


class Numbers(Result):
    statements: list[str]  # in the filing's order
    lines: list[Line]
    contexts: list[Context]
    tags: list[Number]


def numbers_of(env: Environment) -> Numbers:
    """A nil is no number."""
    lines: dict[Line, int] = {}
    contexts: dict[Context, int] = {}
    tags = []
    for fact in env.facts:
        if fact.value is None:
            continue
        home = env.statement_of(fact)
        label = env.label(fact.concept, home.role if home else None)
        line = Line(home.title if home else None, fact.concept, label, fact.file)
        members = tuple(env.label(member) for _, member in fact.dimensions)
        context = Context(str(fact.period), fact.dimensions, fact.unit, fact.entity, members)
        place = lines.setdefault(line, len(lines)), contexts.setdefault(context, len(contexts))
        tags.append(Number(*place, fact.value, fact.line, fact.anchor))
    titles = [statement.title for statement in env.statements]
    return Numbers.model_construct(
        statements=titles, lines=list(lines), contexts=list(contexts), tags=tags
    )
