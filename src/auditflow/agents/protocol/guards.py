"""Past-time formulas over what is causally visible to a role, and their online monitor."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias


@dataclass(frozen=True)
class Was:
    """This event has the tag."""

    tag: str


@dataclass(frozen=True)
class Not:
    formula: "Formula"


@dataclass(frozen=True)
class Or:
    left: "Formula"
    right: "Formula"


@dataclass(frozen=True)
class Previously:
    """At this role's event before this one. False at its first."""

    formula: "Formula"


@dataclass(frozen=True)
class Since:
    """`start` held at this or an earlier event of this role, and `kept` at each one after."""

    kept: "Formula"
    start: "Formula"


@dataclass(frozen=True)
class At:
    """At the latest event of a role that this one can know of. False if there is none."""

    role: str
    formula: "Formula"


Formula: TypeAlias = Was | Not | Or | Previously | Since | At


class LatestEvent(NamedTuple):
    """A role's latest visible event: its number, and one bit for each formula that held there."""

    number: int
    truths: int


VectorClock: TypeAlias = Mapping[str, LatestEvent]  # by role; every message carries one


class FormulaTable:
    """The formulas that all roles keep track of, each after its subformulas."""

    def __init__(self, formulas: Iterable[Formula]) -> None:
        self.bits: dict[Formula, int] = {}
        for formula in formulas:
            self._enter(formula)
        # The same few situations come up in every case.
        self.truths = lru_cache(maxsize=4096)(self._truths)

    def _enter(self, formula: Formula) -> None:
        for part in vars(formula).values():
            if not isinstance(part, str):
                self._enter(part)
        self.bits.setdefault(formula, 1 << len(self.bits))

    def _truths(self, role: str, tags: frozenset[str], seen: tuple[tuple[str, int], ...]) -> int:
        latest, bits, now = dict(seen), self.bits, 0
        before = latest.get(role, 0)
        for formula, bit in bits.items():
            match formula:
                case Was(tag):
                    holds = int(tag in tags)
                case Not(part):
                    holds = not now & bits[part]
                case Or(left, right):
                    holds = now & (bits[left] | bits[right])
                case Previously(part):
                    holds = before & bits[part]
                case Since(kept, start):
                    holds = now & bits[start] or (now & bits[kept] and before & bit)
                case At(other, part):
                    holds = (now if other == role else latest.get(other, 0)) & bits[part]
            now |= bit if holds else 0
        return now


class Monitor:
    """Evaluates the formulas for one role. It keeps no history, only each role's latest event."""

    def __init__(self, role: str, formulas: FormulaTable) -> None:
        self.role, self._formulas = role, formulas
        self.latest: VectorClock = {}

    @property
    def clock(self) -> dict[str, int]:
        return {role: event.number for role, event in sorted(self.latest.items())}

    def record(self, tags: Iterable[str], received: VectorClock | None = None) -> None:
        """Note an event of this role; for a receipt, with the clock that the message carried."""
        merged = dict(self.latest)
        for role, event in (received or {}).items():
            merged[role] = max(event, merged.get(role, event))
        seen = tuple([(role, event.truths) for role, event in merged.items()])
        count = merged[self.role].number if self.role in merged else 0
        truths = self._formulas.truths(self.role, frozenset(tags), seen)
        merged[self.role] = LatestEvent(count + 1, truths)
        self.latest = merged

    def holds(self, formula: Formula) -> bool:
        """At this role's latest event."""
        own = self.latest.get(self.role)
        return own is not None and bool(own.truths & self._formulas.bits[formula])
