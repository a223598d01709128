"""Severity, focus and impact; the order of findings, and the folding of their repeats."""

import io
import json

import lxml.html
import openpyxl
import pytest
from support.draft import BEFORE, NOW, YEAR

from auditflow.report.formats import Format, render
from auditflow.results import AuditResult
from auditflow.store import FindingQuery, Store

INCOME = (
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest"
)
CREDITS = "us-gaap:EffectiveIncomeTaxRateReconciliationTaxCredits"
SEGMENTS = "StatementBusinessSegmentsAxis"


def words(element):
    return " ".join(element.text_content().split())


def html(result):
    return lxml.html.fromstring(render(result, Format.HTML).decode())


def not_negative(draft, *concepts):
    draft.non_negative |= {f"us-gaap:{name}": str(n) for n, name in enumerate(concepts, 2)}


def test_errors_come_first_by_impact_and_warnings_last(draft):
    not_negative(draft, "Cash")
    draft.calculation("Balance", "Assets", ["Cash", "Goodwill"])
    draft.show("Balance", "Land")
    for concept, value in (("Assets", 1000), ("Goodwill", -5), ("Cash", -50), ("Land", 900)):
        draft.fact(concept, value)
    found = draft.audit("0015,0099").findings
    assert [(f.concept, f.severity) for f in found[:2]] == [
        ("us-gaap:Cash", "error"),
        ("us-gaap:Goodwill", "error"),
    ]
    assert [f.impact for f in found[:2]] == [0.1, 0.01]
    assert [f.severity for f in found[2:]] == ["warning"]


@pytest.mark.parametrize(
    ("concept", "value", "unit", "impact"),
    [
        ("Land", -100, "USD", 0.05),  # of revenue, which is the larger
        ("TreasuryStockCommonShares", -10, "shares", 0.1),
        ("CommonStockDividendsPerShareDeclared", -1, "USD/shares", 0.1),
        ("SaleOfStockPricePerShare", -1, "USD/shares", None),
        ("DebtInstrumentInterestRateStatedPercentage", -1, "pure", None),
        ("Land", -100, "EUR", None),
    ],
)
def test_impact_is_a_share_of_the_companys_size(draft, concept, value, unit, impact):
    not_negative(draft, concept)
    draft.fact("Assets", 1000)
    draft.fact("Assets", 9000, BEFORE)
    draft.fact("Revenues", 4000, YEAR)
    draft.fact("CommonStockSharesOutstanding", 200, unit="shares")
    draft.fact(concept, value, unit=unit)
    [finding] = json.loads(render(draft.audit("0015"), Format.JSON))["findings"]
    assert finding["impact"] == impact


@pytest.fixture
def negative_rate(draft):
    draft.show("Income", INCOME)
    draft.role("Taxes", "Disclosure")
    draft.show("Taxes", CREDITS)
    draft.labels = {INCOME: "Income before tax", CREDITS: "Tax credits"}
    draft.fact(INCOME, 777, YEAR)
    draft.fact(CREDITS, "-0.02", YEAR, decimals=3, unit="pure")
    return draft.audit("0013")


def test_people_see_the_wrong_figure_where_the_rule_reports_a_correct_one(negative_rate):
    [finding] = negative_rate.findings
    assert (finding.reported, finding.focus.value, finding.focus.expected) == (777, "-0.02", "0.02")
    page = html(negative_rate)
    assert words(page.find(".//h3")).startswith("1. Tax credits")
    assert [words(cell) for cell in page.xpath("//td[@data-name='Reported']")] == ["(0.02)"]
    assert "(0.020)" in words(page.xpath("//article//td[contains(@class, 'subject')]")[0])
    assert "Reported -0.02" in " ".join(render(negative_rate, Format.TEXT).decode().split())
    book = openpyxl.load_workbook(io.BytesIO(render(negative_rate, Format.XLSX)))
    assert dict(zip(*book["Findings"].values, strict=True))["Reported"] == -0.02


def test_a_report_of_the_first_release_gets_its_focus_too(negative_rate):
    saved = json.loads(render(negative_rate, Format.JSON))
    del saved["coverage"], saved["observations"]
    for name in ("severity", "impact", "focus", "problem"):
        del saved["findings"][0][name]
    old = AuditResult.model_validate(saved)
    assert words(html(old).find(".//h3")).startswith("1. Tax credits Error")
    with Store() as store:
        store.save(old)
        with store.database.writing() as connection:
            connection.exec_driver_sql("UPDATE findings SET focus = NULL")  # as it is migrated
        assert store.findings(FindingQuery())[0].focus.value == "-0.02"


@pytest.mark.parametrize(
    ("total", "west", "wrong", "expected"),
    [(500, 300_000, "300000", "300"), (50, 300, "50", "500"), (450, 300, "450", "500")],
)
def test_a_segment_note_points_at_the_figure_that_a_slip_explains(
    draft, total, west, wrong, expected
):
    draft.role("SegmentDetails", "Disclosure")
    draft.cube("SegmentDetails", ["Assets"], {SEGMENTS: ["ex:EastMember", "ex:WestMember"]})
    draft.fact("Assets", total)
    draft.fact("Assets", 200, dims={SEGMENTS: "ex:EastMember"})
    draft.fact("Assets", west, dims={SEGMENTS: "ex:WestMember"})
    [finding] = draft.audit("0150").findings
    assert (finding.reported, finding.focus.value, finding.focus.expected) == (200, wrong, expected)


def test_repeats_are_one_entry_that_a_waiver_does_not_close(draft):
    not_negative(draft, "Land")
    draft.fact("Assets", 1000)
    for concept, value, day in (
        ("Goodwill", -90, NOW),
        ("Land", -50, NOW),
        ("Goodwill", -7, BEFORE),
    ):
        draft.fact(concept, value, day)
    result = draft.audit("0015")
    large, land, small = result.findings
    assert large.problem == small.problem != land.problem
    assert len(html(result).xpath("//article")) == 2
    with Store() as store:
        run = store.save(result)
        store.review(large.id, "waived", by="Kim", note="Known.")
        result = store.load(run)
        goodwill, _ = store.problems(FindingQuery())
        assert [p.first.id for p in store.problems(FindingQuery(), 1, 1)] == [land.id]
    assert (goodwill.first.id, goodwill.states) == (small.id, {"open": 1, "waived": 1})
    page = html(result)
    assert page.xpath("//article/@id") == [f"finding-{land.id}", f"finding-{small.id}"]
    assert "Waived" in words(page.get_element_by_id(f"finding-{large.id}").find("summary"))
    text = " ".join(render(result, Format.TEXT).decode().split())
    assert "(2 findings: 1 open, 1 waived)" in text and f"[waived, id {large.id}]" in text
    assert len(render(result, Format.CSV).splitlines()) == 1 + 3


def test_lines_that_one_repair_clears_are_one_problem(draft):
    draft.calculation("Balance", "AssetsCurrent", ["Cash", "InventoryNet"])
    draft.calculation("Balance", "Assets", ["AssetsCurrent", "Land"])
    values = {"Cash": 413, "InventoryNet": 208, "AssetsCurrent": -621, "Land": 379, "Assets": 1000}
    for concept, value in values.items():
        draft.fact(concept, value)
    one, other = draft.audit("0126").findings
    assert one.concept != other.concept and one.problem == other.problem
