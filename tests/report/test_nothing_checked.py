"""An audit that had nothing to look at is not shown as clean."""

import io

import lxml.html
import pytest
from rich.console import Console

from auditflow.report.formats import Format, render
from auditflow.report.text import print_report

GREEN, YELLOW = "\x1b[1;32m", "\x1b[1;33m"


def banner(result):
    page = lxml.html.fromstring(render(result, Format.HTML).decode())
    section = page.find_class("outcome")[-1]
    return section.get("class"), section.find_class("verdict")[0].text_content()


def coloured(result):
    screen = io.StringIO()
    print_report(result, Console(file=screen, force_terminal=True, no_color=False, width=200))
    return screen.getvalue()


@pytest.mark.parametrize(
    ("has_number", "rules", "outcome"),
    [
        (True, "0004", "Nothing was checked: none of the rules applies to this filing."),
        (False, "0036", "No number was checked, only how the filing is tagged (1 check)."),
    ],
)
def test_no_check_or_no_number_is_not_green(draft, has_number, rules, outcome):
    if has_number:
        draft.fact("Goodwill", 5)
    result = draft.audit(rules)
    assert result.exit_status == 0
    kind, verdict = banner(result)
    assert kind == "outcome undecided" and verdict.startswith(f"? {outcome}")
    assert YELLOW + outcome in coloured(result) and "No findings" not in coloured(result)


def test_a_number_that_passes_is_green(draft):
    draft.fact("Goodwill", 5)
    result = draft.audit("0015")
    assert banner(result)[0] == "outcome passed"
    assert f"{GREEN}No findings in 1 check." in coloured(result)
