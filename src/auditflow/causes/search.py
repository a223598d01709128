"""For each finding, the repairs that are believable and proved, the likeliest first."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from math import isqrt

from auditflow.causes.belief import is_absurd, is_believable
from auditflow.causes.calculations import calculation_fixes
from auditflow.causes.checks import DEPRECATED, CheckIndex, can_have_a_cause, figures_of
from auditflow.causes.circumstances import circumstantial_clues, typing_clues
from auditflow.causes.combined import combined_repairs
from auditflow.causes.concepts import concept_fixes, successor_fixes
from auditflow.causes.edits import apply_edits, edits_of
from auditflow.causes.evidence import Arithmetic, arithmetic, breaks_a_check
from auditflow.causes.members import member_fixes
from auditflow.causes.other_faults import known_faults, together
from auditflow.causes.placement import placement_fixes
from auditflow.causes.printed import printed_fixes
from auditflow.causes.proof import Proof, prove
from auditflow.causes.ranking import MAX_BEHIND, CaseGroup, ScoredRepair, grouped, order
from auditflow.causes.repairs import Fix, Repair
from auditflow.causes.subtotals import subtotal_fixes
from auditflow.causes.values import fixes_from_other_evidence, value_fixes
from auditflow.causes.writing import ways_to_write, with_precision
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.relation import Relation
from auditflow.rules.model import Case, Check

_CONVINCING = 5.0  # log odds. Below this, several mistakes together are considered too
_MAX_PROVED = 8  # for one finding
_FACTS_PER_EFFORT = 250  # going through this many counts as trying one repair


@dataclass
class _Effort:
    """A count, so that results never vary."""

    whole: int
    left: int


def find_groups(checks: CheckIndex, effort: int) -> list[CaseGroup]:
    """`effort` limits the repairs that are tried."""
    return _Search(checks, _Effort(effort, effort)).groups()


def _turn(check: Check) -> int:
    """Sums first: their repairs have better evidence, and often clear the other findings too."""
    if check.relation:
        return 0 if check.relation.comparison == "=" else 2
    return 3 if check.case.rule == DEPRECATED else 1


class _Search:
    def __init__(self, checks: CheckIndex, effort: _Effort) -> None:
        self._checks, self._env, self._effort = checks, checks.env, effort
        self._weighed: dict[Hashable, Arithmetic | None] = {}
        self._proved: dict[Hashable, Proof | None] = {}
        self._withheld: dict[Case, ScoredRepair] = {}

    def groups(self) -> list[CaseGroup]:
        checks = list(filter(can_have_a_cause, self._checks.violations.values()))
        waiting = sorted(checks, key=_turn)
        found: dict[Case, list[ScoredRepair]] = {}
        settled: set[Case] = set()
        for check in waiting:
            if check.case in settled and _turn(check):
                found[check.case] = []
            elif self._effort.left > 0 and self._is_affordable(check):
                found[check.case] = own = self._repairs(check)
                settled.update(own[0].resolves if own else ())
        first = [own[0] for own in found.values() if own]
        convinced = {case for c in first if c.score >= _CONVINCING for case in c.resolves}
        for check in (c for c in waiting if c.case in found and c.case not in convinced):
            if check.relation and check.relation.terms and self._effort.left > 0:
                own = self._after_other_faults(check, first) or self._in_part(check)
                found[check.case] += own
        candidates = [c for own in found.values() for c in own if not self._is_outdone(c)]
        groups = list(grouped(candidates, [check.case for check in waiting]))
        explained = {case for group in groups for case in group.cases}
        left = (c.case for c in checks if c.case not in explained and c.case.rule != DEPRECATED)
        return groups + [CaseGroup([c], [], c in found, self._withheld.get(c)) for c in left]

    def _is_outdone(self, candidate: ScoredRepair) -> bool:
        """A repair that merely works must not stand in for the true one, where that is withheld."""
        withheld = (self._withheld.get(case) for case in candidate.cases)
        return any(other and other.score > candidate.score + 2 * MAX_BEHIND for other in withheld)

    def _is_affordable(self, check: Check) -> bool:
        """A sum's repairs cost the square of its parts, and each pair of duplicates is a repair."""
        facts, effort = figures_of(check), self._effort.whole
        return len(facts) <= effort // 2 + 1 and all(
            _most_duplicates(self._env, fact.concept) <= isqrt(effort) for fact in facts
        )

    def _repairs(self, check: Check) -> list[ScoredRepair]:
        checks, case, failed = self._checks, check.case, check.relation
        # Listing the repairs goes through the lines' other facts, even if it finds none.
        lines = sum(len(self._env.facts_of(fact.concept)) for fact in figures_of(check))
        self._effort.left -= lines // _FACTS_PER_EFFORT
        proved = self._best(check, self._alone(self._fixes(check)))
        if failed and not failed.per and (not proved or proved[0].score < _CONVINCING):
            proved += self._best(check, combined_repairs(checks, case, failed, self._score_alone))
        return sorted(proved, key=order)

    def _fixes(self, check: Check) -> Iterator[Fix]:
        env, case, failed = self._env, check.case, check.relation
        yield from fixes_from_other_evidence(self._checks, check)
        if failed is None:
            yield from printed_fixes(env, check)
            yield from successor_fixes(env, check)
            return
        yield from value_fixes(self._checks, failed)
        if not failed.per:
            yield from placement_fixes(env, case, failed)
            yield from calculation_fixes(env, case, failed)
            yield from member_fixes(env, case, failed)
            yield from subtotal_fixes(env, case, failed)
            yield from concept_fixes(env, failed)

    def _alone(self, fixes: Iterable[Fix]) -> list[Repair]:
        return [Repair((with_precision(self._env, fix),)) for fix in fixes]

    def _after_other_faults(self, check: Check, first: list[ScoredRepair]) -> list[ScoredRepair]:
        """A slip in a sum that has another fault too, which other evidence shows."""
        repairs, proved = [candidate.repair for candidate in first], []
        for fault in known_faults(self._checks, check, repairs, self._score_alone):
            self._effort.left -= 2 * self._proof_cost
            rest = CheckIndex(self._repaired(fault), self._checks.rules, findings=[check.case])
            search = _Search(rest, self._effort)
            left = rest.like(check)
            for slip in search._best(left, search._alone(search._fixes(left))) if left else ():
                if slip.repair.effect in {repair.effect for repair in repairs}:
                    continue  # it has been found by itself
                whole = replace(slip, repair=together(self._env, slip.repair, fault))
                # With one unknown more, a digit that fits is as likely to be chance.
                whole.has_rivals |= slip.repair.fixes[0].kind in ("digit", "value", "total")
                is_sound = whole.repair.fixes and not is_absurd(self._env, whole.repair)
                if is_sound and slip.score > 0 and (found := self._prove(whole, check.case)):
                    proved.append(found)
            if proved:
                break
        return proved

    def _in_part(self, check: Check) -> list[ScoredRepair]:
        """A fault that other evidence shows, though the sum would still fail without it."""
        assert check.relation
        fixes = [
            *fixes_from_other_evidence(self._checks, check),
            *subtotal_fixes(self._env, check.case, check.relation),
        ]
        weighed = filter(None, (self._weigh(repair, None) for repair in self._alone(fixes)))
        best = sorted((c for c in weighed if c.score >= _CONVINCING), key=order)[:2]
        proved = filter(None, (self._prove(candidate, None) for candidate in best))
        return [c if check.case in c.resolves else replace(c, reduces=[check.case]) for c in proved]

    def _best(self, check: Check, repairs: Iterable[Repair]) -> list[ScoredRepair]:
        weighed = (self._weigh(repair, check.relation) for repair in repairs)
        proved: dict[Hashable, ScoredRepair] = {}
        unproved: list[ScoredRepair] = []
        for candidate in sorted(filter(None, weighed), key=order):
            first = next(iter(proved.values()), None)
            if first and candidate.score < first.score - MAX_BEHIND:
                break
            if len(proved) == _MAX_PROVED or self._effort.left < -self._effort.whole // 3:
                return [replace(each, has_rivals=True) for each in proved.values()]
            if candidate.repair.effect not in proved:
                if found := self._prove(candidate, check.case):
                    proved[candidate.repair.effect] = found
                else:
                    unproved.append(candidate)
        # Where the evidence points far more to something else, what is left merely works.
        return [
            replace(found, has_rivals=any(_outweighs(other, found) for other in unproved))
            for found in proved.values()
        ]

    def _prove(self, candidate: ScoredRepair, case: Case | None) -> ScoredRepair | None:
        """In the first way to write the repair that breaks nothing and clears `case`."""
        for repair in ways_to_write(self._env, candidate.repair):
            if (key := _key(repair)) not in self._proved:
                self._effort.left -= self._proof_cost
                self._proved[key] = prove(self._checks, repair, self._repaired(repair))
            if (proof := self._proved[key]) and case in (None, *proof.resolves):
                found = replace(candidate, repair=repair, **proof._asdict())
                if not proof.brings:
                    return found
                if case and candidate.score >= 2 * _CONVINCING:
                    self._withheld.setdefault(case, found)
        return None

    @property
    def _proof_cost(self) -> int:
        return 1 + len(self._env.filing.facts) // _FACTS_PER_EFFORT

    def _weigh(self, repair: Repair, failed: Relation | None) -> ScoredRepair | None:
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
        clues += typing_clues(self._checks, repair, found.closed)
        score = sum(clue.weight for clue in clues) - sum(fix.rarity for fix in repair.fixes)
        return ScoredRepair(repair, clues, round(score, 6)), found

    def _arithmetic(self, repair: Repair, failed: Relation | None) -> Arithmetic | None:
        if breaks_a_check(self._checks, repair, failed):
            return None
        self._effort.left -= 1
        return arithmetic(self._checks, repair, self._repaired(repair))

    def _repaired(self, repair: Repair) -> Environment:
        return apply_edits(self._env, edits_of(self._env, repair))

    def _score_alone(self, fix: Fix) -> float:
        scored = self._scored(Repair((fix,)), None)
        return scored[0].score if scored else -1e9


def _outweighs(other: ScoredRepair, found: ScoredRepair) -> bool:
    is_apart = other.repair.effect.isdisjoint(found.repair.effect)
    return is_apart and other.score > found.score + MAX_BEHIND


def _key(repair: Repair) -> Hashable:
    """A tenfold value may be a wrong scale or a digit too many, and the page tells them apart."""
    return repair.effect, tuple(fix.kind for fix in repair.fixes)


def _most_duplicates(env: Environment, concept: str) -> int:
    def count() -> int:
        return max(Counter(map(aspects, env.facts_of(concept))).values(), default=0)

    return env.remember(("most duplicates", concept), count)
