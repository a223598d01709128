"""What the page's checks share: naming a place, and one case for one mistake."""

from collections.abc import Iterable

from auditflow.environment.duplicates import aspects
from auditflow.environment.page import Figure, PrintedTable
from auditflow.rules.kit import Condition, Conditions, require
from auditflow.xbrl.values import Fact


def words(heading: str) -> str:
    return heading.replace(" | ", " ")[:160]


def place(figure: Figure) -> str:
    """By its label and heading, which stay the same from one draft to the next."""
    return ", ".join(words(part) for part in (figure.label, figure.heading) if part)


def once_each(conditions: Iterable[Condition]) -> Conditions:
    """A figure that is wrong in the same way in several places is one case."""
    alike: dict[object, list[tuple[Fact, Condition]]] = {}
    for condition in conditions:
        if condition.fails and isinstance(fact := condition.subject, Fact):
            alike.setdefault((aspects(fact), condition.expected), []).append((fact, condition))
        else:
            yield condition
    for (_, first), *others in alike.values():
        if others:
            first.text += " The same goes for its other tags."
        more = (each for fact, other in others for each in (fact, *other.related))
        yield first.citing(related=(*first.related, *more))


def passed(table: PrintedTable) -> Condition:
    """One check for a table in which nothing is amiss, since it ties none of the numbers."""
    first = next(fact for row in table.source.rows for cell in row for fact in cell.facts)
    return require(True, None).at(table.role, detail=f"the table of fact {first}")
