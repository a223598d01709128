"""Which numbers are tied."""

from collections.abc import Sequence

from auditflow.environment import Environment
from auditflow.rules.model import Check
from auditflow.rules.sweep import Sweep


def ties_by_fact(env: Environment, sweeps: Sequence[Sweep]) -> dict[int, list[Check]]:
    """By a fact's id, the ties that hold and would give a finding if it were materially wrong.

    Of a number that is tagged more than once, only the tag in `env.facts` is listed.
    """
    found: dict[int, list[Check]] = {}
    for swept in sweeps:
        for check in swept.checks.values() if swept.rule.family.is_evidence else ():
            if check.outcome == "consistent" and check.relation:
                for fact in check.relation.facts:
                    found.setdefault(fact.id, []).append(check)
    return found
