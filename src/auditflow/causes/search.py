"""For each finding, the repairs that are believable and proved, the likeliest first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import isqrt

from auditflow.causes.belief import is_absurd
from auditflow.causes.calculations import calculation_fixes
from auditflow.causes.checks import DEPRECATED, CheckIndex, can_have_a_cause, figures_of
from auditflow.causes.combined import combined_repairs
from auditflow.causes.concepts import concept_fixes, successor_fixes
from auditflow.causes.members import member_fixes
from auditflow.causes.other_faults import are_apart, known_faults, together
from auditflow.causes.placement import placement_fixes
from auditflow.causes.printed import printed_fixes
from auditflow.causes.ranking import MAX_BEHIND, CaseGroup, ScoredRepair, grouped, order
from auditflow.causes.repairs import Clue, Fix, Repair
from auditflow.causes.subtotals import subtotal_fixes
from auditflow.causes.trials import FACTS_PER_EFFORT, MAX_PROVED, Effort, Trials
from auditflow.causes.values import fixes_from_other_evidence, value_fixes
from auditflow.causes.writing import with_precision
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.rules.model import Case, Check

_CONVINCING = 5.0  # log odds. Below this, several mistakes together are considered too


def find_groups(checks: CheckIndex, effort: int) -> list[CaseGroup]:
    """`effort` limits the repairs that are tried."""
    return _Search(checks, Effort(effort, effort)).groups()


def _turn(check: Check) -> int:
    """Sums first: their repairs have better evidence, and often clear the other findings too."""
    if check.relation:
        return 0 if check.relation.comparison == "=" else 2
    return 3 if check.case.rule == DEPRECATED else 1


class _Search:
    def __init__(self, checks: CheckIndex, effort: Effort) -> None:
        self._checks, self._env, self._effort = checks, checks.env, effort
        self._trials = Trials(checks, effort)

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
        for case, withheld in list(self._trials.withheld.items()):
            if case not in convinced and self._effort.left > 0:
                found[case] += self._with_what_it_hid(withheld, case)
        candidates = [c for own in found.values() for c in own if not self._is_outdone(c)]
        groups = list(grouped(candidates, [check.case for check in waiting]))
        explained = {case for group in groups for case in group.cases}
        left = (c.case for c in checks if c.case not in explained and c.case.rule != DEPRECATED)
        return groups + [CaseGroup([c], [], c in found, self._trials.withheld.get(c)) for c in left]

    def _is_outdone(self, candidate: ScoredRepair) -> bool:
        """A repair that merely works must not stand in for the true one, where that is withheld."""
        withheld = (self._trials.withheld.get(case) for case in candidate.cases)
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
        self._effort.left -= lines // FACTS_PER_EFFORT
        proved = self._trials.best(check, self._alone(self._fixes(check)))
        if failed and not failed.per and (not proved or proved[0].score < _CONVINCING):
            proved += self._trials.best(
                check, combined_repairs(checks, case, failed, self._trials.score_alone)
            )
        return sorted(proved, key=order)

    def likely_repairs(self, check: Check) -> list[ScoredRepair]:
        """Of one mistake each, and not yet proved."""
        weighed = self._trials.ranked(check, self._alone(self._fixes(check)))
        least = max(0.0, weighed[0].score - MAX_BEHIND) if weighed else 0.0
        return [each for each in weighed if each.score > least][:MAX_PROVED]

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
        for fault in known_faults(self._checks, check, repairs, self._trials.score_alone):
            self._effort.left -= 2 * self._trials.proof_cost
            if not (left := self._checks.of_copy(self._trials.kept(fault), check)):
                continue
            for slip in _Search(left[0], self._effort).likely_repairs(left[1]):
                if slip.repair.effect in {repair.effect for repair in repairs}:
                    continue  # it has been found by itself
                whole = replace(slip, repair=together(self._env, slip.repair, fault))
                # With one unknown more, a digit that fits is as likely to be chance.
                whole.is_in_doubt |= slip.repair.fixes[0].kind in ("digit", "value", "total")
                is_sound = whole.repair.fixes and not is_absurd(self._env, whole.repair)
                if is_sound and (found := self._trials.prove(whole, check.case)):
                    proved.append(found)
            if proved:
                break
        return proved

    def _with_what_it_hid(self, withheld: ScoredRepair, case: Case) -> list[ScoredRepair]:
        """A repair that uncovers another fault, together with the sure repair of that one."""
        checks, first = self._checks, withheld.repair
        self._effort.left -= self._trials.proof_cost
        copy = self._trials.kept(first)
        rest = CheckIndex(copy, checks.rules, None, withheld.brings, checks.with_ties)
        uncovered = [rest.violations.get(brought) for brought in withheld.brings]
        later = _Search(rest, self._effort).sure_repair(uncovered)
        if later is None or not are_apart(first, later):
            return []
        clue = Clue(0.0, "The first fault hides the second, which is repaired with it.")
        whole = replace(
            withheld, repair=Repair(first.fixes + later.fixes), clues=[*withheld.clues, clue]
        )
        return list(filter(None, [self._trials.prove(whole, case)]))

    def sure_repair(self, failed: list[Check | None]) -> Repair | None:
        """Of all of these, if the evidence singles out one for each."""
        repair, settled = Repair(()), set[Case]()
        for check in failed:
            if check is None or not (can_have_a_cause(check) and self._is_affordable(check)):
                return None
            if check.case not in settled:
                group = next(grouped(self._repairs(check), [check.case]), None)
                if not (group and (best := group.causes[0]).singled_out):
                    return None
                if not are_apart(repair, best.candidate.repair):
                    return None
                repair = Repair(repair.fixes + best.candidate.repair.fixes)
                settled.update(best.candidate.resolves)
        return repair

    def _in_part(self, check: Check) -> list[ScoredRepair]:
        """A fault that other evidence shows, though the sum would still fail without it."""
        assert check.relation
        fixes = [
            *fixes_from_other_evidence(self._checks, check),
            *subtotal_fixes(self._env, check.case, check.relation),
        ]
        weighed = filter(None, (self._trials.weigh(repair, None) for repair in self._alone(fixes)))
        best = sorted((c for c in weighed if c.score >= _CONVINCING), key=order)[:2]
        proved = filter(None, (self._trials.prove(candidate, None) for candidate in best))
        return [c if check.case in c.resolves else replace(c, reduces=[check.case]) for c in proved]


def _most_duplicates(env: Environment, concept: str) -> int:
    def count() -> int:
        return max(Counter(map(aspects, env.facts_of(concept))).values(), default=0)

    return env.remember(("most duplicates", concept), count)
