"""The official validators' path, with the small plug-ins in `plugins/` in their place."""

import io
import json
import shutil
import subprocess
import sys
import zipfile

import psutil
import pytest
from support.batch import is_gone, wait_for
from support.invalid import KINDS, PAGE, added
from support.publisher import publisher

import auditflow

pytestmark = pytest.mark.usefixtures("stand_ins")

NO_FLAG = (".htm", r'<ix:nonNumeric name="dei:AmendmentFlag".*', "")
SCRIPT = added(".htm", "</head>", '<script type="text/javascript">var a;</script>')
ALLOWANCE = {"concept": "AllowanceForDoubtfulAccountsReceivableCurrent", "context": "End2025"}
REVENUE = "RevenueFromContractWithCustomerExcludingAssessedTax"
RULE_SET = "DataQualityCommittee/dqc_us_rules/v30/dqc_us_rules/dqc-us-2025-V30-ruleset.zip"


def image(source):
    return added(".htm", "</body>", f'<div><img src="{source}" alt="Logo"/></div>')


def packed(rules):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("catalog", json.dumps({"rules": rules}))
    return data.getvalue()


@pytest.fixture
def filing(filing):
    """EDGAR takes no style sheet."""
    return lambda *edits: filing((".htm", "(?s)<style.*</style>", ""), *edits)


@pytest.fixture
def rule_set(tmp_path, monkeypatch):
    def rule_set(rules):
        (tmp_path / "team-2025.zip").write_bytes(packed(rules))
        monkeypatch.setenv("AUDITFLOW_XULE_RULE_SET", str(tmp_path / "team-{year}.zip"))

    return rule_set


def audit(path, validators, rules="validity", offline=True):
    return auditflow.audit(path, rules=rules, validators=validators, offline=offline)


def opinions(result):
    return {f.rule: [(o.validator, o.agreement) for o in f.validators] for f in result.findings}


def test_a_warning_does_not_keep_edgar_from_accepting_and_confirms_our_finding(filing, invoke):
    done = invoke("audit", filing(), "--validator", "edgar")
    assert "tagged facts EDGAR would accept this filing's XBRL" in " ".join(done.stdout.split())
    text = " ".join(done.stdout.split())
    assert "3 findings." in text
    assert "The SEC's validator confirms this, and EDGAR would only warn." in text


def test_edgar_refuses_a_script_a_remote_image_and_no_amendment_flag(filing):
    folder = filing(SCRIPT, image("https://example.com/logo.jpg"), NO_FLAG)
    result = audit(folder, "edgar")
    assert (result.acceptance.verdict, result.acceptance.valid) == ("refused", True)
    reasons = [f.message for f in result.findings if f.id in result.acceptance.findings]
    for words in ("EDGAR takes no scripts", "only GIF and JPEG"):
        assert any(words in reason for reason in reasons), words
    (flag,) = (f for f in result.findings if f.message.startswith("The cover lacks a fact"))
    assert (flag.severity, flag.id in result.acceptance.findings) == ("warning", False)
    assert audit(folder, "edgar") == result


def test_it_sees_the_filings_images(filing, zipped):
    folder = filing(image("logo.gif"))
    assert audit(folder, "edgar").acceptance.verdict == "refused"
    (folder / "logo.gif").write_bytes(
        b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\1D\0;"
    )
    assert audit(zipped(folder), "edgar").acceptance.verdict == "accepted"


def test_it_is_given_the_files_with_nothing_left_out(filing):
    result = audit(filing((".xsd", "^", "\n")), "edgar")
    assert result.acceptance.verdict == "refused"
    assert "Lines before the XML declaration" in [finding.label for finding in result.findings]


def test_what_the_validator_cannot_see_keeps_a_filing_from_being_accepted(filing):
    folder = filing(added(".htm", "</body>", '<div><a href="more/ex31.htm">31</a></div>'))
    (folder / "more").mkdir()
    (folder / "more" / "ex31.htm").write_text("<html></html>")
    assert "a submission has no folders" in audit(folder, "edgar").rules[-1].reason
    folder = filing()
    shutil.copy(folder / PAGE, folder / "ex99.htm")
    result = audit(folder / PAGE, "edgar")
    assert "not validated: ex99.htm" in result.acceptance.message


def test_a_setting_that_is_no_number_is_named(filing, invoke, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_VALIDATOR_MEMORY", "4GB")
    done = invoke("audit", filing())
    assert (done.exit_code, "AUDITFLOW_VALIDATOR_MEMORY is '4GB'" in done.stderr) == (2, True)


def test_what_arelle_and_the_sec_both_report_is_one_finding(filing):
    result = audit(filing(*KINDS["a flow at an instant"], *KINDS["an arc to nothing"]), "edgar")
    assert opinions(result) == {
        "xbrl.4.7.2:contextPeriodType": [("edgar", "confirmed")],
        "xbrl.3.5.3.9.3:arcResource": [("edgar", "confirmed")],
        "DQC.US.0015.2828": [("edgar", "validator_only")],
    }
    assert len(result.acceptance.findings) == 2


@pytest.mark.parametrize(
    ("fault", "limit", "reason"),
    [
        ("raises", {}, "Arelle stopped short (exception:KeyError"),
        ("does nothing", {}, "it did not come to the Filer Manual's checks"),
        ("dies", {}, "it crashed with exit status -6"),
        ("hangs", {"TIMEOUT": "1"}, "it was not done after 1 s"),
        ("grows", {"MEMORY": "500"}, "it exceeded 500 MB"),
    ],
)
def test_a_validator_that_fails_is_undecided(filing, monkeypatch, fault, limit, reason):
    monkeypatch.setenv("STAND_IN_FAULT", fault)
    for name, value in limit.items():
        monkeypatch.setenv(f"AUDITFLOW_VALIDATOR_{name}", value)
    result = audit(filing((".htm", ' sign="-">310<', ">310<")), "edgar")
    assert (result.exit_status, result.acceptance.verdict) == (3, "not_checked")
    assert result.rules[-1].status == "undecided"
    assert reason in result.rules[-1].reason
    assert reason in result.acceptance.message


@pytest.mark.parametrize("setting", ["STAND_IN_FAULT=fails a rule", "AUDITFLOW_XULE_PLUGIN="])
def test_dqc_rules_that_edgar_did_not_run_are_undecided_but_refuse_nothing(
    filing, monkeypatch, setting
):
    monkeypatch.setenv(*setting.split("="))
    result = audit(filing((".htm", ' sign="-">310<', ">310<")), "edgar")
    assert (result.exit_status, result.acceptance.verdict) == (3, "accepted")
    assert "DQC's" in result.rules[-1].reason


def test_a_validator_ends_when_its_audit_is_killed(filing, monkeypatch, tmp_path):
    monkeypatch.setenv("STAND_IN_FAULT", "hangs")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-m", "auditflow", "audit", filing(), "--validator", "edgar"]
    with subprocess.Popen(command) as process:
        wait_for(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
        validator = psutil.Process(int((tmp_path / "pid").read_text()))
        process.kill()
    wait_for(lambda: is_gone(validator))


def test_agreement_and_each_kind_of_disagreement_with_xule(filing, rule_set):
    rule_set(
        {
            "DQC.US.0015": ALLOWANCE | {"suffix": ".2828"},
            "DQC.US.0117.9574": {"concept": REVENUE, "context": "FY2025_Service"},
            "DQC.US.0126.9590": {},
            "DQC.US.0004.16": {"concept": "Assets", "context": "End2025"},
            "ACME.1": {"concept": "Assets", "context": "End2024", "level": "WARNING"},
            "ACME.2": {"concept": "Assets", "context": "End2024", "level": "INFO"},
        }
    )
    result = audit(filing(), ["xule", "edgar"], rules="dqc")
    assert opinions(result) == {
        "DQC.US.0015.2828": [("edgar", "confirmed"), ("xule", "confirmed")],
        "DQC.US.0117.9574": [("xule", "confirmed")],
        "DQC.US.0126.9590": [("xule", "not_reported")],
        "DQC.US.0004.16": [("xule", "validator_only")],
        "ACME.1": [("xule", "validator_only")],
    }
    said = {f.rule: (f.severity, f.validators[-1].disagreement) for f in result.findings}
    assert said["DQC.US.0117.9574"][1].startswith("It reports this on Total revenue, Services")
    assert said["DQC.US.0004.16"] == ("error", "AuditFlow's own rule 0004 does not report this.")
    assert said["ACME.1"] == ("warning", None)
    assert result.acceptance.verdict == "accepted"


def test_a_message_on_the_forms_type_goes_with_the_finding_that_it_names(filing, rule_set):
    financing = "us-gaap:NetCashProvidedByUsedInFinancingActivities"
    on_form = {"concept": "DocumentType", "context": "FY2025"}
    rule_set({"DQC.US.0126.9590": on_form | {"text": f"{financing} is wrong in %(name)s"}})
    result = audit(filing((".htm", ">1,500<", ">9,500<")), "xule", rules="0126")
    assert len(result.findings) == 2
    assert [f.concept for f in result.findings if f.validators] == [financing]


def test_a_rule_that_xule_failed_to_run_neither_passes_nor_disagrees(filing, rule_set):
    rule_set({"DQC.US.0126.9590": {"raises": "no such taxonomy"}, "DQC.US.0004.16": {}})
    result = audit(filing(), "xule", rules="0126")
    assert opinions(result) == {"DQC.US.0126.9590": []}
    assert (result.rules[-1].status, result.rules[-1].reason) == (
        "undecided",
        "it failed to run rule DQC.US.0126.9590: no such taxonomy",
    )


@pytest.mark.parametrize("content", [b"no zip", packed({})])
def test_a_rule_set_that_runs_no_rule_is_undecided(filing, rule_set, tmp_path, content):
    rule_set({})
    (tmp_path / "team-2025.zip").write_bytes(content)
    result = audit(filing(), "xule")
    assert (result.exit_status, result.rules[-1].reason[:14]) == (3, "it ran no rule")


def test_the_dqcs_rule_set_and_what_it_reads_are_downloaded_once(filing, tmp_path, monkeypatch):
    site = tmp_path / "site" / "https" / "raw.githubusercontent.com"
    listing = (
        "DataQualityCommittee/dqc_us_rules/v30/dqc_us_rules/resources/DQC_US_0011/dqc_0011.csv"
    )
    reads = {"reads": f"https://raw.githubusercontent.com/{listing}"}
    for name in (RULE_SET, listing):
        (site / name).parent.mkdir(parents=True, exist_ok=True)
    (site / RULE_SET).write_bytes(packed({"DQC.US.0015.2828": ALLOWANCE | reads}))
    (site / listing).write_text("Rule ID,Line item,Axis\n")
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "cache"))
    folder = filing()
    assert "run once without --offline" in audit(folder, "xule").rules[-1].reason
    with publisher(tmp_path / "site") as server:
        monkeypatch.setenv("AUDITFLOW_TAXONOMY_MIRROR", server.url)
        online = audit(folder, "xule", offline=False)
    assert len(server.requests) == 2
    assert online.validators[0].rule_set == "dqc-us-2025-V30-ruleset.zip"
    assert opinions(online) == {"DQC.US.0015.2828": [("xule", "validator_only")]}
    assert audit(folder, "xule") == online


def test_screen_runs_the_validator_each_time_and_the_store_keeps_its_findings(filing, invoke):
    folder, options = filing(SCRIPT), ("--rules", "core", "--validator", "edgar", "-j", 1)
    for _ in range(2):
        done = invoke("screen", folder, *options)
        assert "EDGAR would refuse it" in done.stdout
        assert "Skipped" not in done.stdout
    invoke("audit", folder)
    listed = invoke("findings", "--rule", "VALIDATOR-EDGAR").stdout
    assert "EFM.5.02.05" in listed
    changes = json.loads(invoke("diff", "run:1", filing(), "--format", "json").stdout)
    assert [f["rule"] for f in changes["not_rechecked"]] == ["EFM.5.02.05.disallowedElement"]
    again = invoke("diff", "run:1", filing(), "--format", "json", "--validator", "edgar")
    assert len(json.loads(again.stdout)["fixed"]) == 1


def test_verify_says_that_it_did_not_replay_the_validator(filing, invoke, tmp_path):
    folder, saved = filing(NO_FLAG), tmp_path / "report.json"
    invoke("audit", folder, "--validator", "edgar", "--format", "json", "--output", saved)
    done = invoke("verify", saved, folder)
    assert done.exit_code == 0
    assert "Not replayed: all that it has from --validator edgar." in done.stdout


def test_a_validators_words_stay_text_in_the_page(filing, rule_set, invoke):
    rule_set({"ACME.1": ALLOWANCE | {"text": "<script>alert(1)</script>\x1b[2J"}})
    page = invoke("audit", filing(), "--validator", "xule", "--format", "html").stdout
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>" not in page
    assert "\x1b" not in page


def test_the_listing_and_the_refusal_name_what_is_missing(filing, invoke, monkeypatch, tmp_path):
    monkeypatch.setenv("AUDITFLOW_XULE_PLUGIN", str(tmp_path))
    edgar, xule = json.loads(invoke("validators", "--format", "json").stdout)["validators"]
    assert (edgar["ready"], edgar["version"], xule["ready"]) == (True, "1.25.4", False)
    remedy = f"{tmp_path} does not hold it; set AUDITFLOW_XULE_PLUGIN"
    assert remedy in invoke("validators").stdout
    for name, words in (("xule", remedy), ("efm", "choose edgar or xule")):
        done = invoke("audit", filing(), "--validator", name)
        assert (done.exit_code, words in done.stderr) == (2, True)
