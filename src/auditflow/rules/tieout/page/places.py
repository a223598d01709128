"""Naming a place on the page."""

from auditflow.environment.page import Figure, PrintedTable
from auditflow.rules.kit import Condition, require


def words(heading: str) -> str:
    return heading.replace(" | ", " ")[:160]


def place(figure: Figure) -> str:
    """By its label and heading, which stay the same from one draft to the next."""
    return ", ".join(words(part) for part in (figure.label, figure.heading) if part)


def passed(table: PrintedTable) -> Condition:
    """One check for a table in which nothing is amiss, since it ties none of the numbers."""
    first = next(fact for row in table.source.rows for cell in row for fact in cell.facts)
    return require(True, None).at(table.role, detail=f"the table of fact {first}")
