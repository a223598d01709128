"""Signing in and signing off, in a real browser."""

import httpx
from playwright.sync_api import expect
from support.app import serving
from support.batch import Batch
from support.browser import press
from support.nginx import proxying

from auditflow.store import FindingQuery, accounts

PASSWORD = "a password for this test"


def sign_in(page, address, name):
    page.goto(address)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("navigation", name="Main")).to_contain_text(name)


def waive(page, address):
    page.goto(address)
    page.get_by_label("Waive").check()
    page.get_by_label("Note").fill("Immaterial")
    press(page, "Save")


def test_a_second_user_voids_a_sign_off(database_url, example, store, new_page):
    for name in ("Controller", "Reviewer"):
        accounts.add(store, name, PASSWORD)
    controller, reviewer = new_page(), new_page()
    first, second, _ = example.findings
    with serving() as (address, _):
        sign_in(controller, f"{address}/runs/1/sign-off", "Controller")
        sign_in(reviewer, f"{address}/sign-in", "Reviewer")
        expect(controller.locator("#scope")).to_contain_text("3 findings open")

        waive(reviewer, f"{address}/findings/{first.id}")
        controller.get_by_label("Note").fill("Ready to file")
        press(controller, "Sign off as Controller")
        expect(controller.get_by_role("alert")).to_contain_text("Nothing was signed")
        expect(controller.get_by_label("Note")).to_have_value("Ready to file")
        with controller.expect_navigation():
            controller.get_by_role("button", name="Sign off").dblclick()
        expect(controller.locator(".sign-off")).to_contain_text("2 findings open, 1 waived")

        waive(reviewer, f"{address}/findings/{second.id}")
        for path in ("/runs/1", "/runs/1/sign-off"):
            controller.goto(address + path)
            expect(controller.locator(".sign-off")).to_contain_text("Sign-off void")
            expect(controller.locator(".sign-off")).to_contain_text("Reviewer decided “waived”")

        press(controller, "Sign out")
        expect(controller.get_by_role("heading", level=1)).to_have_text("Sign in")
        controller.go_back()
        expect(controller.get_by_role("heading", level=1)).to_have_text("Sign in")
    [made] = store.load(1).sign_offs
    assert (made.by, made.identity, made.valid) == ("Controller", "account", False)


def test_behind_nginx_with_tls(store, new_page, tmp_path, monkeypatch):
    secret, name = "the-proxy-secret-of-this-test", "controller@example.com"
    batch = Batch(tmp_path / "batch")
    filing = batch.zip("draft", findings=1)
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(batch.taxonomy))
    monkeypatch.setenv("AUDITFLOW_PROXY_SECRET", secret)
    options = "--rules core --proxy-header X-Forwarded-Email --proxy-sign-out /oauth2/sign_out"
    claimed = {"X-Forwarded-Email": "reviewer@example.com"}
    with (
        serving(*options.split()) as (app, _),
        proxying(app, tmp_path / "sign-on", secret, {name: PASSWORD}) as address,
        proxying(app, tmp_path / "only-tls") as only_tls,
    ):
        credentials = {"username": name, "password": PASSWORD}
        page = new_page(http_credentials=credentials, extra_http_headers=claimed)
        page.goto(address)
        sign_out = page.get_by_role("link", name="Sign out")
        expect(sign_out).to_have_attribute("href", "/oauth2/sign_out")
        page.get_by_label("Drop filings here").set_input_files(filing)
        page.get_by_role("button", name="Audit", exact=True).click()
        page.get_by_role("link", name="draft.zip").first.click()
        [finding] = store.findings(FindingQuery())
        waive(page, f"{address}/findings/{finding.id}")
        page.goto(f"{address}/runs/1/sign-off")
        page.get_by_label("Note").fill("Ready to file")
        press(page, f"Sign off as {name}")
        expect(page.locator(".sign-off")).to_contain_text(f"{name} (company sign-on)")
        assert httpx.get(app, headers=claimed, trust_env=False).status_code == 401

        accounts.add(store, "Reviewer", PASSWORD)
        reviewer = new_page(extra_http_headers=claimed)
        sign_in(reviewer, only_tls, "Reviewer")
        [cookie] = reviewer.context.cookies()
        assert cookie["secure"] and cookie["httpOnly"]
    [review] = store.finding(finding.id).reviews
    assert (review.by, review.identity) == (name, "proxy")
