"""The rules' checks on a filing, indexed by fact, and the proof of a repair against them."""

from collections.abc import Collection, Hashable, Iterator, Sequence

from auditflow.causes.repairs import Repair
from auditflow.causes.ties import Ties
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.footing import foots
from auditflow.environment.relation import Relation
from auditflow.environment.sums import sums_involving
from auditflow.rules.kit import Rule
from auditflow.rules.kit.runner import PluginError
from auditflow.rules.model import Case, Check, Focus
from auditflow.rules.sweep import Sweep, sweep
from auditflow.rules.tieout.selection import focused
from auditflow.xbrl.values import Fact


def evidence_key(relation: Relation) -> Hashable:
    """Equal for a sum that two statements both declare, so that it counts once."""
    return relation.comparison, frozenset(aspects(f) for f in relation.facts if f.amount)


class CheckIndex:
    def __init__(
        self,
        env: Environment,
        rules: Sequence[Rule],
        asked: Check | None = None,
        findings: Collection[Case] = (),
    ) -> None:
        """An `asked` check is taken as failed, whatever its rule says. A tie that fails counts
        only if it is among `findings`."""
        self.env = env
        # A validator reads files, so it cannot try an edit that is only in memory.
        rules = [rule for rule in rules if not rule.family.is_validator]
        self.sweeps = [sweep(env, rule) for rule in rules if not rule.family.is_evidence]
        self.tie_sweeps = [sweep(env, rule) for rule in rules if rule.family.is_evidence]
        self._ties = Ties(env, self.tie_sweeps, findings)
        checks = {case: check for swept in self.sweeps for case, check in swept.checks.items()}
        checks |= {check.case: check for check in self._ties.failed}
        if asked:
            checks[asked.case] = asked._replace(outcome="violation")
        self.relations = {
            case: check.relation
            for case, check in checks.items()
            if check.relation and check.outcome in ("violation", "consistent")
        }
        self.failed = {c: checks[c] for c in self.relations if checks[c].outcome == "violation"}
        lines = {f.concept: None for case in self.failed for f in self.relations[case].facts}
        known = set(map(evidence_key, self.relations.values())) if self.tie_sweeps else set()
        for tie in (*self._ties.others, *self._ties.holding_on(env, lines)):
            if tie.relation and evidence_key(tie.relation) not in known:
                self.relations.setdefault(tie.case, tie.relation)
        self._by_fact: dict[int, list[Case]] = {}
        for case, relation in self.relations.items():
            for fact in relation.facts:
                self._by_fact.setdefault(fact.id, []).append(case)

    def focus(self, case: Case) -> Focus | None:
        check = self.failed[case]
        return check.focus or (focused(self.env, check).focus if self.tie_sweeps else None)

    def involving(self, fact: Fact) -> Sequence[Case]:
        return self._by_fact.get(fact.id, ())

    def equations_involving(self, fact: Fact) -> list[Relation]:
        """Those that a rule checks and those that the filing declares, each once."""
        checked = (self.relations[case] for case in self.involving(fact))
        declared = (found.relation for found in sums_involving(self.env, fact))
        equations = (r for r in (*checked, *declared) if r.comparison == "=")
        return list({evidence_key(relation): relation for relation in equations}.values())

    def is_cleared(self, fact: Fact) -> bool:
        """Whether the fact is in a sum that foots."""
        return any(map(foots, self.equations_involving(fact)))

    def prove(self, repair: Repair, repaired: Environment) -> list[Case]:
        """The findings that a repair clears; none if anything got worse.

        Every rule runs again: one that made no check on a fact may make one on its new value.
        Where only amounts change, a rule that never read those facts would end as it did.
        """
        if (resolved := self._ties.prove(repair)) is None:
            return []
        changed = [new for _, new in repair.changes]
        only_amounts = repaired.has_structure_of(self.env)
        for before in self.sweeps:
            if only_amounts and not before.may_have_read(changed):
                continue
            try:
                after = sweep(repaired, before.rule)
            except PluginError:
                return []
            if _is_worse(before, after):
                return []
            resolved += [case for case in _cases(before, "violation") if _is_gone(case, after)]
        return resolved


def is_incomplete(swept: Sweep) -> bool:
    return bool(swept.reason) and swept.status != "not_applicable"


def _is_worse(before: Sweep, after: Sweep) -> bool:
    """A new finding, or something that can no longer be checked."""
    if is_incomplete(after) and after.reason not in (before.reason, *before.gaps):
        return True
    return any(
        case not in before.checks or before.checks[case].outcome != outcome
        for outcome in ("violation", "undecided")
        for case in _cases(after, outcome)
    )


def _is_gone(case: Case, after: Sweep) -> bool:
    if case in after.checks:
        return after.checks[case].outcome != "violation"
    return not is_incomplete(after)  # the rule may have stopped short of it


def _cases(swept: Sweep, outcome: str) -> Iterator[Case]:
    return (case for case, check in swept.checks.items() if check.outcome == outcome)
