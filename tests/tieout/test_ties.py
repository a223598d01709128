"""Each kind of tie: it holds on right numbers, and finds the wrong one."""

from functools import partial

import pytest
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR
from tieout.tables import (
    SEGMENTS,
    allowance,
    change,
    earnings,
    in_focus,
    inventory,
    labelled,
    lines,
    segments,
)

printed = partial(inventory, calculation=False)
WORK, SHARES = "InventoryWorkInProcess", "WeightedAverageNumberOfSharesOutstandingBasic"


@pytest.mark.parametrize("table", [inventory, printed, segments, allowance, earnings])
def test_right_numbers_are_all_tied(draft, table):
    table(draft)
    result = draft.audit("tieout")
    assert (result.findings, result.observations, result.exit_status) == ([], [], 0)
    assert result.coverage.tied == result.coverage.numbers > 0


@pytest.mark.parametrize(
    ("table", "concept", "period", "member", "wrong", "right", "rule"),
    [
        (inventory, WORK, BEFORE, None, 15_648, "15468", "FOOTING.1"),
        (inventory, WORK, NOW, None, -17_592, "17592", "FOOTING.1"),
        (inventory, "InventoryNet", NOW, None, 122_680_000, "122680", "FOOTING.1"),
        (printed, WORK, BEFORE, None, 15_648, "15468", "FOOTING.2"),
        (printed, WORK, NOW, None, -17_592, "17592", "FOOTING.2"),
        (segments, "Revenues", YEAR, "ex:SouthMember", 34_168, "31468", "CROSSFOOTING.1"),
        (segments, "Revenues", YEAR, "ex:HomeMember", 90_000, "84181", "CROSSFOOTING.1"),
        (segments, "Depreciation", LAST_YEAR, None, 1_084_900, "10849", "CROSSFOOTING.1"),
        (allowance, "ex:Used", YEAR, None, -3_294, "3294", "ROLLFORWARD.1"),
        (allowance, "ex:Allowance", BEFORE, None, 8_800, "8153", "ROLLFORWARD.1"),
        (earnings, "EarningsPerShareBasic", YEAR, None, "7.25", "2.75", "RATIOS.1"),
        (earnings, SHARES, LAST_YEAR, None, 1_341_926_000, "1341926", "RATIOS.1"),
    ],
)
def test_one_wrong_number_is_one_finding_on_that_number(
    draft, table, concept, period, member, wrong, right, rule
):
    table(draft)
    change(draft, concept, period, wrong, member)
    result = draft.audit("tieout")
    assert in_focus(result) == [(f"TIE-{rule}", concept.rpartition(":")[2], period, right)]
    [finding] = result.findings
    assert (str(finding.reported), finding.severity) == (str(wrong), "error")
    assert list(finding.dimensions.values()) == ([member] if member else [])


def test_a_sum_that_no_slip_explains_is_still_a_finding(draft):
    inventory(draft)
    change(draft, WORK, NOW, 18_000)
    [finding] = draft.audit("tieout").findings
    assert (finding.arithmetic.total.concept, finding.arithmetic.gap) == (
        "us-gaap:InventoryNet",
        "408",
    )


def test_rounding_is_no_discrepancy(draft):
    inventory(draft)
    change(draft, WORK, NOW, 17_594)
    result = draft.audit("tieout")
    assert result.findings == result.observations == []


def test_a_calculation_does_not_bind_where_a_table_shows_a_few_of_its_lines(draft):
    rows = {"Revenues": (9_134, 8_257), "ex:Costs": (5_216, 4_873), "ex:Rent": (1_327, 1_198)}
    lines(draft, (YEAR, LAST_YEAR), rows | {"ex:Profit": (2_591, 2_186)})
    draft.calculation("Income", "ex:Profit", {"Revenues": 1, "ex:Costs": -1, "ex:Rent": -1})
    draft.role("Segments", "Disclosure")
    draft.cube("Segments", ["Revenues", "ex:Profit"], {SEGMENTS: ["ex:NorthMember"]})
    north = {"Revenues": (6_012, 5_433), "ex:Profit": (1_870, 1_341)}
    lines(draft, (YEAR, LAST_YEAR), north, dims={SEGMENTS: "ex:NorthMember"})
    result = draft.audit("tieout")
    assert result.findings == result.observations == []
    assert (result.coverage.tied, result.coverage.numbers) == (8, 12)


def test_a_line_that_the_calculation_omits_is_an_observation(draft):
    inventory(draft)
    draft.fact("ex:Supplies", 7_319)
    draft.show("Inventory", "ex:Supplies")
    change(draft, "InventoryNet", NOW, 129_999)
    result = draft.audit("tieout")
    assert (result.findings, result.exit_status) == ([], 0)
    [observation] = result.observations
    assert observation.reason.startswith("The gap equals another figure")
    assert [auditor.verdict for auditor in observation.auditors] == ["violation", "consistent"]


def test_a_number_that_rounding_could_hide_is_not_tied(draft):
    lines(draft, (NOW, BEFORE), {"ex:A": (4_127, 3_958), "ex:B": (3, 2), "ex:Sum": (4_130, 3_960)})
    draft.calculation("Position", "ex:Sum", ["ex:A", "ex:B"])
    assert {number.concept for number in draft.audit("tieout").coverage.untied} == {"ex:B"}


def test_two_values_of_one_fact_blame_the_one_that_does_not_foot(draft):
    draft.fact("InventoryNet", 123_500)
    inventory(draft)
    [finding] = draft.audit("tieout").findings
    assert (finding.focus.value, finding.focus.expected) == ("123500", "122680")


def test_a_rounded_repeat_agrees(draft):
    inventory(draft)
    draft.fact("InventoryNet", 123_000, decimals=-3)
    assert draft.audit("tieout").findings == []


def test_a_par_value_at_another_scale(draft):
    values = {"CommonStockParOrStatedValuePerShare": ("0.001", "0.001", "1")}
    lines(draft, ("2023-12-31", BEFORE, NOW), values, unit="USD/shares", decimals="INF")
    draft.show("Parenthetical", *values)
    [finding] = draft.audit("tieout").findings
    assert (finding.period, finding.focus.expected) == (NOW, "0.001")


def test_a_percentage_tagged_a_hundred_times_too_large(draft):
    draft.declare("ex:Rate", type="dtr:percentItemType")
    lines(draft, (NOW, BEFORE), {"ex:Rate": ("4.6", "0.043")}, unit="pure", decimals=3)
    assert in_focus(draft.audit("tieout")) == [("TIE-MAGNITUDES.1", "Rate", NOW, "0.046")]


def test_shares_on_the_cover_in_thousands(draft):
    draft.fact("CommonStockSharesOutstanding", 48_213_907, unit="shares")
    draft.fact("dei:EntityCommonStockSharesOutstanding", 48_377, unit="shares")
    expected = ("TIE-MAGNITUDES.3", "EntityCommonStockSharesOutstanding", NOW, "48377000")
    assert in_focus(draft.audit("tieout")) == [expected]


def test_shares_in_dollars(draft):
    draft.declare("ex:Options", type="xbrli:sharesItemType")
    draft.fact("ex:Options", 5_000)
    assert [finding.rule for finding in draft.audit("tieout").findings] == ["TIE-MAGNITUDES.5"]


def test_total_assets_left_untagged(draft):
    rows = {
        "Cash": (812, 647),
        "Goodwill": (395, 381),
        "LiabilitiesAndStockholdersEquity": (1_207, 1_028),
    }
    lines(draft, (NOW, BEFORE), rows)
    draft.fact("Assets", 1_028, BEFORE)
    draft.calculation("Position", "Assets", ["Cash", "Goodwill"])
    draft.show("Position", "LiabilitiesAndStockholdersEquity")
    [finding] = draft.audit("tieout").findings
    assert (finding.rule, finding.concept) == ("TIE-UNTAGGED.2", "us-gaap:Assets")
    assert NOW in finding.message


def test_quarters_add_up_to_the_half_year(draft):
    spans = [("01-01", "03-31"), ("04-01", "06-30"), ("01-01", "06-30")]
    periods = [f"{year}-{start}/{year}-{end}" for year in (2025, 2024) for start, end in spans]
    lines(draft, periods, {"Revenues": (4_172, 5_863, 9_855, 3_914, 4_257, 8_171)})
    draft.show("Income", "Revenues")
    assert in_focus(draft.audit("tieout")) == [
        ("TIE-CROSSFOOTING.2", "Revenues", periods[1], "5683")
    ]


def test_a_filing_without_us_gaap_is_tied_out(draft):
    rows = {"ex:A": (4_127, 3_958), "ex:B": (2_863, 2_214), "ex:Sum": (6_810, 6_172)}
    lines(draft, (NOW, BEFORE), rows)
    draft.calculation("Position", "ex:Sum", ["ex:A", "ex:B"])
    assert in_focus(draft.audit("tieout")) == [("TIE-FOOTING.1", "B", NOW, "2683")]


def test_basic_and_diluted_that_are_wrong_together_do_not_clear_each_other(draft):
    earnings(draft)
    diluted = {"EarningsPerShareDiluted": ("2.85", "2.20")}
    lines(draft, (YEAR, LAST_YEAR), diluted, unit="USD/shares", decimals=2)
    draft.show("Earnings", *diluted)
    change(draft, "EarningsPerShareBasic", YEAR, "2.85")
    assert {found[1:] for found in in_focus(draft.audit("tieout"))} == {
        ("EarningsPerShareBasic", YEAR, "2.75"),
        ("EarningsPerShareDiluted", YEAR, "2.75"),
    }


def test_a_balance_that_is_off_by_about_one_movement_does_not_roll_forward(draft):
    awards = "ex:AwardsNonvestedNumber"
    lines(draft, (BEFORE, NOW), {awards: (299, 430)}, unit="shares")
    movements = {"ex:Granted": (135,), "ex:VestedInPeriod": (44,), "ex:Forfeited": (6,)}
    lines(draft, (YEAR,), movements, unit="shares")
    labelled(draft, "Awards", awards, "periodStart")
    draft.show("Awards", *movements)
    labelled(draft, "Awards", awards, "periodEnd")
    result = draft.audit("tieout")
    assert ([f.arithmetic.computed for f in result.findings], result.coverage.tied) == (["384"], 0)


def test_of_two_values_the_lone_tag_is_blamed(draft):
    for value in (34_540, 34_450, 34_540, 34_540):
        draft.fact("NetIncomeLoss", value, YEAR)
    [finding] = draft.audit("tieout").findings
    assert (finding.focus.value, finding.focus.expected) == ("34450", "34540")


def test_a_member_in_the_wrong_year(draft):
    segments(draft)
    change(draft, "Revenues", YEAR, None, "ex:AbroadMember")
    stray = "2023-01-01/2023-12-31"
    draft.fact("Revenues", 19_352, stray, {SEGMENTS: "ex:AbroadMember"})
    assert in_focus(draft.audit("tieout")) == [("TIE-CROSSFOOTING.1", "Revenues", stray, None)]
