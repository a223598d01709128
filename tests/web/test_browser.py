"""The app in a real browser."""

import csv

import pytest
from playwright.sync_api import expect
from support import hostile
from support.app import serving
from support.browser import press

from auditflow.report.formats import Format, render


@pytest.fixture
def page(new_page):
    """Also fails its test if a page logs an error or asks another site for anything."""
    page, faults, own = new_page(), [], ("http://127.0.0.1:", "file:")
    page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    yield page
    assert faults == []


def test_upload_open_waive_reload_export(shared, page):
    with serving("--rules", "core") as (address, _):
        page.goto(address)
        page.get_by_label("Drop filings here").set_input_files(shared / "filings/uamy-q1-2024.zip")
        page.get_by_role("button", name="Audit", exact=True).click()
        page.get_by_role("link", name="uamy-q1-2024.zip").click()
        page.get_by_role("row").filter(has_text="891,650").get_by_role("link").first.click()
        expect(page.locator("figure td.subject").first).to_contain_text("891,650")

        page.get_by_label("Waive").check()
        page.get_by_label("Note").fill("Agreed with the controller")
        page.get_by_label("Your name").fill("Reviewer")
        with page.expect_navigation():
            page.get_by_role("button", name="Save").click()
        page.reload()
        expect(page.get_by_role("heading", level=1)).to_contain_text("Waived")

        page.get_by_role("link", name="Findings", exact=True).click()
        page.get_by_label("Status").select_option("Waived")
        with page.expect_navigation():
            page.get_by_role("button", name="Filter").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Export to CSV").click()
        with open(download.value.path(), encoding="utf-8-sig", newline="") as file:
            rows = [(row["reported"], row["review_note"]) for row in csv.DictReader(file)]
        assert rows == [("891650", "Agreed with the controller")]


@pytest.mark.usefixtures("database_url")
def test_a_second_draft_replaces_the_first_until_it_is_moved_or_removed(shared, page):
    def open_findings(number):
        page.get_by_role("link", name="Overview").click()
        expect(page.get_by_text(f"{number} unresolved findings in")).to_be_visible()
        page.go_back()

    with serving("--rules", "core") as (address, _):
        page.goto(address)
        for number, folder in enumerate(("planted", "filings"), 1):
            page.get_by_label("Drop filings").set_input_files(shared / folder / "fflo-q2-2024.zip")
            page.get_by_role("button", name="Audit", exact=True).click()
            expect(page.get_by_role("link", name=f"Draft {number} of {number}")).to_be_visible()
        expect(page.locator("#audited tbody tr")).to_have_count(1)
        page.get_by_role("link", name="Draft 2 of 2").click()
        page.get_by_role("link", name="7 fixed, 0 introduced, 2 remaining").click()
        expect(page.locator("#fixed tbody tr")).to_have_count(7)
        page.get_by_role("link", name="All drafts").click()
        open_findings(2)
        press(page, "Make current")
        expect(page.get_by_role("link", name="0 fixed, 7 introduced")).to_be_visible()
        open_findings(9)
        press(page, "Remove (draft 2)")
        open_findings(2)
        press(page, "Restore")
        open_findings(9)


def test_a_filing_that_an_earlier_release_stored_after_the_upgrade_is_listed(example, store, page):
    with store.database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM drafts")
    with serving() as (address, _):
        page.goto(address)
        expect(page.get_by_role("link", name="Draft 1 of 1")).to_be_visible()


def test_a_review_needs_no_mouse(example, store, page):
    def go(key):
        with page.expect_navigation():
            page.keyboard.press(key)

    with serving() as (address, _):
        page.goto(f"{address}/findings")
        page.keyboard.type("/total")
        go("Enter")
        page.keyboard.type("jjk")
        go("Enter")
        page.keyboard.type("wno concern")
        page.keyboard.press("Tab")
        page.keyboard.type("Ann")
        go("Enter")
        go("n")
        page.keyboard.type("fit foots")
        go("Enter")
        go("u")
        expect(page.get_by_role("searchbox")).to_have_value("total")
    reviews = [finding.review for finding in store.load(1).findings]
    assert [r and (r.state, r.note, r.by) for r in reviews] == [
        ("waived", "no concern", "Ann"),
        ("false_positive", "it foots", "Ann"),
        None,
    ]


def test_a_dropped_file_is_audited_and_its_failure_shown(page):
    with serving() as (address, _):
        page.goto(address)
        dropped = page.evaluate_handle(
            "() => { let d = new DataTransfer(); d.items.add(new File(['x'], 'a.zip')); return d }"
        )
        page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
        expect(page.get_by_role("row", name="a.zip")).to_contain_text("Not a zip file")


def test_every_page_fits_a_phone_and_runs_nothing_of_a_filing(
    draft, example, store, page, tmp_path
):
    result = hostile.fill(draft).audit()
    store.save(result, screening=store.start_screening("Q3", ["a"], ["0126"]))
    (report := tmp_path / "report.html").write_bytes(render(result, Format.HTML))
    findings = [f"/findings/{f.id}" for f in (*result.findings, *example.findings)]
    paths = ["/", "/findings", "/runs/2", "/companies/1", "/overview", "/screenings/1", "/docs"]
    page.set_viewport_size({"width": 360, "height": 700})
    with serving() as (address, _):
        for url in [report.as_uri(), *(address + path for path in paths + findings)]:
            page.goto(url)
            assert page.evaluate("document.documentElement.scrollWidth") == 360, url
            assert page.title() != "1"
