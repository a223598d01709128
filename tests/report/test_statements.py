"""Statements as the HTML report draws them."""

import io

import lxml.html
import openpyxl
import pytest
from support.draft import BEFORE, LAST_YEAR, NOW, PARENT_CHILD, YEAR

import auditflow
from auditflow.report.formats import Format, render
from auditflow.report.layout import MAX_ROWS
from auditflow.results.layout import Cell, Column, Layout, Row

EQUITY = "StatementEquityComponentsAxis"


def drawn(result, position=0):
    """A statement's rows, each a list of its cells' visible text, without the causes."""
    page = lxml.html.fromstring(render(result, Format.HTML).decode())
    for hidden in page.find_class("unseen") + page.find_class("cause"):
        hidden.drop_tree()
    table = page.xpath("//figure/div[@role]/table")[position]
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


def test_a_precision_of_128_places_pads_nothing(draft):
    draft.show("Balance", "Goodwill", "Cash", "Land", "Rate", "Speck")
    draft.fact("Goodwill", -5)
    draft.fact("Cash", "0.0", decimals=128)
    draft.fact("Land", "1200", decimals=128)
    draft.fact("Rate", "0.05", decimals=4, unit="pure")
    draft.fact("Speck", f"0.{'0' * 127}4", decimals=128)
    figures = [figure for _, figure in drawn(draft.audit("0015"))[2:]]
    assert figures == ["0", "1,200", "0.0500", "4E-128"]


def test_a_label_that_was_escaped_twice_is_shown_as_meant_and_kept_as_filed(draft):
    filed, meant = "R&amp;D &#34;A&#34; &lt;b&gt;x&#8238; &copy", 'R&D "A" <b>x\ufffd &copy'
    draft.role("Balance", title="Q&amp;A")
    draft.calculation("Balance", "Assets", ["Cash", "Land"])
    draft.labels = {"Assets": filed, "Cash": filed}
    for concept, value in (("Assets", 9000), ("Cash", 100), ("Land", 800)):
        draft.fact(concept, value)
    result = draft.audit("0126,TIE-FOOTING")
    page = lxml.html.fromstring(render(result, Format.HTML).decode())
    for trail in page.find_class("trail"):
        trail.drop_tree()
    book = openpyxl.load_workbook(io.BytesIO(render(result, Format.XLSX)))
    cells = " ".join(str(value) for sheet in book for row in sheet.values for value in row)
    for text in (page.text_content(), render(result, Format.TEXT).decode(), cells):
        assert meant in text and "Q&A" in text and "&amp;" not in text
    assert result.findings[0].label == filed and filed in render(result, Format.CSV).decode()


def test_periods_a_day_apart_are_headed_by_their_dates(draft):
    draft.show("Income", "Goodwill")
    for period in (YEAR, "2025-01-02/2025-12-31", LAST_YEAR):
        draft.fact("Goodwill", -1, period)
    assert drawn(draft.audit("0015"))[0][1:] == [
        "Jan 1, 2025 to Dec 31, 2025",
        "Jan 2, 2025 to Dec 31, 2025",
        "12 months ended Dec 31, 2024",
    ]


def equity(draft, members):
    roll_forward(draft, "Equity")
    draft.cube("Equity", [], {EQUITY: members})
    draft.fact("GoodwillAcquired", 4, YEAR)
    draft.fact("Goodwill", -6, NOW)


def test_components_with_one_label_are_headed_by_their_names(draft):
    equity(draft, members := ["CommonStockMember", "ex:ClassBMember"])
    draft.labels = dict.fromkeys(members, "Stock")
    for member in members:
        draft.fact("Goodwill", 3, NOW, {EQUITY: member})
    assert drawn(draft.audit("0015"))[0][1:] == [
        "Stock (us-gaap:CommonStockMember)",
        "Stock (ex:ClassBMember)",
        "Total",
    ]


@pytest.mark.parametrize(
    ("by_member", "heading"), [(True, "Redeemable"), (False, "Temporary equity")]
)
def test_redeemable_interests_stay_out_of_the_total_of_equity(draft, by_member, heading):
    balance = "RedeemableNoncontrollingInterestEquityCarryingAmount"
    accretion = "TemporaryEquityAccretionToRedemptionValue"  # here, its charge to equity
    equity(draft, ["ex:RedeemableMember", "CommonStockMember"])
    show(draft, "Equity", accretion)
    show(draft, "Equity", balance, "periodEndLabel")
    draft.labels = {"ex:RedeemableMember": "Redeemable"}
    draft.fact("Goodwill", 3, NOW, {EQUITY: "CommonStockMember"})
    draft.fact(accretion, 2, YEAR, {EQUITY: "CommonStockMember"})
    draft.fact(accretion, 2, YEAR)
    draft.fact(balance, 407, NOW)
    if by_member:
        draft.fact(balance, 407, NOW, {EQUITY: "ex:RedeemableMember"})
    rows = [row[1:] for row in drawn(draft.audit("0015"))]
    assert rows[0] == [heading, "Common Stock Member", "Total"]
    assert rows[-2:] == [["", "2", "2"], ["407", "", ""]]


def outline(result):
    """The first statement's labels, each after a dot for each step of its indent."""
    page = lxml.html.fromstring(render(result, Format.HTML).decode())
    labels = page.xpath("(//figure//table)[1]//th[@scope='row']")
    return ["." * int(label.get("class")[1]) + label.text.strip() for label in labels]


def test_a_row_is_indented_only_under_its_own_heading(draft):
    axis = "InvestmentAxis"
    draft.cube("Segments", ["Land", "Goodwill", "Buildings"], {axis: ["ex:NorthMember"]})
    draft.arc(PARENT_CHILD, "Segments", "Buildings", "Cash")
    draft.labels = {"ex:NorthMember": "North"}
    draft.fact("Land", 1, dims={axis: "ex:NorthMember"})
    draft.fact("Goodwill", -2, dims={axis: "ex:NorthMember"})
    draft.fact("Goodwill", 3)
    draft.fact("Cash", 4)
    assert outline(draft.audit("0015")) == ["Land", ".North", "Goodwill: North", "Goodwill", "Cash"]


@pytest.mark.parametrize("count", [30, MAX_ROWS])
def test_an_excerpt_keeps_the_heading_of_a_members_row(draft, count):
    members = [f"ex:H{n}" for n in range(count)]
    draft.cube("Holdings", ["Land", "Goodwill"], {"InvestmentAxis": members})
    for member in members:
        draft.fact("Land", 1, dims={"InvestmentAxis": member})
        draft.fact("Goodwill", -1 if member == members[-1] else 1, dims={"InvestmentAxis": member})
    labels = outline(draft.audit("0015"))
    assert [label for label in labels if label[0] != "."][-1] == "Goodwill"


def test_a_layout_that_an_earlier_release_stored_is_drawn_as_well(draft):
    draft.show("Balance", "Goodwill")
    draft.fact("Goodwill", -5)
    result = draft.audit("0015")
    [finding] = result.findings
    cells = (Cell(0, finding.fact, "-5"), Cell(1, 99, "0.0000"))
    stored = Layout(
        role=finding.statement_role,
        title="Balance",
        columns=[Column(YEAR), Column("2025-01-02/2025-12-31")],
        rows=[Row("line", "R&amp;D", 0, (finding.concept,), False, "USD", cells)],
    )
    assert drawn(result.model_copy(update={"layouts": [stored]})) == [
        ["", "Jan 1, 2025 to Dec 31, 2025", "Jan 2, 2025 to Dec 31, 2025"],
        ["R&D", "✗ (5)", "0"],
    ]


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
