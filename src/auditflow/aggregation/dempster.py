"""Dempster's rule on the frame {violation, consistent}."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Mass:
    """Belief committed to each answer. The rest, `unknown`, is on the whole frame (Θ)."""

    violation: float = 0.0
    consistent: float = 0.0

    def __post_init__(self) -> None:
        if not (min(self.violation, self.consistent) >= 0 and self.committed <= 1 + 1e-9):
            raise ValueError(f"not a mass function: {self}")

    @property
    def committed(self) -> float:
        return self.violation + self.consistent

    @property
    def unknown(self) -> float:
        return max(0.0, 1 - self.committed)

    @property
    def probability(self) -> float:
        """Of a violation, with what is unknown split evenly."""
        return self.violation + self.unknown / 2

    @property
    def verdict(self) -> Literal["violation", "consistent", "undecided"]:
        if math.isclose(self.violation, self.consistent, abs_tol=1e-9):
            return "undecided"
        return "violation" if self.violation > self.consistent else "consistent"


VACUOUS = Mass()


class Fusion(NamedTuple):
    mass: Mass
    conflict: float  # K

    @property
    def trust(self) -> float:
        """τ. It stays high under strong disagreement, so it means little without K."""
        return 1 - self.mass.unknown


def combine(one: Mass, other: Mass) -> Fusion:
    conflict = one.violation * other.consistent + one.consistent * other.violation
    violation = one.violation * (other.violation + other.unknown) + one.unknown * other.violation
    consistent = (
        one.consistent * (other.consistent + other.unknown) + one.unknown * other.consistent
    )
    agreed = violation + consistent + one.unknown * other.unknown  # 1 - K, without cancellation
    if agreed <= 0:
        return Fusion(VACUOUS, 1.0)
    return Fusion(Mass(violation / agreed, consistent / agreed), conflict)
