"""A report's drafts: which is current, and what each changed."""

from datetime import UTC, datetime

import pytest
import sqlalchemy as sa
from support.pages import listed, read, words

from auditflow.store import FindingQuery

pytestmark = pytest.mark.usefixtures("database_url")
REPORT = "1-10-K-2025-12-31"


@pytest.fixture
def drafts(filing, store):
    """The second draft mends goodwill and keeps a wrong total, with another amount."""
    results = [filing().audit(), filing(goodwill=5, assets=1400).audit()]
    for result in results:
        store.save(result)
    return results


def order(client, report=REPORT):
    found = client.get(f"/api/reports/{report}/drafts").json()
    return [draft["id"] for draft in found if draft["number"]]


def change(client, result, status=200, **fields):
    reply = client.patch(f"/api/drafts/{result.filing.sha256}", json=fields)
    assert reply.status_code == status, reply.text
    return reply.json()


def open_findings(client):
    return int(words(read(client, "/overview").find_class("about")[0]).split()[0])


def test_the_second_draft_is_current_and_says_what_it_changed(client, drafts):
    assert listed(read(client, "/")) == ["/runs/2"] and open_findings(client) == 1
    assert words(read(client, "/runs/2").get_element_by_id("draft")).startswith(
        "Draft 2 of 2, the current one. Against draft 1: "
        "1 fixed, 0 introduced, 1 remaining; 2 numbers changed."
    )
    assert "not the current one" in words(read(client, "/runs/1").get_element_by_id("draft"))
    page = read(client, "/runs/2/changes")
    assert "Negative values" in words(page.get_element_by_id("fixed"))
    assert "was 1,500" in words(page.get_element_by_id("remaining"))
    rows = page.xpath("//*[@id='numbers']//tbody/tr")
    assert [[words(cell) for cell in row[2:4]] for row in rows] == [
        ["1,500", "1,400"],
        ["(5)", "5"],
    ]
    read(client, "/runs/1/changes", 404)


def test_auditing_an_old_draft_again_leaves_it_old(filing, store, client, drafts):
    store.save(drafts[0])
    store.save(filing().audit("0015"))
    assert order(client) == [1, 2] and listed(read(client, "/")) == ["/runs/2"]


def test_drafts_are_in_the_order_received_not_finished(filing, store, client):
    for goodwill, day in ((1, 2), (2, 1), (3, 2)):
        store.save(last := filing(goodwill).audit(), received=datetime(2026, 1, day, tzinfo=UTC))
    assert order(client)[0] == 2
    for number in (2, 3, 2):  # between two that were received at one instant
        assert change(client, last, number=number)["number"] == number


def test_a_user_sets_the_order_and_a_new_draft_still_goes_last(filing, store, client, drafts):
    for _ in range(2):  # a double click
        client.post(f"/drafts/{drafts[0].filing.sha256}", data={"number": "last"})
    assert order(client) == [2, 1] and open_findings(client) == 2
    assert "0 fixed, 1 introduced" in words(read(client, f"/reports/{REPORT}"))
    store.save(filing(goodwill=7).audit())
    assert order(client) == [2, 1, 3]
    with store.database.reading() as connection:
        view = connection.execute(sa.text("SELECT sha256, draft, is_current FROM v_drafts"))
        assert {row[0]: (row[1], bool(row[2])) for row in view}[drafts[0].filing.sha256] == (
            2,
            False,
        )
    assert "choose 1 to 3" in change(client, drafts[0], 400, number=4)["error"]


def test_removing_a_draft_can_be_undone_and_loses_nothing(filing, store, client, drafts):
    store.save(filing(goodwill=5, assets=1400).audit("0126"))
    store.review(drafts[1].findings[0].id, "confirmed", by="Controller", note="Real")
    before = store.findings(FindingQuery())
    change(client, drafts[1], removed=True)
    assert order(client) == [1] and open_findings(client) == 2
    assert {row.run for row in store.findings(FindingQuery())} == {1}
    [removed] = listed(read(client, "/?removed=true"))
    assert "Removed on" in words(read(client, removed).get_element_by_id("draft"))
    change(client, drafts[1], 400, number=1)
    change(client, drafts[1], removed=False)
    assert store.findings(FindingQuery()) == before


def test_a_removed_draft_that_is_uploaded_again_takes_its_old_place(filing, store, client, drafts):
    for result in drafts:
        change(client, result, removed=True)
    assert "Every draft of this report was removed" in words(read(client, f"/reports/{REPORT}"))
    assert "2 removed drafts" in words(read(client, "/")) and open_findings(client) == 0
    store.save(filing().audit("0015"))  # as `audit` does
    assert order(client) == [] and store.count(FindingQuery()) == 0
    for result in reversed(drafts):
        store.save(result, received=datetime.now(UTC))
    assert order(client) == [1, 2] and store.count(FindingQuery()) == 3


def test_a_draft_with_a_wrong_cover_can_join_its_report_and_leave_it(filing, store, client):
    store.save(wrong := filing(form="10-Q").audit())
    store.save(filing(goodwill=5).audit())
    own = change(client, wrong)["report"]
    assert open_findings(client) == 3
    assert REPORT in read(client, f"/reports/{own}").xpath("//option/@value")
    change(client, wrong, report=REPORT)
    assert order(client) == [1, 2] and open_findings(client) == 1
    assert "Its cover says 10-Q" in words(read(client, f"/reports/{REPORT}"))
    for report in (wrong.filing.sha256, own):
        change(client, wrong, report=report)
        assert order(client, report) == [1] and open_findings(client) == 3
    change(client, wrong, 404, report="no such")


def test_an_audit_of_fewer_rules_fixes_nothing(filing, store, client):
    store.save(filing().audit())
    store.save((second := filing(goodwill=5, assets=1000)).audit("0015"))
    said = "1 fixed, 0 introduced, 0 remaining, 1 not checked again"
    assert said in words(read(client, "/runs/2"))
    store.save(second.audit("0126"))
    assert "2 fixed, 0 introduced, 0 remaining;" in words(read(client, "/runs/2"))


def test_a_finding_that_went_with_its_number_is_marked(filing, store, client):
    store.save(filing().audit())
    (second := filing(assets=1000)).facts.pop()
    store.save(second.audit())
    assert "2 fixed (1 by removing or retagging the number)" in words(read(client, "/runs/2"))
    [row] = read(client, "/runs/2/changes").xpath("//tr[contains(., 'removed or retagged')]")
    assert words(row).startswith("Goodwill")


def test_a_superseded_drafts_report_says_so(client, drafts):
    old, new = (client.get(f"/api/runs/{run}/report.html") for run in (1, 2))
    assert "current draft" in old.text and "superseded" in old.headers["Content-Disposition"]
    assert "current draft" not in new.text


def test_a_search_finds_a_rules_title(store, drafts):
    found = store.findings(FindingQuery(search="negative values"))
    assert [row.rule_number for row in found] == ["0015"]


def test_a_draft_without_its_numbers_fixes_none_of_them(filing, store, client):
    store.save(filing().audit("0015"))
    del (cover := filing()).facts[-4:]
    store.save(cover.audit("0015"))
    assert "0 fixed, 0 introduced, 0 remaining, 1 not checked" in words(read(client, "/runs/2"))


def test_a_clean_audit_is_not_green_while_another_has_findings(filing, store, client):
    store.save((draft := filing(goodwill=5)).audit("0126"))
    store.save(draft.audit("0015"))
    assert "1 finding" in words(read(client, "/").get_element_by_id("audited"))
    for path in ("/", "/runs/2", "/companies/1"):
        assert not read(client, path).xpath(
            "//*[@class='outcome passed']|//small/../span[@class='badge passed']"
        )
    assert "In all, the draft has 1 finding under 2 rules" in words(read(client, "/runs/2"))


def test_a_filing_on_which_nothing_was_checked_is_never_green(draft, store, client):
    screening = store.start_screening("Covers", ["a"], ["0015"])
    store.save(draft.audit("0015"), screening=screening)
    [report] = client.get("/api/reports").json()
    for path in ("/", "/runs/1", "/companies/1", "/screenings/1", f"/reports/{report['report']}"):
        page = read(client, path)
        assert "Nothing was checked" in words(page) and not page.find_class("passed")
    tiles = [words(tile) for tile in read(client, "/screenings/1").find_class("tiles")[0]]
    assert {"1 on which no number was checked", "0 no findings, every rule ran in full"} < set(
        tiles
    )


def test_the_overview_leads_with_ten_problems_and_its_trend_leads_to_them(filing, store, client):
    for number in range(1, 7):
        end = "2025-12-31" if number > 2 else "2025-09-27"
        store.save(filing(-number, cik=str(number), name=f"Company {number}", end=end).audit())
    store.review(store.load(1).findings[1].id, "false_positive", by="Controller", note="No")
    page = read(client, "/overview")
    assert len(listed(page)) == 10 and page.findtext(".//h2") == "The problems that matter most"
    rows = page.xpath("//*[@id='trend']//tbody/tr")
    assert [[words(row[n]) for n in (0, 1, 3, 4)] for row in rows] == [
        ["2025 Q4", "4", "8", "2.0"],
        ["2025 Q3", "2", "3", "1.5"],
    ]
    assert [len(listed(read(client, row.find(".//a").get("href")))) for row in rows] == [8, 3]
