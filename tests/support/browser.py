"""Fixtures that drive Debian's Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from support.needs import need

PATIENCE = 120_000  # milliseconds
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def new_page():
    """Each page is another person's browser. A script's error fails the test."""
    need(chromium := shutil.which("chromium"), "Debian's chromium")
    with sync_playwright() as playwright:
        browser, faults = playwright.chromium.launch(executable_path=chromium), []

        def new_page(**options):
            page = browser.new_page(ignore_https_errors=True, **options)
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", lambda error: faults.append(str(error)))
            return page

        yield new_page
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button).click()
