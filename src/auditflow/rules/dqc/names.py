"""Concepts and axes that several rules name."""

from auditflow.xbrl.values import gaap

EQUITY_COMPONENTS = "us-gaap:StatementEquityComponentsAxis"
CLASS_OF_STOCK = "us-gaap:StatementClassOfStockAxis"
SEGMENTS = "us-gaap:StatementBusinessSegmentsAxis"
TOTAL_EQUITY = "us-gaap:StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"
NONCONTROLLING_MEMBERS = (
    "NoncontrollingInterestMember AociIncludingPortionAttributableToNoncontrollingInterestMember"
)
CONTRACT_REVENUE = frozenset(
    f"us-gaap:RevenueFromContractWithCustomer{tax}AssessedTax" for tax in ("Excluding", "Including")
)

BEFORE_TAXES = "us-gaap:IncomeLossFromContinuingOperationsBeforeIncomeTaxes"  # how such names begin
PRETAX_INCOME = f"{BEFORE_TAXES}ExtraordinaryItemsNoncontrollingInterest"
BEFORE_INVESTEES = f"{BEFORE_TAXES}MinorityInterestAndIncomeLossFromEquityMethodInvestments"
INVESTEES = "us-gaap:IncomeLossFromEquityMethodInvestments"
TAX = "us-gaap:IncomeTaxExpenseBenefit"
EFFECTIVE_RATE = "us-gaap:EffectiveIncomeTaxRateContinuingOperations"
STATUTORY_TAX = gaap(
    "IncomeTaxReconciliationIncomeTaxExpenseBenefitAtFederalStatutoryIncomeTaxRate"
)
