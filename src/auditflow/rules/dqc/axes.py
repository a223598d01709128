"""Axes that several rules name, and the concepts that go with them."""

from auditflow.xbrl.values import concepts

GEOGRAPHY = "srt:StatementGeographicalAxis"
INTANGIBLES_CLASS = "us-gaap:FiniteLivedIntangibleAssetsByMajorClassAxis"

SPONSOR_LOCATION = "us-gaap:RetirementPlanSponsorLocationAxis"
ASSET_CATEGORIES = "us-gaap:DefinedBenefitPlanByPlanAssetCategoriesAxis"
PLAN_ASSETS = "us-gaap:DefinedBenefitPlanFairValueOfPlanAssets"

_TIMING = "us-gaap:RevenueRemainingPerformanceObligationExpectedTimingOfSatisfaction"
START_DATE = f"{_TIMING}StartDateAxis"
SATISFACTION_PERIOD = f"{_TIMING}Period1"

TAX_JURISDICTION = "us-gaap:IncomeTaxAuthorityAxis"
DOMICILE = "us-gaap:TaxJurisdictionOfDomicileExtensibleEnumeration"

# The typed axes of a schedule of investments.
HOLDING_IDENTIFIERS = concepts(
    """InvestmentIdentifierAxis SecuritySoldShortIdentifierAxis OpenOptionContractIdentifierAxis
    OpenFuturesContractIdentifierAxis OpenForwardForeignCurrencyContractIdentifierAxis
    OpenSwapContractIdentifierAxis"""
)
