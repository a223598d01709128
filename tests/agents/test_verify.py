import codecs
import copy
import json
from functools import cache

import pytest
from support import scripts
from support.cases import wrong_total
from support.verifying import verified

import auditflow
from auditflow import AuditError, AuditResult, Models
from auditflow.audit import EXAMPLE, load
from auditflow.results.saved import read_report
from auditflow.results.trail import Step
from auditflow.rules.catalog import all_rules
from auditflow.tools.registry import TOOLS
from auditflow.verification.trail import step_schema


@cache
def example():
    return load(EXAMPLE, offline=True), auditflow.audit(EXAMPLE, rules="core").model_dump_json()


@pytest.fixture
def report():
    return json.loads(example()[1])


def faults(report, env=None):
    return verified(env or example()[0], AuditResult.model_validate(report)).faults


def footing(report):
    """The finding on total current assets."""
    return next(finding for finding in report["findings"] if finding["case"]["rule"] == "0126")


def step(trail, role, tool):
    return next(s for s in trail if (s["role"], s["tool"]) == (role, tool))


def alter_a_result(trail):
    (altered := step(trail, "compliance", "check_rule"))["result"]["expected"] = "27770000"
    return altered, "altered", 'result.expected is "27770000" in the report, and "26495000"'


def alter_a_period(trail):
    (altered := step(trail, "forensic", "recompute"))["arguments"]["period"] = "2024-12-31"
    return altered, "altered", ""


def alter_a_verdict(trail):
    (altered := step(trail, "compliance", "report"))["arguments"]["verdict"] = "consistent"
    return altered, "altered", "you report consistent, but your evidence says violation"


def alter_the_fusion(trail):
    trail[-1]["result"]["conflict"] = 0.0
    return trail[-1], "altered", "result.conflict is 0.0"


def alter_a_certificate(trail):
    trail[0]["certificate"]["steps_left"] = 1
    return trail[0], "altered", "plans 2 steps with 1 left"


def borrow_a_true_observation(trail):
    other = step(json.loads(example()[1])["findings"][0]["trail"], "forensic", "recompute")
    altered = step(trail, "forensic", "recompute")
    altered.update(arguments=other["arguments"], result=other["result"])
    return altered, "altered", "the case is us-gaap:AssetsCurrent"


def drop(role, tool):
    def drop(trail):
        trail.remove(dropped := step(trail, role, tool))
        return dropped, "dropped", ""

    drop.__name__ = f"drop_{role}_{tool}"
    return drop


def move_the_report_up(trail):
    trail.remove(moved := step(trail, "compliance", "report"))
    trail.insert(0, moved)
    return moved, "reordered", "stands where c1 belongs"


def report_twice(trail):
    at = trail.index(step(trail, "compliance", "report"))
    trail.insert(at, copy.deepcopy(trail[at]))
    return trail[at], "added", ""


@pytest.mark.parametrize(
    "corrupt",
    [
        *(alter_a_result, alter_a_period, alter_a_verdict, alter_the_fusion, alter_a_certificate),
        *(drop("compliance", "describe_rule"), drop("compliance", "check_rule")),
        *(drop("forensic", "report"), drop("senior", "fuse")),
        *(borrow_a_true_observation, move_the_report_up, report_twice),
    ],
    ids=lambda corrupt: corrupt.__name__,
)
def test_the_corrupted_step_is_named(report, corrupt):
    culprit, change, reason = corrupt(footing(report)["trail"])
    [fault] = faults(report)
    assert (fault.finding, fault.step) == (footing(report)["id"], culprit["id"])
    assert (fault.change, reason in fault.reason) == (change, True), fault.reason
    assert fault.core


@pytest.mark.parametrize(
    ("field", "value"),
    [("expected", "1"), ("verdict", "consistent"), ("trust", 0.5), ("trail", []), ("id", "0")],
)
def test_a_finding_must_be_what_its_trail_comes_to(report, field, value):
    footing(report)[field] = value
    assert faults(report)[0].finding == footing(report)["id"]


def test_a_finding_cannot_be_left_out_even_with_its_rule_marked_passed(report):
    report["findings"].remove(footing(report))
    report["rules"][-1]["status"] = "passed"
    assert "it lacks a finding of DQC.US.0126.9590" in faults(report)[0].reason


def test_the_core_shows_the_part_that_differs(report):
    finding = footing(report)
    finding["expected"] = "1"
    assert faults(report)[0].core == [
        'finding: claim finding.result.expected = "1"',
        'finding: effect finding.result.expected = "26495000"',
    ]
    finding["expected"] = "26495000"
    finding["message"] += " All is well."
    [fault] = faults(report)
    assert ["All is well" in text for text in (fault.reason, *fault.core)] == [True, True, False]


def test_rules_deleted_with_their_findings_are_named(report, run, tmp_path):
    report["findings"].remove(footing(report))
    report["rules"].pop()
    (saved := tmp_path / "report.json").write_text(json.dumps(report))
    _, covered, others, failing = run("verify", saved, EXAMPLE).stdout.splitlines()
    assert covered == f"It covers 2 of the {len(all_rules())} rules: 0015, 0117."
    assert ("0004" in others, "0126" in others, "0117" in others) == (True, True, False)
    assert failing.startswith("Beyond it, this filing fails 0126;")


def test_an_audit_cut_down_to_one_finding_is_known_to_be_partial(report):
    assert not verified(example()[0], AuditResult.model_validate(report)).partial
    report.update(findings=[footing(report)], rules=[report["rules"][-1] | {"checked": 1}])
    assert verified(example()[0], AuditResult.model_validate(report)).partial


def test_what_fails_beside_one_checked_fact_is_named():
    result = auditflow.check(EXAMPLE, rule="0126", concept="Assets", period="2025-09-30")
    outcome = verified(example()[0], result)
    assert (outcome.faults, outcome.failing_not_covered) == ([], ["0015", "0117", "0126"])


def test_a_report_with_no_rules_is_refused_without_blaming_the_filing(report, run, tmp_path):
    (saved := tmp_path / "report.json").write_text(json.dumps(report | {"rules": []}))
    done = run("verify", saved, EXAMPLE, "--format", "json")
    assert done.returncode == 2
    assert done.stderr.startswith("auditflow: the report lists no rules")
    assert "no rules" in json.loads(done.stdout)["error"]


def test_another_filing_is_said_first_and_briefly(report, draft, run, tmp_path):
    wrong_total(draft)
    (saved := tmp_path / "report.json").write_text(json.dumps(report))
    done = run("verify", saved, draft.folder, "--offline")
    first, _, last = done.stdout.splitlines()
    assert (done.returncode, "another filing" in first, "3 of 3" in last) == (1, True, True)


def test_a_report_does_not_hold_on_an_amended_filing(draft):
    wrong_total(draft)
    report = auditflow.audit(draft.folder, rules="0126").model_dump(mode="json")
    instance = draft.folder / "ex.xml"
    instance.write_text(instance.read_text().replace(">400<", ">401<"))
    mismatch, trail = faults(report, load(instance, offline=True))
    assert "bytes differ" in mismatch.reason
    assert "901" in trail.reason


def test_the_report_of_a_consistent_check_holds(draft):
    env, _ = wrong_total(draft)
    result = auditflow.check(draft.write(), rule="0126", concept="Assets", period="2024-12-31")
    assert (result.findings[0].verdict, verified(env, result).faults) == ("consistent", [])


def test_a_models_trail_must_be_what_its_replies_asked_for(draft, endpoint):
    env, _ = wrong_total(draft)
    endpoint.scripts["m"] = scripts.slips_once
    result = auditflow.audit(draft.write(), rules="0126", model=Models("m", max_steps=5))
    report, requests = result.model_dump(mode="json"), len(endpoint.chats)
    assert faults(report, env) == []
    reply = step(report["findings"][0]["trail"], "forensic", "model_reply")
    reply["result"]["requests"][0]["name"] = "corroborate"
    assert [fault.step for fault in faults(report, env)] == [reply["id"]]
    assert len(endpoint.chats) == requests


def test_every_tool_has_a_schema_that_holds_it_to_its_result():
    steps = [Step(id="c1", role="compliance", round=1, tool=tool, arguments={}) for tool in TOOLS]
    assert all("{step}.result" in step_schema(step, []).effects for step in steps)


def test_another_release_may_word_a_rules_description_differently(report):
    described = step(footing(report)["trail"], "compliance", "describe_rule")
    described["result"]["description"] = "As it was worded then."
    assert [fault.step for fault in faults(report)] == [described["id"]]
    report["versions"]["auditflow"] = "0.1.0"
    footing(report)["message"] = "As it was said then."
    step(footing(report)["trail"], "compliance", "check_rule")["result"]["message"] = "Likewise."
    assert faults(report) == []
    described["result"]["rule"] = "0015"
    assert [fault.step for fault in faults(report)] == [described["id"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_holds_as_other_programs_save_it(report, tmp_path, encoding):
    text = json.dumps(report, indent=1, sort_keys=True, ensure_ascii=False).replace(
        ": 0.0,", ": 0,"
    )
    (saved := tmp_path / "report.json").write_text(text, encoding=encoding, newline="\r\n")
    assert saved.read_bytes().startswith((codecs.BOM_UTF8, codecs.BOM_UTF16))
    assert verified(example()[0], read_report(saved)).exit_status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "cannot read"), ("", "not JSON"), ("[" * 10**5, "not JSON"), ("{}", "filing: field")],
    ids=["missing", "empty", "deep", "another object"],
)
def test_what_is_no_report_is_a_clear_error(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "report.json").write_text(content)
    with pytest.raises(AuditError, match=cause):
        read_report(tmp_path / "report.json")


def test_the_command(report, run, tmp_path):
    (saved := tmp_path / "report.json").write_text(json.dumps(report))
    done = run("verify", saved, EXAMPLE)
    assert (done.returncode, done.stdout[:26]) == (0, "The report holds: 3 trails")
    culprit, _, reason = alter_a_result(footing(report)["trail"])
    saved.write_text(json.dumps(report))
    done = run("verify", saved, EXAMPLE)
    assert done.returncode == 1
    assert f"Step {culprit['id']} (check_rule) was altered: {reason}" in done.stdout


def test_a_long_trail_is_verified_within_the_solvers_limit(draft, endpoint):
    env, _ = wrong_total(draft)
    endpoint.scripts["m"] = scripts.floods
    result = auditflow.audit(draft.write(), rules="0126", model=Models("m", max_steps=100))
    verification = verified(env, result)
    assert (verification.steps > 300, verification.exit_status) == (True, 0)
