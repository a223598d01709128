"""A small case for each assertion of the arithmetic rules: one wrong value, and its right one.

Each case has a year of its own, so that one filing holds them all.
"""
# ruff: noqa: E501

from typing import NamedTuple

from support.draft import NOW

EQUITY = "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"
COMPREHENSIVE = "ComprehensiveIncomeNetOfTaxIncludingPortionAttributableToNoncontrollingInterest"
INCOME = (
    "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest"
)
COMPONENTS, SEGMENTS = "StatementEquityComponentsAxis", "StatementBusinessSegmentsAxis"
ITEMS, TYPES = "srt:ConsolidationItemsAxis", "PropertyPlantAndEquipmentByTypeAxis"
GROSS, RATE = "PropertyPlantAndEquipmentGross", "EffectiveIncomeTaxRateReconciliation"
EQUIVALENT = "http://www.xbrl.org/2021/arcrole/concept-dimensional-equivalent"

# The assertion, the total and its lines.
IDENTITIES = f"""
0004.16 Assets LiabilitiesAndStockholdersEquity
0004.9280 Assets AssetsCurrent AssetsNoncurrent
0004.9281 Liabilities LiabilitiesCurrent LiabilitiesNoncurrent
0004.9282 {EQUITY} StockholdersEquity MinorityInterest
0004.9283 LiabilitiesAndStockholdersEquity Liabilities StockholdersEquity TemporaryEquityCarryingAmountIncludingPortionAttributableToNoncontrollingInterests
0004.9284 {COMPREHENSIVE} ProfitLoss OtherComprehensiveIncomeLossNetOfTax
0004.9285 {COMPREHENSIVE} ComprehensiveIncomeNetOfTax ComprehensiveIncomeNetOfTaxAttributableToNoncontrollingInterest
0004.9286 CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalentsPeriodIncreaseDecreaseExcludingExchangeRateEffect NetCashProvidedByUsedInOperatingActivities NetCashProvidedByUsedInInvestingActivities NetCashProvidedByUsedInFinancingActivities
0004.9287 NetCashProvidedByUsedInFinancingActivities NetCashProvidedByUsedInFinancingActivitiesContinuingOperations CashProvidedByUsedInFinancingActivitiesDiscontinuedOperations
0004.9288 NetCashProvidedByUsedInInvestingActivities NetCashProvidedByUsedInInvestingActivitiesContinuingOperations CashProvidedByUsedInInvestingActivitiesDiscontinuedOperations
0004.9289 NetCashProvidedByUsedInOperatingActivities NetCashProvidedByUsedInOperatingActivitiesContinuingOperations CashProvidedByUsedInOperatingActivitiesDiscontinuedOperations
0004.9290 NetCashProvidedByUsedInDiscontinuedOperations CashProvidedByUsedInOperatingActivitiesDiscontinuedOperations CashProvidedByUsedInInvestingActivitiesDiscontinuedOperations CashProvidedByUsedInFinancingActivitiesDiscontinuedOperations
0004.9291 NetCashProvidedByUsedInContinuingOperations NetCashProvidedByUsedInOperatingActivitiesContinuingOperations NetCashProvidedByUsedInInvestingActivitiesContinuingOperations NetCashProvidedByUsedInFinancingActivitiesContinuingOperations
0090.9374 LesseeOperatingLeaseLiabilityPaymentsDue OperatingLeaseLiability LesseeOperatingLeaseLiabilityUndiscountedExcessAmount
0090.9375 FinanceLeaseLiabilityPaymentsDue FinanceLeaseLiability FinanceLeaseLiabilityUndiscountedExcessAmount
0187.10174 {GROSS} PropertyPlantAndEquipmentNet AccumulatedDepreciationDepletionAndAmortizationPropertyPlantAndEquipment
0187.10175 PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetBeforeAccumulatedDepreciationAndAmortization PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetAfterAccumulatedDepreciationAndAmortization PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetAccumulatedDepreciationAndAmortization
"""
# Of 0009: the smaller and the larger.
BOUNDS = """
15 CommonStockSharesOutstanding CommonStockSharesAuthorized
19 PreferredStockSharesOutstanding PreferredStockSharesIssued
21 CommonStockSharesIssued CommonStockSharesAuthorized
22 PreferredStockSharesIssued PreferredStockSharesAuthorized
23 PreferredStockSharesOutstanding PreferredStockSharesAuthorized
24 CommonStockSharesOutstanding CommonStockSharesIssued
40 DefinedBenefitPlanPensionPlansWithAccumulatedBenefitObligationsInExcessOfPlanAssetsAggregateAccumulatedBenefitObligation DefinedBenefitPlanAccumulatedBenefitObligation
41 DefinedBenefitPlanPensionPlansWithAccumulatedBenefitObligationsInExcessOfPlanAssetsAggregateFairValueOfPlanAssets DefinedBenefitPlanFairValueOfPlanAssets
42 DefinedBenefitPlanPensionPlansWithAccumulatedBenefitObligationsInExcessOfPlanAssetsAggregateProjectedBenefitObligation DefinedBenefitPlanBenefitObligation
45 DefinedBenefitPlanExpectedFutureEmployerContributionsRemainderOfFiscalYear DefinedBenefitPlanExpectedFutureEmployerContributionsCurrentFiscalYear
46 DefinedBenefitPlanAccumulatedBenefitObligation DefinedBenefitPlanBenefitObligation
47 DeferredTaxLiabilityNotRecognizedAmountOfUnrecognizedDeferredTaxLiabilityUndistributedEarningsOfForeignSubsidiaries UndistributedEarningsOfForeignSubsidiaries
"""
# Of 0011: the concept, the line and member that equal it, and their sign.
EQUIVALENTS = f"""
6820 AccumulatedOtherComprehensiveIncomeLossNetOfTax {EQUITY} AccumulatedOtherComprehensiveIncomeMember 1
6821 AccumulatedOtherComprehensiveIncomeLossDefinedBenefitPensionAndOtherPostretirementPlansNetOfTax {EQUITY} AccumulatedDefinedBenefitPlansAdjustmentMember -1
6822 AccumulatedOtherComprehensiveIncomeLossForeignCurrencyTranslationAdjustmentNetOfTax {EQUITY} AccumulatedTranslationAdjustmentMember 1
6824 CommonStockValue {EQUITY} CommonStockMember 1
6825 AdditionalPaidInCapital {EQUITY} AdditionalPaidInCapitalMember 1
6826 MinorityInterest {EQUITY} NoncontrollingInterestMember 1
6827 TreasuryStockValue {EQUITY} TreasuryStockMember -1
6828 RetainedEarningsAccumulatedDeficit {EQUITY} RetainedEarningsMember 1
6829 StockholdersEquity {EQUITY} ParentMember 1
6830 RetainedEarningsUnappropriated {EQUITY} RetainedEarningsUnappropriatedMember 1
6831 NetIncomeLoss ProfitLoss RetainedEarningsMember 1
6832 NetIncomeLoss ProfitLoss ParentMember 1
9292 TreasuryStockCommonValue {EQUITY} TreasuryStockCommonMember -1
9293 TreasuryStockPreferredValue {EQUITY} TreasuryStockPreferredMember -1
"""
TAX_RATES = """
2774 TaxCredits
2776 DeductionsQualifiedProductionActivities
2779 DeductionsOther
2780 NondeductibleExpenseLifeInsurance
2781 TaxCreditsOther
2782 TaxCreditsInvestment
2783 TaxCreditsForeign
2784 DeductionsDividends
2785 RepatriationOfForeignEarnings
2871 TaxHolidays
2872 NondeductibleExpenseResearchAndDevelopment
2873 Deductions
2874 NondeductibleExpenseImpairmentLosses
3001 DeductionsEmployeeStockOwnershipPlanDividends
3002 NondeductibleExpenseMealsAndEntertainment
3439 DeductionsExtraterritorialIncomeExclusion
3440 NondeductibleExpenseCharitableContributions
3441 RepatriationForeignEarningsJobsCreationActOf2004
9789 BeatPercent
9791 FdiiPercent
"""
NOT_NEGATIVE = """
2695 CostOfGoodsAndServicesSold
2697 CostOfRevenue
2786 DerivativeFairValueOfDerivativeLiability
2787 DerivativeLiabilities
2788 FairValueMeasurementWithUnobservableInputsReconciliationRecurringBasisAssetValue
2789 FairValueMeasurementWithUnobservableInputsReconciliationsRecurringBasisLiabilityValue
2790 LiabilitiesFairValueDisclosure
2791 AmortizationOfIntangibleAssets
2792 DerivativeFairValueOfDerivativeLiabilityAmountNotOffsetAgainstCollateral
2793 DerivativeAssets
2794 FairValueMeasurementWithUnobservableInputsReconciliationRecurringBasisAssetTransfersOutOfLevel3
2795 DerivativeFairValueOfDerivativeAssetAmountOffsetAgainstCollateral
2796 DerivativeFairValueOfDerivativeLiabilityAmountOffsetAgainstCollateral
2797 DerivativeFairValueOfDerivativeAssetAmountNotOffsetAgainstCollateral
2798 DerivativeLiabilityFairValueGrossAsset
2799 FinancialInstrumentsOwnedAtFairValue
2800 DerivativeAssetFairValueGrossLiability
2801 CashDividendsPaidToParentCompany
2802 DerivativeFairValueOfDerivativeAsset
2803 DerivativeLiabilitiesCurrent
2804 InvestmentsFairValueDisclosure
2805 CashDividendsPaidToParentCompanyByConsolidatedSubsidiaries
2806 DerivativeCollateralObligationToReturnCash
2807 Goodwill
2808 LoansAndLeasesReceivableAllowance
2809 FairValueMeasurementWithUnobservableInputsReconciliationRecurringBasisAssetTransfersIntoLevel3
3003 PriceRiskDerivativeLiabilitiesAtFairValue
3004 DerivativeAssetsNoncurrent
3005 ConversionOfStockSharesConverted1
3006 ConversionOfStockAmountConverted1
3007 OtherLiabilitiesNoncurrent
3009 ConversionOfStockSharesIssued1
3096 FairValueMeasurementWithUnobservableInputsReconciliationLiabilityTransfersOutOfLevel3
7651 RevenueFromContractWithCustomerIncludingAssessedTax
7652 RevenueFromContractWithCustomerExcludingAssessedTax
9093 CostOfGoodsAndServiceExcludingDepreciationDepletionAndAmortization
"""


class Value(NamedTuple):
    concept: str
    right: object
    dims: dict | None = None
    unit: str = "USD"
    decimals: int = 0
    period: str | None = None  # YYYY stands for the case's year


class Planted(NamedTuple):
    """The first of `values` is the one to get wrong."""

    code: str
    wrong: str
    values: list[Value]
    expected: str | None
    reported: str | None = None  # where the finding is on another fact than the wrong one


def rows(table):
    return map(str.split, table.strip().splitlines())


def rate(name, right):
    return Value(RATE + name, right, unit="pure", decimals=3)


def planted():
    for code, total, *lines in rows(IDENTITIES):
        values = [Value(line, 100 * 2**n) for n, line in enumerate(lines)]
        right = sum(value.right for value in values)
        yield Planted(code, str(right + 3), [Value(total, right + 2), *values], str(right))
    for number, *pair in rows(BOUNDS):
        yield Planted(f"0009.{number}", "101", [Value(name, 100) for name in pair], "100")
    for number, concept, line, member, sign in rows(EQUIVALENTS):
        twin = Value(line, 100 * int(sign), {COMPONENTS: member})
        yield Planted(f"0011.{number}", "103", [Value(concept, 102), twin], "100")
    for number, name in rows(TAX_RATES):
        values = [rate(name, "0.02"), Value(INCOME, 500)]
        yield Planted(f"0013.{number}", "-0.02", values, None, "500")
    for number, name in rows(NOT_NEGATIVE):
        yield Planted(f"0014.{number}", "-5", [Value(name, 5)], "5")
    for number, concept, member in (
        (10621, "StockRepurchasedDuringPeriodValue", "CommonStockMember"),
        (10636, "StockIssuedDuringPeriodValueNewIssues", "PreferredStockMember"),
        (10637, "MinorityInterestDecreaseFromRedemptions", "NoncontrollingInterestMember"),
    ):
        yield Planted(f"0194.{number}", "-5", [Value(concept, 5, {COMPONENTS: member})], "5")
    yield from _over_time()
    yield from _by_member()
    minerals = [Value(f"Mineral{n}", 50) for n in ("PropertiesGross", "Rights")]
    yield Planted("0187.10179", "101", [Value("MineralPropertiesNet", 100), *minerals], "100")
    state = [
        rate("StateAndLocalIncomeTaxes", "0.06"),
        Value("IncomeTaxReconciliationStateAndLocalIncomeTaxes", 50),
    ]
    tax = [Value("IncomeTaxExpenseBenefit", 250), Value(INCOME, 1000)]
    yield Planted("0198.10652", "0.061", state + tax, None, "250")


def _over_time():
    half, first, second = "YYYY-01-01/YYYY-06-30", "YYYY-01-01/YYYY-03-31", "YYYY-04-01/YYYY-06-30"
    values = [
        Value("Revenues", v, period=p) for p, v in {half: 303, first: 100, second: 200}.items()
    ]
    yield Planted("0084.9298", "304", values, "300")
    for number, concept in ((9564, "PaymentsOfDividends"), (10095, "CostOfRevenue")):
        values = [Value(concept, 102, period=second), Value(concept, 100, period=half)]
        yield Planted(f"0108.{number}", "103", values, "100")


def _by_member():
    def parts(concept, axis, *members):
        return [Value(concept, 100, {axis: member}) for member in members]

    cash = parts("Cash", "StatementClassOfStockAxis", "CommonClassAMember", "CommonClassBMember")
    values = [Value("AssetsCurrent", 252), Value("InventoryNet", 50), *cash]
    yield Planted("0118.9575", "253", [v._replace(period=NOW) for v in values], "250")
    debt = [
        *parts("LongTermDebt", "DebtInstrumentAxis", "ex:NotesMember"),
        Value("LongTermDebt", 100),
    ]
    yield Planted("0128.9594", "101", debt, "100")
    items = parts("InventoryNet", ITEMS, "OperatingSegmentsMember", "CorporateNonSegmentMember")
    yield Planted("0150.9876", "197", [Value("InventoryNet", 198), *items], "97", "100")
    segments = parts("InventoryNet", SEGMENTS, "ex:EastMember", "ex:WestMember")
    yield Planted("0150.9877", "197", [Value("InventoryNet", 198), *segments], "97", "100")
    yield Planted("0150.10076", "3", [Value("NumberOfReportableSegments", 2, unit="pure")], "2")
    yield Planted(
        "0182.10160", "103", [Value("Land", 102), *parts(GROSS, TYPES, "LandMember")], "100"
    )
    types = parts(GROSS, TYPES, "BuildingMember", "EquipmentMember")
    yield Planted("0187.10173", "199", [Value(GROSS, 200), *types], "200")
    utilities = parts(GROSS, "PublicUtilityAxis", "ex:GasMember", "ex:WaterMember")
    yield Planted("0187.10176", "199", [Value(GROSS, 200), *utilities], "200")


def plant(draft, wrong):
    """Writes every case, each with its wrong value or with its right one."""
    # The year ends before the tax reconciliation needs a rate for every amount.
    set_cover(draft, "DocumentPeriodEndDate", "2025-06-30")
    draft.non_negative |= {"PaymentsOfDividends": "2", "LongTermDebt": "3", "InventoryNet": "4"}
    draft.calculation("Income", "ComprehensiveIncomeNetOfTax", ["NetIncomeLoss"])
    draft.calculation("Balance", "AssetsCurrent", ["Cash", "InventoryNet"])
    classes = {"StatementClassOfStockAxis": ["CommonClassAMember", "CommonClassBMember"]}
    draft.cube("Balance", ["AssetsCurrent", "Cash", "InventoryNet"], classes)
    draft.role("Property", "Disclosure")
    draft.cube("Property", [GROSS], {TYPES: ["LandMember", "BuildingMember", "EquipmentMember"]})
    segment_note(draft, "InventoryNet")
    for target in (GROSS, TYPES, "LandMember"):
        draft.arc(EQUIVALENT, "Meta", "Land", target, standard=True)
    for year, case in enumerate(planted(), 1900):
        for position, value in enumerate(case.values):
            amount = case.wrong if wrong and not position else value.right
            period = (value.period or "YYYY-12-31").replace("YYYY", str(year))
            draft.fact(value.concept, amount, period, value.dims, value.decimals, value.unit)


def segment_note(draft, *lines, segments=("ex:EastMember", "ex:WestMember")):
    draft.role("Segments", "Disclosure")
    axes = {ITEMS: ["OperatingSegmentsMember", "CorporateNonSegmentMember"], SEGMENTS: segments}
    draft.cube("Segments", lines, axes, domains={SEGMENTS: "SegmentDomain"})


def set_cover(draft, name, text):
    draft.facts = [(f[0], text, *f[2:]) if f[0] == f"dei:{name}" else f for f in draft.facts]
