"""The queue: what it shows, and going through it while it changes."""

import csv
import io

import openpyxl
import pytest
from support.queue import filing_with, follow, ids_of, listed, read, rows, submit, words

import auditflow
from auditflow.audit import EXAMPLE
from auditflow.store import draft_order, paging
from auditflow.web.dependencies import PAGE_SIZE

pytestmark = pytest.mark.usefixtures("database_url")

# The repeats of a lie at both ends of the order, so deciding a1 moves its row to the bottom.
IMPACTS = {"a1": 0.9, "b1": 0.8, "c1": 0.7, "c2": 0.6, "d1": 0.5, "a2": 0.1}
IN_ORDER = ["a1", "a2", "b1", "c1", "c2", "d1"]
WAIVE = {"state": "waived", "by": "Reviewer", "note": "Known"}


@pytest.fixture
def save(store):
    example = auditflow.audit(EXAMPLE, rules="core")

    def save(name, impacts=IMPACTS, **options):
        store.save(result := filing_with(example, name, impacts, **options))
        return ids_of(result)

    return save


def name(page):
    return words(page.find(".//h1")).split()[0]


def exported(client, page):
    [address] = page.xpath("//a[text()='Export to CSV']/@href")
    return list(csv.DictReader(io.StringIO(client.get(address).content.decode("utf-8-sig"))))


def test_the_queue_and_its_export_show_the_current_drafts_open_problems(client, store, save):
    save("first.zip", {"a": 0.9, "b": 0.8, "c": 0.7, "d": 0.6})
    ids = save("second.zip", {"b": 0.8, "c": 0.7, "d": 0.6})
    store.review(ids["c"], "false_positive", by="Reviewer", note="It foots.")
    store.review(ids["d"], "confirmed", by="Reviewer", note="To be fixed.")
    page = read(client, "/findings")
    assert rows(page) == [row["label"] for row in exported(client, page)] == ["b", "d"]
    assert "second.zipDraft 2, current" in words(page.find(".//tbody")).replace("zip ", "zip")
    decided, earlier = (read(client, a) for a in page.xpath("//a[contains(., ' too')]/@href"))
    assert rows(decided) == ["b", "c", "d"]
    assert rows(earlier) == ["a", "b", "d"] and "Draft 1, superseded" in words(earlier)
    drafts = [(row["draft"], row["draft_is_current"]) for row in exported(client, earlier)]
    assert sorted(drafts) == [("1", "false")] * 3 + [("2", "true")] * 2
    assert rows(read(client, "/findings?run=1")) == ["a", "b", "c", "d"]
    assert client.get("/api/findings").json()["total"] == 7
    for shown in (page, decided, earlier, read(client, "/findings?run=1")):
        again = client.get("/findings", params=shown.find_class("filters")[0].form_values())
        assert again.text.count("data-row") == len(rows(shown))


def test_a_finding_of_an_earlier_draft_says_so_and_leads_to_the_current_one(client, store, save):
    first, second = save("first.zip", {"a": 0.9, "b": 0.8}), save("second.zip", {"b": 0.8})

    def notice(id):
        found = read(client, f"/findings/{id}").find_class("outdated")
        return found and (words(found[0]), found[0].xpath(".//@href"))

    assert "Draft 2 of 2" in words(read(client, f"/findings/{second['b']}"))
    assert not notice(second["b"])
    report = "/reports/1-10-K-2025-09-30"
    assert notice(first["b"])[1] == [report, f"/findings/{second['b']}"]
    assert "superseded" in notice(first["a"])[0] and notice(first["a"])[1] == [report]
    with store.database.writing() as connection:
        draft_order.remove(connection, store.runs()[0].sha256, None)
    assert "was removed" in notice(second["b"])[0] and not notice(first["b"])


@pytest.mark.parametrize("view", ["", "?review=unreviewed&order=trust", "?assignee=-&order=newest"])
def test_next_meets_each_finding_once_whatever_one_does_on_the_way(client, save, view):
    save("first.zip")
    page, seen = read(client, listed(read(client, f"/findings{view}"))[0]), []
    while page is not None:
        seen.append(name(page))
        if name(page) in ("a1", "c1", "d1"):
            page = submit(client, submit(client, page, **WAIVE), field="assignee", assignee="Other")
        last, page = page, follow(client, page, "n")
    assert sorted(seen) == IN_ORDER and (view or seen == IN_ORDER)
    back = []
    while last is not None:
        back.append(name(last))
        last = follow(client, last, "p")
    assert back == seen[::-1]


@pytest.mark.parametrize(
    ("change", "rest"),
    [
        ("decisions", ["c2", "d1"]),
        ("another company", ["c1", "c2", "d1"]),
        ("next draft", ["c2", "d1"]),
        ("another audit", ["c1", "c2", "d1"]),
    ],
)
def test_next_goes_on_from_its_place_whatever_colleagues_do(client, store, save, change, rest):
    ids = save("first.zip")
    page = follow(client, read(client, listed(read(client, "/findings"))[0]), "n")
    if change == "decisions":
        for label in ("a1", "c1"):
            store.review(ids[label], "waived", by="Controller", note="Known")
    elif change == "another company":
        save("other.zip", {"x": 0.95, "y": 0.85}, cik="2")
    elif change == "next draft":  # c1 is fixed, and d1 is now the most important
        ids = save("second.zip", {"d1": 0.99, "a1": 0.9, "b1": 0.8, "c2": 0.6, "a2": 0.1})
    else:
        save("first.zip", rounds=2)
    page, seen = follow(client, page, "n"), []
    assert name(page) == "b1"
    while (following := follow(client, page, "n")) is not None:
        seen.append(name(page := following))
        assert ids[name(page)] in page.base_url
    assert seen == rest
    assert ("have come in since" in words(page)) == (change != "decisions")


@pytest.mark.parametrize(("view", "most"), [("", 0), ("?search=line", 0), ("?search=line", 1000)])
def test_pages_join_up_and_the_queue_is_found_where_it_was_left(
    client, store, save, monkeypatch, view, most
):
    monkeypatch.setattr(paging, "_MOST_LISTED", most)
    labels = [f"line {n} of many" for n in range(2 * PAGE_SIZE + 5)]
    ids = save("first.zip", dict.fromkeys(labels, 0.5))

    def focused(page):
        return page.xpath("//a[@autofocus]/text()")

    first = read(client, f"/findings{view}")
    for label in labels[:3]:
        store.review(ids[label], "waived", by="Controller", note="Known")
    second = follow(client, first, "n")
    assert rows(first) + rows(second) + rows(follow(client, second, "n")) == labels
    assert rows(follow(client, second, "p")) == labels[3:PAGE_SIZE]
    finding = read(client, listed(second)[20])
    save("other.zip", {f"other {n} line": 0.9 for n in range(40)}, cik="2")
    assert focused(follow(client, finding, "u")) == [labels[70]]
    assert focused(follow(client, submit(client, finding, **WAIVE), "u")) == [labels[71]]
    assert rows(read(client, "/findings?page=9"))[-1] == labels[-1]


def test_a_long_problem_is_unfolded_paged_and_exported(client, save):
    save("first.zip", {f"a{n}": 0.5 for n in range(PAGE_SIZE + 5)})
    folded = read(client, "/findings?search=first&company=&needs_review=")
    assert len(listed(folded)) == 1 and "55 findings" in words(folded.find(".//tbody"))
    first = read(client, folded.xpath("//a[contains(., 'list them all')]/@href")[0])
    second = follow(client, first, "n")
    assert rows(first) + rows(second) == [f"a{n}" for n in range(PAGE_SIZE + 5)]
    assert rows(follow(client, second, "p")) == rows(first)
    assert "55 findings" in words(second) and len(exported(client, second)) == PAGE_SIZE + 5
    last = read(client, listed(first)[-1])
    assert name(follow(client, last, "n")) == f"a{PAGE_SIZE}"
    assert follow(client, last, "u").xpath("//a[@autofocus]/text()") == [name(last)]


def test_exports_have_the_decisions_date_the_rules_title_and_the_repair(client, store, example):
    finding = next(f for f in example.findings if f.case.rule == "0015")
    [cause] = [c for c in example.causes if finding.id in c.resolves and c.rank == 1]
    review = store.review(finding.id, "confirmed", by="Reviewer", note="Wrong sign")
    client.post("/api/assignments", json={"findings": [finding.id], "assignee": "Controller"})
    [row] = exported(client, read(client, "/findings?rule=0015"))
    added = dict(list(row.items())[list(row).index("focus_expected") + 1 :])
    assert added == {
        "reviewed_at": review.at.isoformat(timespec="seconds"),
        "reviewer_identity": "typed",
        "rule_title": "Negative values",
        "repair": cause.changes[0],
        "repair_evidence": "singled out" if cause.singled_out else "likeliest, not singled out",
        "cause": cause.message,
        "assignee": "Controller",
        "draft": "1",
        "draft_is_current": "true",
    }
    for address in ("/api/findings.xlsx", "/api/runs/1/report.xlsx"):
        sheet = openpyxl.load_workbook(io.BytesIO(client.get(address).content))["Findings"]
        [cells] = [cells for cells in sheet.values if finding.id in cells]
        assert set(list(added.values())[:6]) < set(cells)
