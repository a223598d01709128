import json
import logging
import shutil

import pytest
from support.edgar import Edgar
from support.invalid import KINDS, PAGE, TAX, added, text_fact

import auditflow
from auditflow.errors import UsageError

IN_SHARES = KINDS["taxes in shares"]
NOT_MONEY = "xbrl.4.8.2:monetaryFactUnit-notMonetaryMeasure"
SERVED = [
    added(".htm", "</head>", '<script >bazadebezolkohpepadr="1"</script>'),
    added(".htm", "</body>", '<noscript><img src="https://www.sec.gov/akam/13/a"/></noscript>'),
]


def validity(path):
    return auditflow.audit(path, rules="validity", offline=True)


def flat(done):
    return " ".join(done.stdout.split())


def test_a_valid_filing_is_not_said_to_be_accepted(filing, invoke):
    done = invoke("audit", filing(), "--rules", "validity")
    assert done.exit_code == 0
    answer = "The filing is valid XBRL. Whether EDGAR would accept it was not checked"
    assert f"tagged facts {answer} (--validator edgar)." in flat(done)


@pytest.mark.parametrize("rules", ["dqc,tieout", "VALID-DIMENSIONS"])
def test_a_filing_is_not_called_valid_unless_all_of_validity_was_checked(filing, rules):
    result = auditflow.audit(filing(*IN_SHARES), rules=rules, offline=True)
    assert (result.acceptance.verdict, result.acceptance.valid) == ("not_checked", None)
    assert any(text.startswith("Validity was not") for text in result.coverage.not_checked)


def test_a_message_is_a_finding_on_its_fact_by_default(filing):
    result = auditflow.audit(filing(*IN_SHARES), offline=True)
    (finding,) = (f for f in result.findings if f.rule == NOT_MONEY)
    assert (finding.case.rule, finding.severity) == ("VALID-XBRL", "error")
    assert (finding.concept, finding.unit) == ("us-gaap:IncomeTaxExpenseBenefit", "shares")
    assert (finding.location.file, finding.location.line) == (PAGE, 199)
    assert finding.message.startswith("This is an amount of money, but its unit is not a currency.")
    assert finding.fused_verdict == "violation"
    assert finding.id in result.acceptance.findings
    assert "money in a unit that is no currency" in result.acceptance.message


def test_a_message_on_a_relationship_has_it_as_its_path(filing):
    (finding,) = validity(filing(*KINDS["a weight against the balances"])).findings
    assert [(arc.source, arc.target, arc.weight) for arc in finding.path] == [
        ("us-gaap:Assets", "us-gaap:AssetsCurrent", "-1")
    ]
    assert (finding.statement, finding.location.file) == ("Balance Sheets", "lamp-20250930_cal.xml")


def test_a_fault_of_a_tags_markup_names_its_fact(filing):
    (finding,) = validity(filing((".htm", TAX, f'{TAX} title="Tax"'))).findings[:1]
    assert finding.concept == "us-gaap:IncomeTaxExpenseBenefit"


def test_sums_that_do_not_add_up_are_left_to_the_other_rules(filing):
    assert validity(filing((".htm", ">12,430<", ">99,430<"))).findings == []


def test_the_scripts_that_sec_gov_adds_are_named_and_are_no_findings(filing):
    result = validity(filing(*SERVED))
    assert result.findings == []
    assert f"but for what was left out of {PAGE}" in result.acceptance.message


@pytest.mark.parametrize(
    ("transform", "text", "is_valid"),
    [
        ("exchnameen", "The Nasdaq Stock Market LLC", True),
        ("exchnameen", "Nasdaq Capital Market", False),
        ("exchnameen", "New York Stock Exchange, Inc.", False),
        ("stateprovnameen", "New  york", True),
        ("stateprovnameen", "DELAWARE", False),
        ("stateprovnameen", "State of Delaware", False),
        ("edgarprovcountryen", "Ontario, Canada", True),
        ("countrynameen", "The People's Republic of China", True),
        ("countrynameen", "The Netherlands", False),
        ("durwordsen", "TEN YEARS", False),
    ],
)
def test_a_name_is_valid_only_as_edgar_spells_it(filing, transform, text, is_valid):
    tag = text_fact("dei:EntityRegistrantName", text, f'format="ixt-sec:{transform}"')
    result = validity(filing(added(".htm", "</body>", tag)))
    assert [f.rule for f in result.findings] == ["ix11.11.1.1:transformValueError"] * (not is_valid)


def test_a_fault_that_a_new_one_hides_is_not_called_fixed(filing, invoke):
    misspelt = (".htm", 'IncomeTaxExpenseBenefit" contextRef="FY2025"', 'Tax" contextRef="FY2025"')
    old, new = filing(*IN_SHARES), filing(*IN_SHARES, misspelt)
    changes = json.loads(invoke("diff", old, new, "--rules", "validity", "--format", "json").stdout)
    assert (changes["fixed"], len(changes["not_rechecked"])) == ([], 2)
    assert changes["acceptance"]["verdict"] == "refused"


def test_a_damaged_page_beside_the_filing_keeps_it_from_being_called_valid(filing):
    result = validity(filing(("second.htm", None, "")))
    assert (result.exit_status, result.acceptance.valid) == (3, None)


def test_a_crash_of_arelle_is_undecided(filing, monkeypatch):
    monkeypatch.setattr("arelle.ValidateUtr.validateFacts", lambda model: {}["unit"])
    result = validity(filing())
    assert {rule.status for rule in result.rules} == {"undecided"}
    assert "not fully checked: Arelle stopped short" in result.acceptance.message


def test_a_programs_logging_settings_hide_no_message(filing):
    logging.disable()
    try:
        assert len(validity(filing(*IN_SHARES)).findings) == 2
    finally:
        logging.disable(logging.NOTSET)


@pytest.mark.parametrize("kind", ["taxes in shares", "a cycle in a presentation", "an empty class"])
def test_a_waiver_follows_the_finding_to_the_next_draft_and_does_not_bind_edgar(
    filing, invoke, kind
):
    audit = ("--rules", "validity", "--format", "json")
    for finding in json.loads(invoke("audit", filing(*KINDS[kind]), *audit).stdout)["findings"]:
        waive = ("review", finding["id"], "waived", "--note", "Known", "--by", "A")
        assert invoke(*waive).exit_code == 0
    moved = [(".htm", "<head>", "\n\n<head>"), ("_pre.xml", "<link:roleRef", "\n\n<link:roleRef")]
    done = invoke("audit", filing(*KINDS[kind], *moved), *audit)
    assert done.exit_code == 0
    assert json.loads(done.stdout)["acceptance"]["verdict"] == "refused"


def test_the_store_lists_findings_by_arelles_code_and_reports_the_answer(filing, invoke):
    invoke("audit", filing(*IN_SHARES))
    for rule in (NOT_MONEY, "VALID-XBRL"):
        listed = invoke("findings", "--rule", rule, "--format", "csv").stdout
        assert [NOT_MONEY in line for line in listed.splitlines()[1:]] == [True]
    assert "EDGAR would refuse this filing" in invoke("report", "1", "--format", "html").stdout


def test_diff_says_what_a_draft_fixed_while_another_tag_cannot_be_read(filing, invoke):
    unreadable = KINDS["a number that does not fit its format"]
    old, new = filing(*IN_SHARES, *unreadable), filing(*unreadable)
    changes = json.loads(invoke("diff", old, new, "--rules", "validity", "--format", "json").stdout)
    assert NOT_MONEY in [finding["rule"] for finding in changes["fixed"]]
    assert (len(changes["remaining"]), changes["not_rechecked"]) == (1, [])


def test_verify_replays_validity_and_its_answer(filing, invoke, tmp_path):
    folder, saved = filing(*IN_SHARES, *KINDS["an empty class"]), tmp_path / "report.json"
    invoke("audit", folder, "--format", "json", "--output", saved)
    assert invoke("verify", saved, folder).exit_code == 0
    report = json.loads(saved.read_text())
    report["acceptance"]["verdict"] = "accepted"
    saved.write_text(json.dumps(report))
    done = invoke("verify", saved, folder)
    assert (done.exit_code, "its acceptance differs" in done.stdout) == (1, True)


def test_screen_does_not_reuse_a_result_when_only_a_script_came_or_went(filing, invoke):
    folder = filing()
    assert invoke("screen", folder, "--rules", "validity", "-j", 1).exit_code == 0
    page, clean = folder / PAGE, (folder / PAGE).read_bytes()
    page.write_text(
        page.read_text("utf-8").replace("</head>", "<script>a</script></head>"), "utf-8"
    )
    done = invoke("screen", folder, "--rules", "validity", "-j", 1)
    assert (done.exit_code, "EDGAR would refuse it" in done.stdout) == (1, True)
    page.write_bytes(clean)
    assert invoke("screen", folder, "--rules", "validity", "-j", 1).exit_code == 0


def test_a_filing_fetched_from_edgar_is_skipped_and_a_copy_of_it_is_not(
    filing, zipped, invoke, monkeypatch, tmp_path, request
):
    request.addfinalizer((edgar := Edgar()).close)
    monkeypatch.setenv("AUDITFLOW_EDGAR_URL", edgar.url)
    monkeypatch.setenv("AUDITFLOW_USER_AGENT", "Test Co audit@example.com")
    monkeypatch.setenv("AUDITFLOW_CACHE_DIR", str(tmp_path / "cache"))
    number, copy = "0000000001-25-000001", zipped(filing(*IN_SHARES))
    edgar.file(1, number, "10-K", "2025-11-01", copy.read_bytes())

    done = invoke("audit", number, "--rules", "validity")
    assert done.exit_code == 0
    assert "it was fetched there, so its validity was skipped" in flat(done)
    screened = invoke("screen", number, "--rules", "validity", "--format", "jsonl", "--again")
    assert json.loads(screened.stdout)["acceptance"]["verdict"] == "accepted"
    assert validity(copy).acceptance.verdict == "refused"

    invoke("audit", number, "--format", "json", "--output", saved := tmp_path / "report.json")
    done = invoke("verify", saved, copy)
    assert done.exit_code == 0
    assert "Not replayed: that the filing was fetched from EDGAR" in done.stdout
    assert "this filing fails VALID-" in done.stdout

    cached = tmp_path / "cache" / "edgar" / f"{number}-xbrl.zip"
    shutil.copy(zipped(filing(*KINDS["no decimals"])), cached)
    assert validity(cached).acceptance.verdict == "refused"


def test_an_official_validator_is_no_rule_to_choose(filing):
    with pytest.raises(UsageError, match="--validator"):
        auditflow.audit(filing(), rules="VALIDATOR-EDGAR")
