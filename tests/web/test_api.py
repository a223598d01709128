import csv
import io
import tempfile

import openpyxl
import pytest
from support import hostile
from support.uploading import finished, zipped


def test_findings_are_filtered_paged_and_exact(client, example):
    page = client.get("/api/findings", params={"limit": 2, "offset": 1}).json()
    assert page["total"] == 3
    assert [item["id"] for item in page["items"]] == [f.id for f in example.findings[1:]]
    [item] = client.get("/api/findings", params={"rule": "0015"}).json()["items"]
    assert item["reported"] == "-310000"
    assert client.get("/api/runs/1").json() == example.model_dump(mode="json")
    assert [count["findings"] for count in client.get("/api/counts/company").json()] == [3]


def test_a_review_shows_in_the_finding_the_run_and_the_export(client, example):
    id = example.findings[0].id
    client.post(f"/api/findings/{id}/reviews", json={"state": "waived", "by": "A", "note": "Known"})
    assert client.get(f"/api/findings/{id}").json()["finding"]["review"]["note"] == "Known"
    assert client.get("/api/runs").json()[0]["waived"] == 1
    text = client.get("/api/findings.csv?review=waived").content.decode("utf-8-sig")
    assert [(r["id"], r["review_note"]) for r in csv.DictReader(io.StringIO(text))] == [
        (id, "Known")
    ]
    book = openpyxl.load_workbook(io.BytesIO(client.get("/api/findings.xlsx?review=open").content))
    assert book["Findings"].max_row == 3 and ("review", "open") in book["Filters"].values


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/api/findings/ffffffff", 404, "no finding"),
        ("/api/runs/9", 404, "no run 9"),
        ("/api/runs/99999999999999999999", 422, "run"),
        ("/api/runs/1/report.pdf", 422, "format"),
        ("/api/screenings/1", 404, "no screening"),
        ("/api/uploads/1", 404, "no upload"),
        ("/api/findings?period=soon", 400, "2024-12-31"),
        ("/api/findings?rlue=0015", 422, "rlue"),
        ("/api/findings?limit=0", 422, "limit"),
        ("/api/nothing", 404, "nothing at this address"),
    ],
)
def test_a_bad_request_is_told_its_cause(client, path, status, cause):
    reply = client.get(path)
    assert reply.status_code == status and cause in reply.json()["error"]


def test_the_docs_page_has_every_operation(client):
    page, paths = client.get("/docs").text, client.get("/openapi.json").json()["paths"]
    assert len(paths) > 10
    assert all(f"{method.upper()} {path}<" in page for path in paths for method in paths[path])


def test_a_bad_upload_fails_alone_and_no_file_is_left(draft, client, tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    archive = zipped(hostile.fill(draft))
    loose = [(f"C:\\drafts\\{path.name}", path.read_bytes()) for path in draft.folder.iterdir()]
    bad, good, parts = finished(client, [("a.zip", b"junk"), ("../../b.zip", archive), *loose])
    assert bad["state"] == "failed" and "not a zip file" in bad["error"]
    assert (good["name"], good["outcome"][:10]) == ("b.zip", "1 finding.")
    assert (parts["name"], parts["outcome"]) == ("ex.xml", good["outcome"])
    assert [failure["source"] for failure in client.get("/api/failures").json()] == ["a.zip"]
    assert not list(folder.glob("auditflow-upload-*")) and not list(tmp_path.rglob("b.zip"))


def test_an_upload_is_held_to_the_workers_limits(draft, open_app):
    for n in range(5000):
        draft.fact("Goodwill", -1, dims={"InvestmentAxis": f"ex:Holding{n}Member"})
    [upload] = finished(open_app(seconds=0.01), [("slow.zip", zipped(draft))])
    assert upload["state"] == "failed" and "--timeout" in upload["error"]


@pytest.mark.parametrize("names", [[".."], ["a" * 300], ["a.xml", "b/a.xml"]])
def test_files_that_cannot_be_kept_apart_are_refused(client, names):
    reply = client.post("/api/uploads", files=[("files", (name, b"x")) for name in names])
    assert reply.status_code == 400 and "name" in reply.json()["error"]
