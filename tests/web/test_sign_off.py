"""What a sign-off is bound to, and how it is shown."""

import io
from concurrent.futures import ThreadPoolExecutor

import lxml.html
import openpyxl
import pytest
from support.draft import Draft

from auditflow.report import signing
from auditflow.report.html import templates
from auditflow.results.sign_off import Scope
from auditflow.store import accounts, draft_lists, draft_order
from auditflow.web.access import Access
from auditflow.web.sign_offs import latest

RULES = "0015,0126,TIE-FOOTING"
TOKEN, PASSWORD = "a-token-for-this-test", "a password for this test"


@pytest.fixture
def audit(tmp_path, monkeypatch):
    """Audits a draft of one report. Goodwill below zero is its finding."""

    def audit(goodwill=-5, rules=RULES):
        draft = Draft(tmp_path / f"goodwill{goodwill}")
        monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(draft.taxonomy))
        draft.calculation("BalanceSheet", "Assets", ["Cash", "Land"])
        for concept, value in (("Cash", 4130), ("Land", 2570), ("Assets", 6700)):
            draft.fact(concept, value)
        draft.fact("Goodwill", goodwill, decimals="INF")
        return draft.audit(rules)

    return audit


def state(client, run=1):
    return client.get(f"/api/runs/{run}/sign-off").json()


def sign(client, run=1, basis=None, **fields):
    signature = {"basis": basis or state(client, run)["basis"], "by": "Controller", "note": "Ready"}
    return client.post(f"/api/runs/{run}/sign-off", json=signature | fields)


def changes(client, run=1):
    """Of the latest sign-off, on which the page and the lists must agree."""
    made = state(client, run)["sign_offs"][0]
    store = client.app.state.store
    listed = latest(store, [draft_lists.of_filing(store, made["sha256"])])[made["sha256"]]
    assert made["valid"] == listed.valid == (not made["changes"])
    return " ".join(made["changes"])


def arrange(store, change, result, *arguments):
    with store.database.writing() as connection:
        change(connection, result.filing.sha256, *arguments)


def shown(client, path):
    page = lxml.html.fromstring(client.get(path).text)
    return [" ".join(box.text_content().split()) for box in page.find_class("sign-off")]


def test_a_decision_voids_it_even_if_it_is_changed_back(database_url, audit, store, client):
    store.save(result := audit())
    [finding] = result.findings
    store.review(finding.id, "waived", by="Reviewer", note="Immaterial")
    before = state(client)["basis"]
    assert sign(client).status_code == 201 and changes(client) == ""
    store.review(finding.id, "confirmed", by="Reviewer", note="Wrong after all")
    assert changes(client) == f"Reviewer decided “confirmed” on 1 finding ({finding.label})."
    store.review(finding.id, "waived", by="Reviewer", note="Immaterial")
    assert "decided “waived”" in changes(client)
    assert sign(client, basis=before).status_code == 409
    assert sign(client).status_code == 201
    assert [made["valid"] for made in state(client)["sign_offs"]] == [True, False]


def test_an_audit_with_the_same_answers_voids_nothing(database_url, audit, store, client):
    store.save(result := audit())
    before, report = state(client)["basis"], client.get("/api/runs/1").text
    assert sign(client).json()["scope"]["tied"] == 3
    assert store.save(result) == store.save(store.load(1)) == 1  # it is no part of the digest
    assert client.get("/api/runs/1").text == report
    later = result.versions.model_copy(update={"auditflow": "99"})
    assert store.save(result.model_copy(update={"versions": later})) == 2
    assert store.save(audit(rules="0126")) == 3
    assert (changes(client), state(client)["basis"]) == ("", before)
    # The last audit found nothing by itself, so its report must say that more was signed.
    cautions = [signing.OTHER_AUDITS in shown(client, f"/runs/{run}")[0] for run in (1, 2, 3)]
    assert cautions == [False, False, True]


def test_more_rules_void_it(audit, store, client):
    store.save(audit(rules="0126"))
    sign(client)
    store.save(audit())
    said = changes(client)
    assert "added 1 finding" in said and "added 2 rules (0015; TIE-FOOTING)" in said
    assert "tied went from 0 of 4 to 3 of 4" in said


@pytest.mark.parametrize("other", ["findings", "amount", "coverage"])
def test_an_audit_with_other_answers_voids_it_for_good(audit, store, client, other):
    store.save(result := audit())
    sign(client)
    first, *rules = result.rules
    update, said = {
        "findings": ({"findings": []}, "dropped 1 finding"),
        "amount": (
            {"findings": [result.findings[0].model_copy(update={"expected": 7})]},
            "changed 1 finding",
        ),
        "coverage": (
            {"rules": [first.model_copy(update={"reason": "a list is missing"}), *rules]},
            "coverage of 1 rule (0015)",
        ),
    }[other]
    store.save(result.model_copy(update=update))
    store.save(result)
    assert said in changes(client)


def test_a_newer_draft_voids_it_and_only_the_current_one_is_signed(
    database_url, audit, store, client
):
    store.save(audit())
    sign(client)
    store.save(newer := audit(goodwill=5))
    assert changes(client).startswith("A newer draft was added")
    assert sign(client).status_code == 409
    assert 'href="/runs/2/sign-off"' in client.get("/runs/1/sign-off").text
    assert state(client, 2)["sign_offs"] == []
    arrange(store, draft_order.remove, newer, "Reviewer")
    assert state(client)["is_current"] and changes(client).startswith("A newer draft was added")


@pytest.mark.parametrize("change", ["order", "removal", "report"])
def test_rearranging_and_putting_back_does_not_revive_it(audit, store, client, change):
    store.save(older := audit())
    store.save(signed := audit(goodwill=5))
    sign(client, 2)
    store.save(older)
    assert changes(client, 2) == ""
    if change == "order":
        arrange(store, draft_order.renumber, older, 2)
        arrange(store, draft_order.renumber, older, 1)
    elif change == "removal":
        arrange(store, draft_order.remove, signed, "Reviewer")
        assert "This draft was removed" in client.get("/runs/2/sign-off").text
        arrange(store, draft_order.restore, signed)
    else:
        arrange(store, draft_order.move, signed, signed.filing.sha256)
        arrange(store, draft_order.move, signed, "1-10-K-2025-12-31")
    said = {"order": "rearranged", "removal": "removed by Reviewer", "report": "another report"}
    assert state(client, 2)["is_current"] and said[change] in changes(client, 2)


def test_requests_at_once_sign_once_and_a_colleague_signs_too(database_url, audit, store, client):
    store.save(audit())
    basis = state(client)["basis"]
    with ThreadPoolExecutor(4) as threads:
        made = threads.map(lambda _: sign(client, basis=basis).json()["id"], range(4))
    assert len(set(made)) == 1
    sign(client, by="Reviewer")
    assert [(s["by"], s["valid"]) for s in state(client)["sign_offs"]] == [
        ("Reviewer", True),
        ("Controller", True),
    ]


def test_only_a_name_that_signed_in_is_recorded_as_verified(audit, store, open_app):
    store.save(result := audit())
    accounts.add(store, "Reviewer", PASSWORD)
    decision = {"state": "waived", "by": "Controller", "note": "Immaterial"}
    for credentials, recorded in (
        ({"token": TOKEN}, ("Controller", None)),
        ({"name": "Reviewer", "password": PASSWORD}, ("Reviewer", "account")),
    ):
        client = open_app(Access(token=TOKEN))
        client.post("/sign-in", data=credentials)
        review = client.post(f"/api/findings/{result.findings[0].id}/reviews", json=decision)
        for made in (review.json(), sign(client).json()):
            assert (made["by"], made["identity"]) == recorded


def test_a_list_badge_names_what_was_open(audit, store, client):
    store.save(result := audit())
    sha256 = result.filing.sha256
    macros = templates("auditflow.report").get_template("sign_off.html").module
    assert latest(store, draft_lists.current(store)) == {} and macros.badge(None).strip() == ""
    sign(client)
    assert ">Signed off: 1 finding open, " in macros.badge(
        latest(store, draft_lists.current(store))[sha256]
    )


def test_the_workpaper_shows_it_valid_or_void(audit, store, client):
    def check(*words):
        book = openpyxl.load_workbook(io.BytesIO(client.get("/api/runs/1/report.xlsx").content))
        [row] = book["Sign-off"].iter_rows(min_row=2)
        assert {cell.data_type for cell in row if cell.value} == {"s"}
        texts = [" ".join(cell.value or "" for cell in row)]
        for path in ("/api/runs/1/report.html", "/runs/1", "/runs/1/statements"):
            texts += shown(client, path)
        assert len(texts) == 4 and all(word in text for word in words for text in texts), texts

    store.save(result := audit())
    assert shown(client, "/api/runs/1/report.html") == []
    sign(client, note="=1+1 <b>")
    check("Signed off: 1 finding open, not fully checked", "name typed, not verified", "=1+1 <b>")
    store.review(result.findings[0].id, "waived", by="Reviewer", note="Immaterial")
    check("Sign-off void", "Reviewer decided “waived”", "1 open with no decision")


@pytest.mark.parametrize(
    ("counts", "reservations"),
    [
        ({}, []),
        ({"open": 2, "false_positives": 2}, ["2 findings open"]),
        ({"waived": 1}, ["1 waived"]),
        ({"undecided": 1}, ["not fully checked"]),
        ({"incomplete_rules": 1}, ["not fully checked"]),
        ({"rules_not_run": 1}, ["not fully checked"]),
        ({"tied": 4}, ["40% tied"]),
        ({"tied": 0, "numbers": None}, ["no tie-out"]),
        ({"tied": 0, "numbers": 0}, ["no number checked"]),
        ({"checks": 0}, ["nothing checked"]),
    ],
)
def test_it_reads_as_clean_only_if_it_is(counts, reservations):
    clean = dict.fromkeys(Scope.model_fields, 0) | {"checks": 20, "numbers": 10, "tied": 9}
    assert signing.reservations(Scope(**clean | counts)) == reservations


def test_a_lone_user_signs_under_a_typed_name(audit, store, client):
    store.save(audit())
    form = {"basis": state(client)["basis"], "by": "Controller", "note": "Ready"}
    page = client.post("/runs/1/sign-off", data=form).text
    assert "By Controller (name typed, not verified)" in page and 'value="Controller"' in page


def test_a_refusal_says_why_and_keeps_the_note(audit, store, client):
    store.save(audit())
    assert client.get("/runs/9/sign-off").status_code == 404
    assert "give a name and a note" in sign(client, note=" ").json()["error"]
    assert "shorten it" in sign(client, by="x" * 201).json()["error"]
    refused = client.post("/runs/1/sign-off", data={"by": "Controller", "note": "Ready to file"})
    assert refused.status_code == 409 and 'value="Ready to file"' in refused.text
    assert state(client)["sign_offs"] == []
