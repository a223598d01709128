from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR

BALANCE, INCOME = "BalanceSheetLocationAxis", "IncomeStatementLocationAxis"
ACCRUAL = "StatementOfFinancialPositionLocationActivityAccrualAxis"
CAPITALIZATION = "StatementOfFinancialPositionLocationActivityCapitalizationAxis"
IN_COST = {INCOME: "CostOfSalesMember"}
IN_ASSETS = {BALANCE: "OtherAssetsMember"}
SEGMENT = {"StatementBusinessSegmentsAxis": "ex:EastMember"}

CHARGES = "RestructuringCharges"
CHARGES_LINE = (
    "RestructuringIncurredCostStatementOfIncomeOrComprehensiveIncomeExtensibleEnumeration"
)
ASSET, ASSET_LINE = (
    "DerivativeAssets",
    "DerivativeAssetStatementOfFinancialPositionExtensibleEnumeration",
)
INTEREST = "DefinedBenefitPlanInterestCost"
PENSION_LINE = (
    "DefinedBenefitPlanNetPeriodicBenefitCostCreditExcludingServiceCost"
    "StatementOfIncomeOrComprehensiveIncomeExtensibleList"
)


def statements(draft, *lines):
    draft.calculation("Income", "OperatingExpenses", ["CostOfRevenue", *lines])
    draft.fact("CostOfRevenue", 900, YEAR)
    draft.show("Position", "OtherAssets")


def note(draft, total, *parts):
    draft.role("Note", "Disclosure")
    draft.calculation("Note", total, parts)


@case("0135", (9835, CHARGES))
def an_amount_in_a_note_needs_its_line(draft, wrong):
    statements(draft)
    draft.fact(CHARGES, 21, YEAR)
    draft.fact(CHARGES, 5, LAST_YEAR)
    draft.enumeration(CHARGES_LINE, *(() if wrong else ["CostOfRevenue"]), period=LAST_YEAR)
    draft.fact("GoodwillImpairmentLoss", 20, YEAR)
    draft.fact("RestrictedCash", 500)
    draft.fact(ASSET, 500, dims={"DerivativeInstrumentRiskAxis": "InterestRateSwapMember"})


@case("0135", (9835, CHARGES))
def the_usual_precision_is_that_of_plain_facts(draft, wrong):
    statements(draft)
    draft.fact(CHARGES, 5_000, YEAR, SEGMENT, decimals=-3)
    for period in (NOW, BEFORE):
        draft.fact("Cash", 1_000, period, SEGMENT if wrong else None, decimals=-3)
    draft.fact(ASSET, 5)
    draft.enumeration(ASSET_LINE, "OtherAssets")
    draft.fact("OtherAssets", 1_000, dims=SEGMENT if wrong else None, decimals=-3)


@case("0135", (9835, CHARGES))
def a_total_of_the_amount_may_have_the_line(draft, wrong):
    statements(draft)
    draft.fact(CHARGES, 500, YEAR)
    note(draft, "ex:Unrelated" if wrong else "GoodwillImpairmentLoss", CHARGES)
    enumeration = (
        "GoodwillImpairmentLossStatementOfIncomeOrComprehensiveIncomeExtensibleEnumeration"
    )
    draft.enumeration(enumeration, "CostOfRevenue", period=YEAR)


@case("0135", (9835, CHARGES), status="not_applicable")
def a_statement_must_add_the_amount(draft, wrong):
    statements(draft, *(() if wrong else [CHARGES]))
    draft.show("Income", CHARGES)
    draft.fact(CHARGES, 500, YEAR)


@case("0135", (9835, CHARGES), status="not_applicable")
def a_flag_says_that_the_line_is_not_given(draft, wrong):
    statements(draft)
    draft.fact(CHARGES, 500, YEAR)
    if not wrong:
        draft.text(f"ex:{CHARGES_LINE}NotDisclosedFlag", "true")


@case("0135", (9835, INTEREST))
def one_enumeration_serves_all_pension_costs(draft, wrong):
    statements(draft)
    draft.fact(INTEREST, 500, YEAR)
    if not wrong:
        draft.enumeration(PENSION_LINE, "CostOfRevenue", period=YEAR)


def a_line_of_its_kind_will_do(amount, period, line, draft, wrong):
    statements(draft, *(() if wrong else [line]))
    draft.fact(amount, 500, period)


for amount, period, line in (
    (
        INTEREST,
        YEAR,
        "NetPeriodicDefinedBenefitsExpenseReversalOfExpenseExcludingServiceCostComponent",
    ),
    (ASSET, NOW, "DerivativeAssetsCurrent"),
    ("DerivativeLiabilitiesCurrent", NOW, "DerivativeLiabilities"),
    (
        "FairValueAssetRecurringBasisStillHeldUnrealizedGainLossOci",
        YEAR,
        "OtherComprehensiveIncomeUnrealizedHoldingGainLossOnSecuritiesArisingDuringPeriodNetOfTax",
    ),
):
    build = partial(a_line_of_its_kind_will_do, amount, period, line)
    case("0135", (9835, amount), status="not_applicable")(build)


@case("0135", (9835, ASSET))
def a_level_of_fair_value_is_no_detail(draft, wrong):
    statements(draft)
    level = {"FairValueByFairValueHierarchyLevelAxis": "FairValueInputsLevel2Member"}
    draft.fact(ASSET, 500, dims=level)
    if not wrong:
        draft.enumeration(ASSET_LINE, "OtherAssets")


def each_location_needs_its_line(amount, enumeration, period, location, draft, wrong):
    statements(draft)
    draft.fact(amount, 5, period, location)
    draft.fact(amount, 5, period, location | {"HedgingDesignationAxis": "NondesignatedMember"})
    draft.enumeration(enumeration, "OtherAssets", period=period, dims=None if wrong else location)


def one_location_is_no_split(amount, enumeration, period, location, draft, wrong):
    draft.fact(amount, 5, period, location)
    draft.fact(amount, 9, period)
    draft.fact("ex:Own", 5, period, location)
    if not wrong:
        draft.fact(amount, None, period, dict.fromkeys(location, "ex:ElsewhereMember"))


for row in ((CHARGES, CHARGES_LINE, YEAR, IN_COST), (ASSET, ASSET_LINE, NOW, IN_ASSETS)):
    case("0135", (9836, row[0]))(partial(each_location_needs_its_line, *row))
    case("0137", (9838, row[0]))(partial(one_location_is_no_split, *row))


@case("0136", (9837, CHARGES_LINE))
def an_enumeration_names_lines_of_statements(draft, wrong):
    statements(draft)
    note(draft, "OtherExpenses", CHARGES)
    second = "OtherExpenses" if wrong else "OperatingExpenses"
    draft.enumeration(CHARGES_LINE, "CostOfRevenue", second, period=YEAR)
    draft.enumeration("FinanceLeaseLiabilityStatementOfFinancialPositionExtensibleList", "Cash")


@case("0211", (10735, CHARGES_LINE))
def an_enumeration_has_its_amount(draft, wrong):
    draft.enumeration(CHARGES_LINE, "CostOfRevenue", period=YEAR)
    draft.fact(CHARGES, 5, YEAR, SEGMENT if wrong else None)
    draft.enumeration(ASSET_LINE, "OtherAssets")
    draft.fact("DerivativeAssetsCurrent", None)
    mistake = "IncomeTaxInterestRecognitionClassificationExtensibleEnumeration"
    draft.enumeration(mistake, "IncomeTaxExpenseBenefit", period=YEAR)


@case("0164", (10086, CHARGES))
def a_statement_locates_only_stock_compensation(draft, wrong):
    line = CHARGES if wrong else "AllocatedShareBasedCompensationExpense"
    draft.cube("Income", [line], {INCOME: ["CostOfSalesMember"]})
    draft.fact(line, 5, YEAR, IN_COST)


@case("0164", (10086, "OtherComprehensiveIncomeLocationAxis"))
def a_statement_has_no_idle_location_axis(draft, wrong):
    draft.role("Income", "Statement" if wrong else "Disclosure")
    draft.cube("Income", [CHARGES], {"OtherComprehensiveIncomeLocationAxis": ["ex:GainsMember"]})
    draft.cube("Position", ["Cash"], {"StatementBusinessSegmentsAxis": ["ex:EastMember"]})


def the_concept_fits_the_axis(location, bad, good, draft, wrong):
    statements(draft)
    concept, period = bad if wrong else good
    draft.fact(concept, 5, period, location)


for rule, number, location, bad, good in (
    ("0164", 10087, IN_ASSETS, ("Assets", NOW), (ASSET, NOW)),
    ("0164", 10088, IN_COST, ("Revenues", YEAR), (CHARGES, YEAR)),
    ("0183", 10161, IN_ASSETS, (CHARGES, YEAR), (ASSET, NOW)),
    (
        "0183",
        10162,
        {ACCRUAL: "OtherAssetsMember"},
        ("PaymentsForRestructuring", YEAR),
        (CHARGES, YEAR),
    ),
    ("0183", 10177, {ACCRUAL: "OtherAssetsMember"}, ("ex:Accrued", NOW), ("ex:Accrual", YEAR)),
    ("0183", 10178, {CAPITALIZATION: "OtherAssetsMember"}, (ASSET, NOW), (CHARGES, YEAR)),
    ("0200", 10700, IN_COST, ("Cash", NOW), ("FiniteLivedIntangibleAssetsNet", NOW)),
):
    case(rule, (number, bad[0]))(partial(the_concept_fits_the_axis, location, bad, good))


@case("0206", (10721, "ex:Wages"))
def a_caption_is_an_expense_of_a_statement(draft, wrong):
    statements(draft, "Revenues")
    axis = "DisaggregationOfIncomeStatementExpenseCaptionIdentifierAxis"
    draft.fact("ex:Wages", 5, YEAR, {axis: "Revenues" if wrong else "CostOfRevenue"})
