"""Which of an audit's checks go to the team, so that one wrong figure is one finding."""

from collections.abc import Sequence

from auditflow.environment import Environment
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import Sweep
from auditflow.rules.tieout.discrepancies import discrepancies


def cases_for_team(env: Environment, sweeps: Sequence[Sweep]) -> dict[Case, Check]:
    """For each check that fails or is undecided, the check that stands for it."""
    flagged = {
        case: check
        for swept in sweeps
        for case, check in swept.checks.items()
        if check.outcome in ("violation", "undecided")
    }
    if not any(swept.rule.family.is_evidence for swept in sweeps):
        return flagged
    for discrepancy in discrepancies(env):
        chosen = [check for check in discrepancy.checks if check.case in flagged]
        flagged |= {check.case: chosen[0] for check in chosen}
    return flagged
