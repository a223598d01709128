"""Each planted assertion fails on its wrong value, and passes on its right one."""

from decimal import Decimal

import pytest
from support.assertions import plant, planted

from auditflow.audit import load
from auditflow.rules.catalog import select_rules
from auditflow.rules.kit.runner import RuleRunner
from auditflow.rules.sweep import summarise

RULES = sorted({case.code.partition(".")[0] for case in planted()})


@pytest.mark.parametrize("rule", RULES)
def test_each_assertion_fails_on_its_wrong_value(draft, rule):
    plant(draft, wrong=True)
    findings = draft.audit(rule).findings
    assert sorted((f.rule, f.reported, f.expected) for f in findings) == sorted(
        (f"DQC.US.{c.code}", Decimal(c.reported or c.wrong), c.expected and Decimal(c.expected))
        for c in planted()
        if c.code.startswith(rule)
    )
    assert findings
    assert all(f.verdict == "violation" and f.arithmetic and f.message for f in findings)


def test_each_assertion_passes_on_its_right_value(draft):
    plant(draft, wrong=False)
    env = load(draft.write(), offline=True)
    # The cases lie in no statement, which an audit would call a gap.
    sweeps = [
        summarise(env, rule, RuleRunner(env, rule).all().checks) for rule in select_rules(RULES)
    ]
    assert {swept.rule.number: swept.status for swept in sweeps} == dict.fromkeys(RULES, "passed")
    constrained = {
        case.code
        for swept in sweeps
        for case, check in swept.checks.items()
        if check.outcome == "consistent" and check.relation and check.relation.holds
    }
    assert constrained == {f"DQC.US.{case.code}" for case in planted()}


def test_the_forensic_auditor_redoes_each_one_by_intervals(draft):
    plant(draft, wrong=True)
    verdicts = {
        finding.rule: auditor.verdict
        for finding in draft.audit(RULES).findings
        for auditor in finding.auditors
        if auditor.role == "forensic"
    }
    assert {rule: verdict for rule, verdict in verdicts.items() if verdict != "violation"} == {
        # One unit over, in rules that allow nothing for rounding.
        **{f"DQC.US.{c.code}": "consistent" for c in planted() if c.code.startswith("0009")},
        "DQC.US.0128.9594": "consistent",
        "DQC.US.0187.10173": "consistent",
        "DQC.US.0187.10176": "consistent",
        "DQC.US.0187.10179": "consistent",
        # A count of members is nothing to recompute.
        "DQC.US.0150.10076": "undecided",
    }
