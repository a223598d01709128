"""What a reader sees of an inline filing's numbers, as frozen values. Facts go by their ids."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple


class Cell(NamedTuple):
    """A cell with text. A currency sign, bracket or % in a cell of its own joins its number."""

    first: int  # the columns of the table's grid that it covers
    last: int
    text: str
    line: int
    facts: tuple[int, ...] = ()  # the numeric ones
    has_tag: bool = False  # of any kind, even one that is hidden or could not be read


class Table(NamedTuple):
    file: str
    line: int
    rows: tuple[tuple[Cell, ...], ...]  # without the empty ones
    above: tuple[str, ...]  # the last few paragraphs before it, the nearest last
    in_note: bool  # inside a text block, which the statements themselves never are


class Surroundings(NamedTuple):
    """The words on either side of a tagged number, within its paragraph or cell."""

    before: str
    after: str


class Contents(NamedTuple):
    tables: tuple[Table, ...]
    surroundings: Mapping[int, Surroundings]


class Page:
    """Empty for an XML instance. It is slow to read, so it waits until a rule asks."""

    def __init__(self, read: Callable[[], Contents] | None = None) -> None:
        self._read = read

    @property
    def tables(self) -> tuple[Table, ...]:
        """Those with a numeric fact."""
        return self._contents.tables

    @property
    def surroundings(self) -> Mapping[int, Surroundings]:
        """Of each number that is not hidden."""
        return self._contents.surroundings

    @cached_property
    def _contents(self) -> Contents:
        return self._read() if self._read else Contents((), {})
