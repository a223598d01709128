"""The checks that the rules make in a scope, and how each rule ended there."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from auditflow.agents.questions.footing import foot
from auditflow.agents.questions.scope import Scope, checks_in, failed_ties, years_of
from auditflow.agents.questions.unchecked import gaps_in
from auditflow.environment import Environment
from auditflow.environment.gaps import gaps
from auditflow.rules.catalog import find_rule
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import Sweep, summarise, sweep

_FURTHER = "An audit makes only some of these checks: the DQC's rules leave out the others."


class RuleChecks(NamedTuple):
    rules: list[str]  # all that were applied, whether or not they found something to check
    checks: list[Check]
    gaps: list[str]  # what was not checked
    notes: list[str]


def rule_checks(env: Environment, scope: Scope, with_ties: bool = True) -> RuleChecks:
    """An audit's checks, then those of the other columns, then the tie-out's findings."""
    if scope.year and scope.year not in years_of(env, scope):
        return RuleChecks([], [], list(gaps_in(env, scope, [])), [])
    rules = scope.selected_rules()
    further, unfooted = foot(env, scope)
    checks = [check for rule in rules for check in checks_in(env, scope, rule)] + further
    checks += failed_ties(env, scope, checks) if with_ties else []
    missed = [*gaps_in(env, scope, checks), *unfooted]
    return RuleChecks([r.number for r in rules], checks, missed, [_FURTHER] if further else [])


def sweeps_of(
    env: Environment, rules: Iterable[str], checks: Iterable[Check], is_named: bool
) -> list[Sweep]:
    """`is_named`: the question is about certain statements or lines, not the whole filing."""
    found: dict[str, dict[Case, Check]] = {number: {} for number in rules}
    for check in checks:
        known = found.setdefault(check.case.rule, {})
        if check.outcome != "skipped" or check.case not in known:
            known[check.case] = check
    sweeps = (_summary(env, number, own, is_named) for number, own in sorted(found.items()))
    return [swept for swept in sweeps if swept.checks or swept.status == "undecided"]


def flagged_in(sweeps: Sequence[Sweep]) -> list[Check]:
    checks = (check for swept in sweeps for check in swept.checks.values())
    return [check for check in checks if check.outcome in ("violation", "undecided")]


def _summary(env: Environment, number: str, checks: dict[Case, Check], is_named: bool) -> Sweep:
    whole = sweep(env, find_rule(number))
    # What stopped the whole rule may have kept it from these checks too.
    obstacle = whole.reason if whole.status != "not_applicable" else None
    if is_named and obstacle in gaps(env, "calculations"):
        # The question's own totals that lack a calculation are named one by one.
        parts = (part for part in whole.rule.relies_on if part != "calculations")
        obstacle = next((gap for part in parts for gap in gaps(env, part)), None)
    return summarise(env, whole.rule, checks.values(), obstacle)
