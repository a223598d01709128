"""Two people at work on one queue, each in a browser of their own."""

import pytest
from playwright.sync_api import expect
from support.app import serving
from support.queue import filing_with, ids_of

from auditflow.store import accounts

PASSWORD = "a password for this test"


@pytest.fixture
def sign_in(database_url, store, new_page):
    """Opens the queue in another person's browser."""
    with serving() as (address, _):

        def sign_in(name):
            accounts.add(store, name, PASSWORD)
            page = new_page()
            page.goto(f"{address}/findings")
            page.get_by_label("Name").fill(name)
            page.get_by_label("Password").fill(PASSWORD)
            go(page, "Enter")
            return page

        yield sign_in


def go(page, key, typed=""):
    page.keyboard.type(typed)
    with page.expect_navigation():
        page.keyboard.press(key)


def heading(page):
    return page.get_by_role("heading", level=1)


def test_two_reviewers_share_a_queue(sign_in, store, example):
    for finding in example.findings:
        store.review(finding.id, "waived", by="Preparer", note="Out of the way")
    impacts = {"a1": 0.9, "b1": 0.8, "c1": 0.7, "c2": 0.6, "c3": 0.5, "d1": 0.4, "e1": 0.3}
    store.save(result := filing_with(example, "draft.zip", impacts))
    ids, reviewer, controller = ids_of(result), sign_in("Reviewer"), sign_in("Controller")

    # Both open the first finding. The slower one is warned, and loses no word.
    for page in (reviewer, controller):
        go(page, "Enter", "j")
    go(controller, "Enter", "cIt is wrong")
    go(reviewer, "Enter", "wToo small to matter")
    expect(reviewer.get_by_role("alert")).to_contain_text("was not saved")
    expect(reviewer.locator("article")).to_contain_text("Confirmed by Controller")
    expect(reviewer.get_by_label("Note")).to_have_value("Too small to matter")
    with reviewer.expect_navigation():
        reviewer.get_by_role("button", name="Replace that decision").click()

    # A double click saves once, and n goes on although the list is now shorter.
    go(reviewer, "n")
    expect(heading(reviewer)).to_contain_text("b1")
    reviewer.keyboard.type("fIt foots")
    reviewer.get_by_role("button", name="Save").dblclick()
    expect(heading(reviewer)).to_contain_text("False positive")
    reviewer.wait_for_load_state()

    # One opens a problem's repeats, while the other decides one of them.
    go(reviewer, "n")
    go(reviewer, "d")
    go(controller, "u")
    controller.get_by_text("The same problem").click()
    with controller.expect_navigation():
        controller.get_by_role("link", name="c3").click()
    go(controller, "Enter", "cThis one is real")
    go(reviewer, "Enter", "wRounding")
    expect(reviewer.get_by_role("alert")).to_contain_text("Nothing was saved")
    with reviewer.expect_navigation():
        reviewer.get_by_role("button", name="Save for 2").click()

    # Back in the queue at the same place, a ticked row goes to the colleague.
    expect(reviewer.get_by_role("link", name="c3")).to_be_focused()
    go(reviewer, "d", "jx")
    reviewer.get_by_label("Assigned to").select_option("Controller")
    with reviewer.expect_navigation():
        reviewer.get_by_role("button", name="Assign for 1").click()
    go(controller, "u")
    controller.get_by_label("Assigned to").select_option("Me (Controller)")
    with controller.expect_navigation():
        controller.get_by_role("button", name="Filter").click()
    expect(controller.locator("[data-row]")).to_have_text(["d1"])

    made = {label: store.finding(id).reviews for label, id in ids.items()}
    assert {label: [(r.by, r.state) for r in own] for label, own in made.items() if own} == {
        "a1": [("Controller", "confirmed"), ("Reviewer", "waived")],
        "b1": [("Reviewer", "false_positive")],
        "c1": [("Reviewer", "waived")],
        "c2": [("Reviewer", "waived")],
        "c3": [("Controller", "confirmed")],
    }
