"""Deciding and assigning, one finding or several, while colleagues do too."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from support.queue import filing_with, follow, ids_of, read, rows, submit, words

from auditflow.store import FindingQuery, Store, accounts, selecting
from auditflow.store.deciding import DecidedMeanwhileError, Seen, decide
from auditflow.store.reviews import Decision

pytestmark = pytest.mark.usefixtures("database_url")

WAIVE = {"state": "waived", "by": "Reviewer", "note": "Immaterial"}
PASSWORD = "a password for this test"


@pytest.fixture
def ids(store, example):
    result = filing_with(example, "first.zip", {"a1": 0.9, "a2": 0.8, "a3": 0.7, "b1": 0.6})
    store.save(result)
    return ids_of(result)


def states(store):
    found = store.findings(FindingQuery(company="1", drafts="current"))
    return {row.label: row.review.state for row in found if row.review}


def test_an_earlier_page_warns_before_it_replaces_a_decision(client, store, ids):
    page = read(client, f"/findings/{ids['a1']}")
    store.review(ids["a1"], "confirmed", by="Controller", note="It is wrong")
    page = submit(client, page, 400, **WAIVE | {"by": " "})
    assert "give a name" in words(page)
    page = submit(client, page, 409, by="Reviewer")
    assert "Confirmed by Controller" in words(page) and states(store) == {"a1": "confirmed"}
    store.review(ids["a1"], "confirmed", by="Controller", note="It really is")
    submit(client, submit(client, page, 409))
    made = [review.note for review in store.finding(ids["a1"]).reviews]
    assert made == ["It is wrong", "It really is", "Immaterial"]
    assert read(client, f"/findings/{ids['b1']}").xpath("//*[@name='by']/@value") == ["Reviewer"]


def test_a_decision_on_the_same_finding_of_another_draft_counts(client, store, example, ids):
    page = read(client, f"/findings/{ids['a1']}")
    store.save(second := filing_with(example, "second.zip", {"a1": 0.9}))
    store.review(second.findings[0].id, "confirmed", by="Controller", note="It is wrong")
    submit(client, page, 409, **WAIVE)


@pytest.mark.parametrize("names", ["A B C D", "A A A A"])
def test_of_decisions_sent_at_once_one_is_saved(store, ids, names):
    together = Barrier(4)

    def send(name):
        with Store() as own:
            together.wait()
            try:
                return decide(own, [Seen(ids["a1"], None, None)], Decision("waived", name, "n"))
            except DecidedMeanwhileError:
                return None

    with ThreadPoolExecutor(4) as pool:
        answers = list(filter(None, pool.map(send, names.split())))
    [saved] = store.finding(ids["a1"]).reviews
    assert answers == [[saved]] * names.count(saved.by)


def test_the_api_checks_what_was_seen_if_it_is_told(client, store, ids):
    def send(note, **more):
        return client.post(f"/api/findings/{ids['a1']}/reviews", json=WAIVE | {"note": note} | more)

    first = send("first", replaces=None).json()
    refused = send("second", replaces=None)
    assert refused.status_code == 409 and "Reviewer marked" in refused.json()["error"]
    assert send("second", replaces=first["at"]).status_code == send("third").status_code == 201
    group = WAIVE | {"findings": [{"id": ids["a1"]}, {"id": ids["a2"]}]}
    assert client.post("/api/reviews", json=group).status_code == 409
    assert states(store) == {"a1": "waived"}
    group["findings"][0]["replaces"] = send("third").json()["at"]
    assert len(client.post("/api/reviews", json=group).json()) == 2
    assert [len(store.finding(ids[label]).reviews) for label in ("a1", "a2")] == [4, 1]


def test_a_group_is_what_was_shown_and_overrides_nobody(client, store, example, ids):
    store.review(ids["a3"], "confirmed", by="Controller", note="Before")
    page = follow(client, read(client, f"/findings/{ids['a1']}"), "d")
    assert rows(page) == ["a1", "a2", "a3"]
    store.review(ids["a2"], "confirmed", by="Controller", note="Meanwhile")
    store.save(filing_with(example, "second.zip", dict.fromkeys(["a1", "a2", "a3", "a4"], 0.5)))
    page = submit(client, page, 409, **WAIVE)
    assert "Meanwhile" in words(page.find_class("decided-meanwhile")[0])
    assert states(store) == {"a2": "confirmed", "a3": "confirmed"}
    for _ in ("click", "second click"):
        assert "saved on 1 finding" in words(submit(client, page))
    assert states(store) == {"a1": "waived", "a2": "confirmed", "a3": "confirmed"}
    assert len(store.finding(ids["a1"]).reviews) == 1


def test_a_group_over_the_limit_says_what_it_leaves_out(client, store, ids, monkeypatch):
    monkeypatch.setattr(selecting, "MAX_SELECTED", 2)
    address = f"/selection?pick={ids['a1']}&group=repeats"
    page = read(client, address)
    assert "does not cover 1 more" in words(page)
    submit(client, page, **WAIVE | {"state": "confirmed"})
    submit(client, read(client, address), **WAIVE)
    assert states(store) == {"a1": "confirmed", "a2": "confirmed", "a3": "waived"}


def test_the_findings_of_one_cause_are_decided_together(client, store, draft):
    draft.calculation("Balance", "Assets", ["Cash", "Goodwill"])
    for concept, value in (("Assets", 1500), ("Cash", 1000), ("Goodwill", -500)):
        draft.fact(concept, value)
    store.save(result := draft.audit())
    page = read(client, f"/findings/{result.findings[0].id}")
    [address] = page.xpath("//a[contains(., 'all 2 of this cause')]/@href")
    submit(client, read(client, address), **WAIVE)
    assert {row.rule_number for row in store.findings(FindingQuery(review="waived"))} == {
        "0015",
        "0126",
    }


def test_an_assignment_holds_in_later_drafts_until_it_is_taken_back(client, store, example, ids):
    def assigned(name):
        found = client.get("/api/findings", params={"assignee": name, "run": 3}).json()["items"]
        return [row["label"] for row in found]

    page = read(client, f"/selection?pick={ids['a1']}&pick={ids['a2']}")
    page = submit(client, page, do="assign", assignee="Controller")
    assert "Assigned to Controller" in words(page) and not states(store)
    submit(client, read(client, f"/findings/{ids['b1']}"), field="assignee", assignee="controller")
    store.save(second := filing_with(example, "second.zip", {"a1": 0.9, "a3": 0.8, "b1": 0.6}))
    assert (assigned("Controller"), assigned("-")) == (["a1", "b1"], ["a3"])
    later = ids_of(second)["b1"]
    assert client.get(f"/api/findings/{later}").json()["assignee"] == "Controller"
    client.post("/api/assignments", json={"findings": [later], "assignee": None})
    assert (assigned("Controller"), assigned("-")) == (["a1"], ["a3", "b1"])


def test_someone_who_is_signed_in_acts_under_their_own_name(client, store, ids):
    for name in ("Controller", "Reviewer"):
        accounts.add(store, name, PASSWORD)
    client.post("/sign-in", data={"name": "Controller", "password": PASSWORD})
    page = read(client, f"/findings/{ids['a1']}")
    assert not page.xpath("//*[@name='by']")
    assert "Waived by Controller (signed in)" in words(submit(client, page, **WAIVE))
    review = client.post(f"/api/findings/{ids['a2']}/reviews", json=WAIVE).json()
    assert (review["by"], review["identity"]) == ("Controller", "account")
    refused = submit(client, page, 400, field="assignee", assignee="Stranger")
    assert "no account 'Stranger'" in words(refused)
    submit(client, read(client, f"/findings/{ids['b1']}"), field="assignee", assignee="Controller")
    [mine] = read(client, "/findings").xpath("//option[starts-with(., 'Me')]/@value")
    assert rows(read(client, f"/findings?assignee={mine}")) == ["b1"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [({}, "finding is ticked"), ({"finding": "abcd"}, "load the page again")],
)
def test_a_group_that_names_no_finding_is_refused(client, ids, data, cause):
    reply = client.post(f"/selection?pick={ids['a1']}", data=WAIVE | data)
    assert reply.status_code == 400 and cause in reply.text
