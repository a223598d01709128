"""The numbers that differ between two drafts."""

from collections.abc import Hashable, Iterator
from itertools import zip_longest

from auditflow.results.base import Exact, Result
from auditflow.results.evidence import Location
from auditflow.results.numbers import Number, Numbers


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

    @property
    def total(self) -> int:
        return len(self.changed) + len(self.added) + len(self.removed)


def number_changes(old: Numbers, new: Numbers) -> NumberChanges:
    """In the order of the statements."""
    before, after = _by_aspects(old), _by_aspects(new)
    changes = [
        change
        for key in after | before
        for change in _changes(old, before.get(key, []), new, after.get(key, []))
    ]
    order = {title: n for side in (old, new) for n, title in enumerate(side.statements)}
    changes.sort(key=lambda change: order.get(change.statement or "", len(order)))
    return NumberChanges(
        changed=[c for c in changes if c.old is not None and c.new is not None],
        added=[change for change in changes if change.old is None],
        removed=[change for change in changes if change.new is None],
    )


def _by_aspects(numbers: Numbers) -> dict[Hashable, list[Number]]:
    found: dict[Hashable, list[Number]] = {}
    for tag in numbers.tags:
        period, dimensions, unit, entity, _ = numbers.contexts[tag.context]
        aspects = numbers.lines[tag.line].concept, period, dimensions, unit, entity
        found.setdefault(aspects, []).append(tag)
    return found


def _changes(
    old: Numbers, before: list[Number], new: Numbers, after: list[Number]
) -> Iterator[NumberChange]:
    """A fact has several values where its tags conflict. Then one tag has left the others' value,
    or joined it."""
    gone = [tag for tag in before if all(tag.value != other.value for other in after)]
    come = [tag for tag in after if all(tag.value != other.value for other in before)]
    for was, now in zip_longest(gone, come):
        was, now = was or next(iter(before), None), now or next(iter(after), None)
        side, tag = (new, now) if now else (old, was)
        assert tag
        line, context = side.lines[tag.line], side.contexts[tag.context]
        yield NumberChange(
            statement=line.statement,
            concept=line.concept,
            label=line.label,
            period=context.period,
            dimensions=dict(context.dimensions),
            members=list(context.members),
            unit=context.unit,
            old=was.value if was else None,
            new=now.value if now else None,
            location=Location(file=line.file, line=tag.file_line, id=tag.id),
        )
