"""Which of an audit's checks go to the team, so that one wrong figure is one finding."""

from collections.abc import Hashable, Sequence

from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.relation import Relation, substituted
from auditflow.rules.model import Case, Check, Focus
from auditflow.rules.sweep import Sweep
from auditflow.rules.tieout.discrepancies import Discrepancy, discrepancies


def cases_for_team(env: Environment, sweeps: Sequence[Sweep]) -> dict[Case, Check]:
    """For each check that fails or is undecided, the check that stands for it."""
    flagged = {
        case: check
        for swept in sweeps
        for case, check in swept.checks.items()
        if check.outcome in ("violation", "undecided")
    }
    ties = {swept.rule.number for swept in sweeps if swept.rule.family.is_evidence}
    if not ties:
        return flagged
    flagged |= {c: focused(env, check) for c, check in flagged.items() if c.rule not in ties}
    sums = {
        figures(check.relation): check
        for case, check in reversed(flagged.items())
        if check.relation and check.relation.comparison == "=" and case.rule not in ties
    }
    signs = {
        (check.fact, check.expected): check
        for case, check in reversed(flagged.items())
        if check.relation and check.relation.basis == "sign" and case.rule not in ties
    }
    for discrepancy in discrepancies(env):
        chosen = [check for check in discrepancy.checks if check.case in flagged]
        same = (sums.get(figures(check.relation)) for check in chosen if check.relation)
        signed = (signs.get((check.fact, check.expected)) for check in chosen)
        if lead := next(filter(None, (*same, *signed, *chosen)), None):
            flagged |= {check.case: lead for check in chosen}
    return flagged


def focused(env: Environment, check: Check) -> Check:
    """Another family's failed check, with the figure that the ties single out if it is to blame."""
    if check.relation and check.outcome == "violation":
        foci = filter(None, (_foci(env).get(fact.id) for fact in check.relation.facts))
        for focus in (focus for focus in foci if focus.expected is not None):
            if substituted(check.relation, [focus.fact._replace(value=focus.expected)]).holds:
                return check._replace(focus=focus)
    return check


def upheld(env: Environment) -> list[Discrepancy]:
    """Those that the team makes findings of."""
    return [each for each in discrepancies(env) if each.log_odds > 0]


def figures(relation: Relation) -> Hashable:
    """Equal for one sum, however it is found."""
    return frozenset(aspects(fact) for fact in relation.facts if fact.amount)


def _foci(env: Environment) -> dict[int, Focus]:
    return env.remember("foci", lambda: {d.focus.fact.id: d.focus for d in upheld(env) if d.focus})
