"""What `--previous` takes, what it leaves out, and how a result's history is found again."""

import json
import shutil
import tarfile
from decimal import Decimal

import pytest
from support.company import POSITION, company_facts, of_another_company
from support.draft import BEFORE, NOW

from auditflow.audit import load
from auditflow.rules.catalog import find_rule
from auditflow.rules.sweep import sweep

FACTS = "/api/xbrl/companyfacts/CIK0000000001.json"
WRONG = POSITION | {"Cash": 4977}
FILED = ("10-K", "2025-02-20", {BEFORE: POSITION})
ITSELF = ("10-K", "2026-02-20", {NOW: POSITION, BEFORE: WRONG})
AMENDED_LATER = ("10-K/A", "2026-04-01", {BEFORE: WRONG})
PROXY = ("DEF 14A", "2025-04-01", {BEFORE: WRONG})


@pytest.fixture
def wrong(company):
    return company.annual(2025, last_year=WRONG).write()


def expected(report):
    return [finding["expected"] for finding in report["findings"]]


def periods(report):
    return [record["period_end"] for record in report["previous"]]


def test_a_folder_gives_only_the_companys_earlier_filings_and_names_the_rest(company, wrong, audit):
    company.annual(2024).write()
    company.annual(2025, "draft-2", last_year=WRONG).write()
    company.annual(2026).write()
    company.annual(2019).write()
    other = company.annual(2024, "other")
    other.fact("Cash", 4977, BEFORE)
    of_another_company(other.write())
    (company.folder / "cut.zip").write_bytes(b"PK\3\4")
    status, report = audit(wrong, "--previous", company.folder)
    assert (status, expected(report), periods(report)) == (1, ["4130"], [BEFORE])
    for name, reason in {
        "draft-2": "another version",
        "2026-12-31": "filed later",
        "2019-12-31": "three years",
        "filings/other": "another company",
        "cut.zip": "unreadable",
    }.items():
        assert any(name in warning and reason in warning for warning in report["warnings"])


@pytest.mark.parametrize(("dated", "findings"), [("2025-05-01", []), ("2026-05-01", ["4130"])])
def test_an_amendment_counts_only_if_its_cover_is_dated_before(company, audit, dated, findings):
    company.annual(2024).write()
    amendment = company.draft(BEFORE, "amendment", "10-K/A")
    amendment.fact("dei:EntityCommonStockSharesOutstanding", 5, dated, unit="shares")
    amendment.fact("Cash", 4977, BEFORE)
    amendment.write()
    draft = company.draft(NOW)
    draft.fact("Cash", 4977, BEFORE)
    assert expected(audit(draft.write(), "--previous", company.folder)[1]) == findings


def test_another_companys_filing_alone_leaves_the_rule_undecided(company, wrong, audit):
    status, report = audit(wrong, "--previous", of_another_company(company.annual(2024).write()))
    assert (status, report["rules"][0]["status"]) == (3, "undecided")


def test_a_later_filing_alone_is_no_history(company, wrong, audit):
    status, report = audit(wrong, "--previous", company.annual(2026).write())
    assert (status, report["rules"][0]["status"]) == (0, "not_applicable")
    assert "Comparatives were not compared" in report["warnings"][0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        ("", "is not the SEC's company facts"),
        ("[]", "no object"),
        ("[" * 100_000, "nests too deep"),
        ('{"cik": 1, "filings": {}}', "facts: Field required"),
        (company_facts(FILED).replace("4130", "NaN"), "Cash.units.USD.0.val"),
        (company_facts(FILED).replace("4130", "1e999"), "200 digits"),
        (company_facts(FILED).replace(BEFORE, "12/31/2024"), "Cash.units.USD.0.end"),
    ],
    ids=range(8),
)
def test_a_named_file_that_is_unusable_stops_the_audit(wrong, audit, tmp_path, content, cause):
    path = tmp_path / "facts.json"
    if content is not None:
        path.write_text(content)
    status, report = audit(wrong, "--previous", path)
    assert status == 2
    assert str(path) in report["error"] and cause in report["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_company_facts_count_only_up_to_this_filing(wrong, audit, tmp_path, encoding):
    path = tmp_path / "CIK0000000001.json"
    path.write_text(company_facts(FILED, PROXY, ITSELF, AMENDED_LATER), encoding)
    status, report = audit(wrong, "--previous", path)
    assert (status, expected(report)) == (1, ["4130"])
    assert [record["filed"] for record in report["previous"]] == ["2025-02-20"]
    assert "0000000001-25-000220" in report["findings"][0]["message"]


def test_a_draft_follows_all_that_the_company_facts_have(company, wrong, audit):
    (company.folder / "facts.json").write_text(company_facts(FILED, AMENDED_LATER))
    status, report = audit(wrong, "--previous", company.folder)
    assert (status, len(report["previous"])) == (0, 2)


def test_a_move_to_a_line_that_company_facts_lack_is_no_regrouping(company, audit, tmp_path):
    filed = ("10-K", "2025-02-20", {BEFORE: {"Cash": 4130, "Assets": 5000}})
    (path := tmp_path / "facts.json").write_text(company_facts(filed))
    draft = company.annual(2025, last_year={"Cash": 4400, "ex:Deposits": 600})
    assert expected(audit(draft.write(), "--previous", path)[1]) == ["4130"]


def test_a_filing_stands_in_for_its_own_company_facts(company, wrong, audit):
    company.annual(2024).write()
    (company.folder / "facts.json").write_text(company_facts(FILED))
    [record] = audit(wrong, "--previous", company.folder)[1]["previous"]
    assert (record["origin"], record["filed"]) == ("filing", "2025-02-20")


def test_the_output_may_not_replace_the_history(wrong, invoke, tmp_path):
    (path := tmp_path / "facts.json").write_text(company_facts(FILED))
    assert invoke("audit", wrong, "--previous", path, "--output", path).exit_code == 2
    assert path.read_text() == company_facts(FILED)


def serve(edgar, *filings, **options):
    edgar.mishaps[FACTS].append((200, company_facts(*filings, **options).encode(), {}))


def test_edgar_is_asked_once_and_never_when_offline(wrong, audit, edgar):
    status, report = audit(wrong, "--previous", "edgar", "--offline")
    assert (status, edgar.paths) == (2, []) and "without --offline" in report["error"]
    serve(edgar, FILED)
    for options in ([], [], ["--offline"]):
        assert expected(audit(wrong, "--previous", "edgar", *options)[1]) == ["4130"]
    assert edgar.paths == [FACTS]


def test_a_company_that_edgar_lacks_is_undecided(wrong, audit, edgar):
    status, report = audit(wrong, "--previous", "edgar")
    assert status == 3 and "no company facts for CIK 1" in report["warnings"][1]


def test_edgars_real_reply_serves_a_real_filing(shared, edgar, audit):
    path = "/api/xbrl/companyfacts/CIK0001045810.json"
    with tarfile.open(shared / "edgar.tar.xz") as tar:
        edgar.mishaps[path].append((200, tar.extractfile(f"edgar/data.sec.gov{path}").read(), {}))
    status, report = audit(shared / "filings/series/nvda-20211031.zip", "--previous", "edgar")
    assert (status, report["previous"][0]["accession"]) == (0, "0001045810-21-000131")
    assert report["rules"][0]["checked"] > 200
    assert sum("4-for-1" in each["message"] for each in report["observations"]) == 1


@pytest.fixture
def saved(audit, tmp_path):
    def save(*arguments):
        (path := tmp_path / "report.json").write_text(json.dumps(audit(*arguments)[1]))
        return path

    return save


def test_verify_replays_the_history_wherever_it_has_moved(company, wrong, saved, invoke, tmp_path):
    earlier = company.annual(2024).write().parent
    report = saved(wrong, "--previous", earlier)
    assert invoke("verify", report, wrong).exit_code == 0
    moved = shutil.move(earlier, tmp_path / "moved")
    done = invoke("verify", report, wrong)
    assert done.exit_code == 2 and "is missing" in done.stderr
    assert invoke("verify", report, wrong, "--previous", moved).exit_code == 0


def test_verify_replays_observations_too(company, saved, invoke):
    draft = company.annual(2025, last_year={"Cash": 4130, "OtherAssets": 3920})
    earlier = company.annual(2024).write()
    report = saved(draft.write(), "--previous", earlier)
    assert json.loads(report.read_text())["observations"]
    assert invoke("verify", report, draft.write()).exit_code == 0


def test_verify_says_when_the_history_differs(company, wrong, saved, invoke):
    report = saved(wrong, "--previous", company.annual(2024).write())
    company.annual(2024, last_year=WRONG).write()
    done = invoke("verify", report, wrong)
    assert done.exit_code == 2 and "differs from the one now in" in done.stderr


def test_verify_replays_a_rule_that_was_undecided_for_want_of_history(wrong, saved, invoke, edgar):
    assert invoke("verify", saved(wrong, "--previous", "edgar"), wrong).exit_code == 0


def test_verify_outlasts_the_download(wrong, saved, invoke, edgar, tmp_path):
    serve(edgar, FILED)
    report = saved(wrong, "--previous", "edgar")
    shutil.rmtree(tmp_path / "cache" / "edgar")
    assert invoke("verify", report, wrong, "--offline").exit_code == 0
    shutil.rmtree(tmp_path / "cache")
    serve(edgar, FILED, ("10-Q", "2025-05-01", {"2025-03-31": POSITION, BEFORE: WRONG}), ITSELF)
    assert invoke("verify", report, wrong).exit_code == 0


def test_explain_proves_its_repair_against_the_history(company, invoke):
    earlier = company.annual(2024).write()
    draft = company.annual(2025, last_year=POSITION | {"Cash": 1430}, total=8050).write()
    options = ["--previous", earlier, "--rules", "TIE-HISTORY", "--format", "json"]
    report = json.loads(invoke("explain", draft, *options).stdout)
    assert report["causes"][0]["resolves"] == [report["findings"][0]["id"]]
    assert [edit["after"]["value"] for edit in report["causes"][0]["edits"]] == ["4130"]


def test_a_repair_is_tried_against_the_same_history(company, wrong):
    env = load(wrong, True, [str(company.annual(2024).write())])
    [cash] = [fact for fact in env.facts if fact.value == 4977]
    for edit in ({"value": Decimal(5000)}, {"concept": "us-gaap:InventoryNet"}):
        swept = sweep(env.edited([cash._replace(**edit)]), find_rule("TIE-HISTORY"))
        assert swept.status == "failed"


def test_an_audit_without_the_history_hides_no_stored_finding(company, wrong, audit, invoke):
    [finding] = audit(wrong, "--previous", company.annual(2024).write())[1]["findings"]
    audit(wrong)
    assert finding["id"] in invoke("findings").stdout


def test_diff_does_not_call_fixed_what_was_not_compared_again(company, wrong, audit, invoke):
    audit(wrong, "--previous", company.annual(2024).write())
    done = invoke("diff", "run:1", wrong, "--format", "json")
    changes = json.loads(done.stdout)
    assert (done.exit_code, changes["fixed"], len(changes["not_rechecked"])) == (3, [], 1)


def test_screen_gives_each_filing_its_own_history_and_redoes_what_changed(company, wrong, invoke):
    def screen(*options):
        rules = ["--rules", "TIE-HISTORY", "--format", "jsonl", "--jobs", "1"]
        done = invoke("screen", company.folder, *rules, *options)
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    company.annual(2023).write()
    company.annual(2024).write()
    assert [report["previous"] for report in screen()[0]] == [[], [], []]
    previous = ["--previous", company.folder]
    reports, _ = screen(*previous)
    assert list(map(periods, reports)) == [[], ["2023-12-31"], [BEFORE, "2023-12-31"]]
    assert list(map(expected, reports)) == [[], [], ["4130"]]
    again, tally = screen(*previous)
    assert again == reports and "Skipped 3" in tally

    corrected = company.draft(BEFORE)
    corrected.fact("Cash", 4977, BEFORE)
    corrected.write()
    reports, tally = screen(*previous)
    assert expected(reports[2]) == [] and "Skipped 1" in tally
    assert [report["previous"] for report in screen()[0]] == [[], [], []]


def test_screen_names_what_served_no_filing(company, wrong, invoke):
    company.annual(2026).write()
    (company.folder / "cut.zip").write_bytes(b"PK\3\4")
    done = invoke("screen", wrong, "--previous", company.folder, "--rules", "TIE-HISTORY")
    assert "cut.zip" in done.stderr and "2026-12-31" in done.stderr
