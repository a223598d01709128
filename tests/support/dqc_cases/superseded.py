"""Concepts that a new standard has replaced, or that are easily taken for others."""

from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, LAST_YEAR, NOW, PARENT_CHILD, YEAR

FORECAST = {"srt:StatementScenarioAxis": "srt:ScenarioForecastMember"}
RATE = "EffectiveIncomeTaxRateReconciliation"


@case("0171", (10104, "LoansAndLeasesReceivableAllowance"))
def loan_losses_before_the_update(draft, wrong):
    draft.fact("LoansAndLeasesReceivableAllowance", 5, "2023-10-01" if wrong else "2023-09-30")
    draft.fact("HeldToMaturitySecuritiesContinuousUnrealizedLossPositionFairValue", 9)


@case("0067", (7644, "CustomerAdvancesCurrent"))
def advances_beside_contract_liabilities(draft, wrong):
    draft.fact("ContractWithCustomerLiability", 9)
    draft.fact("CustomerAdvancesCurrent", 5, dims=None if wrong else FORECAST)
    draft.fact("CustomerDepositsCurrent", None)
    draft.fact("DeferredRevenueCurrent", 4)
    draft.text("RevenueRecognitionSalesOfGoods", "On delivery.")  # no text is of Topic 606


def continuing_cash_flow(activity, partner, draft, wrong):
    draft.fact(f"NetCashProvidedByUsedIn{activity}ActivitiesContinuingOperations", 100, YEAR)
    draft.fact(partner, 100, LAST_YEAR if wrong else YEAR)


for number, activity, partner in (
    (7495, "Financing", "NetCashProvidedByUsedInFinancingActivities"),
    (7496, "Investing", "CashProvidedByUsedInInvestingActivitiesDiscontinuedOperations"),
    (7497, "Operating", "NetCashProvidedByUsedInOperatingActivities"),
):
    continuing = f"NetCashProvidedByUsedIn{activity}ActivitiesContinuingOperations"
    case("0060", (number, continuing))(partial(continuing_cash_flow, activity, partner))


@case("0060", (7497, OPERATING := "NetCashProvidedByUsedInOperatingActivitiesContinuingOperations"))
def immaterial_discontinued_operations(draft, wrong):
    draft.fact(OPERATING, 100, YEAR)
    draft.fact("IncomeLossFromDiscontinuedOperationsNetOfTax", -6 if wrong else -5, YEAR)
    draft.fact(OPERATING, 30, "2025-01-01/2025-03-31")
    draft.fact(OPERATING, 90, LAST_YEAR)
    draft.fact("NetCashProvidedByUsedInOperatingActivities", 90, LAST_YEAR)


RECOGNIZED = "ContractWithCustomerLiabilityRevenueRecognized"


@case("0098", (9531, RECOGNIZED))
def revenue_beyond_the_opening_balance(draft, wrong):
    draft.fact(RECOGNIZED, 103 if wrong else 102, YEAR)
    draft.fact("ContractWithCustomerLiability", 100, BEFORE)
    draft.fact("ContractWithCustomerLiabilityCurrent", 60, BEFORE)
    draft.fact(RECOGNIZED, 50, LAST_YEAR)
    draft.fact("ContractWithCustomerLiability", None, "2023-12-31")


@case("0098", (9532, RECOGNIZED))
def revenue_beyond_the_opening_parts(draft, wrong):
    draft.fact(RECOGNIZED, 101 if wrong else 100, YEAR)
    draft.fact("ContractWithCustomerLiabilityCurrent", 60, BEFORE)
    draft.fact("ContractWithCustomerLiabilityNoncurrent", 40, BEFORE)
    draft.fact(RECOGNIZED, 50, LAST_YEAR)


@case(
    "0120", (9578, PLACE := "FinanceLeaseRightOfUseAssetStatementOfFinancialPositionExtensibleList")
)
def a_lease_in_a_line_that_is_not_there(draft, wrong):
    draft.arc(PARENT_CHILD, "BalanceSheet", "AssetsAbstract", "OtherAssetsNoncurrent")
    draft.fact("OtherAssetsNoncurrent", 9)
    draft.enumeration(PLACE, "OtherAssets" if wrong else "OtherAssetsNoncurrent")


GEOGRAPHY = "ScheduleOfRevenuesFromExternalCustomersAndLongLivedAssetsTable"


def _long_lived_assets(draft, table):
    draft.role("Geography", "Disclosure")
    draft.arc(PARENT_CHILD, "Geography", table, "StatementLineItems")
    draft.arc(PARENT_CHILD, "Geography", "StatementLineItems", "NoncurrentAssets")
    draft.fact("NoncurrentAssets", 9)


@case("0149", (9943, "NoncurrentAssets"))
def long_lived_assets_on_the_balance_sheet(draft, wrong):
    _long_lived_assets(draft, GEOGRAPHY)
    draft.show("BalanceSheet", "NoncurrentAssets" if wrong else "AssetsNoncurrent")


@case("0149", (10075, "NoncurrentAssets"))
def long_lived_assets_in_another_table(draft, wrong):
    _long_lived_assets(draft, "StatementTable" if wrong else GEOGRAPHY)


def labelled_tax_item(label, right, draft, wrong):
    line = "ex:Item" if wrong else right
    draft.role("IncomeTaxes", "Disclosure")
    draft.show("IncomeTaxes", "IncomeTaxExpenseBenefit", line, "ex:Combined")
    draft.labels |= {line: label, "ex:Combined": f"{label} and credits"}
    for name in ("IncomeTaxExpenseBenefit", line, "ex:Combined"):
        draft.fact(name, 5, YEAR)


for number, *row in (
    (10068, "Foreign-derived intangible income", f"{RATE}FdiiAmount"),
    (10069, "GILTI inclusion", f"{RATE}GiltiAmount"),
    (10070, "BEAT", f"{RATE}BeatAmount"),
    (
        10071,
        "Rate differential, foreign",
        "IncomeTaxReconciliationForeignIncomeTaxRateDifferential",
    ),
):
    case("0154", (number, "ex:Item"))(partial(labelled_tax_item, *row))


@case("0175", (10130, AWARD := "LitigationSettlementAmountAwardedToOtherParty"))
def an_award_as_an_expense(draft, wrong):
    draft.calculation("Income", "OperatingExpenses", ["ex:Legal"])
    draft.calculation("Income", "ex:Legal", [AWARD if wrong else "LitigationSettlementLoss"])
    draft.calculation(
        "Accrual", "LossContingencyAccrualCarryingValuePeriodIncreaseDecrease", [AWARD]
    )
    draft.fact(AWARD, 5, YEAR)


PROPERTY = "PropertyPlantAndEquipmentByTypeAxis"
INTANGIBLES = "FiniteLivedIntangibleAssetsByMajorClassAxis"


def asset_on_an_axis(concept, member, wrong_axis, right_axis, draft, wrong):
    draft.fact(concept, 5, NOW, {wrong_axis if wrong else right_axis: member})
    draft.fact("ex:Cost", 0, NOW, {INTANGIBLES: "BuildingMember"})
    draft.fact("ex:Cost", 5, NOW, {INTANGIBLES: "SoftwareDevelopmentMember"})


for number, concept, *row in (
    (10704, "FiniteLivedIntangibleAssetsGross", "ex:ListsMember", PROPERTY, INTANGIBLES),
    (10705, "PropertyPlantAndEquipmentGross", "LandMember", INTANGIBLES, PROPERTY),
    (10706, "PropertyPlantAndEquipmentGross", "PatentsMember", PROPERTY, INTANGIBLES),
):
    case("0204", (number, concept))(partial(asset_on_an_axis, concept, *row))


@case("0204", (10707, SOFTWARE := "CapitalizedComputerSoftwareGross"), (10704, SOFTWARE))
def software_by_type_of_property(draft, wrong):
    asset_on_an_axis(SOFTWARE, "ex:ToolsMember", PROPERTY, "ex:UseAxis", draft, wrong)


@case("0147", (9871, "AdvertisingExpense"))
def an_elimination_that_adds(draft, wrong):
    eliminations = {"srt:ConsolidationItemsAxis": "srt:ConsolidationEliminationsMember"}
    for dims in ({}, {"StatementBusinessSegmentsAxis": "ex:EastMember"}):
        draft.fact("AdvertisingExpense", 100, YEAR, dims)
        draft.fact("AdvertisingExpense", 5 if wrong or dims else -5, YEAR, dims | eliminations)
    draft.fact("NetIncomeLoss", 10, YEAR)
    draft.fact("NetIncomeLoss", 1, YEAR, eliminations)
