"""Repairs that would clear a finding, and that no accountant would accept."""

import pytest
from support.company import POSITION, Company
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR

import auditflow
from auditflow.audit import audit_environment, load
from auditflow.rules.catalog import select_rules

QUARTER = "2025-10-01/2025-12-31"
SEGMENTS = "StatementBusinessSegmentsAxis"


def unexplained(result):
    assert result.causes == []
    assert {group.status for group in result.cause_groups} == {"unexplained"}
    return result.cause_groups[0]


def by_segment(draft, concept, periods, rows):
    draft.role("Segments", "Disclosure")
    draft.cube("Segments", [concept], {SEGMENTS: [member for member in rows if member]})
    for member, values in rows.items():
        for period, value in zip(periods, values, strict=False):
            draft.fact(concept, value, period, member and {SEGMENTS: member})
    return draft


def test_a_bound_alone_supports_no_new_value_and_its_figures_are_named(draft):
    draft.fact("CommonStockSharesOutstanding", 9_252_786_994, unit="shares")
    draft.fact("CommonStockSharesAuthorized", 90_000_000, unit="shares")
    group = unexplained(draft.audit("0009"))
    assert sorted(group.suspects) == [
        '"Common Stock Shares Authorized" for 2025-12-31 is 90,000,000',
        '"Common Stock Shares Outstanding" for 2025-12-31 is 9,252,786,994',
    ]


def test_a_quarter_above_its_year_is_not_scaled_down(draft):
    draft.non_negative["us-gaap:InterestPaid"] = "2"
    draft.fact("InterestPaid", 174_788, QUARTER)
    draft.fact("InterestPaid", 11_301, YEAR)
    unexplained(draft.audit("0108"))


def test_a_bound_is_repaired_where_a_sum_gives_the_value(draft):
    draft.non_negative["us-gaap:InterestPaid"] = "2"
    draft.calculation("Paid", "ex:Paid", ["InterestPaid", "TaxesPaid"])
    for period, values in ((QUARTER, (2_788_000, 1_412, 4_200)), (YEAR, (11_301, 5_120, 16_421))):
        for concept, value in zip(("InterestPaid", "TaxesPaid", "ex:Paid"), values, strict=True):
            draft.fact(concept, value, period)
    [cause] = draft.audit("0108").causes
    assert (cause.kind, cause.proposed, cause.singled_out) == ("scale", 2_788, True)


def test_one_segment_is_not_put_under_another_because_it_is_smaller(draft):
    rows = {None: [35_000], "ex:PacificMember": [35_000], "ex:AmericaMember": [5_000]}
    unexplained(by_segment(draft, "BusinessExitCosts", [YEAR], rows).audit("0150"))


def test_revenue_is_not_made_negative(draft):
    rows = {None: [2_831], "ex:NorthMember": [3_644], "ex:SouthMember": [813]}
    unexplained(by_segment(draft, "Revenues", [YEAR], rows).audit("0150"))


def test_a_net_loss_is_not_made_a_profit(draft):
    draft.labels["ex:Result"] = "Net loss"
    draft.calculation("Income", "ex:Result", {"ex:Sales": 1, "ex:Costs": -1})
    for concept, value in (("ex:Result", -26_183), ("ex:Sales", 91_407), ("ex:Costs", 65_224)):
        draft.fact(concept, value, YEAR)
    assert 26_183 not in [cause.proposed for cause in draft.audit().causes]


def test_cash_that_was_used_is_not_made_cash_provided(draft):
    used = "CashProvidedByUsedInInvestingActivitiesDiscontinuedOperations"
    draft.labels[used] = "Net cash used for investing activities, discontinued operations"
    draft.calculation("Cash", "ex:Investing", ["ex:Continuing", used])
    for concept, value in (
        ("ex:Investing", -513_565),
        ("ex:Continuing", -524_008),
        (used, -10_443),
    ):
        draft.fact(concept, value, YEAR)
    assert 10_443 not in [cause.proposed for cause in draft.audit().causes]


@pytest.mark.parametrize("issued", [None, 1_036_000_000])
def test_the_one_figure_with_its_scale_is_not_made_like_those_without(draft, issued):
    draft.calculation("Shares", "ex:Closing", ["ex:Opening", "ex:Awards"])
    rows = {"ex:Closing": (1_036, 963), "ex:Opening": (1_033, 960), "ex:Awards": (3_000_000, 3)}
    for concept, values in rows.items():
        for period, value in zip((NOW, BEFORE), values, strict=True):
            draft.fact(concept, value, period, unit="shares", decimals="INF")
    if issued:
        draft.fact("CommonStockSharesIssued", issued, unit="shares")
    assert (3 in [cause.proposed for cause in draft.audit("all").causes]) == (not issued)


def test_a_line_with_the_wrong_scale_in_every_period_is_repaired(draft):
    draft.calculation("Balance", "Assets", ["Cash", "Land"])
    rows = {"Assets": (9_871, 8_654), "Cash": (4_321_000, 3_219_000), "Land": (5_550, 5_435)}
    for concept, values in rows.items():
        for period, value in zip((NOW, BEFORE), values, strict=True):
            draft.fact(concept, value, period)
    cause = draft.audit().causes[0]
    assert (cause.kind, cause.concept, len(cause.edits)) == ("scale", "us-gaap:Cash", 2)


def test_a_sign_that_the_label_allows_is_left_to_the_filer(draft):
    draft.labels["Goodwill"] = "Changes in goodwill"
    draft.fact("Goodwill", -4_180)
    unexplained(draft.audit())


def test_a_gap_of_one_is_not_blamed_on_a_digit(draft):
    draft.calculation("Income", "GrossProfit", {"Revenues": 1, "CostOfRevenue": -1})
    for concept, value in (("GrossProfit", 2_339), ("Revenues", 6_123), ("CostOfRevenue", 3_785)):
        draft.fact(concept, value, YEAR, decimals="INF")
    unexplained(draft.audit())


def test_a_repair_may_not_break_a_total_that_no_calculation_declares(draft):
    halves = "2025-01-01/2025-06-30", "2025-07-01/2025-12-31"
    for period, value in zip((YEAR, *halves), (214_627, 106_468, 108_249), strict=True):
        draft.fact("Revenues", value, period)

    def repaired_periods():
        env = load(draft.write(), offline=True)
        causes = audit_environment(env, select_rules("0084"), thorough=True).causes
        return {cause.period for cause in causes if cause.kind == "digit"}

    draft.facts[-3] = (*draft.facts[-3][:1], 214_617, *draft.facts[-3][2:])
    assert YEAR in repaired_periods()
    draft.fact("Revenues", 187_340, LAST_YEAR)
    for period, other, total in ((YEAR, 31_962, 246_579), (LAST_YEAR, 27_415, 214_755)):
        draft.fact("OtherIncome", other, period)
        draft.fact("ex:TotalIncome", total, period)
    draft.show("Income", "Revenues", "OtherIncome", "ex:TotalIncome")
    assert YEAR not in repaired_periods()


@pytest.fixture
def company(tmp_path, draft):
    return Company(tmp_path)


def test_an_earlier_filing_tells_which_comparative_has_the_slip(company):
    earlier = company.annual(2024).write()
    later = company.annual(2025, last_year=POSITION | {"Cash": 4230}, total=8050).write()
    assert not any(cause.singled_out for cause in auditflow.audit(later, offline=True).causes)
    [cause] = auditflow.audit(later, previous=earlier, offline=True).causes
    assert (cause.concept, cause.period, cause.proposed) == ("us-gaap:Cash", BEFORE, 4130)
    assert cause.singled_out
    assert "It then agrees with the earlier filing." in cause.evidence


def test_a_repair_that_is_not_singled_out_says_so_and_names_the_suspects(sheet):
    result = sheet(Goodwill=77_450).audit()
    [group] = result.cause_groups
    assert not any(cause.singled_out for cause in result.causes)
    assert f'"Goodwill" for {NOW} is 77,450' in group.suspects


def test_a_digit_that_only_one_sum_suggests_is_never_singled_out(draft):
    lines = {"ex:Stock": (53, 358), "ex:Other": (4_738, 4_702), "ex:Flow": (5_091, 5_060)}
    draft.calculation("Flows", "ex:Flow", ["ex:Stock", "ex:Other"])
    for concept, values in lines.items():
        for period, value in zip((YEAR, LAST_YEAR), values, strict=True):
            draft.fact(concept, value, period)
    causes = draft.audit().causes
    assert causes[0].proposed == 353
    assert not any(cause.singled_out for cause in causes)


def test_earnings_per_share_are_repaired_to_the_cent(draft):
    shares = "WeightedAverageNumberOfSharesOutstandingBasic"
    draft.show("Earnings", "NetIncomeLoss", shares, "EarningsPerShareBasic")
    for period, income, each in ((YEAR, 24_780, "1.56"), (LAST_YEAR, 22_941, "1.53")):
        draft.fact("NetIncomeLoss", income * 1000, period)
        draft.fact(shares, 14_994_082, period, unit="shares")
        draft.fact("EarningsPerShareBasic", each, period, unit="USD/shares", decimals=2)
    cause = draft.audit("all").causes[0]
    assert (cause.kind, str(cause.proposed)) == ("transposition", "1.65")


@pytest.mark.parametrize(("earlier", "is_sure"), [(None, False), (9_100, True)])
def test_a_lines_only_value_may_be_negative_because_its_concept_is_wrong(draft, earlier, is_sure):
    draft.non_negative["us-gaap:Capital"] = "2"
    draft.fact("Capital", -11_800)
    if earlier:
        draft.fact("Capital", earlier, BEFORE)
    [cause] = draft.audit("0015").causes
    assert (cause.proposed, cause.singled_out) == (11_800, is_sure)


def test_a_sign_is_not_singled_out_against_a_sum_that_all_but_foots(shared):
    """Other slips left the allowance's sum out by 4, and turned its comparative round."""
    result = auditflow.audit(shared / "planted" / "fflo-q2-2024.zip", offline=True)
    causes = [cause for cause in result.causes if cause.reported == -31_708]
    assert [(cause.proposed, cause.singled_out) for cause in causes] == [(31_708, False)]
