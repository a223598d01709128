"""Grouping failed checks by their cause, and ranking the repairs that are proved for each."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from math import isqrt
from typing import NamedTuple

from auditflow.causes.calculations import calculation_fixes
from auditflow.causes.checks import CheckIndex
from auditflow.causes.combined import combined_repairs
from auditflow.causes.edits import apply_edits, edits_of
from auditflow.causes.evidence import arithmetic_clues, breaks_a_check, circumstantial_clues
from auditflow.causes.members import member_fixes
from auditflow.causes.placement import placement_fixes
from auditflow.causes.repairs import Clue, Fix, Repair
from auditflow.causes.values import focus_fixes, value_fixes
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.relation import Relation
from auditflow.rules.catalog import is_tie
from auditflow.rules.model import Case

# Scores are log odds.
_TIE = 0.5  # closer than this, the evidence does not tell two repairs apart
_MAX_BEHIND = 5.0  # further behind the best than this, a repair is not listed
_CONVINCING = 5.0  # below this, several mistakes together are considered too

_FACTS_PER_EFFORT = 250  # going through this many counts as trying one repair


@dataclass
class ScoredRepair:
    repair: Repair
    clues: list[Clue]
    score: float
    resolves: list[Case] = field(default_factory=list)


class RankedRepair(NamedTuple):
    candidate: ScoredRepair
    rank: int  # from 1; equal for a tie
    tied: bool


class CaseGroup(NamedTuple):
    cases: list[Case]
    causes: list[RankedRepair]
    searched: bool = True  # False if the effort ran out first


def find_groups(checks: CheckIndex, effort: int) -> list[CaseGroup]:
    """`effort` limits the repairs that are tried. It is a count, so that results never vary."""
    return _Search(checks, effort).groups()


class _Search:
    def __init__(self, checks: CheckIndex, effort: int) -> None:
        self._checks, self._effort = checks, effort
        self._max_parts = effort // 2  # a sum's repairs cost the square of its parts
        self._max_duplicates = isqrt(effort)  # and each pair of conflicting values is a repair
        # Each by the repair's effect.
        self._weighed: dict[Hashable, list[Clue] | None] = {}
        self._unproved: dict[Hashable, Environment] = {}
        self._proved: dict[Hashable, list[Case]] = {}

    def groups(self) -> list[CaseGroup]:
        failed = self._checks.failed
        # Sums first: their repairs have better evidence, and often clear signs and bounds too.
        waiting = sorted(failed, key=lambda case: self._checks.relations[case].comparison != "=")
        found: dict[Case, list[ScoredRepair]] = {}
        settled: set[Case] = set()
        for case in waiting:
            if case in settled and self._checks.relations[case].comparison != "=":
                found[case] = []
            elif self._effort > 0 and self._is_affordable(case):
                found[case] = self._proved_repairs(case)
                settled.update(found[case][0].resolves if found[case] else ())
        groups = list(_grouped([c for candidates in found.values() for c in candidates], waiting))
        explained = {case for group in groups for case in group.cases}
        return groups + [CaseGroup([c], [], c in found) for c in failed if c not in explained]

    def _is_affordable(self, case: Case) -> bool:
        failed = self._checks.relations[case]
        return len(failed.terms) <= self._max_parts and all(
            _most_duplicates(self._checks.env, fact.concept) <= self._max_duplicates
            for fact in failed.facts
        )

    def _proved_repairs(self, case: Case) -> list[ScoredRepair]:
        checks, failed = self._checks, self._checks.relations[case]
        # Listing the repairs goes through the lines' other facts, even if it finds none.
        lines = sum(len(checks.env.facts_of(fact.concept)) for fact in failed.facts)
        self._effort -= lines // _FACTS_PER_EFFORT
        if is_tie(case.rule):  # only a change of values can be proved to close one
            if proved := self._best(case, [Repair((fix,)) for fix in focus_fixes(checks, case)]):
                return proved
            repairs = (Repair((fix,)) for fix in value_fixes(checks, failed) if not failed.per)
            return self._best(case, [repair for repair in repairs if repair.changes_only_values])
        fixes = [
            *focus_fixes(checks, case),
            *value_fixes(checks, failed),
            *placement_fixes(checks.env, case, failed),
            *calculation_fixes(checks.env, case, failed),
            *member_fixes(checks.env, case, failed),
        ]
        proved = self._best(case, [Repair((fix,)) for fix in fixes])
        if not proved or proved[0].score < _CONVINCING:
            combined = list(combined_repairs(checks, case, failed, self._score_alone))
            proved += self._best(case, combined)
        return sorted(proved, key=_order)

    def _best(self, case: Case, repairs: list[Repair]) -> list[ScoredRepair]:
        failed = self._checks.relations[case]
        weighed = (self._weigh(repair, failed) for repair in repairs)
        plausible = (c for c in weighed if c and _is_plausible(c, failed))
        proved: dict[Hashable, ScoredRepair] = {}
        floor = None
        for candidate in sorted(plausible, key=_order):
            effect = candidate.repair.effect
            if floor is not None and candidate.score < floor:
                break
            if effect not in self._proved:
                self._effort -= 1
                # Popped, since the proof leaves every rule's checks cached in the copy.
                repaired = self._unproved.pop(effect)
                self._proved[effect] = self._checks.prove(candidate.repair, repaired)
            candidate.resolves = self._proved[effect]
            if case in candidate.resolves:
                proved.setdefault(effect, candidate)
                floor = candidate.score - _MAX_BEHIND if floor is None else floor
        return list(proved.values())

    def _weigh(self, repair: Repair, failed: Relation | None) -> ScoredRepair | None:
        checks = self._checks
        key = repair.effect
        if key not in self._weighed:
            self._weighed[key] = None
            if key and not breaks_a_check(checks, repair, failed):
                self._effort -= 1
                repaired = apply_edits(checks.env, edits_of(checks.env, repair))
                self._unproved[key] = repaired
                self._weighed[key] = arithmetic_clues(checks, repair, repaired, failed)
        if (arithmetic := self._weighed[key]) is None:
            return None
        if failed and sum(clue.weight for clue in arithmetic) <= 0:
            return None  # it breaks as much as it repairs
        clues = [*arithmetic, *circumstantial_clues(checks.env, repair)]
        score = sum(clue.weight for clue in clues) - sum(fix.rarity for fix in repair.fixes)
        return ScoredRepair(repair, clues, round(score, 6))

    def _score_alone(self, fix: Fix) -> float:
        candidate = self._weigh(Repair((fix,)), None)
        return candidate.score if candidate else -1e9


def _most_duplicates(env: Environment, concept: str) -> int:
    def count() -> int:
        return max(Counter(map(aspects, env.facts_of(concept))).values(), default=0)

    return env.remember(("most duplicates", concept), count)


def _is_plausible(candidate: ScoredRepair, failed: Relation) -> bool:
    """One common mistake that closes a sum is worth listing. Anything else must beat chance."""
    first, *others = candidate.repair.fixes
    is_guess = first.kind in ("value", "total") or bool(others) or failed.comparison != "="
    return candidate.score > 0 or not is_guess


def _order(candidate: ScoredRepair) -> tuple[float, int]:
    return -candidate.score, -len(candidate.resolves)


def _grouped(candidates: list[ScoredRepair], cases: list[Case]) -> Iterator[CaseGroup]:
    """Greedily: the best repair's findings are one group, and so on with the rest."""
    distinct: dict[Hashable, ScoredRepair] = {}
    for candidate in sorted(candidates, key=_order):
        distinct.setdefault(candidate.repair.effect, candidate)
    left, open_cases = list(distinct.values()), set(cases)
    while left := [c for c in left if open_cases.intersection(c.resolves)]:
        best = left[0]
        taken = open_cases.intersection(best.resolves)
        open_cases -= taken
        alternatives = [
            c
            for c in left
            if taken.intersection(c.resolves)
            and not open_cases.intersection(c.resolves)
            and c.score >= best.score - _MAX_BEHIND
        ]
        yield CaseGroup([case for case in cases if case in taken], _ranked(alternatives))


def _ranked(candidates: list[ScoredRepair]) -> list[RankedRepair]:
    ranked: list[RankedRepair] = []
    while len(ranked) < len(candidates):
        rest = candidates[len(ranked) :]
        tie = [c for c in rest if rest[0].score - c.score < _TIE]
        rank = len(ranked) + 1
        ranked += [RankedRepair(candidate, rank, len(tie) > 1) for candidate in tie]
    return ranked
