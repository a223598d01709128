"""Trying repairs on a filing: weighing each, proving the likeliest, and counting the effort."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from auditflow.causes.belief import is_a_guess, is_absurd, is_believable
from auditflow.causes.checks import CheckIndex
from auditflow.causes.circumstances import circumstantial_clues, typing_clues
from auditflow.causes.edits import apply_edits, edits_of
from auditflow.causes.evidence import Arithmetic, arithmetic, breaks_a_check
from auditflow.causes.proof import Proof, prove
from auditflow.causes.ranking import MAX_BEHIND, ScoredRepair, order
from auditflow.causes.repairs import Fix, Repair
from auditflow.causes.writing import ways_to_write
from auditflow.environment import Environment
from auditflow.environment.relation import Relation
from auditflow.rules.model import Case, Check

MAX_PROVED = 8  # for one finding
_MAX_COPIES = 6
_WORTH_NAMING = 10.0  # log odds, for a repair that cannot be offered
FACTS_PER_EFFORT = 250  # going through this many counts as trying one repair


@dataclass
class Effort:
    """A count, so that results never vary."""

    whole: int
    left: int


class Trials:
    def __init__(self, checks: CheckIndex, effort: Effort) -> None:
        self._checks, self._env, self._effort = checks, checks.env, effort
        self._weighed: dict[Hashable, Arithmetic | None] = {}
        self._proved: dict[Hashable, Proof | None] = {}
        self.withheld: dict[Case, ScoredRepair] = {}  # since they bring another finding
        # A copy remembers its ties and sweeps, which are most of the cost of a proof.
        self.kept = lru_cache(_MAX_COPIES)(self._repaired)

    def ranked(self, check: Check, repairs: Iterable[Repair]) -> list[ScoredRepair]:
        weighed = (self.weigh(repair, check.relation) for repair in repairs)
        return sorted(filter(None, weighed), key=order)

    def best(self, check: Check, repairs: Iterable[Repair]) -> list[ScoredRepair]:
        proved: dict[Hashable, ScoredRepair] = {}
        unproved: list[ScoredRepair] = []
        for candidate in self.ranked(check, repairs):
            first = next(iter(proved.values()), None)
            if first and candidate.score < first.score - MAX_BEHIND:
                break
            if len(proved) == MAX_PROVED or self._effort.left < -self._effort.whole // 3:
                return [replace(each, is_in_doubt=True) for each in proved.values()]
            if candidate.repair.effect not in proved:
                if found := self.prove(candidate, check.case):
                    proved[candidate.repair.effect] = found
                else:
                    unproved.append(candidate)
        # Where the evidence points far more to something else, what is left merely works.
        for found in proved.values():
            found.is_in_doubt |= any(_outweighs(other, found) for other in unproved)
        return list(proved.values())

    def prove(self, candidate: ScoredRepair, case: Case | None) -> ScoredRepair | None:
        """In the first way to write the repair that breaks nothing and clears `case`."""
        for repair in ways_to_write(self._env, candidate.repair):
            if (key := _key(repair)) not in self._proved:
                self._effort.left -= self.proof_cost
                self._proved[key] = prove(self._checks, repair, self.kept(repair))
            if (proof := self._proved[key]) and case in (None, *proof.resolves):
                found = replace(candidate, repair=repair, **proof._asdict())
                if not proof.brings:
                    return found
                if case and not repair.fixes[1:] and candidate.score >= _WORTH_NAMING:
                    self.withheld.setdefault(case, found)
        return None

    @property
    def proof_cost(self) -> int:
        return 1 + len(self._env.filing.facts) // FACTS_PER_EFFORT

    def weigh(self, repair: Repair, failed: Relation | None) -> ScoredRepair | None:
        """None for a repair that is not to be believed."""
        scored = self._scored(repair, failed)
        if scored and is_believable(self._checks, repair, failed, scored[1], scored[0].score):
            return scored[0]
        return None

    def _scored(
        self, repair: Repair, failed: Relation | None
    ) -> tuple[ScoredRepair, Arithmetic] | None:
        env, key = self._env, _key(repair)
        if key not in self._weighed:
            is_worth_it = repair.effect and not is_absurd(env, repair)
            ways = ways_to_write(env, repair) if is_worth_it else []
            tried = (self._arithmetic(way, failed) for way in ways)
            self._weighed[key] = next(filter(None, tried), None)
        if (found := self._weighed[key]) is None:
            return None
        clues = [*found.clues, *circumstantial_clues(env, repair)]
        clues += (typing := typing_clues(self._checks, repair, found.closed))
        score = sum(clue.weight for clue in clues) - sum(fix.rarity for fix in repair.fixes)
        is_guess = is_a_guess(env, repair, found, by_elimination=bool(typing))
        return ScoredRepair(repair, clues, round(score, 6), is_in_doubt=is_guess), found

    def _arithmetic(self, repair: Repair, failed: Relation | None) -> Arithmetic | None:
        if breaks_a_check(self._checks, repair, failed):
            return None
        self._effort.left -= 1
        return arithmetic(self._checks, repair, self._repaired(repair))

    def _repaired(self, repair: Repair) -> Environment:
        return apply_edits(self._env, edits_of(self._env, repair))

    def score_alone(self, fix: Fix) -> float:
        scored = self._scored(Repair((fix,)), None)
        return scored[0].score if scored else -1e9


def _outweighs(other: ScoredRepair, found: ScoredRepair) -> bool:
    is_apart = other.repair.effect.isdisjoint(found.repair.effect)
    return is_apart and other.score > found.score + MAX_BEHIND


def _key(repair: Repair) -> Hashable:
    """A tenfold value may be a wrong scale or a digit too many, and the page tells them apart."""
    return repair.effect, tuple(fix.kind for fix in repair.fixes)
