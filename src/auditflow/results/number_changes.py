"""The numbers that differ between two drafts."""

from collections.abc import Iterator
from itertools import zip_longest

from auditflow.environment import Environment
from auditflow.environment.duplicates import Aspects, aspects
from auditflow.environment.facts import grouped_by
from auditflow.results.base import Exact, Result
from auditflow.results.evidence import Location
from auditflow.xbrl.values import Fact


class NumberChange(Result):
    """Its words and place are the new draft's, unless it was removed."""

    statement: str | None
    concept: str
    label: str
    period: str
    dimensions: dict[str, str]
    members: list[str]  # their labels
    unit: str | None
    old: Exact | None
    new: Exact | None
    location: Location


class NumberChanges(Result):
    changed: list[NumberChange]
    added: list[NumberChange]
    removed: list[NumberChange]


def number_changes(old: Environment, new: Environment) -> NumberChanges:
    """In the order of the statements. A nil counts as no number."""
    before, after = _numbers(old), _numbers(new)
    changes = [
        change
        for key in after | before
        for change in _changes(old, before.get(key, []), new, after.get(key, []))
    ]
    order = {s.title: n for env in (old, new) for n, s in enumerate(env.statements)}
    changes.sort(key=lambda change: order.get(change.statement or "", len(order)))
    return NumberChanges(
        changed=[c for c in changes if c.old is not None and c.new is not None],
        added=[change for change in changes if change.old is None],
        removed=[change for change in changes if change.new is None],
    )


def _numbers(env: Environment) -> dict[Aspects, list[Fact]]:
    return grouped_by((fact for fact in env.facts if fact.value is not None), aspects)


def _changes(
    old: Environment, before: list[Fact], new: Environment, after: list[Fact]
) -> Iterator[NumberChange]:
    """A fact has several values where its tags conflict. Then one tag has left the others' value,
    or joined it."""
    gone = [fact for fact in before if all(fact.value != other.value for other in after)]
    come = [fact for fact in after if all(fact.value != other.value for other in before)]
    for was, now in zip_longest(gone, come):
        was, now = was or next(iter(before), None), now or next(iter(after), None)
        env, fact = (new, now) if now else (old, was)
        assert fact
        statement = env.statement_of(fact)
        yield NumberChange(
            statement=statement.title if statement else None,
            concept=fact.concept,
            label=env.label(fact.concept, statement.role if statement else None),
            period=str(fact.period),
            dimensions=dict(fact.dimensions),
            members=[env.label(member) for _, member in fact.dimensions],
            unit=fact.unit,
            old=was.value if was else None,
            new=now.value if now else None,
            location=Location(file=fact.file, line=fact.line, id=fact.anchor),
        )
