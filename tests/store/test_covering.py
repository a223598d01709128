"""A decision covers what was reviewed, and nothing else."""

import csv
import io
import json
import zipfile

import pytest
import sqlalchemy as sa
from support.draft import YEAR

from auditflow import audit
from auditflow.store import FindingQuery

CHANGE = "It was 1,010 against 1,000; now it is 2,337,662 against 1,000."


def waive(store, result):
    store.save(result)
    for finding in result.findings:
        store.review(finding.id, "waived", by="Kim", note="Only rounding.")


def ask(store, sql):
    with store.database.reading() as connection:
        return connection.execute(sa.text(sql)).all()


def revalue(draft, concept, value):
    """Tags the concept again, with another value."""
    draft.facts = [fact for fact in draft.facts if f"us-gaap:{concept}" not in fact]
    draft.fact(concept, value)
    return draft


@pytest.fixture
def drafts(store, filing):
    """A waived difference of 10 in run 1, and a far larger one in run 2."""
    small, large = filing(5, assets=1010).write(), filing(5, assets=2_337_662).write()
    waive(store, audit(small, rules="0126"))
    store.save(audit(large, rules="0126"))
    return small, large


def test_other_amounts_are_open_in_every_listing(store, drafts):
    def runs(review):
        query = FindingQuery(review=review)
        found = [row.run for row in store.findings(query)]
        assert store.count(query) == sum(c.findings for c in store.counts(query, "rule"))
        return found

    assert (runs("waived"), runs("open"), runs("unreviewed")) == ([1], [2], [2])
    assert [(run.waived, run.exit_status) for run in store.runs()] == [(0, 1), (1, 0)]
    large, small = store.findings(FindingQuery())
    assert (large.key, small.earlier_review) == (small.key, None)
    for shown in (large, store.finding(large.id).finding, store.load(2).findings[0]):
        earlier = shown.earlier_review
        assert (shown.review, earlier.state, earlier.change) == (None, "waived", CHANGE)
    states = ask(store, "SELECT run, review_state FROM v_findings ORDER BY run")
    assert states == [(1, "waived"), (2, None)]
    assert ask(store, "SELECT finding_id, state FROM v_reopened") == [(large.id, "waived")]


def test_every_report_fails_and_shows_the_earlier_decision(drafts, command):
    for arguments in (("audit", drafts[1], "--rules", "0126"), ("report", 2)):
        for format in ("text", "json", "csv", "html", "xlsx"):
            done = command(*arguments, "--format", format)
            if format == "xlsx":
                text = zipfile.ZipFile(io.BytesIO(done.stdout_bytes)).read(
                    "xl/worksheets/sheet1.xml"
                )
            else:
                text = done.stdout_bytes
            words = " ".join(text.decode().split())
            assert (done.exit_code, CHANGE in words, "Only rounding." in words) == (1, True, True)
    large, _ = csv.DictReader(io.StringIO(command("findings", "--format", "csv").stdout))
    assert (large["review"], CHANGE in large["earlier_review"]) == ("", True)
    for name in ("review", "trail"):
        assert "No decision is in force" in command(name, large["id"]).stdout
    assert "open again" in command("findings").stdout


def test_diff_fails_on_a_finding_that_outgrew_its_waiver(drafts, command):
    small, large = drafts
    for old, new in (("run:1", "run:2"), (small, large)):
        done = command("diff", old, new, "--rules", "0126")
        assert (done.exit_code, "No longer covered by a waiver: 1." in done.stdout) == (1, True)
    assert command("diff", "run:2", "run:1").exit_code == 0


def test_a_screening_fails_when_fresh_and_when_resumed(drafts, run):
    for again in (["--again"], []):
        done = run("screen", drafts[1], "--rules", "0126", "--format", "jsonl", "-j", 1, *again)
        assert (done.returncode, json.loads(done.stdout)["findings"][0]["review"]) == (1, None)
    assert CHANGE in done.stdout


def test_a_report_with_an_earlier_decision_can_be_verified(drafts, command, tmp_path):
    command("report", 2, "--format", "json", "-o", tmp_path / "report.json")
    assert command("verify", tmp_path / "report.json", drafts[1]).exit_code == 0


def test_each_draft_keeps_its_own_decision(store, drafts, filing):
    store.review(store.load(2).findings[0].id, "confirmed", by="Lee", note="Wrong.")
    assert store.load(2).warnings == []
    assert ask(store, "SELECT count(*) FROM v_reviews WHERE in_force") == [(2,)]
    for assets, state in ((1010, "waived"), (2_337_662, "confirmed")):
        run = store.save(filing(6, assets).audit("0126"))
        assert store.load(run).findings[0].review.state == state
        assert store.count(FindingQuery(run=run, review=state)) == 1


def test_a_decision_covers_the_same_finding_in_drafts_stored_before_it(store, filing):
    store.save(filing(5).audit("0126"))
    waive(store, filing(6).audit("0126"))
    assert store.count(FindingQuery(review="waived")) == 2


def test_a_draft_that_is_only_saved_again_stays_waived(store, filing):
    waive(store, filing().audit())
    again = revalue(filing(), "Cash", "400.00")
    again.facts.reverse()
    again.arcs.reverse()
    again.labels["Cash"] = "Money"
    result = store.with_reviews(again.audit(inline=True))
    assert [finding.is_open for finding in result.findings] == [False, False]


def test_terms_that_change_under_the_same_total_reopen_it(store, filing):
    waive(store, filing().audit("0126"))
    moved = revalue(revalue(filing(), "Cash", 100), "Land", 900).audit("0126")
    [finding] = store.with_reviews(moved).findings
    assert finding.is_open
    assert '"Cash" from 400 to 100' in finding.earlier_review.change


def loose(draft, *lines):
    for line in lines:
        draft.fact(line, 1)
    draft.show("BalanceSheet", *lines)
    return draft.audit("0099")


def test_a_further_line_reopens_a_finding_about_a_statement(store, filing):
    waive(store, loose(filing(), "Supplies"))
    assert not store.with_reviews(loose(filing(6), "Supplies")).findings[0].is_open
    [finding] = store.with_reviews(loose(filing(), "Supplies", "Buildings")).findings
    assert (finding.is_open, finding.earlier_review.change) == (True, 'New in it: "Buildings".')


def test_another_amount_on_a_loose_line_reopens_it(store, filing):
    def with_supplies(amount):
        (draft := filing()).fact("Supplies", amount)
        draft.show("BalanceSheet", "Supplies")
        return draft.audit("0099")

    waive(store, with_supplies(0))
    [finding] = store.with_reviews(with_supplies(9_000_000)).findings
    assert finding.is_open
    assert finding.earlier_review.change == 'Changed: "Supplies" from 0 to 9,000,000.'


def test_a_decision_holds_for_its_filing_when_a_release_gives_more_evidence(store, filing):
    (draft := filing()).fact("Supplies", 5)
    draft.show("BalanceSheet", "Supplies")
    now = draft.audit("0099")
    assert now.findings[0].related
    waive(
        store,
        now.model_copy(update={"findings": [now.findings[0].model_copy(update={"related": []})]}),
    )
    assert not store.with_reviews(now).findings[0].is_open


def test_a_line_beyond_those_that_the_evidence_lists_reopens_it(store, filing):
    lines = [f"ex:Line{n:03}" for n in range(201)]
    waive(store, reviewed := loose(filing(), *lines[:-1]))
    assert not store.with_reviews(reviewed).findings[0].is_open
    longer = loose(filing(), *lines)
    assert longer.findings[0].path == reviewed.findings[0].path
    assert store.with_reviews(longer).findings[0].is_open


def test_another_value_of_a_text_fact_reopens_it(store, filing):
    def tagged(text, goodwill=5):
        draft = filing(goodwill)
        draft.text("ex:Policy", text, YEAR, {"srt:RangeAxis": "ex:OddMember"})
        draft.cube("Note", ["ex:Policy"], {"srt:RangeAxis": ["ex:OddMember"]})
        return draft.audit("0001")

    waive(store, tagged("FIFO"))
    assert store.with_reviews(tagged("FIFO", 6)).exit_status != 1
    assert store.with_reviews(tagged("LIFO")).exit_status == 1
