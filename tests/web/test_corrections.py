"""Accepting repairs, through the API and the forms."""

import io
import zipfile

import httpx
import pytest
from support import packing
from support.app import serving
from support.company import Company
from support.kept import RULES, balance_sheet, keep, settled

import auditflow
from auditflow.audit import EXAMPLE
from auditflow.store import kept_files
from auditflow.web.access import Access
from auditflow.web.proxy import SECRET_HEADER, Proxy


def offered(client, run=1):
    offers = settled(client, f"/api/runs/{run}/repairs").json()["offers"]
    return [repair for offer in offers for repair in offer["repairs"]]


def correct(client, repairs, run=1, **fields):
    accepted = {"repairs": [repair["id"] for repair in repairs], **fields}
    started = client.post(f"/api/runs/{run}/corrections", json=accepted)
    assert started.status_code == 202, started.text
    return settled(client, f"/api/corrections/{started.json()['id']}").json()


def test_the_corrected_draft_is_that_of_fix_and_becomes_the_next(
    database_url, monkeypatch, store, open_app, tmp_path
):
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(EXAMPLE.parent / "taxonomy"))
    keep(store, original := packing.zipped(EXAMPLE, tmp_path / "lamp.zip"))
    client = open_app()
    chosen = [repair for repair in offered(client) if repair["singled_out"]]
    assert {repair["changes_figure"] for repair in chosen} == {True, False}
    done = correct(client, chosen, by="Controller")
    expected = auditflow.fix(
        original, tmp_path / "copy.zip", only=done["repairs"], rules=RULES, offline=True
    )
    assert (done["state"], done["requested_by"]) == ("done", "Controller")
    assert [f["id"] for f in done["result"]["fixed"]] == [f.id for f in expected.fixed] != []
    assert done["result"]["warnings"] == []
    assert len(done["result"]["remaining"]) == len(expected.audit.findings)
    file = client.get("/api/corrections/1/file")
    assert file.content == (tmp_path / "copy.zip").read_bytes()
    assert file.headers["content-disposition"].endswith("lamp-corrected.zip")
    upload = client.post("/api/corrections/1/draft").json()
    assert settled(client, f"/api/uploads/{upload['id']}").json()["run"] == 2
    assert '<a href="/runs/2">the current draft</a>' in client.get("/runs/1/corrections/1").text
    assert "not the report’s current draft" in settled(client, "/runs/1/repairs").text  # noqa: RUF001


def test_the_loose_files_of_an_instance_give_a_zip(draft, store, client):
    keep(store, balance_sheet(draft).write().parent)
    form = settled(client, "/runs/1/repairs").text
    assert "Singled out" in form and "Show in the filing" not in form
    [repair] = offered(client)
    posted = client.post("/runs/1/corrections", data={"repair-1": repair["id"], "repair-2": ""})
    assert "1 repair applied" in settled(client, posted.url.path).text
    with zipfile.ZipFile(io.BytesIO(client.get("/api/corrections/1/file").content)) as copy:
        assert copy.namelist() == ["ex.xml", "ex.xsd"]
        assert b">77350<" in copy.read("ex.xml")


def test_a_repair_that_cannot_be_written_is_refused_with_its_reason(draft, store, client):
    draft.calculation("Balance", "Assets", ["Cash", "InventoryNet", "Land"])
    for name, now, before in (("Cash", 412_908, 300_117), ("InventoryNet", 96_366, 80_450)):
        draft.fact(name, now)
        draft.fact(name, before, "2024-12-31")
    draft.fact("Land", 31_775, "2024-12-31")
    draft.fact("Assets", 412_342, "2024-12-31")
    draft.fact("Assets", 541_049)
    keep(store, draft.write(inline=True).parent)
    [adding] = (r for r in offered(client) if r["changes"][0]["what"] == "fact")
    done = correct(client, [adding])
    assert (done["name"], done["result"]["fixed"]) == (None, [])
    assert done["result"]["remaining"]
    page = client.get("/runs/1/corrections/1").text
    assert "must be tagged by hand" in page and "Download" not in page
    assert client.get("/api/corrections/1/file").status_code == 404


def test_the_copy_is_audited_under_every_rule_of_the_run(draft, store, client):
    """The app's own rules lack 0004."""
    balance_sheet(draft).fact("LiabilitiesAndStockholdersEquity", 17)
    keep(store, draft.write().parent, "0004,0015,0126")
    signs = [r for r in offered(client) if r["changes"][0]["after"] == "77,350"]
    remaining = correct(client, signs)["result"]["remaining"]
    assert [f["rule"][:11] for f in remaining if "DQC" in f["rule"]] == ["DQC.US.0004"]


def test_a_rule_of_the_run_that_the_app_lacks_is_named(draft, store, client):
    _, result = keep(store, balance_sheet(draft).write().parent)
    plug_in = result.rules[0].model_copy(update={"rule": "acme-1"})
    run = store.save(result.model_copy(update={"rules": [*result.rules, plug_in]}))
    [warning] = correct(client, offered(client, run), run)["result"]["warnings"]
    assert "cannot check the copy under acme-1," in warning


def test_the_copy_is_compared_with_the_history_that_the_audit_had(draft, store, client, tmp_path):
    company = Company(tmp_path)
    earlier = company.annual(2024).write().parent
    slip = {"Cash": 4310, "InventoryNet": 2570, "OtherAssets": 1350}
    later = company.annual(2025, last_year=slip, total=8050).write().parent
    _, first = keep(store, earlier)
    keep(store, later, previous=earlier)
    [repair] = (r for r in offered(client, 2) if r["singled_out"])
    assert "It then agrees with the earlier filing." in repair["evidence"]
    assert [f["rule"] for f in correct(client, [repair], 2)["result"]["fixed"]] == ["TIE-HISTORY.1"]
    kept_files.delete(store, first.filing.sha256)
    refused = correct(client, [repair], 2)
    assert refused["state"] == "failed" and "whose files are not kept" in refused["error"]


def test_who_is_signed_in_cannot_ask_in_another_name(draft, store, open_app):
    keep(store, balance_sheet(draft).write().parent)
    client = open_app(Access(proxy=Proxy("X-User", secret := "s" * 40)))
    client.headers.update({"X-User": "Reviewer", SECRET_HEADER: secret})
    assert correct(client, offered(client), by="Controller")["requested_by"] == "Reviewer"


def test_a_waived_findings_repair_is_not_among_those_taken_at_once(draft, store, client):
    _, result = keep(store, balance_sheet(draft).write().parent)
    assert "the one singled out" in settled(client, "/runs/1/repairs").text
    for finding in result.findings:
        store.review(finding.id, "waived", by="Controller", note="As intended")
    page = client.get("/runs/1/repairs").text
    assert "Waived or a false positive" in page and "the one singled out" not in page


def test_what_is_not_on_offer_is_refused(draft, store, client):
    draft.calculation("Balance", "Assets", ["Cash", "Land"])
    for name, value in (("Assets", 719), ("Cash", 412), ("Land", 306), ("Goodwill", -5)):
        draft.fact(name, value * 10)
    draft.fact("Cash", 4170)
    _, result = keep(store, draft.write().parent)
    offers = settled(client, "/api/runs/1/repairs").json()["offers"]
    rivals = next([r["id"] for r in offer["repairs"]] for offer in offers if offer["repairs"][1:])

    def refusal(repairs):
        reply = client.post("/api/runs/1/corrections", json={"repairs": repairs})
        assert reply.status_code == 400
        return reply.json()["error"]

    assert "no repair was chosen" in refusal([])
    assert "is on offer" in refusal([result.findings[0].id])
    assert "are alternatives" in refusal(rivals)
    assert "No repair was chosen" in client.post("/runs/1/corrections", data={"by": ""}).text
    assert client.get("/api/runs/1/corrections").json() == []
    kept_files.delete(store, result.filing.sha256)
    assert "files are not kept" in refusal(rivals[:1])
    assert "files are not kept" in client.get("/runs/1/repairs").text


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_a_restart_keeps_a_result_and_owns_up_to_an_interruption(stop, draft, store, client):
    keep(store, balance_sheet(draft).write().parent)
    done = correct(client, offered(client))
    accepted = {"repairs": done["repairs"]}
    with serving("--rules", RULES) as (address, process), httpx.Client(base_url=address) as other:
        # Its worker has yet to start, and so has the search.
        twice = [other.post("/api/runs/1/corrections", json=accepted).json() for _ in range(2)]
        getattr(process, stop)()
    assert [each["id"] for each in twice] == [2, 2]
    listed = client.get("/api/runs/1/corrections").json()
    assert [each["state"] for each in listed] == ["interrupted", "done"]
    assert "Apply them again" in client.get("/runs/1/corrections/2").text
