"""The tie-out's relations, as evidence for repairs and as part of their proof.

Finding the ties again would take too long for each repair, so they are tested as they stand. That
proves something only of a repair that changes nothing but values.
"""

from collections.abc import Collection, Sequence

from auditflow.causes.repairs import Repair
from auditflow.environment import Environment
from auditflow.environment.relation import substituted
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import Sweep
from auditflow.rules.tieout.coverage import ties_by_fact
from auditflow.rules.tieout.selection import upheld


class Ties:
    def __init__(self, env: Environment, sweeps: Sequence[Sweep], findings: Collection[Case]):
        self._holding = ties_by_fact(env, sweeps)
        # By a finding's case: every tie that fails with it.
        self._failing: dict[Case, Sequence[Check]] = {}
        self.failed: list[Check] = []
        self.others: list[Check] = []  # failed ties that are no findings of their own
        for each in upheld(env) if sweeps else ():
            checks = [check for check in each.checks if check.relation]
            self._failing |= {c.case: each.checks for c in checks if c.case in findings}
            self.others += [check for check in checks if check.case not in findings]
            self.failed += [check for check in checks if check.case in findings]

    def holding_on(self, env: Environment, concepts: Collection[str]) -> list[Check]:
        facts = (fact for concept in concepts for fact in env.numbers_of(concept))
        return list({c.case: c for f in facts for c in self._holding.get(f.id, ())}.values())

    def prove(self, repair: Repair) -> list[Case] | None:
        """The findings whose every tie the repair closes. None if it breaks a tie that holds."""
        if not repair.changes_only_values:
            return []
        facts = [new for _, new in repair.changes]
        ids = {fact.id for fact in facts}

        def holds(check: Check) -> bool:
            if check.relation is None:
                return check.fact is not None and check.fact.id in ids
            return substituted(check.relation, facts).holds

        if not all(holds(check) for id in ids for check in self._holding.get(id, ())):
            return None
        return [case for case, checks in self._failing.items() if all(map(holds, checks))]
