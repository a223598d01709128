import json
from datetime import date

import pytest
from support.draft import BEFORE, NOW, YEAR

import auditflow
from auditflow.audit import EXAMPLE


@pytest.fixture
def filing(draft):
    for period, total in ((NOW, 80), (BEFORE, 100)):
        for concept, value in (("Assets", total), ("Cash", 60), ("Goodwill", 20)):
            draft.fact(concept, value, period)
    draft.calculation("Balance", "Assets", ["Cash", "Goodwill"])
    draft.fact("Revenues", 50, YEAR)
    draft.fact("Goodwill", -3, dims={"srt:RangeAxis": "srt:MinimumMember"})
    return draft.write()


def test_the_report_gives_an_accountant_what_to_act_on(run):
    report = " ".join(run("audit", "--example").stdout.split())
    for words in (
        "Example Lantern Works, Inc. 10-K, period ended 2025-09-30",
        "Statement Balance Sheets Line Total current assets",
        "Reported 27,770,000 USD Expected 26,495,000 USD Place lamp-20250930.htm, line 164",
        "+ Inventories 9,420,000",
        "Absolute difference 1,275,000",
        "0015 failed Negative values: 52 checks",
        "1 skipped: the statement has a table",
    ):
        assert words in report


def test_a_filings_text_cannot_drive_the_terminal(draft, run):
    draft.fact("Goodwill", -5)
    draft.labels["Goodwill"] = "[red]Good\x9b2J\u202ewill[/]"
    for format in ("text", "json"):
        output = run("audit", draft.write(), "--format", format).stdout
        assert "[red]Good" in output and not set(output) & {"\x9b", "\u202e"}


def test_output_goes_to_the_file_alone(run, tmp_path):
    done = run("audit", "--example", "--format", "json", "--output", tmp_path / "a.json")
    assert (done.returncode, done.stdout) == (1, "")
    written = auditflow.AuditResult.model_validate_json((tmp_path / "a.json").read_text())
    assert written.findings == auditflow.audit(EXAMPLE).findings


def test_a_key_outlasts_a_new_draft_and_an_id_does_not(draft):
    draft.fact("Goodwill", -5)
    (first,) = draft.audit().findings
    draft.facts.pop()
    draft.fact("Cash", 1)
    draft.fact("Goodwill", -6)
    (second,) = draft.audit().findings
    assert first.key == second.key and first.id != second.id


def test_check_can_answer_consistent(filing, run):
    case = ["--rule", "0126", "--concept", "us-gaap:Assets", "--period", NOW]
    done = run("check", filing, *case, "--format", "json")
    (finding,) = json.loads(done.stdout)["findings"]
    assert done.returncode == 0
    assert (finding["verdict"], finding["fused_verdict"]) == ("consistent", "consistent")
    assert {"check_rule", "recompute", "fuse"} <= {step["tool"] for step in finding["trail"]}


def test_check_reaches_a_period_that_an_audit_leaves_out(filing):
    result = auditflow.check(filing, rule="126", concept="Assets", period=BEFORE, statement="bal")
    assert (result.exit_status, result.findings[0].expected) == (1, 80)
    assert "does not make this check" in result.warnings[0]


def test_the_api_takes_dates_and_numbers(filing):
    assert auditflow.check(
        filing, rule="0126", concept="Assets", period=date(2025, 12, 31)
    ).findings
    assert [rule.rule for rule in auditflow.audit(filing, rules=[15]).rules] == ["0015"]


def test_check_takes_dimensions(filing, run):
    case = ["--rule", "0015", "--concept", "Goodwill", "--period", NOW]
    assert run("check", filing, *case).returncode == 0
    assert run("check", filing, *case, "--dimension", "RangeAxis=MinimumMember").returncode == 1


@pytest.mark.parametrize(
    ("case", "hint"),
    [
        ({"concept": "Asets"}, "did you mean us-gaap:Assets"),
        ({"period": "2020-12-31"}, f"its periods are {NOW}, {BEFORE}"),
        ({"period": "31.12.2025"}, "write 2024-12-31"),
        ({"statement": "Cash flow"}, "the statements are: Balance"),
        ({"concept": "Cash"}, "nothing to check"),
    ],
)
def test_check_says_how_to_mend_a_case(filing, case, hint):
    with pytest.raises(auditflow.AuditError, match=hint):
        auditflow.check(filing, **{"rule": "0126", "concept": "Assets", "period": NOW} | case)
