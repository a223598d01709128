import json

import auditflow
from auditflow.audit import EXAMPLE


def test_the_example_has_one_planted_error_for_each_core_rule(run):
    done = run("audit", "--example", "--format", "json")
    report = json.loads(done.stdout)
    assert done.returncode == 1
    assert [(f["rule"], f["reported"], f["expected"]) for f in report["findings"]] == [
        ("DQC.US.0117.9574", "64500000", "58200000"),
        ("DQC.US.0126.9590", "27770000", "26495000"),
        ("DQC.US.0015.2828", "-310000", "310000"),
    ]
    assert [rule["rule"] for rule in report["rules"] if rule["status"] == "undecided"] == []


def test_the_example_gives_the_same_result_twice():
    assert auditflow.audit(EXAMPLE) == auditflow.audit(EXAMPLE)
