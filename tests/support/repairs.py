"""Testing what a repair claims, by running every rule again on the repaired filing."""

from auditflow.causes.edits import apply_edits
from auditflow.rules.catalog import is_tie
from auditflow.rules.sweep import sweep
from auditflow.rules.tieout.coverage import ties_by_fact


def violations(env, rules):
    checks = (check for rule in rules for check in sweep(env, rule).checks.values())
    return {check.case for check in checks if check.outcome == "violation"}


def assert_repair_holds(env, rules, edits, resolved):
    """It clears just the DQC's findings that it says. Of ties it claims less: that its own are
    closed, and that new values break none that supports a number."""
    before, after = violations(env, rules), violations(apply_edits(env, edits), rules)
    ties = {case for case in before | after if is_tie(case.rule)}
    assert after - ties == before - ties - set(resolved)
    assert set(resolved) <= before - after
    if all(edit.kind in ("value", "sign", "scale") for edit in edits):
        supporting = ties_by_fact(env, [sweep(env, rule) for rule in rules]).values()
        assert after.isdisjoint(check.case for checks in supporting for check in checks)
