"""The HTML report in a real browser, on a phone and in print."""

import pytest
from playwright.sync_api import expect
from support.browser import new_page  # noqa: F401

from auditflow.report.formats import Format, render

A4_WIDTH = 703  # pixels, within the margins
SMALLEST_POINTS = """() => {
  const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), sizes = [];
  while (walk.nextNode()) {
    const parent = walk.currentNode.parentElement;
    if (walk.currentNode.data.trim() && parent.checkVisibility())
      sizes.push(parseFloat(getComputedStyle(parent).fontSize) * 0.75);
  }
  return Math.min(...sizes);
}"""


@pytest.fixture
def page(draft, new_page):  # noqa: F811
    """The report on a statement of eight columns, with findings in the last two."""
    draft.show("Balance", "Land", "Goodwill")
    for year in range(2018, 2026):
        draft.fact("Land", 111_000_000_000 + year, f"{year}-12-31")
        draft.fact("Goodwill", -222_000_000_000 if year < 2020 else year, f"{year}-12-31")
    report = render(draft.audit("0015,TIE-RATIOS"), Format.HTML).decode()
    (page := new_page()).set_content(report)
    return page


def test_on_a_phone_a_flagged_figure_is_in_view_or_its_row_says_so(page):
    page.set_viewport_size({"width": 390, "height": 844})
    statement = page.locator("article figure").first
    for cell in (statement.locator("td.subject"), statement.locator("th.pinned")):
        box = cell.first.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 390
    label = page.locator("#workpaper tr:has(td.subject) th").first
    assert "Flagged" in label.evaluate("cell => getComputedStyle(cell, '::after').content")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_in_print_every_figure_and_repeat_shows_in_legible_type(page):
    repeat = page.locator(".repeat .message")
    figures = page.locator("#workpaper td.figure:visible")
    on_screen = figures.all_inner_texts()
    expect(repeat).to_be_hidden()
    page.set_viewport_size({"width": A4_WIDTH, "height": 1000})
    page.emulate_media(media="print")
    expect(repeat).to_be_visible()
    assert len(on_screen) == 16 and sorted(figures.all_inner_texts()) == sorted(on_screen)
    # A browser shrinks every page to fit the widest thing on any of them.
    assert page.evaluate("document.documentElement.scrollWidth") == A4_WIDTH
    assert page.evaluate(SMALLEST_POINTS) >= 7
