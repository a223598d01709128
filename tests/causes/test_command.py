import json
import os

import pytest
from support.repairs import assert_repair_holds

from auditflow.audit import audit_environment, load
from auditflow.causes.checks import CheckIndex
from auditflow.causes.edits import edits_of
from auditflow.causes.search import find_groups
from auditflow.rules.catalog import select_rules


def words(text):
    return " ".join(text.split())


def test_explain_stores_its_causes_and_finds_them_by_a_findings_id(run, sheet):
    path = sheet(Goodwill=-77_350, Cash=412_733_000).write()
    done = run("explain", path, "--rules", "core", "--offline", "--format", "json")
    report = json.loads(done.stdout)
    assert (done.returncode, len(report["findings"])) == (1, 3)
    (cause,) = [cause for cause in report["causes"] if cause["kind"] == "sign"]
    contract = {key: cause[key] for key in ("concept", "period", "dimensions", "proposed")}
    assert contract == {
        "concept": "us-gaap:Goodwill",
        "period": "2025-12-31",
        "dimensions": {},
        "proposed": "77350",
    }
    path.unlink()
    stored = json.loads(run("explain", cause["resolves"][0][:8], "--format", "json").stdout)
    assert stored["causes"] == [cause]
    assert {finding["id"] for finding in stored["findings"]} == set(cause["resolves"])
    text = words(run("explain", cause["resolves"][0]).stdout)
    assert "Cause of findings 1 and 2" in text
    assert "-77,350 should be 77,350" in text


def test_the_report_groups_findings_under_their_cause(run, sheet):
    text = words(run("audit", sheet(Goodwill=-77_350).write(), "--rules", "core").stdout)
    order = ["Cause of findings 1 and 2", "has the wrong sign", "1. Calculation", "2. Negative"]
    assert sorted(order, key=text.index) == order


def test_the_same_filing_gives_the_same_bytes(run, sheet):
    path = sheet(Goodwill=77_450, Cash=-412_733, Inventory=-250_869).write()
    one, two = (
        run(
            "explain", path, "--rules", "core", "--no-store", env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "12"
    )
    assert "Possible causes of finding" in one.stdout
    assert one.stdout == two.stdout


@pytest.mark.parametrize("subject", ["0123456789abcdef", "no-such-filing.zip"])
def test_an_unknown_subject_is_one_line_and_status_2(run, subject):
    done = run("explain", subject)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert subject in done.stderr


def test_a_real_filings_two_findings_have_one_wrong_sign(shared):
    env = load(shared / "filings" / "uamy-q1-2024.zip", offline=True)
    cause = audit_environment(env, select_rules("core")).causes[0]
    assert (cause.kind, cause.proposed, len(cause.resolves)) == ("sign", -326_921, 2)


def test_every_repair_of_a_damaged_filing_holds_when_all_the_rules_run_again(shared):
    env, rules = load(shared / "planted" / "tenx-q2-2023.zip", offline=True), select_rules("all")
    findings = {finding.case.as_case() for finding in audit_environment(env, rules).findings}
    groups = find_groups(CheckIndex(env, rules, findings=findings, with_ties=True), effort=200)
    candidates = [ranked.candidate for group in groups for ranked in group.causes]
    assert len(candidates) > 5
    for candidate in candidates:
        assert_repair_holds(env, rules, edits_of(env, candidate.repair), candidate.resolves)
