"""Statements as the HTML report draws them."""

import lxml.html
import pytest
from support.draft import BEFORE, LAST_YEAR, NOW, PARENT_CHILD, YEAR

import auditflow
from auditflow.report.formats import Format, render
from auditflow.report.layout import MAX_ROWS


def drawn(result, position=0):
    """A statement's rows, each a list of its cells' visible text, without the causes."""
    page = lxml.html.fromstring(render(result, Format.HTML).decode())
    for hidden in page.find_class("unseen") + page.find_class("cause"):
        hidden.drop_tree()
    table = page.xpath("//figure//table")[position]
    return [[" ".join(c.text_content().split()) for c in row] for row in table.iter("tr")]


def show(draft, role, concept, label="label"):
    preferred = f"http://www.xbrl.org/2003/role/{label}"
    draft.arc(PARENT_CHILD, role, f"ex:{role}Abstract", concept, preferredLabel=preferred)


def test_lines_keep_the_filers_labels_order_and_signs(draft):
    show(draft, "Income", "Revenues")
    show(draft, "Income", "CostOfRevenue", "negatedLabel")
    show(draft, "Income", "GrossProfit", "totalLabel")
    for child, weight in (("CostOfRevenue", -1), ("Revenues", 1)):
        summation = "http://www.xbrl.org/2003/arcrole/summation-item"
        draft.arc(summation, "Income", "GrossProfit", child, weight=weight)
    draft.labels = {"Revenues": "Net sales", "CostOfRevenue": "Less: cost", "GrossProfit": "Margin"}
    for period, values in ((LAST_YEAR, (800, 900, -100)), (YEAR, (5000, 3000, 2500))):
        for concept, value in zip(draft.labels, values, strict=True):
            draft.fact(concept, value, period)
    assert drawn(draft.audit()) == [
        ["", "12 months ended Dec 31, 2025", "12 months ended Dec 31, 2024"],
        ["Net sales", "b 5,000", "800"],
        ["Less: cost†", "a (3,000)", "(900)"],
        ["Margin", "✗ 2,500", "(100)"],
    ]


def roll_forward(draft, role):
    show(draft, role, "Goodwill", "periodStartLabel")
    show(draft, role, "GoodwillAcquired")
    show(draft, role, "Goodwill", "periodEndLabel")


def test_balances_open_and_close_the_periods_of_a_roll_forward(draft):
    roll_forward(draft, "Movements")
    for period, value in (("2023-12-31", 10), (BEFORE, 30), (NOW, -70)):
        draft.fact("Goodwill", value, period)
    draft.fact("GoodwillAcquired", 20, LAST_YEAR)
    draft.fact("GoodwillAcquired", 40, YEAR)
    assert drawn(draft.audit("0015"))[1:] == [
        ["Goodwill", "30", "10"],
        ["Goodwill Acquired", "40", "20"],
        ["Goodwill", "✗ (70)", "30"],
    ]


def test_a_statement_of_equity_has_its_components_as_columns(draft):
    axis = "StatementEquityComponentsAxis"
    roll_forward(draft, "Equity")
    draft.cube("Equity", [], {axis: ["CommonStockMember", "RetainedEarningsMember"]})
    for member, opening, closing in (
        ("RetainedEarningsMember", 7, -9),
        ("CommonStockMember", 1, 3),
    ):
        draft.fact("Goodwill", opening, BEFORE, {axis: member})
        draft.fact("GoodwillAcquired", 2, YEAR, {axis: member})
        draft.fact("Goodwill", closing, NOW, {axis: member})
    draft.fact("GoodwillAcquired", 4, YEAR)
    draft.fact("Goodwill", -6, NOW)
    assert drawn(draft.audit("0015"), -1) == [
        ["", "Common Stock Member", "Retained Earnings Member", "Total"],
        ["12 months ended Dec 31, 2025"],
        ["Goodwill", "1", "7", ""],
        ["Goodwill Acquired", "2", "2", "4"],
        ["Goodwill", "3", "(9)", "✗ (6)"],
    ]


def test_members_stand_above_their_total_and_other_tables_stay_out(draft):
    axis = "srt:ProductOrServiceAxis"
    draft.cube("Income", ["Revenues"], {axis: ["ServiceMember", "ProductMember"]})
    draft.labels = {"ProductMember": "Goods [Member]", "ServiceMember": "Fees [Member]"}
    draft.fact("Revenues", 60, YEAR, {axis: "ProductMember"})
    draft.fact("Revenues", 30, YEAR, {axis: "ServiceMember"})
    draft.fact("Revenues", 5, YEAR, {"srt:StatementGeographicalAxis": "ex:NorthMember"})
    draft.fact("Revenues", 100, YEAR)
    rows = drawn(draft.audit("0117"))[1:]
    assert [label for label, _ in rows] == ["Revenues: Fees", "Revenues: Goods", "Revenues"]
    assert [figure.split()[1] for _, figure in rows] == ["30", "60", "100"]


def test_a_thin_column_is_dropped_unless_the_finding_is_in_it(draft):
    lines = ["Cash", "Land", "Buildings", "Goodwill"]
    draft.show("Balance", *lines)
    for line in lines:
        draft.fact(line, 1)
    draft.fact("Cash", 2, "2022-12-31")
    draft.fact("Goodwill", -3, "2021-12-31")
    assert drawn(draft.audit("0015"))[0] == ["", "Dec 31, 2025", "Dec 31, 2021"]


def test_conflicting_duplicates_and_other_units_each_get_a_line(draft):
    draft.show("Balance", "Goodwill", "EarningsPerShareBasic")
    draft.fact("Goodwill", 5)
    draft.fact("Goodwill", -8)
    draft.fact("EarningsPerShareBasic", "0.5", decimals=2, unit="USD/shares")
    assert drawn(draft.audit("0015"))[1:] == [
        ["Goodwill", "5"],
        ["Goodwill", "✗ (8)"],
        ["Earnings Per Share Basic (USD a share)", "0.50"],
    ]


def test_a_finding_without_a_fact_marks_its_line_and_draws_its_path(draft):
    total = "NetCashProvidedByUsedInOperatingActivities"
    draft.declare("NetIncomeLoss", balance="credit")
    draft.calculation("CashFlows", total, {"NetIncomeLoss": -1})
    draft.labels = {total: "Operating cash flow", "NetIncomeLoss": "Net loss"}
    draft.fact("NetIncomeLoss", 5, YEAR)
    draft.fact(total, -5, YEAR)
    result = draft.audit("0043")
    assert drawn(result)[1:] == [["Net loss ✗", "5"], ["Operating cash flow related", "(5)"]]
    [tree] = lxml.html.fromstring(render(result, Format.HTML).decode()).find_class("tree")
    assert " ".join(tree.text_content().split()) == "Operating cash flow subtracts Net loss"


def test_a_figure_that_passes_its_check_is_not_flagged(draft):
    draft.show("Balance", "Goodwill")
    draft.fact("Goodwill", 5)
    result = auditflow.check(draft.write(), rule="0015", concept="Goodwill", period=NOW)
    assert drawn(result)[1:] == [["Goodwill", "agrees 5"]]


def test_a_very_long_table_is_cut_but_keeps_its_finding(draft):
    members = [f"ex:Holding{n}Member" for n in range(MAX_ROWS + 50)]
    draft.cube("Holdings", ["Goodwill"], {"InvestmentAxis": members})
    for member in members:
        draft.fact("Goodwill", -1 if member == members[-1] else 1, dims={"InvestmentAxis": member})
    result = draft.audit("0015")
    assert drawn(result)[-1][1] == "✗ (1)"
    assert len(drawn(result)) < 10 < len(drawn(result, -1)) < MAX_ROWS
    assert b"further lines of this long table left out" in render(result, Format.HTML)


@pytest.mark.parametrize("name", ["uamy-q1-2024", "pebk-q1-2024"])
def test_real_findings_are_marked_in_their_statements(shared, name):
    result = auditflow.audit(shared / "filings" / f"{name}.zip", rules="core", offline=True)
    page = lxml.html.fromstring(render(result, Format.HTML).decode())
    assert result.findings
    for finding in result.findings:
        article = page.get_element_by_id(f"finding-{finding.id}")
        [cell, *_] = article.xpath(".//figure//td[contains(@class, 'subject')]")
        assert f"{abs(finding.reported):,.0f}" in cell.text_content()
        parts = article.xpath(".//figure//td[contains(@class, 'part')]")
        assert len(parts) >= len(finding.arithmetic.parts)
