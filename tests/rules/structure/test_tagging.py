"""The rules on which concept, axis and member a fact is tagged with."""

import pytest
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR
from support.scenarios import fasb_adds, fasb_presents, present, scenario

SHARE = "ConcentrationRiskPercentage1"
BENCHMARK, RISK = "ConcentrationRiskByBenchmarkAxis", "ConcentrationRiskByTypeAxis"
CUSTOMER = {"srt:MajorCustomersAxis": "ex:AcmeMember"}
SALES, CUSTOMERS = "SalesRevenueNetMember", "CustomerConcentrationRiskMember"
BY_NAME = "srt:ScheduleOfEquityMethodInvestmentEquityMethodInvesteeNameAxis"
NONCONSOLIDATED = "EquityMethodInvestmentNonconsolidatedInvesteeAxis"
COMPONENTS = "StatementEquityComponentsAxis"
CAPEX = "PaymentsToAcquirePropertyPlantAndEquipment"
STAND_INS = [CAPEX, "PropertyPlantAndEquipmentAdditions", "PaymentsToAcquireProductiveAssets"]
RATE = "EffectiveIncomeTaxRateContinuingOperations"
STATUTORY_RATE = "EffectiveIncomeTaxRateReconciliationAtFederalStatutoryIncomeTaxRate"
STATUTORY_TAX = "IncomeTaxReconciliationIncomeTaxExpenseBenefitAtFederalStatutoryIncomeTaxRate"
WARRANTS = "AdjustmentsToAdditionalPaidInCapitalWarrantIssued"
ISSUANCE_COSTS = "AdjustmentsToAdditionalPaidInCapitalStockIssuedIssuanceCosts"
NEW_ISSUES = "StockIssuedDuringPeriodValueNewIssues"
AWARDS = "StockIssuedDuringPeriodValueShareBasedCompensation"
WHOLE_EQUITY = "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"


def on(member):
    return {COMPONENTS: member}


@scenario("0109", *((number, SHARE) for number in range(9565, 9573)))
def test_a_concentration_has_a_benchmark_a_fitting_risk_and_a_subject(draft, wrong):
    fasb_presents(draft, RISK, CUSTOMERS)
    fasb_presents(draft, BENCHMARK, SALES)
    right = {BENCHMARK: SALES, RISK: CUSTOMERS} | CUSTOMER
    faults = [
        {},
        CUSTOMER,
        {RISK: CUSTOMERS},
        {BENCHMARK: SALES},
        {BENCHMARK: SALES, RISK: CUSTOMERS},
        right | {RISK: "CreditConcentrationRiskMember"},
        right | {BENCHMARK: CUSTOMERS},
        right | {BENCHMARK: "ex:BacklogMember", RISK: SALES},
    ]
    workforce = {BENCHMARK: "CostOfGoodsTotalMember", RISK: "LaborForceConcentrationRiskMember"}
    for dimensions in faults if wrong else [right, right | {RISK: "ex:WeatherMember"}, workforce]:
        draft.fact(SHARE, "0.3", YEAR, dimensions, decimals=2, unit="pure")
    for dimensions in ({}, {BENCHMARK: SALES, RISK: CUSTOMERS}):
        draft.fact(SHARE, 1, LAST_YEAR, dimensions, decimals=2, unit="pure")


@scenario("0121", (9581, "CapitalLeaseObligations"))
def test_a_lease_concept_from_before_topic_842_is_for_earlier_periods(draft, wrong):
    maturity = "LongTermDebtAndCapitalLeaseObligationsMaturitiesRepaymentsOfPrincipalInYearTwo"
    in_note = "OperatingLeasesFutureMinimumPaymentsDue"
    fasb_presents(
        draft, "ASU201602TransitionAbstract", "CapitalLeaseObligations", maturity, in_note
    )
    draft.role("LeasesPriorToAdoptionOfTopic842", "Disclosure")
    draft.show("LeasesPriorToAdoptionOfTopic842", in_note)
    draft.fact("CapitalLeaseObligations", 5, NOW if wrong else BEFORE)
    draft.fact(maturity, 5)
    draft.fact(in_note, 5)


def test_a_concept_from_before_asu_2016_01_is_for_earlier_periods(draft):
    """FASB's 2025 taxonomy has no such concept left, so this runs on a drafted one only."""
    fasb_presents(draft, "Asu201601TransitionAbstract", "CostMethodInvestments")
    draft.fact("CostMethodInvestments", 5, BEFORE)
    draft.fact("Cash", 5, NOW)
    assert draft.audit("0121").rules[0].status == "passed"
    draft.fact("CostMethodInvestments", 5, NOW)
    [finding] = draft.audit("0121").findings
    assert (finding.rule, finding.period) == ("DQC.US.0121.9580", NOW)
    assert "ASU 2016-01" in finding.message


@scenario("0123", (9583, "StockholdersEquity"))
def test_equity_by_class_names_its_component_unless_it_is_a_funds(draft, wrong):
    a, b = ({"StatementClassOfStockAxis": f"CommonClass{name}Member"} for name in "AB")
    draft.fact("StockholdersEquity", 5, NOW, a if wrong else a | on("CommonStockMember"))
    draft.fact("StockholdersEquity", 5, NOW, b)
    draft.fact("NetAssetValuePerShare", 10, NOW, b, unit="USD/shares")


@scenario(
    "0133",
    (9831, "EquityMethodInvestmentOwnershipPercentage"),
    (9832, "Liabilities"),
    (9833, "EquityMethodInvestments"),
)
def test_the_investors_and_the_investees_figures_have_their_own_axes(draft, wrong):
    summary = "EquityMethodInvestmentSummarizedFinancialInformationAbstract"
    details = "ScheduleOfEquityMethodInvestmentsLineItems"
    fasb_presents(draft, details, "EquityMethodInvestments", summary)
    fasb_presents(draft, summary, "Liabilities")
    named, investee = {BY_NAME: "ex:AcmeMember"}, {NONCONSOLIDATED: "ex:AcmeMember"}
    owned = "EquityMethodInvestmentOwnershipPercentage"
    draft.fact(owned, "0.3", NOW, {} if wrong else named, decimals=2, unit="pure")
    draft.fact("Liabilities", 5, NOW, named if wrong else investee)
    draft.fact("EquityMethodInvestments", 5, NOW, investee if wrong else named)


@scenario("0156", (10074, "ex:LossPerUnitBasicAndDiluted"))
def test_no_extension_is_both_basic_and_diluted(draft, wrong):
    name = "ex:LossPerUnitBasicAndDiluted" if wrong else "ex:LossPerUnitBasic"
    draft.fact(name, 2, YEAR, unit="USD/shares")
    draft.text("ex:BasicAndDilutedPolicy", "The same.")


@scenario("0163", *((10085, line) for line in STAND_INS))
def test_a_segment_table_uses_the_segment_concept_for_capital_expenditure(draft, wrong):
    lines = STAND_INS if wrong else [*STAND_INS, "SegmentExpenditureAdditionToLongLivedAssets"]
    present(draft, "Segments", "ScheduleOfSegmentReportingInformationBySegmentTable", *lines)
    for line in STAND_INS:
        draft.fact(line, 5, YEAR)


@scenario("0168", (10096, STATUTORY_RATE), (10097, STATUTORY_TAX))
def test_one_calculation_serves_both_forms_of_the_reconciliation(draft, wrong):
    for concept in (STATUTORY_RATE, RATE):
        draft.fact(concept, "0.21", YEAR, decimals=2, unit="pure")
    for concept in (STATUTORY_TAX, "IncomeTaxExpenseBenefit"):
        draft.fact(concept, 21, YEAR)
    draft.calculation("Taxes", "IncomeTaxExpenseBenefit", ["ex:Tax" if wrong else STATUTORY_TAX])


@scenario("0168", (10098, RATE), (10098, RATE))
def test_the_rate_has_the_standard_lines_and_weights(draft, wrong):
    credits = "EffectiveIncomeTaxRateReconciliationTaxCredits"
    fasb_adds(draft, RATE, {credits: -1})
    draft.calculation("Taxes", RATE, {credits: 1, SHARE: 1} if wrong else {credits: -1, "ex:X": 1})


@scenario(
    "0195",
    (10622, WARRANTS),
    (10622, "ProfitLoss"),
    (10623, "StockholdersEquity"),
    (10624, "SharesOutstanding"),
    (10625, "TreasuryStockSharesAcquired"),
    (10626, "SharesIssued"),
    (10627, NEW_ISSUES),
)
def test_each_line_of_equity_is_in_a_column_that_it_can_move(draft, wrong):
    fasb_presents(draft, "AdjustmentsToAdditionalPaidInCapitalAbstract", WARRANTS)
    minority = "AociAttributableToNoncontrollingInterestMember"
    fasb_presents(draft, "NoncontrollingInterestMember", minority)
    common, treasury = on("CommonStockMember"), on("TreasuryStockCommonMember")
    draft.fact(WARRANTS, 5, YEAR, common if wrong else on("AdditionalPaidInCapitalMember"))
    draft.fact("ProfitLoss", 5 if wrong else 0, YEAR, common)
    draft.fact("StockholdersEquity" if wrong else WHOLE_EQUITY, 5, NOW, on(minority))
    held = "SharesOutstanding" if wrong else "TreasuryStockCommonShares"
    draft.fact(held, 5, NOW, treasury, unit="shares")
    draft.fact("TreasuryStockSharesAcquired", 5, YEAR, common if wrong else treasury, unit="shares")
    draft.fact("SharesIssued", 90, NOW, common, unit="shares")
    draft.fact("SharesOutstanding" if wrong else "SharesIssued", 80, BEFORE, common, unit="shares")
    draft.fact(NEW_ISSUES, 100, YEAR)
    draft.fact(NEW_ISSUES, 11 if wrong else 10, YEAR, on("RetainedEarningsMember"))


@scenario("0195", (10625, "TreasuryStockSharesRetired"))
def test_retiring_treasury_shares_moves_only_the_shares_issued(draft, wrong):
    common = on("CommonStockMember")
    count = "CommonStockSharesOutstanding" if wrong else "CommonStockSharesIssued"
    draft.fact(count, 90, NOW, common, unit="shares")
    draft.fact("TreasuryStockSharesRetired", 5, YEAR, common, unit="shares")


@scenario("0195", (10625, "TreasuryStockSharesAcquired"))
def test_the_count_of_one_class_says_which_shares_the_column_counts(draft, wrong):
    common = on("CommonStockMember") | {"StatementClassOfStockAxis": "CommonClassAMember"}
    draft.fact("SharesIssued" if wrong else "SharesOutstanding", 90, NOW, common, unit="shares")
    draft.fact("TreasuryStockSharesAcquired", 5, YEAR, common, unit="shares")


@scenario("0195", (10627, AWARDS))
def test_an_award_from_treasury_stock_may_move_retained_earnings(draft, wrong):
    draft.fact(AWARDS, -5, YEAR, on("RetainedEarningsMember"))
    draft.fact(AWARDS, -20 if wrong else 20, YEAR, on("TreasuryStockCommonMember"))


@scenario("0195", (10622, ISSUANCE_COSTS))
def test_stock_without_a_par_value_may_bear_its_issuance_costs(draft, wrong):
    fasb_presents(draft, "AdjustmentsToAdditionalPaidInCapitalAbstract", ISSUANCE_COSTS)
    draft.fact(ISSUANCE_COSTS, 5, YEAR, on("CommonStockMember"))
    if not wrong:
        draft.fact("CommonStockNoParValue", 0, NOW, unit="USD/shares")


@scenario("0197", (10634, "Revenues"), (10634, "PreferredStockDividendsIncomeStatementImpact"))
def test_income_statement_lines_are_not_movements_of_equity(draft, wrong):
    inflow, balance = "http://www.xbrl.org/2021/arcrole/instant-inflow", "RetainedEarnings"
    for line in ("Revenues", "NetIncomeLoss"):
        draft.arc(inflow, "Fasb", f"{balance}AccumulatedDeficit", line, standard=True)
    dividends = "PreferredStockDividendsIncomeStatementImpact"
    fasb_adds(draft, "PreferredStockDividendsAndOtherAdjustments", {dividends: 1})
    earnings = on(f"{balance}Member")
    moved = "ReclassificationOutOfAccumulatedOtherComprehensiveIncome"
    reclassified = earnings | {f"{moved}Axis": f"{moved}Member"}
    draft.fact("NetIncomeLoss", 5, YEAR, earnings)
    draft.fact("Revenues", 5, YEAR, earnings if wrong else reclassified)
    draft.fact(dividends if wrong else "DividendsPreferredStock", 5, YEAR, earnings)


def revenue_in_equity(draft):
    inflow = "http://www.xbrl.org/2021/arcrole/instant-inflow"
    draft.arc(inflow, "Fasb", "RetainedEarningsAccumulatedDeficit", "Revenues", standard=True)
    draft.fact("Revenues", 5, YEAR, on("RetainedEarningsMember"))


def test_what_fasb_adds_into_the_change_in_equity_is_a_movement_of_it(draft):
    revenue_in_equity(draft)
    fasb_adds(draft, "StockholdersEquityPeriodIncreaseDecrease", {"Revenues": 1})
    assert draft.audit("0197").rules[0].status == "passed"


@pytest.mark.parametrize(
    ("number", "title", "table", "findings"),
    [
        ("814-00001", "Schedule of Investments", "ScheduleOfInvestmentsTable", 0),
        ("001-00001", "Schedule of Investments", "ScheduleOfInvestmentsTable", 1),
        ("814-00001", "Holdings", "ScheduleOfInvestmentsTable", 1),
        ("814-00001", "Schedule of Investments", "StatementTable", 1),
    ],
)
def test_a_development_company_may_put_income_in_equity(draft, number, title, table, findings):
    revenue_in_equity(draft)
    draft.text("dei:EntityFileNumber", number)
    draft.role("Holdings", title=title)
    draft.cube("Holdings", ["InvestmentOwnedAtCost"], {"InvestmentTypeAxis": []}, table)
    assert len(draft.audit("0197").findings) == findings
