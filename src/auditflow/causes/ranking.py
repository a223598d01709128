"""Grouping findings by their cause, and ranking the repairs that are proved for each group."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from auditflow.causes.repairs import Clue, Repair
from auditflow.rules.model import Case

# Scores are log odds.
MAX_BEHIND = 5.0  # further behind the best than this, a repair is not listed
_TIE = 0.5  # closer than this, the evidence does not tell two repairs apart
_LEAD = 1.5  # over the next, for a repair to be singled out
_LIKELY = 0.0  # and over a fault that the search cannot name


@dataclass
class ScoredRepair:
    repair: Repair
    clues: list[Clue]
    score: float
    resolves: list[Case] = field(default_factory=list)
    reduces: list[Case] = field(default_factory=list)  # it is one of their faults, and they stay
    reveals: int = 0
    brings: list[Case] = field(default_factory=list)
    is_in_doubt: bool = False  # it is a guess, or has a rival that was not proved

    @property
    def cases(self) -> list[Case]:
        return self.resolves + self.reduces


class RankedRepair(NamedTuple):
    candidate: ScoredRepair
    rank: int  # from 1; equal for a tie
    tied: bool
    singled_out: bool


class CaseGroup(NamedTuple):
    cases: list[Case]
    causes: list[RankedRepair]
    searched: bool = True  # False if the effort ran out first
    withheld: ScoredRepair | None = None  # far the likeliest, but it brings another finding


def order(candidate: ScoredRepair) -> tuple[float, int]:
    return -candidate.score, -len(candidate.resolves)


def grouped(candidates: list[ScoredRepair], cases: list[Case]) -> Iterator[CaseGroup]:
    """Greedily: the best repair's findings are one group, and so on with the rest."""
    distinct: dict[Hashable, ScoredRepair] = {}
    for candidate in sorted(candidates, key=order):
        distinct.setdefault(candidate.repair.effect, candidate)
    left, open_cases = list(distinct.values()), set(cases)
    while left := [c for c in left if open_cases.intersection(c.cases)]:
        best = left[0]
        taken = open_cases.intersection(best.resolves) or open_cases.intersection(best.reduces)
        open_cases -= taken
        rivals = [c for c in left if taken.intersection(c.cases)]
        rivals = [c for c in rivals if c.score >= best.score - MAX_BEHIND]
        listed = [c for c in rivals if c is best or not open_cases.intersection(c.resolves)]
        is_sure = _is_singled_out(best, rivals[1:])
        yield CaseGroup([case for case in cases if case in taken], _ranked(listed, is_sure))
        left = [c for c in left if not c.repair.effect <= best.repair.effect]


def _is_singled_out(best: ScoredRepair, rivals: list[ScoredRepair]) -> bool:
    if best.is_in_doubt or any(fix.needs_judgement for fix in best.repair.fixes):
        return False
    # One that does all that it does, and more, is no rival: the rest has its own evidence.
    others = (c.score for c in rivals if not best.repair.effect <= c.repair.effect)
    return best.score > _LIKELY and all(best.score - score >= _LEAD for score in others)


def _ranked(candidates: list[ScoredRepair], is_sure: bool) -> list[RankedRepair]:
    ranked = [RankedRepair(candidates[0], 1, False, True)] if is_sure else []
    while len(ranked) < len(candidates):
        rest = candidates[len(ranked) :]
        tie = [c for c in rest if rest[0].score - c.score < _TIE]
        rank = len(ranked) + 1
        ranked += [RankedRepair(candidate, rank, len(tie) > 1, False) for candidate in tie]
    return ranked
