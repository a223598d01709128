"""A filing or a copy of it, with its audit."""

from collections.abc import Sequence
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.relation import substituted
from auditflow.results import AuditResult, Cause, Finding
from auditflow.results.edits import ConceptEdit
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import Sweep, sweep


class Audited(NamedTuple):
    env: Environment
    result: AuditResult

    def swept(self, rule: str) -> Sweep:
        return sweep(self.env, find_rule(rule))  # which the audit has made already

    def check(self, case: Case | None) -> Check | None:
        return self.swept(case.rule).checks.get(case) if case else None

    def holds(self, check: Check | None, earlier: "Audited") -> bool | None:
        """Whether the arithmetic of an earlier draft's check holds with this one's values.

        None if it has none, or its facts have moved. They keep their ids: an added one comes last.
        """
        if not (check and (relation := check.relation)):
            return None
        ids = [fact.id for fact in relation.facts if fact.filing == earlier.env.filing.sha256]
        pairs = [(earlier.env.filing.facts[id], self.env.filing.facts[id]) for id in ids]
        changed = [new for old, new in pairs if new.value != old.value]
        is_moved = any(aspects(new) != aspects(old) for old, new in pairs)
        if is_moved or any(fact.is_nil for fact in changed):
            return None
        return substituted(relation, changed).holds


def case_after(finding: Finding, causes: Sequence[Cause]) -> Case | None:
    """Its case in a copy where these repairs have replaced concepts."""
    names = {e.before: e.after for c in causes for e in c.edits if isinstance(e, ConceptEdit)}
    if not (case := finding.case.as_case()):
        return None
    concept, axis, detail = (names.get(n or "", n) for n in (case.concept, case.axis, case.detail))
    pairs = sorted((names.get(a, a), names.get(m, m)) for a, m in case.dimensions)
    return case._replace(concept=concept, axis=axis, detail=detail, dimensions=tuple(pairs))


def is_hidden(check: Check) -> bool:
    """Whether a rule skips what would fail. Some skip a sum just because it looks right."""
    return check.outcome == "skipped" and not (check.relation and check.relation.holds)
