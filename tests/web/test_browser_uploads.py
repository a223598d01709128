"""Following uploads in a real browser, while the app stops and starts."""

import signal

import pytest
from playwright.sync_api import expect
from support.app import serving
from support.batch import Batch, wait_for

from auditflow.store import Store, uploads


@pytest.fixture
def batch(tmp_path, monkeypatch):
    batch = Batch(tmp_path)
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(batch.taxonomy))
    return batch


def send(page, *paths):
    page.get_by_label("Drop filings here").set_input_files(paths)
    with page.expect_navigation():
        page.get_by_role("button", name="Audit", exact=True).click()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_a_restart_in_mid_upload_loses_nothing(
    database_url, batch, page, stop, tmp_path, monkeypatch
):
    (broken := batch.folder / "broken.zip").write_bytes(b"junk")
    drafts = [batch.zip("first", 1), batch.zip("long", lines=3000), batch.zip("last", 2)]
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    status = page.locator("#following")
    with Store() as store:
        with serving("--rules", "core") as (address, app):
            page.goto(address)
            send(page, broken, *drafts)
            wait_for(lambda: uploads.get(store, 3).state == "auditing")
            app.send_signal(stop)
        expect(status).to_contain_text("not answering")
        assert [u.is_finished for u in uploads.listed(store)] == [False, False, True, True]

        with serving("--rules", "core", "--port", address.rpartition(":")[2]):
            expect(status).to_have_text("All uploads are finished, but 1 could not be audited.")
            expect(page.locator("#upload-4")).to_contain_text("2 findings")
            expect(page.locator("#upload-1")).to_contain_text("Not a zip file")
            page.get_by_role("button", name="Dismiss broken.zip").click()
            expect(page.locator("#upload-1")).to_have_count(0)
        assert [run.source for run in store.runs()] == ["last.zip", "long.zip", "first.zip"]
    assert not list(tmp_path.glob("auditflow-upload-*"))


def test_progress_outlasts_a_missed_poll_and_an_expired_sign_in(batch, page, monkeypatch):
    monkeypatch.setenv("AUDITFLOW_TOKEN", token := "a token that is long enough")
    status = page.locator("#following")
    with serving("--rules", "core") as (address, _):
        page.goto(address)
        page.get_by_label("token").fill(token)
        page.get_by_role("button", name="Sign in").click()

        def miss(route):
            route.abort() if route.request.resource_type == "fetch" else route.continue_()

        page.route(f"{address}/", miss)
        send(page, batch.zip("a", 1))
        expect(status).to_contain_text("not answering")
        cookies = page.context.cookies()
        page.context.clear_cookies()
        page.unroute(f"{address}/")
        expect(status).to_contain_text("You are signed out")
        page.context.add_cookies(cookies)
        expect(status).to_have_text("All uploads are finished.")
        expect(page.locator("#upload-1")).to_contain_text("1 finding")
