"""No upload vanishes, whatever becomes of the app."""

import io
import re
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import sqlalchemy as sa
from support.batch import wait_for
from support.company import POSITION, Company
from support.uploading import finished, loose, outcomes, zipped

import auditflow
from auditflow.errors import UsageError
from auditflow.store import Store, accounts, claims, kept_files, uploads
from auditflow.store.drafts import is_current
from auditflow.web.history import as_audited
from auditflow.xbrl.cover import CoverPage


@pytest.fixture
def store(database_url):
    with Store() as store:
        yield store


@pytest.fixture
def company(draft, tmp_path):
    return Company(tmp_path)


def wait_in(store, *files):
    """As an app leaves them that stops before it audits them."""
    filings = [uploads.Filing(name, {name: content}) for name, content in files]
    return [{"id": upload.id} for upload in uploads.add(store, filings, None)]


def history(client, upload):
    return [each["source"] for each in client.get(f"/api/runs/{upload['run']}").json()["previous"]]


def test_a_failure_stays_until_it_is_dismissed(draft, open_app):
    client = open_app()
    cut, empty = finished(client, [("filing.zip", b"junk"), ("filing.zip", b"")])
    finished(client, [("filing.zip", zipped(draft))])
    client.app.state.uploads.close()

    client = open_app()
    assert client.get("/").text.count("Not audited") == 2
    failures = client.get("/api/failures").json()
    assert sorted(f["error"] for f in failures) == sorted([cut["error"], empty["error"]])
    assert client.post("/uploads/dismiss", data={"id": cut["id"]}).text.count("Not audited") == 1
    assert [failure["error"] for failure in client.get("/api/failures").json()] == [empty["error"]]
    assert client.post(f"/api/uploads/{empty['id']}/dismiss").json()["dismissed"]
    assert "Not audited" not in client.get("/").text
    assert "has not failed" in client.post("/api/uploads/3/dismiss").json()["error"]


@pytest.mark.parametrize("inline", [False, True])
def test_a_broken_draft_is_known_by_its_cover(draft, store, client, inline):
    draft.fact("Goodwill", 5)
    [good] = finished(client, files := loose(draft, inline))
    [bad] = finished(client, [(n, data if n == "ex.xsd" else data[:-20]) for n, data in files])
    assert "cut short" in bad["error"]
    cover = [bad[name] for name in ("company", "entity", "form", "period_end")]
    assert cover == ["1", "Test Co", "10-K", "2025-12-31"]
    sha256 = store.load(good["run"]).filing.sha256
    assert [upload.id for upload in uploads.unaudited(store, sha256)] == [bad["id"]]


def test_drafts_keep_the_order_received_and_a_repeat_says_so(draft, store, open_app):
    first = zipped(draft)
    draft.fact("Goodwill", -5)
    waiting = wait_in(store, ("z.zip", first), ("a.zip", zipped(draft)), ("again.zip", first))
    one, two, again = outcomes(open_app(), waiting)
    assert (one["note"], two["note"], again["run"]) == (None, None, one["run"])
    assert again["note"].startswith("Identical to a draft that was already stored")
    with store.database.reading() as connection:
        assert is_current(connection, store.load(two["run"]).filing.sha256)


def test_two_apps_never_take_the_same_upload(store, monkeypatch):
    monkeypatch.setattr(claims, "LIFETIME", timedelta(hours=1))
    wait_in(store, *((f"{n}.zip", b"x") for n in range(40)))

    def take_all(_):
        with Store() as own:
            return [claim.upload for claim in iter(lambda: claims.take(own, []), None)]

    with ThreadPoolExecutor(4) as apps:
        taken = [id for ids in apps.map(take_all, range(4)) for id in ids]
    assert sorted(taken) == list(range(1, 41))


def test_an_upload_that_kills_the_app_is_given_up_alone(draft, store, open_app, monkeypatch):
    waiting = wait_in(store, ("deadly.zip", zipped(draft)), ("harmless.zip", zipped(draft)))
    for _ in waiting:
        claims.record_cover(store, claims.take(store, []), CoverPage())
    with monkeypatch.context() as patch:
        patch.setattr(claims, "LIFETIME", timedelta(seconds=-1))
        taken = []
        for _ in range(claims.MAX_ATTEMPTS):  # each an app that takes all it may, and dies
            held = [claims.take(store, [])]
            taken.append([claim.upload for claim in (*held, claims.take(store, held)) if claim])
    assert taken == [[1, 2], [1, 2], [1]]
    assert [upload.state for upload in uploads.listed(store)] == ["waiting", "waiting"]
    deadly, harmless = outcomes(open_app(), waiting)
    assert "the app stopped 3 times" in deadly["error"] and harmless["state"] == "done"


def test_a_claim_that_is_renewed_does_not_lapse(store, monkeypatch):
    wait_in(store, ("a.zip", b"x"), ("b.zip", b"x"))
    with monkeypatch.context() as patch:
        patch.setattr(claims, "LIFETIME", timedelta(seconds=-1))
        renewed = claims.take(store, [])
        abandoned = claims.take(store, [renewed])
    claims.renew(store, [renewed])
    assert claims.take(store, []).upload == abandoned.upload == 2


def test_stopping_the_app_costs_an_upload_nothing(draft, store, open_app):
    waiting = wait_in(store, ("a.zip", zipped(draft)))
    for _ in range(claims.MAX_ATTEMPTS + 1):
        open_app().app.state.uploads.close()
    assert outcomes(open_app(), waiting)[0]["state"] == "done"


def test_who_uploaded_and_who_dismissed_is_recorded(store, client):
    accounts.add(store, "Controller", password := "a password for this test")
    client.post("/sign-in", data={"name": "Controller", "password": password})
    [upload] = finished(client, [("a.zip", b"junk")])
    assert upload["received_by"] == "Controller" and "by Controller" in client.get("/").text
    assert client.post("/api/uploads/1/dismiss").json()["dismissed_by"] == "Controller"


def test_too_many_at_once_are_refused_whole(client):
    files = [("files", (f"{n}.zip", b"x")) for n in range(uploads.MAX_WAITING + 1)]
    assert "would be waiting" in client.post("/api/uploads", files=files).json()["error"]
    assert client.get("/api/uploads").json() == []


def test_current_drafts_of_earlier_periods_are_the_history(company, store, open_app):
    client, _other_app = open_app(rules=("TIE-HISTORY",)), open_app(rules=("TIE-HISTORY",))
    changed = POSITION | {"Cash": 4310}
    latest, superseded, current, oldest, redraft = finished(
        client,
        [
            ("2025.zip", zipped(company.annual(2025, last_year=changed))),
            ("2024-first.zip", zipped(company.annual(2024, "first", total=1))),
            ("2024.zip", zipped(company.annual(2024))),
            ("2023.zip", zipped(company.annual(2023))),
            ("2025-second.zip", zipped(company.annual(2025, "second"))),
        ],
    )
    assert history(client, latest) == history(client, redraft) == ["2024.zip", "2023.zip"]
    assert history(client, superseded) == history(client, current) == ["2023.zip"]
    assert history(client, oldest) == []
    [finding] = store.load(latest["run"]).findings
    assert (finding.reported, finding.expected) == (4310, 4130) and "2024.zip" in finding.message
    assert store.load(redraft["run"]).findings == []

    with as_audited(store, audited := store.load(latest["run"])) as paths:
        again = auditflow.audit(company.folder / "2025-12-31", rules="TIE-HISTORY", previous=paths)
    assert [finding.message for finding in again.findings] == [finding.message]

    client.delete(f"/api/runs/{current['run']}/files")
    with pytest.raises(UsageError, match="whose files are not kept"), as_audited(store, audited):
        pass
    [later] = finished(client, [("2026.zip", zipped(company.annual(2026)))])
    assert history(client, later) == ["2025-second.zip", "2023.zip"]
    warning = "Not used as history, since its files are not kept: 2024.zip."
    assert warning in store.load(later["run"]).warnings


def test_kept_files_are_downloaded_and_deleted(draft, store, client):
    assert "The files are kept" in client.get("/").text
    archive, files = zipped(draft), loose(draft)
    whole, parts = finished(client, [('ü "1".zip', archive), *files])
    download = client.get(f"/api/runs/{whole['run']}/files")
    assert download.content == archive
    assert re.fullmatch(
        r"attachment; filename\*=utf-8''%C3%BC\S+", download.headers["content-disposition"]
    )
    with zipfile.ZipFile(io.BytesIO(client.get(f"/api/runs/{parts['run']}/files").content)) as sent:
        assert [(name, sent.read(name)) for name in sent.namelist()] == files

    path = f"/runs/{parts['run']}/files"
    assert "This deletes 2 files" in client.post(f"{path}/delete").text
    assert client.get(f"/api{path}").status_code == 200
    client.post(f"{path}/delete", data={"confirmed": "true"})
    assert "not kept" in client.get(f"/api{path}").json()["error"]
    assert client.get(f"/api/runs/{whole['run']}/files").content == archive
    assert client.delete("/api/runs/9/files").status_code == 404


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("keeps", [True, False])
def test_deleted_files_leave_no_bytes_in_sqlite(draft, store, open_app, monkeypatch, keeps):
    def copies():
        paths = store.database.file.parent.glob("store.db*")
        # From another process: closing the file here would drop this one's locks on it.
        return subprocess.run(["grep", "-l", "confidential", *paths], capture_output=True).stdout

    # As in most builds of SQLite, though not in Debian's.
    insecure = "PRAGMA secure_delete = OFF"
    sa.event.listen(store.database.engine, "checkout", lambda driver, *_: driver.execute(insecure))
    monkeypatch.setenv("AUDITFLOW_KEEP_FILES", str(keeps))
    client = open_app()
    [upload] = finished(client, [*loose(draft), ("memo.pdf", b"confidential" * 9999)])
    assert kept_files.are_kept(store, store.load(upload["run"]).filing.sha256) == keeps
    assert ("deleted after the audit" in client.get("/").text) != keeps
    if keeps:
        assert copies()
        assert client.delete(f"/api/runs/{upload['run']}/files").status_code == 204
    wait_for(lambda: not copies(), 10)
