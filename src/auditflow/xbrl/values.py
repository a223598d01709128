"""Frozen values, copied out of Arelle once. Concepts go by prefixed name: `us-gaap:Assets`."""

import math
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple, Self, TypeAlias

# A fact's `decimals`: a whole number, or INF for an exact value. Never an amount.
Decimals: TypeAlias = int | float
INF: Decimals = math.inf

# (axis, member) pairs sorted by axis. A typed axis has its text for a member.
Dimensions: TypeAlias = tuple[tuple[str, str], ...]

# Arcroles go by the last segment of their URI, so both summation-item arcroles are one.
CALCULATION = "summation-item"
PRESENTATION = "parent-child"
ALL = "all"
NOT_ALL = "notAll"
HYPERCUBE_DIMENSION = "hypercube-dimension"
DIMENSION_DOMAIN = "dimension-domain"
DOMAIN_MEMBER = "domain-member"
DIMENSION_DEFAULT = "dimension-default"


def local_name(name: str) -> str:
    return name.rpartition(":")[2]


def gaap(name: str) -> str:
    """A name without a prefix is us-gaap's."""
    return name if ":" in name else f"us-gaap:{name}"


def concepts(names: str) -> tuple[str, ...]:
    """The names in a text, which white space separates, each as `gaap` reads it."""
    return tuple(map(gaap, names.split()))


def axes_in(dimensions: Dimensions) -> tuple[str, ...]:
    return tuple(axis for axis, _ in dimensions)


def with_member(dimensions: Dimensions, axis: str, member: str) -> Dimensions:
    return tuple(sorted((*dimensions, (axis, member))))


def without_axes(dimensions: Dimensions, *axes: str) -> Dimensions:
    return tuple(pair for pair in dimensions if pair[0] not in axes)


class Period(NamedTuple):
    """An instant has no start, and `forever` no end either. Both days are as filed."""

    start: date | None
    end: date | None

    @classmethod
    def parse(cls, text: str) -> Self:
        if text == "forever":
            return cls(None, None)
        start, _, end = text.rpartition("/")
        return cls(date.fromisoformat(start) if start else None, date.fromisoformat(end))

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1 if self.start and self.end else 0

    @property
    def is_instant(self) -> bool:
        return self.start is None and self.end is not None

    def includes(self, other: "Period") -> bool:
        """Of two durations."""
        assert self.start and self.end and other.start and other.end
        return self.start <= other.start and other.end <= self.end

    def __str__(self) -> str:
        return f"{self.start}/{self.end}" if self.start else str(self.end or "forever")


class Fact(NamedTuple):
    id: int  # its position among the facts of its `filing`
    concept: str
    period: Period
    dimensions: Dimensions = ()
    unit: str | None = None
    entity: str = ""
    value: Decimal | None = None  # None unless numeric and not nil
    decimals: Decimals = INF
    text: str | None = None  # None unless non-numeric and not nil
    filing: str = ""  # the SHA-256 of the filing that reports it
    file: str = ""
    line: int = 0
    anchor: str | None = None  # the tag's id: some pages are all on one line
    # How the tag is written, which a repair must keep or change. `value` has these applied.
    scale: int | None = None
    sign: str | None = None
    format: str | None = None  # with the page's own prefix: `ixt:num-dot-decimal`
    printed: str | None = None  # the text before its format; None if nil or a text block
    tag_index: int | None = None  # among the file's tags with a contextRef; see `spans.locate`

    @property
    def is_nil(self) -> bool:
        return self.value is None and self.text is None

    @property
    def amount(self) -> Decimal:
        """The value of a fact that is known to have one."""
        if self.value is None:
            raise ValueError(f"fact {self.id} ({self.concept}) has no numeric value")
        return self.value

    @property
    def axes(self) -> tuple[str, ...]:
        return axes_in(self.dimensions)

    def member(self, axis: str) -> str | None:
        return next((member for name, member in self.dimensions if name == axis), None)


class Concept(NamedTuple):
    name: str
    kind: Literal["item", "table", "axis", "typed-axis"] = "item"
    types: tuple[str, ...] = ()  # local names of its type and of those that it derives from
    period_type: str | None = None
    balance: str | None = None
    abstract: bool = False
    standard: bool = False  # False for the filer's own extension concepts

    @property
    def is_monetary(self) -> bool:
        return "monetaryItemType" in self.types


class Arc(NamedTuple):
    arcrole: str
    role: str
    source: str
    target: str
    order: Decimal = Decimal(1)
    weight: Decimal = Decimal(1)
    preferred_label: str | None = None  # last segment of the label's role: `totalLabel`
    target_role: str | None = None
    closed: bool = False
    usable: bool = True
    priority: int = 0
    file: str = ""  # a name in the filing's package, or a standard taxonomy's URL
    line: int = 0
