"""Each assertion fails on a small filing, and passes once that is put right."""

import re
from collections import Counter

import pytest
from support.dqc_cases import all_cases

from auditflow.rules.catalog import find_rule

each_case = pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.name)


@each_case
def test_the_wrong_draft_fails(draft, shared, case):
    case.build(draft, True)
    audit = draft.audit(case.rule, case.inline)
    assert Counter((f.rule, f.concept) for f in audit.findings) == Counter(case.findings)
    assert [(rule.status, rule.reason) for rule in audit.rules] == [("failed", None)]
    for finding in audit.findings:
        assert finding.verdict == finding.fused_verdict == "violation"
        assert finding.message.endswith(".") and not re.search(r"[{}<>]|None", finding.message)
        if find_rule(case.rule).kind != "structure" and finding.severity == "error":
            assert finding.arithmetic or finding.expected is not None


@each_case
def test_the_right_draft_passes(draft, shared, case):
    case.build(draft, False)
    audit = draft.audit(case.rule, case.inline)
    assert [finding.message for finding in audit.findings] == []
    assert audit.rules[0].status == case.status, audit.rules[0].reason


def test_every_assertion_of_these_rules_has_a_case():
    cases = all_cases()
    rules = [find_rule(number) for number in {case.rule for case in cases}]
    declared = {rule.code(each.number) for rule in rules for each in rule.assertions if each.number}
    lacking = declared - {code for case in cases for code, _ in case.findings}
    # Not in the 2025 taxonomy: see structure/test_older_cash_flows.py and test_locations.py.
    assert lacking == {f"DQC.US.{n}" for n in ("0046.6839", "0046.6840", "0046.6842", "0158.10080")}
