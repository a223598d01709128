"""The tied share, the ticks, and observations."""

import io

import lxml.html
import openpyxl
import pytest
from support.draft import BEFORE, NOW

import auditflow
from auditflow.audit import EXAMPLE
from auditflow.report.formats import Format, render
from auditflow.results.finding import Observation
from auditflow.store import Store


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def html(result):
    return lxml.html.fromstring(render(result, Format.HTML).decode())


def text(result):
    return " ".join(render(result, Format.TEXT).decode().split())


@pytest.fixture
def balanced(draft):
    """Six numbers that foot, and three that nothing supports."""
    draft.calculation("Balance", "Assets", ["Cash", "Land"])
    draft.role("Details", "Disclosure")
    draft.show("Details", "Cash", "Goodwill")
    for day, values in ((NOW, (413, 587, 1000)), (BEFORE, (351, 549, 900))):
        for concept, value in zip(("Cash", "Land", "Assets"), values, strict=True):
            draft.fact(concept, value, day)
    draft.fact("Cash", 413)  # tagged twice
    draft.fact("Goodwill", 77)
    draft.fact("Goodwill", None, BEFORE)
    draft.fact("Land", 500, "2022-06-30")  # in a column too thin to draw
    draft.fact("Liabilities", 31)  # in no statement
    return draft


def test_each_number_counts_once_where_a_reader_first_meets_it(balanced):
    coverage = balanced.audit("tieout").coverage
    assert (coverage.numbers, coverage.tied) == (9, 6)
    assert [(s.title, s.kind, s.numbers, s.tied) for s in coverage.statements] == [
        ("Balance", "statement", 7, 6),
        ("Details", "note", 1, 0),
        ("Numbers that no statement presents", "other", 1, 0),
    ]
    assert sorted(number.value for number in coverage.untied) == ["31", "500", "77"]


def test_no_format_says_no_findings_without_the_tied_share(balanced):
    result = balanced.audit("tieout")
    tied = "Tied: 6 of 9 numbers (66%)."
    assert "No findings" in text(result) and tied in text(result)
    assert "85% 6 of 7 Balance" in text(result)
    assert tied in words(html(result).find_class("verdict")[0])
    book = openpyxl.load_workbook(io.BytesIO(render(result, Format.XLSX)))
    assert tied in dict(book["Filing"].values)["Outcome"]
    assert ("Balance", "statement", 7, 6, 85) in book["Tied by statement"].values


def test_it_says_what_was_not_checked(balanced):
    def said(rules, inline=False):
        return " ".join(balanced.audit(rules, inline).coverage.not_checked)

    assert "tie-out was not chosen" in said("core") and balanced.audit("core").coverage.tied == 0
    whole = said("tieout")
    assert "tie-out was not chosen" not in whole
    assert all(word in whole for word in ("--previous", "XML instance", "Text", "DQC", "Validity"))
    assert "XML instance" not in said("tieout", inline=True)


def test_a_tick_leads_to_the_numbers_ties(balanced):
    page = html(balanced.audit("tieout"))
    tick = page.xpath("//td[starts-with(., '587')]/a/@href")[0]
    ties = page.get_element_by_id(tick[1:])
    assert "1,000 = 413 + 587" in words(ties)
    lines = page.get_element_by_id(ties.xpath(".//li/a/@href")[0][1:]).xpath(".//tr")
    assert [words(line) for line in lines[:3]] == ["+ Cash 413", "+ Land 587", "= Computed 1,000"]
    assert {words(td) for td in page.xpath("//td[span[@class='untied']]")} == {
        "31 ○",
        "77 ○",
        "500 ○",
    }


def assert_ticked_as_counted(result):
    paper, page = result.workpaper, html(result)
    cells = [cell.fact for table in paper.tables for row in table.rows for cell in row.cells]
    untied = {number.fact for number in result.coverage.untied}
    assert len(set(cells)) == result.coverage.numbers
    ticks = page.xpath("//td/a[@class='tied']/@href")
    assert sorted(ticks) == sorted(f"#n{fact}" for fact in cells if fact not in untied)
    assert len(set(ticks)) == result.coverage.tied
    assert len(page.xpath("//td/span[@class='untied']")) == len(cells) - len(ticks)
    assert {link[1:] for link in page.xpath("//@href")} <= set(page.xpath("//@id"))


def test_a_stored_run_is_ticked_as_the_audit_was():
    result = auditflow.audit(EXAMPLE)
    assert_ticked_as_counted(result)
    with Store() as store:
        assert render(store.load(store.save(result)), Format.HTML) == render(result, Format.HTML)


def test_a_real_filing_is_ticked_as_counted(shared):
    filing = shared / "filings/aapl-q2-2025.zip"
    assert_ticked_as_counted(auditflow.audit(filing, rules="TIE-FOOTING,TIE-RATIOS", offline=True))


def test_an_observation_is_shown_and_stored_and_its_rule_does_not_read_as_passed(draft):
    draft.calculation("Balance", "Assets", ["Cash", "Land"])
    for concept, value in (("Cash", 413), ("Land", 587), ("Assets", 1234)):
        draft.fact(concept, value)
    audited = draft.audit("TIE-FOOTING")
    # Whichever way the fitted weights decide it, here the team has explained it.
    [failed], reason = audited.findings + audited.observations, "A line is given by member."
    result = audited.model_copy(
        update={
            "findings": [],
            "observations": [Observation(**vars(failed) | {"reason": reason})],
            "rules": [audited.rules[0].model_copy(update={"status": "passed", "observed": 1})],
            "causes": [],
            "cause_groups": [],
        }
    )
    assert result.exit_status == 0 and "1 observation." in text(result)
    assert f"Reason: {reason}" in text(result) and "TIE-FOOTING observations" in text(result)
    page = html(result)
    assert reason in words(page.get_element_by_id("observations"))
    assert "Passed" not in words(page.get_element_by_id("coverage"))
    with Store() as store:
        assert store.load(store.save(result)).observations == result.observations
        with store.database.reading() as connection:
            sql = "SELECT (SELECT reason FROM v_observations), sum(numbers) FROM v_tied"
            assert connection.exec_driver_sql(sql).one() == (reason, 3)
