"""Each statement and note as a grid of numbers: its lines, by period, members and unit."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from auditflow.environment.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.presentation import Presentation
from auditflow.xbrl.values import Dimensions, Fact, Period


class Column(NamedTuple):
    period: Period
    dimensions: Dimensions
    unit: str | None
    entity: str


def column_of(fact: Fact) -> Column:
    return Column(fact.period, fact.dimensions, fact.unit, fact.entity)


def numbers(env: Environment) -> dict[str, dict[Column, Fact]]:
    """By concept and column. Of duplicates that conflict, the first."""

    def index() -> dict[str, dict[Column, Fact]]:
        found: dict[str, dict[Column, Fact]] = {}
        for fact in env.facts:
            if fact.value is not None:
                found.setdefault(fact.concept, {}).setdefault(column_of(fact), fact)
        return found

    return env.remember("numbers", index)


def by_size(env: Environment) -> dict[Decimal, list[Fact]]:
    """The numbers that are not zero, by their absolute value."""
    figures = (fact for fact in env.facts if fact.value)
    return env.remember("by size", lambda: grouped_by(figures, lambda fact: abs(fact.amount)))


class Table:
    """XBRL does not say where a fact is printed, so a table also has others' facts that fit it."""

    def __init__(self, env: Environment, role: str) -> None:
        self.role, self.statement = role, env.statement(role)
        presentation = env.remember_structure(("lines", role), lambda: Presentation(env, role))
        self.members, self.outline = presentation.members, presentation.lines
        self.cells: dict[str, dict[Column, Fact]] = {}
        admitted: dict[Dimensions, bool] = {}
        for concept in dict.fromkeys(line.concept for line in self.outline):
            for column, fact in numbers(env).get(concept, {}).items():
                if fact.dimensions not in admitted:
                    admitted[fact.dimensions] = presentation.admits(fact)
                if admitted[fact.dimensions]:
                    self.cells.setdefault(concept, {})[column] = fact
        self.lines = [line for line in self.outline if line.concept in self.cells]

    @cached_property
    def columns(self) -> Counter[Column]:
        """How many lines have a value in each."""
        return Counter(column for cells in self.cells.values() for column in cells)

    @cached_property
    def periods(self) -> Counter[Period]:
        """How many figures each has."""
        return Counter(column.period for cells in self.cells.values() for column in cells)

    def amounts(self, concept: str, column: Column) -> Sequence[Fact]:
        """The line's fact in the column; or else its members', where the table has no total."""
        if fact := self.cells[concept].get(column):
            return (fact,)
        return self._by_members.get((concept, column), ()) if self.members else ()

    @cached_property
    def _by_members(self) -> dict[tuple[str, Column], list[Fact]]:
        """By a line and a column that lacks it: its facts with one member more, or with any."""
        found: dict[tuple[str, Column], list[Fact]] = {}
        for concept, cells in self.cells.items():
            for column, fact in cells.items() if "/" not in (next(iter(cells)).unit or "") else ():
                members = column.dimensions
                coarser = {(), *((*members[:n], *members[n + 1 :]) for n in range(len(members)))}
                columns = [Column(column.period, c, *column[2:]) for c in coarser if members]
                if not any(each in cells for each in columns):
                    for each in columns:
                        if each in self.columns:
                            found.setdefault((concept, each), []).append(fact)
        return found

    def is_sparse(self, column: Column) -> bool:
        """Whether the column has under half the lines of the fullest one like it."""
        return 2 * self.columns[column] < self._fullest[column.period.is_instant, column.unit]

    @cached_property
    def _fullest(self) -> Counter[tuple[bool, str | None]]:
        by_size = reversed(self.columns.most_common())
        return Counter({(c.period.is_instant, c.unit): count for c, count in by_size})


def tables(env: Environment) -> dict[str, Table]:
    """By role, in the filer's order."""
    return env.remember("tables", lambda: {s.role: Table(env, s.role) for s in env.statements})


def homes(env: Environment) -> dict[int, Table]:
    """By a number's id, the table in which a reader first meets it."""

    def find() -> dict[int, Table]:
        backwards = reversed(tables(env).values())
        return {f.id: t for t in backwards for cells in t.cells.values() for f in cells.values()}

    return env.remember("homes", find)
