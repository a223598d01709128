"""The concepts of the income tax reconciliation."""

_CONTINUING = "us-gaap:IncomeLossFromContinuingOperationsBeforeIncomeTaxes"
BEFORE_TAX = f"{_CONTINUING}ExtraordinaryItemsNoncontrollingInterest"
BEFORE_INVESTEES = f"{_CONTINUING}MinorityInterestAndIncomeLossFromEquityMethodInvestments"
INVESTEES = "us-gaap:IncomeLossFromEquityMethodInvestments"
TAX = "us-gaap:IncomeTaxExpenseBenefit"
EFFECTIVE_RATE = "us-gaap:EffectiveIncomeTaxRateContinuingOperations"

# How the names of the reconciling items begin.
AMOUNT = "us-gaap:IncomeTaxReconciliation"
RATE = "us-gaap:EffectiveIncomeTaxRateReconciliation"

AT_STATUTORY_RATE = f"{AMOUNT}IncomeTaxExpenseBenefitAtFederalStatutoryIncomeTaxRate"
_ESOP = "DeductionsEmployeeStockOwnershipPlanDividends"
_MEDICARE = "DeductionsMedicarePrescriptionDrugBenefit"
_NAMED_ALIKE = (
    "ChangeInDeferredTaxAssetsValuationAllowance",
    "ChangeInEnactedTaxRate",
    "Deductions",
    "DeductionsDividends",
    "DeductionsExtraterritorialIncomeExclusion",
    "DeductionsOther",
    "DispositionOfAssets",
    "DispositionOfBusiness",
    "EquityInEarningsLossesOfUnconsolidatedSubsidiary",
    "ForeignIncomeTaxRateDifferential",
    "MinorityInterestIncomeExpense",
    "NondeductibleExpense",
    "NondeductibleExpenseAmortization",
    "NondeductibleExpenseCharitableContributions",
    "NondeductibleExpenseDepletion",
    "NondeductibleExpenseDepreciation",
    "NondeductibleExpenseDepreciationAndAmortization",
    "NondeductibleExpenseImpairmentLosses",
    "NondeductibleExpenseLeases",
    "NondeductibleExpenseLifeInsurance",
    "NondeductibleExpenseMealsAndEntertainment",
    "NondeductibleExpenseOther",
    "NondeductibleExpenseResearchAndDevelopment",
    "NondeductibleExpenseRestructuringCharges",
    "NondeductibleExpenseShareBasedCompensationCost",
    "OtherAdjustments",
    "PriorYearIncomeTaxes",
    "RepatriationOfForeignEarnings",
    "StateAndLocalIncomeTaxes",
    "TaxContingencies",
    "TaxContingenciesDomestic",
    "TaxContingenciesForeign",
    "TaxContingenciesOther",
    "TaxContingenciesStateAndLocal",
    "TaxCredits",
    "TaxCreditsForeign",
    "TaxCreditsInvestment",
    "TaxCreditsOther",
    "TaxCreditsResearch",
    "TaxExemptIncome",
    "TaxHolidays",
    "TaxSettlements",
    "TaxSettlementsDomestic",
    "TaxSettlementsForeign",
    "TaxSettlementsOther",
    "TaxSettlementsStateAndLocal",
)
_NAMED_BY_SUFFIX = (
    "Beat",
    "CrossBorderOther",
    "CrossBorderTaxEffect",
    "Fdii",
    "Gilti",
    "ShareBasedCompensationExcessTaxBenefit",
    "TaxCreditEnergyRelated",
)

# Each amount, with the concept for it as a share of income before tax.
RATES = {
    TAX: EFFECTIVE_RATE,
    AT_STATUTORY_RATE: f"{RATE}AtFederalStatutoryIncomeTaxRate",
    f"us-gaap:IncomeTaxRateReconciliation{_ESOP}": RATE + _ESOP,
    f"{AMOUNT}{_MEDICARE}Subsidy": RATE + _MEDICARE,
    f"{AMOUNT}OtherReconcilingItems": f"{RATE}OtherReconcilingItemsPercent",
    **{AMOUNT + item: RATE + item for item in _NAMED_ALIKE},
    **{f"{RATE}{item}Amount": f"{RATE}{item}Percent" for item in _NAMED_BY_SUFFIX},
}
