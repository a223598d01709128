"""The rules on how statements are presented and calculated."""

from support.draft import NOW, SUM, YEAR
from support.scenarios import fasb_adds, fasb_presents, present, scenario

OPERATING = "NetCashProvidedByUsedInOperatingActivities"
CONTINUING = f"{OPERATING}ContinuingOperations"
DISCONTINUED = "IncomeLossFromDiscontinuedOperationsNetOfTax"
PARENT_SHARE = f"{DISCONTINUED}AttributableToReportingEntity"
ALL_CASH = "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"
INVESTING, FINANCING = (
    f"NetCashProvidedByUsedIn{kind}ActivitiesAbstract" for kind in ("Investing", "Financing")
)
CAPEX = "PaymentsToAcquirePropertyPlantAndEquipment"
BALANCE_SHEET = "StatementOfFinancialPositionAbstract"
OCI = "OtherComprehensiveIncomeLossNetOfTax"
TRANSLATION = (
    "OtherComprehensiveIncomeLossForeignCurrencyTransactionAndTranslationAdjustmentNetOfTax"
)


def balances(draft, *names):
    for name in names:
        draft.declare(name, periodType="instant")


def adds(draft, role, total, *lines):
    for line in lines:
        draft.arc(SUM, role, total, line, weight=1)


def reconciliation(draft, total, wrong):
    draft.declare("Depreciation", balance="debit")
    draft.declare("IncreaseDecreaseInInventories", balance="credit")
    draft.declare("ex:NetIncomeLossOfTheGroup", balance="credit")
    capital = "IncreaseDecreaseInOperatingCapital"
    lines = {"ex:NetIncomeLossOfTheGroup": 1, "Depreciation": -1 if wrong else 1, capital: -1}
    draft.calculation("CashFlows", total, lines)
    draft.calculation("CashFlows", capital, {"IncreaseDecreaseInInventories": -1 if wrong else 1})
    draft.fact(total, 90, YEAR)


@scenario("0043", (7488, OPERATING), (7488, OPERATING))
def test_debits_are_added_back_and_credits_deducted_through_subtotals(draft, wrong):
    reconciliation(draft, OPERATING, wrong)


@scenario("0043", (6833, CONTINUING), (6833, CONTINUING))
def test_the_same_holds_for_continuing_operations(draft, wrong):
    reconciliation(draft, CONTINUING, wrong)


@scenario("0043", (9873, "ProfitLoss"), (9873, DISCONTINUED), (9875, PARENT_SHARE))
def test_income_is_added_and_discontinued_income_is_taken_out(draft, wrong):
    draft.calculation("CashFlows", OPERATING, {"ProfitLoss": -1 if wrong else 1})
    draft.calculation("Continuing", CONTINUING, {DISCONTINUED: 1 if wrong else -1})
    draft.fact(DISCONTINUED, 50, YEAR)
    draft.fact(PARENT_SHARE, -50, YEAR)
    draft.fact(f"{DISCONTINUED}AttributableToNoncontrollingInterest", 0 if wrong else 100, YEAR)


@scenario("0057", (7494, None), (9728, None), (9728, None))
def test_cash_flows_open_and_close_with_all_cash(draft, wrong):
    for role, balance in {"CashFlows": "ex:Funds", "ParentCashFlows": "Cash"}.items():
        balances(draft, balance, ALL_CASH)
        present(draft, role, "StatementOfCashFlowsAbstract", balance if wrong else ALL_CASH)


@scenario("0065", (7502, "InterestPaid"), (9593, "InterestPaid"))
def test_interest_paid_comes_with_its_net_amount(draft, wrong):
    lines = ["InterestPaid"] if wrong else ["InterestPaid", "InterestPaidCapitalized"]
    present(draft, "CashFlows", "SupplementalCashFlowInformationAbstract", *lines)
    draft.fact("InterestPaid", 7, YEAR)
    draft.fact("InterestPaid", 0, "2024-01-01/2024-12-31")


@scenario(
    "0085",
    (9361, "DeferredTaxAssetsNet"),
    (9361, "DeferredTaxAssetsLiabilitiesNet"),
    (9361, "DeferredTaxLiabilities"),
    (9362, "DeferredIncomeTaxAssetsNet"),
    (9363, "DeferredIncomeTaxLiabilitiesNet"),
    (9364, "DeferredTaxAssetsNet"),
    (9365, "DeferredTaxAssetsLiabilitiesNet"),
    (9367, "DeferredTaxLiabilities"),
)
def test_the_tax_notes_totals_stay_off_the_balance_sheet(draft, wrong):
    note = ["DeferredTaxAssetsNet", "DeferredTaxAssetsLiabilitiesNet", "DeferredTaxLiabilities"]
    face = ["DeferredIncomeTaxAssetsNet", "DeferredIncomeTaxLiabilitiesNet"]
    for concept in note + face:
        draft.fact(concept, 5)
    *assets, liability = note if wrong else face
    draft.calculation("BalanceSheet", "Assets", ["AssetsNoncurrent"])
    draft.calculation("BalanceSheet", "AssetsNoncurrent", assets)
    draft.calculation("BalanceSheet", "Liabilities", [liability])


@scenario("0099", (9533, None), (9533, None), (9533, None), (9533, None))
def test_every_line_of_a_face_statement_is_calculated_or_excused(draft, wrong):
    balances(draft, "Assets", "Cash", "Goodwill", "CommitmentsAndContingencies")
    fasb_presents(draft, "AssetsAbstract", "Cash")
    fasb_presents(draft, "SupplementalCashFlowInformationAbstract", "IncomeTaxesPaidNet")
    fasb_presents(draft, "IncreaseDecreaseInStockholdersEquityRollForward", "DividendsCommonStock")
    lines = "Assets", "Cash", "Goodwill", "CommitmentsAndContingencies"
    present(draft, "BalanceSheet", BALANCE_SHEET, *lines)
    present(draft, "ShellBalanceSheet", BALANCE_SHEET, "Assets")
    lines = "GrossProfit", "Revenues", "CostOfRevenue", "DividendsCommonStock"
    present(draft, "Income", "IncomeStatementAbstract", *lines)
    present(draft, "Comprehensive", "ex:OtherAbstract", OCI, TRANSLATION)
    noncash = "ex:NoncashInvestingItemsAbstract"
    lines = OPERATING, "ProfitLoss", "Depreciation", "IncomeTaxesPaidNet", noncash
    present(draft, "CashFlows", "StatementOfCashFlowsAbstract", *lines)
    present(draft, "CashFlows", noncash, "ex:LandForShares")
    adds(draft, "BalanceSheet", "Assets", "Cash")
    adds(draft, "Income", "GrossProfit", "Revenues")
    adds(draft, "CashFlows", OPERATING, "ProfitLoss")
    if not wrong:
        draft.role("Note", "Disclosure")
        adds(draft, "Note", "Assets", "Goodwill")
        adds(draft, "Income", "GrossProfit", "CostOfRevenue")
        adds(draft, "Comprehensive", OCI, TRANSLATION)
        adds(draft, "CashFlows", OPERATING, "Depreciation")


@scenario("0144", (9866, "ex:Deposits"))
def test_an_extension_line_has_a_balance_but_a_total_need_not(draft, wrong):
    draft.declare("ex:Deposits", balance=None if wrong else "debit")
    draft.calculation("BalanceSheet", "ex:Subtotal", ["ex:Deposits", "ex:Unused"])
    draft.fact("ex:Deposits", 5, NOW)
    draft.fact("ex:Subtotal", 5, NOW)


@scenario(
    "0145",
    (9867, CAPEX),
    (9868, "RepaymentsOfNotesPayable"),
    (9869, "IncreaseDecreaseInInventories"),
)
def test_cash_flows_stand_in_their_own_section(draft, wrong):
    sections = {
        INVESTING: CAPEX,
        FINANCING: "RepaymentsOfNotesPayable",
        "IncreaseDecreaseInOperatingCapitalAbstract": "IncreaseDecreaseInInventories",
    }
    for heading, line in sections.items():
        fasb_presents(draft, heading, line)
    headings = [FINANCING, INVESTING, "IncomeStatementAbstract"] if wrong else sections
    for heading, line in zip(headings, sections.values(), strict=True):
        present(draft, "CashFlows", heading, line)
    present(draft, "Income", "IncomeStatementAbstract", "Revenues")


@scenario("0148", (9874, TRANSLATION), (10073, "Revenues"))
def test_net_income_and_other_comprehensive_income_stay_apart(draft, wrong):
    for role, number in {"FasbIncome": 124000, "FasbOther": 148410}.items():
        draft.roles[draft.role(role)] = f"{number} - Statement - {role}"
    fasb_adds(draft, "NetIncomeLoss", {"Revenues": 1}, "FasbIncome")
    fasb_adds(draft, OCI, {TRANSLATION: 1}, "FasbOther")
    adds(draft, "Income", "NetIncomeLoss", TRANSLATION if wrong else "Revenues")
    adds(draft, "Comprehensive", OCI, "Revenues" if wrong else TRANSLATION)


# A statement's heading, and a total, a subtotal and a line of it.
TREES = {
    "Position": (BALANCE_SHEET, "Assets", "AssetsCurrent", "InventoryNet"),
    "Operations": ("IncomeStatementAbstract", "OperatingIncomeLoss", "GrossProfit", "Revenues"),
    "Comprehensive": (
        "StatementOfIncomeAndComprehensiveIncomeAbstract",
        "ComprehensiveIncomeNetOfTaxIncludingPortionAttributableToNoncontrollingInterest",
        OCI,
        TRANSLATION,
    ),
}


@scenario("0167", (10099, None), (10100, None), (10101, None))
def test_a_statement_has_a_calculation_in_its_own_role(draft, wrong):
    for role, (heading, total, subtotal, _) in TREES.items():
        present(draft, role, heading, total, subtotal)
        adds(draft, "Elsewhere" if wrong else role, total, subtotal)


@scenario("0167", (10099, "AssetsCurrent"), (10100, "GrossProfit"), (10101, OCI))
def test_a_statements_calculation_is_in_one_piece(draft, wrong):
    for role, (heading, total, subtotal, line) in TREES.items():
        fasb_adds(draft, total, {subtotal: 1})
        present(draft, role, heading, total, subtotal, line)
        adds(draft, role, total, "ex:Other" if wrong else subtotal)
        adds(draft, role, subtotal, line)
    adds(draft, "Position", "Liabilities", "LiabilitiesCurrent")
