"""How many of a filing's numbers are tied, and by what."""

from typing import Literal, NamedTuple, TypeAlias

from auditflow.results.base import Result
from auditflow.results.layout import Layout

StatementKind: TypeAlias = Literal["cover", "statement", "note", "other"]


class StatementCoverage(Result):
    """Of the numbers that a reader first meets in one statement or note."""

    title: str
    role: str | None  # null for the numbers that no statement presents
    kind: StatementKind
    numbers: int
    tied: int


class UntiedNumber(Result):
    fact: int
    concept: str
    period: str
    dimensions: dict[str, str]
    value: str


class Coverage(Result):
    numbers: int  # numeric facts that are not nil; one that is tagged twice counts once
    tied: int  # those in a tie that holds, and that would fail if they were materially wrong
    statements: list[StatementCoverage]
    untied: list[UntiedNumber]
    not_checked: list[str]


class Tie(NamedTuple):
    """A tie that holds: total = constant + terms, or else terms ÷ per. Facts go by their ids."""

    rule: str
    total: int
    terms: tuple[tuple[str, int], ...]  # with their weights
    per: tuple[tuple[str, int], ...]
    constant: str
    computed: str


class Workpaper(Result):
    """Every number in its table, with its ties, so that a report can tick it without the filing."""

    tables: list[Layout]  # a role has a second for the numbers that its columns leave out
    ties: list[Tie]
    tied: dict[int, list[int]]  # by a number's id, positions in `ties`
    repeats: dict[int, int]  # by a further tag's id, the number that the tables show for it
