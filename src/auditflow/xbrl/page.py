"""What a reader sees of an inline filing's numbers, as frozen values. Facts go by their ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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


@dataclass(frozen=True)
class Page:
    """Empty for an XML instance."""

    tables: tuple[Table, ...] = ()  # those with a numeric fact
    surroundings: Mapping[int, Surroundings] = field(default_factory=dict)  # unless it is hidden
