"""What each arithmetic rule excuses, and the assertions that have no arithmetic."""

from decimal import Decimal

import pytest
from support.assertions import (
    COMPONENTS,
    COMPREHENSIVE,
    EQUITY,
    EQUIVALENT,
    GROSS,
    INCOME,
    ITEMS,
    RATE,
    SEGMENTS,
    TYPES,
    segment_note,
    set_cover,
)
from support.draft import BEFORE, LAST_YEAR, PARENT_CHILD, YEAR

import auditflow
from auditflow.taxonomy import addresses
from auditflow.taxonomy.taxonomy import meta_model

HALF, FIRST, SECOND = "2025-01-01/2025-06-30", "2025-01-01/2025-03-31", "2025-04-01/2025-06-30"
ABROAD = {"IncomeTaxAuthorityAxis": "ForeignCountryMember"}
EFFECTIVE = "EffectiveIncomeTaxRateContinuingOperations"


def facts(draft, values, **where):
    for concept, value in values.items():
        draft.fact(concept, value, **where)


def codes(draft, rule):
    result = draft.audit(rule)
    assert result.rules[0].status != "undecided"
    return [finding.rule.rpartition(".")[2] for finding in result.findings]


def without(draft, url, rule):
    """Audits with one file of the standard taxonomy missing."""
    path = draft.write()
    (draft.taxonomy / addresses.relative_paths(url)[0]).unlink()
    return auditflow.audit(path, rules=rule, offline=True)


def test_0004_needs_every_line(draft):
    facts(draft, {"Assets": 900, "AssetsCurrent": 100, "AssetsNoncurrent": None})
    assert draft.audit("0004").rules[0].status == "not_applicable"


def test_0004_leaves_out_equity_in_a_consolidating_column(draft):
    values = {EQUITY: 900, "StockholdersEquity": 100, "MinorityInterest": 5}
    facts(draft, values, dims={ITEMS: "OperatingSegmentsMember"})
    assert codes(draft, "0004") == []


@pytest.mark.parametrize(("parent", "found"), [(85, []), (90, ["9285"])])
def test_0004_follows_the_filers_longer_calculation_of_comprehensive_income(draft, parent, found):
    minority = "ComprehensiveIncomeNetOfTaxAttributableToNoncontrollingInterest"
    lines = {COMPREHENSIVE: 1, minority: -1, "ex:Redeemable": -1}
    for role in ("Income", "Details"):
        draft.calculation(role, "ComprehensiveIncomeNetOfTax", lines)
    facts(draft, {COMPREHENSIVE: 100, minority: 10, "ex:Redeemable": 5}, period=YEAR)
    draft.fact("ComprehensiveIncomeNetOfTax", parent, YEAR)
    assert codes(draft, "0004") == found


def test_0009_excuses_only_the_shares_authorized_after_a_split(draft):
    counts = {"Outstanding": 300, "Issued": 200, "Authorized": 100}
    facts(draft, {f"CommonStockShares{kind}": n for kind, n in counts.items()}, unit="shares")
    draft.fact("StockIssuedDuringPeriodSharesStockSplits", 50, YEAR, unit="shares")
    assert sorted(codes(draft, "0009")) == ["15", "21", "24"]
    findings = sorted(draft.audit("0009").findings, key=lambda finding: finding.rule)
    assert [finding.reported for finding in findings] == [300, 200, 300]
    assert ["ConversionRatio1" in finding.message for finding in findings] == [True, True, False]
    draft.fact("StockholdersEquityNoteStockSplitConversionRatio1", 2, YEAR, unit="pure")
    assert codes(draft, "0009") == ["24"]


@pytest.mark.parametrize(("foreign", "found"), [(-50, ["2774"]), (-150, [])])
def test_0013_adds_up_income_where_no_total_is_given(draft, foreign, found):
    income = "IncomeLossFromContinuingOperationsBeforeIncomeTaxes"
    facts(draft, {f"{income}Domestic": 100, f"{income}Foreign": foreign}, period=YEAR)
    draft.fact(f"{RATE}TaxCredits", "-0.02", YEAR, decimals=3, unit="pure")
    assert codes(draft, "0013") == found


def test_0013_allows_a_research_credit_to_reverse(draft):
    draft.fact(INCOME, 100, YEAR)
    draft.fact(f"{RATE}TaxCreditsResearch", "-0.02", YEAR, decimals=3, unit="pure")
    assert codes(draft, "0013") == []


def test_0013_allows_the_effect_of_a_change_in_law(draft):
    dims = {"ex:IncomeTaxEffectChangeInLawAxis": "ex:ActMember"}
    draft.fact(INCOME, 100, YEAR, dims)
    draft.fact(f"{RATE}TaxCredits", "-0.02", YEAR, dims, decimals=3, unit="pure")
    assert codes(draft, "0013") == []


def test_0013_can_be_asked_about_the_rate(draft):
    draft.fact(INCOME, 100, YEAR)
    draft.fact(f"{RATE}TaxCredits", "-0.02", YEAR, decimals=3, unit="pure")
    result = auditflow.check(draft.write(), rule="13", concept=f"{RATE}TaxCredits", period=YEAR)
    (finding,) = result.findings
    assert (finding.verdict, finding.arithmetic.total.value) == ("violation", "-0.02")


def test_0014_allows_a_negative_member(draft):
    draft.fact("Goodwill", -5, dims={SEGMENTS: "ex:EastMember"})
    assert codes(draft, "0014") == []


def test_0084_allows_three_units_for_each_further_period(draft):
    quarters = FIRST, SECOND, "2025-07-01/2025-09-30", "2025-10-01/2025-12-31"
    for concept, total in {"Revenues": 409_000, "CostOfRevenue": 409_400}.items():
        draft.fact(concept, total, YEAR, decimals=-2)
        for quarter in quarters:
            draft.fact(concept, 100_000, quarter, decimals=-3)
    assert [f.concept for f in draft.audit("0084").findings] == ["us-gaap:CostOfRevenue"]


@pytest.mark.parametrize(
    ("concept", "form", "flag", "found"),
    [
        ("Revenues", "10-Q", False, ["9298"]),
        ("Revenues", "10-Q", True, []),
        ("Revenues", "N-CSRS", False, []),
        ("ex:Bookings", "10-Q", False, []),
        ("ShorttermDebtAverageOutstandingAmount", "10-Q", False, []),
    ],
)
def test_0084_exceptions(draft, concept, form, flag, found):
    for period, value in {HALF: 3010, FIRST: 1000, SECOND: 2000}.items():
        draft.fact(concept, value, period)
    set_cover(draft, "DocumentType", form)
    if flag:
        draft.text("ex:ImmaterialDifferenceFlag", "true")
    assert codes(draft, "0084") == found


@pytest.mark.parametrize(("axis", "found"), [(ITEMS, ["9876"]), (SEGMENTS, [])])
def test_0150_tells_income_by_the_dqcs_list_for_items_and_by_name_for_segments(draft, axis, found):
    line = "IncomeLossFromEquityMethodInvestmentsNetOfDividendsOrDistributions"
    draft.non_negative[line] = "2"
    members = ["OperatingSegmentsMember", "CorporateNonSegmentMember"]
    segment_note(draft, line)
    draft.fact(line, 100, YEAR)
    for member in members if axis == ITEMS else ["ex:EastMember", "ex:WestMember"]:
        draft.fact(line, 60, YEAR, {axis: member})
    assert codes(draft, "0150") == found


def leases(draft):
    facts(draft, {"LesseeOperatingLeaseLiabilityPaymentsDue": 120, "OperatingLeaseLiability": 100})


def test_0090_asks_an_annual_report_for_the_imputed_interest(draft):
    leases(draft)
    for form in ("10-K", "10-K/A", "10-KT", "20-F/A", "40-F"):
        set_cover(draft, "DocumentType", form)
        [finding] = draft.audit("0090").findings
        assert "us-gaap:LesseeOperatingLeaseLiabilityUndiscountedExcessAmount" in finding.message
    set_cover(draft, "DocumentType", "10-Q")
    assert codes(draft, "0090") == []


def test_0090_is_undecided_when_the_form_is_unknown(draft):
    leases(draft)
    draft.facts = [fact for fact in draft.facts if fact[0] != "dei:DocumentType"]
    assert draft.audit("0090").rules[0].status == "undecided"


def test_0090_accepts_leases_not_yet_commenced(draft):
    leases(draft)
    axis = "UnrecordedUnconditionalPurchaseObligationByCategoryOfItemPurchasedAxis"
    dims = {axis: "OperatingLeaseLeaseNotYetCommencedMember"}
    draft.fact("UnrecordedUnconditionalPurchaseObligationBalanceSheetAmount", 20, dims=dims)
    assert draft.audit("0090").rules[0].status == "passed"


def test_0090_accepts_a_line_of_the_filers_own(draft):
    leases(draft)
    draft.calculation("Leases", "LesseeOperatingLeaseLiabilityPaymentsDue", ["ex:Incentives"])
    assert codes(draft, "0090") == []


def test_0090_accepts_interest_that_is_not_disclosed(draft):
    leases(draft)
    draft.text("ex:LesseeOperatingLeaseLiabilityUndiscountedExcessAmountNotDisclosed", "true")
    assert codes(draft, "0090") == []


@pytest.mark.parametrize(
    ("concept", "form", "dims", "found"),
    [
        ("PaymentsOfDividends", "10-Q", None, ["9564"]),
        ("PaymentsOfDividends", "S-1/A", None, []),
        ("PaymentsOfDividends", "10-Q", {SEGMENTS: "ex:EastMember"}, []),
        ("LeaseCost", "10-Q", None, []),
    ],
)
def test_0108_exceptions(draft, concept, form, dims, found):
    draft.non_negative[concept] = "2"
    draft.fact(concept, 200, SECOND, dims)
    draft.fact(concept, 100, HALF, dims)
    set_cover(draft, "DocumentType", form)
    assert codes(draft, "0108") == found


def test_0128_compares_only_at_one_precision(draft):
    draft.fact("Goodwill", 2000, dims={"srt:ProductOrServiceAxis": "ex:AMember"}, decimals=-3)
    draft.fact("Goodwill", 1600)
    assert codes(draft, "0128") == []


def test_0150_counts_a_subtotal_of_segments_once(draft):
    segment_note(draft, "Assets", segments={"ex:AllMember": ["ex:EastMember"]})
    draft.fact("Assets", 100)
    for member in ("ex:AllMember", "ex:EastMember"):
        draft.fact("Assets", 100, dims={SEGMENTS: member})
    assert draft.audit("0150").rules[0].status == "passed"


@pytest.mark.parametrize(
    ("mark", "status"), [({}, "failed"), ({ITEMS: "OperatingSegmentsMember"}, "passed")]
)
def test_0150_9878_wants_operating_segments_marked_beside_reconciling_items(draft, mark, status):
    segment_note(draft, "Assets")
    draft.fact("Assets", 100, dims={SEGMENTS: "ex:EastMember", **mark})
    draft.fact("Assets", 20, dims={ITEMS: "CorporateNonSegmentMember"})
    result = draft.audit("0150")
    assert result.rules[0].status == status
    assert [(f.rule, f.reported) for f in result.findings] == [("DQC.US.0150.9878", 20)] * (
        not mark
    )


def land(draft, balance, value):
    draft.declare("Land", balance=balance)
    draft.declare(GROSS, balance="debit")
    for target in (GROSS, TYPES, "LandMember"):
        draft.arc(EQUIVALENT, "Meta", "Land", target, standard=True)
    draft.fact("Land", value)
    draft.fact(GROSS, 100, dims={TYPES: "LandMember"})


@pytest.mark.parametrize(
    ("balance", "value", "expected"), [("credit", 100, [-100]), ("debit", None, [100])]
)
def test_0182_reverses_an_opposite_balance_and_reads_nil_as_zero(draft, balance, value, expected):
    land(draft, balance, value)
    assert [finding.expected for finding in draft.audit("0182").findings] == expected


def test_0182_is_undecided_without_the_meta_model(draft):
    land(draft, "debit", 100)
    assert without(draft, meta_model(2025), "0182").rules[0].status == "undecided"


def test_0187_says_so_when_further_lines_excuse_the_net_amount(draft):
    depreciation = "AccumulatedDepreciationDepletionAndAmortizationPropertyPlantAndEquipment"
    draft.declare("ConstructionInProgressGross", balance="debit")
    lines = {GROSS: 1, depreciation: -1, "ConstructionInProgressGross": 1}
    draft.calculation("Property", "PropertyPlantAndEquipmentNet", lines)
    facts(draft, {GROSS: 100, depreciation: 30, "ConstructionInProgressGross": 10})
    draft.fact("PropertyPlantAndEquipmentNet", 80)
    (rule,) = draft.audit("0187").rules
    assert (rule.status, rule.skipped[0].count) == ("not_applicable", 1)


def test_0194_excuses_a_class_of_stock(draft):
    dims = {COMPONENTS: "CommonStockMember", "StatementClassOfStockAxis": "ex:AMember"}
    draft.fact("StockRepurchasedDuringPeriodValue", -5, YEAR, dims)
    assert codes(draft, "0194") == []


def redemptions(draft, *members):
    for member in members:
        draft.fact("MinorityInterestDecreaseFromRedemptions", -5, YEAR, {COMPONENTS: member})


def test_0194_takes_the_noncontrolling_members_from_the_taxonomy(draft):
    below = "AociAttributableToNoncontrollingInterestMember"
    draft.arc(PARENT_CHILD, "Equity", "NoncontrollingInterestMember", below, standard=True)
    redemptions(draft, below, "AdditionalPaidInCapitalMember")
    found = [list(f.dimensions.values()) for f in draft.audit("0194").findings]
    assert found == [[f"us-gaap:{below}"]]


def test_0194_reports_what_it_can_without_fasbs_relationships(draft):
    redemptions(draft, "AdditionalPaidInCapitalMember", "NoncontrollingInterestMember")
    result = without(draft, addresses.entry_point(2025), "0194")
    assert len(result.findings) == 1
    assert "entryPoint" in result.rules[0].reason


def effective_rate(draft, rate, tax=250, income=1000, period=YEAR, decimals=0):
    facts(draft, {"IncomeTaxExpenseBenefit": tax, INCOME: income}, period=period, decimals=decimals)
    draft.fact(EFFECTIVE, rate, period, decimals=3, unit="pure")


def test_0198_allows_what_rounding_explains(draft):
    effective_rate(draft, "0.33", tax=1000, income=4000, decimals=-3)
    assert codes(draft, "0198") == []


def test_0198_takes_the_income_that_the_effective_rate_implies_for_the_other_items(draft):
    draft.fact("IncomeTaxExpenseBenefit", 250, YEAR)
    draft.fact(EFFECTIVE, "0.25", YEAR, decimals=3, unit="pure")
    set_cover(draft, "DocumentType", "10-Q")
    assert draft.audit("0198").rules[0].status == "not_applicable"
    draft.fact("IncomeTaxReconciliationTaxCredits", 50, YEAR)
    draft.fact(f"{RATE}TaxCredits", "0.09", YEAR, decimals=3, unit="pure")
    assert [f.arithmetic.computed for f in draft.audit("0198").findings] == ["0.05"]


def test_0198_gives_the_tax_that_the_effective_rate_implies(draft):
    effective_rate(draft, "0.21")
    effective_rate(draft, "0.5", income=500, period=LAST_YEAR)
    (finding,) = draft.audit("0198").findings
    assert (finding.reported, finding.expected) == (250, 210)
    forensic = finding.auditors[1]
    assert forensic.expected == Decimal("0.25")
    assert "passes in the other period" in forensic.summary


@pytest.mark.parametrize(("minority", "found"), [(None, ["10652"]), (200, []), (100, ["10652"])])
def test_0198_accepts_a_rate_on_income_after_noncontrolling_interests(draft, minority, found):
    effective_rate(draft, "0.25", tax=200)
    draft.fact("NetIncomeLossAttributableToNoncontrollingInterest", minority, YEAR)
    assert codes(draft, "0198") == found


def test_0198_leaves_out_a_real_estate_trust(draft):
    effective_rate(draft, "0.21")
    draft.role("ScheduleIII", "Disclosure")
    draft.show("ScheduleIII", "srt:RealEstateAndAccumulatedDepreciationByPropertyTable")
    assert codes(draft, "0198") == []


def credits(draft, amount=None, rate=None, period=YEAR, dims=None, in_note=True):
    names = "IncomeTaxReconciliationTaxCredits", f"{RATE}TaxCredits"
    draft.role("Taxes", "Disclosure")
    draft.show("Taxes", f"{RATE}Table", *names * in_note)
    if amount is not None:
        draft.fact(names[0], amount, period, dims)
    if rate is not None:
        draft.fact(names[1], rate, period, dims, decimals=2, unit="pure")


@pytest.mark.parametrize(
    ("amount", "rate", "found"), [(5, None, ["10650"]), (None, "0.05", ["10651"]), (5, "0.05", [])]
)
def test_0198_wants_each_item_as_an_amount_and_as_a_rate(draft, amount, rate, found):
    credits(draft, amount, rate)
    assert codes(draft, "0198") == found
    assert draft.audit("0198").rules[0].status == ("failed" if found else "passed")
    set_cover(draft, "DocumentPeriodEndDate", BEFORE)
    assert codes(draft, "0198") == []


@pytest.mark.parametrize(
    "item",
    [
        {"amount": 0},
        {"amount": 5, "period": LAST_YEAR},
        {"amount": 5, "period": "2025-10-01/2025-12-31"},
        {"amount": 5, "dims": ABROAD},
        {"amount": 5, "in_note": False},
    ],
    ids=["zero", "earlier year", "quarter", "dimension", "outside the note"],
)
def test_0198_wants_no_rate_for_some_amounts(draft, item):
    credits(draft, **item)
    assert codes(draft, "0198") == []


def test_0198_accepts_rates_by_jurisdiction(draft):
    credits(draft, amount=5)
    credits(draft, rate="0.05", dims=ABROAD)
    assert draft.audit("0198").rules[0].status == "passed"


@pytest.mark.parametrize(
    ("flag", "year", "found"),
    [("true", "2025", []), ("false", "2025", ["10650"]), ("true", "2026", ["10650"])],
)
def test_0198_gives_an_emerging_growth_company_another_year(draft, flag, year, found):
    credits(draft, amount=5, period=YEAR.replace("2025", year))
    draft.text("dei:EntityEmergingGrowthCompany", flag)
    set_cover(draft, "DocumentPeriodEndDate", f"{year}-12-31")
    assert codes(draft, "0198") == found


def test_the_forensic_auditor_tries_a_sum_of_periods_in_the_other_year(draft):
    for year, half in {"2025": 400, "2024": 300}.items():
        for period, value in {HALF: half, FIRST: 100, SECOND: 200}.items():
            draft.fact("Revenues", value, period.replace("2025", year))
    (finding,) = draft.audit("0084").findings
    assert "passes in the other period" in finding.auditors[1].summary
