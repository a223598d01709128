"""The headings, tables and lines of statements, and the tables of notes."""

from itertools import pairwise

from support.dqc_cases import case
from support.draft import LAST_YEAR, PARENT_CHILD, YEAR

EQUITY_AXIS, PRODUCTS = "StatementEquityComponentsAxis", "srt:ProductOrServiceAxis"
RATES, SPREAD = "VariableRateAxis", "DebtInstrumentBasisSpreadOnVariableRate1"
INCOME, TABLE = "IncomeStatementAbstract", "StatementTable"


def present(draft, role, *chain):
    """Each concept under the one before."""
    for parent, child in pairwise(chain):
        draft.arc(PARENT_CHILD, role, parent, child)


@case("0122", (9582, EQUITY_AXIS))
def the_balance_sheet_has_no_components_of_equity(draft, wrong):
    components = {EQUITY_AXIS: ["CommonStockMember"]}
    classes = {"StatementClassOfStockAxis": ["CommonClassAMember"]}
    draft.cube("BalanceSheet", ["Assets"], components if wrong else classes)
    draft.cube("BalanceSheetParenthetical", ["StockholdersEquity"], components)
    draft.fact("Assets", 500)


@case("0127", (9591, "Revenues"))
def a_statement_without_a_table_has_plain_values(draft, wrong):
    draft.show("Income", "Revenues", "CostOfRevenue", "InterestExpenseNonoperating")
    draft.fact("Revenues", 500, YEAR, {PRODUCTS: "ProductMember"})
    draft.fact("Revenues", 400, LAST_YEAR if wrong else YEAR)
    draft.fact(
        "CostOfRevenue", 300, YEAR, {"srt:ConsolidatedEntitiesAxis": "srt:ParentCompanyMember"}
    )
    for member, value in (("ProductMember", 5), ("ServiceMember", -5)):
        draft.fact("InterestExpenseNonoperating", value, YEAR, {PRODUCTS: member})


@case("0127", (9592, "Revenues"))
def the_table_admits_a_value_of_each_line(draft, wrong):
    lines = ["Revenues", "CostOfRevenue", "OperatingIncomeLoss"]
    draft.cube("Income", lines, {PRODUCTS: ["ServiceMember" if wrong else "ProductMember"]})
    for line in lines:
        present(draft, "Income", INCOME, TABLE, "StatementLineItems", line)
    draft.fact("Revenues", 500, YEAR, {PRODUCTS: "ProductMember"})
    draft.fact("CostOfRevenue", 300, YEAR, {"dei:LegalEntityAxis": "ex:BankMember"})
    draft.fact("OperatingIncomeLoss", 200, YEAR)


@case("0153", (9879, TABLE))
def the_lines_are_under_the_table(draft, wrong):
    present(draft, "Income", INCOME, TABLE, "StatementLineItems", "Revenues")
    above = INCOME if wrong else "StatementLineItems"
    present(draft, "Income", above, "CostsAndExpensesAbstract", "CostOfRevenue")
    present(draft, "Income", INCOME, "OperatingIncomeLoss")
    draft.fact("Revenues", 500, YEAR)


def head_statements(draft, *headings, assets=5000):
    for number, heading in enumerate(headings):
        present(draft, f"Statement{number}", heading, "Assets")
    draft.fact("Assets", assets)


@case("0159", (10081, INCOME))
def each_statement_has_its_heading(draft, wrong):
    income = "ex:OperationsAbstract" if wrong else "StatementOfIncomeAndComprehensiveIncomeAbstract"
    head_statements(
        draft, "StatementOfFinancialPositionAbstract", income, "StatementOfCashFlowsAbstract"
    )


@case("0159", (10081, "StatementOfCashFlowsAbstract"))
def a_liquid_fund_needs_no_cash_flows(draft, wrong):
    head_statements(
        draft, "StatementOfFinancialPositionAbstract", INCOME, "ScheduleOfInvestmentsAbstract"
    )
    level = {"FairValueByFairValueHierarchyLevelAxis": "FairValueInputsLevel3Member"}
    draft.fact("InvestmentOwnedAtFairValue", 90 if wrong else 0, dims=level)


@case("0159", (10081, INCOME))
def a_filer_in_liquidation_is_exempt(draft, wrong):
    head_statements(draft, "StatementOfFinancialPositionAbstract", "StatementOfCashFlowsAbstract")
    draft.role("Basis", "Disclosure")
    line = "PreferredStockLiquidationPreferenceValue" if wrong else "LiquidationBasisOfAccounting"
    draft.show("Basis", line)


@case("0189", (10184, SPREAD))
def one_rate_is_not_a_breakdown(draft, wrong):
    draft.role("Debt", "Disclosure")
    rates = ["PrimeRateMember"] + ["BaseRateMember"] * (not wrong)
    draft.cube("Debt", [SPREAD], {RATES: rates}, "DebtInstrumentTable")
    draft.fact(SPREAD, "0.01", YEAR, {RATES: "PrimeRateMember"}, 2, "pure")


@case("0220", (10748, TABLE))
def a_note_has_its_own_table(draft, wrong):
    axes = {"DebtInstrumentAxis": ["ex:LoanMember"]}
    draft.role("Debt", "Disclosure", "Debt (Details)")
    draft.cube("Debt", ["LongTermDebt"], axes, TABLE if wrong else "DebtInstrumentTable")
    draft.role("DebtTables", "Disclosure", "Debt (Tables)")
    draft.cube("DebtTables", ["ScheduleOfDebtTableTextBlock"], axes)
    draft.cube("BalanceSheet", ["LongTermDebt"], axes)
    draft.fact("LongTermDebt", 500)


@case("0225", (10790, "StockIssuedDuringPeriodValueIssuedForServices"))
def the_income_statement_has_no_movements_of_equity(draft, wrong):
    issued = "StockIssuedDuringPeriodValueIssuedForServices"
    draft.show("Operations", issued if wrong else "ProfessionalFees")
    draft.show("Equity", issued)
    draft.fact(issued, 500, YEAR)
