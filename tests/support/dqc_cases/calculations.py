"""Calculations that contradict what their concepts mean."""

from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, NOW, SUM, YEAR

PRETAX = "IncomeLossFromContinuingOperationsBeforeIncomeTaxes"
BEFORE_INVESTEES = f"{PRETAX}MinorityInterestAndIncomeLossFromEquityMethodInvestments"
BEFORE_TAX = f"{PRETAX}ExtraordinaryItemsNoncontrollingInterest"
INVESTEES, TAX = "IncomeLossFromEquityMethodInvestments", "IncomeTaxExpenseBenefit"
EQUITY = "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"
OCI = "OtherComprehensiveIncomeLoss"


def add_up(draft, role, total, lines, period=YEAR):
    """A calculation, with an amount for each of its concepts that has none."""
    draft.calculation(role, total, lines)
    for name in map(draft.declare, (total, *lines)):
        if all(fact[0] != name for fact in draft.facts):
            draft.fact(name, 100, period)


def another_line(total, wrong_line, right_line, weight, draft, wrong):
    add_up(draft, "Income", total, {wrong_line if wrong else right_line: weight})


def another_total(wrong_total, right_total, line, weight, draft, wrong):
    add_up(draft, "Income", wrong_total if wrong else right_total, {line: weight})
    if not wrong:
        add_up(draft, "Other", wrong_total, ["ex:Remainder"])


for number, total, right, weight in [
    (10180, "NonoperatingIncomeExpense", "InterestExpenseNonoperating", -1),
    (10181, "InterestIncomeExpenseNet", "InterestExpenseOperating", -1),
    (10182, "OperatingExpenses", "InterestExpenseOperating", 1),
]:
    build = partial(another_line, total, "InterestExpense", right, weight)
    case("0181", (number, "InterestExpense"))(build)

case("0046", (9279, "NetIncomeLoss"))(
    partial(another_total, f"{OCI}NetOfTax", "ComprehensiveIncomeNetOfTax", "NetIncomeLoss", 1)
)


def tax_in_a_subtotal(total, draft, wrong):
    """Tax may be added back to income, but not deducted."""
    add_up(draft, "Income", total, {"ProfitLoss": 1, "ex:Charges": -1 if wrong else 1})
    add_up(draft, "Income", "ex:Charges", [TAX])
    add_up(draft, "Income", TAX, ["CurrentIncomeTaxExpenseBenefit"])


for number, total in [
    (7484, "IncomeLossIncludingPortionAttributableToNoncontrollingInterest"),
    (7485, "IncomeLossAttributableToParent"),
    (7486, BEFORE_TAX),
]:
    case("0051", (number, total))(partial(tax_in_a_subtotal, total))


@case("0119", (9576, BEFORE_INVESTEES))
def no_investees(draft, wrong):
    add_up(draft, "Income", BEFORE_INVESTEES, ["OperatingIncomeLoss"])
    if not wrong:
        draft.fact(INVESTEES, None, YEAR)
        draft.show("Income", INVESTEES)


case("0119", (9577, INVESTEES))(partial(another_total, BEFORE_INVESTEES, BEFORE_TAX, INVESTEES, 1))


@case("0008", (6819, "AssetsCurrent"))
def total_inside_its_part(draft, wrong):
    total, line = ("AssetsCurrent", "Assets") if wrong else ("Assets", "AssetsCurrent")
    add_up(draft, "Balance", total, [line], NOW)
    # With another weight it is a reconciliation.
    add_up(draft, "Income", "ProfitLoss", ["NetIncomeLossAttributableToNoncontrollingInterest"])


@case("0081", (9277, "MinorityInterest"))
def line_that_stands_beside_its_total(draft, wrong):
    draft.fact("MinorityInterest", 0, BEFORE)
    draft.fact("MinorityInterest", 5)
    total = "StockholdersEquity" if wrong else EQUITY
    draft.fact(total, 100, BEFORE)
    draft.fact(total, 100)
    add_up(draft, "Balance", total, ["CommonStockValue", "MinorityInterest"], NOW)


@case("0081", (9277, "CostOfGoodsAndServicesSold"))
def line_from_another_subtotal(draft, wrong):
    total = "OperatingExpenses" if wrong else "CostsAndExpenses"
    add_up(draft, "Income", total, ["CostOfGoodsAndServicesSold", "MarketingExpense"])
    # A note is exempt, and so are the pairs on each of the DQC's lists.
    draft.role("Segments", "Disclosure")
    add_up(draft, "Segments", "OperatingExpenses", ["CostOfRevenue"])
    add_up(draft, "Balance", "AssetsCurrent", ["InventoryRealEstate"], NOW)
    add_up(draft, "Other", "NonoperatingIncomeExpense", ["InterestExpenseNonoperating"])
    add_up(draft, "Other", "OperatingIncomeLoss", ["OtherNonoperatingIncomeExpense"])


@case("0081", (9278, "ConvertibleNotesPayableCurrent"))
def line_beside_one_that_includes_it(draft, wrong):
    notes = "NotesPayableCurrent" if wrong else "OtherNotesPayableCurrent"
    allowed = ["AccruedLiabilitiesCurrent", "AccruedIncomeTaxesCurrent"]
    allowed += ["CashAndCashEquivalentsAtCarryingValue", "CertificatesOfDepositAtCarryingValue"]
    add_up(draft, "Balance", "LiabilitiesCurrent", [notes, "ConvertibleNotesPayableCurrent"], NOW)
    add_up(draft, "Balance", "ex:Subtotal", allowed, NOW)


@case("0081", (9872, "NetIncomeLossAttributableToNoncontrollingInterest"))
def line_beside_income_that_includes_it(draft, wrong):
    lines = {"NetIncomeLossAttributableToNoncontrollingInterest": -1}
    add_up(draft, "Income", "ex:ToParent", lines | {"NetIncomeLoss" if wrong else "ProfitLoss": 1})
    add_up(draft, "CashFlows", "ex:Operating", {"NetIncomeLoss": 1, TAX: 1})


@case("0169", (10102, None))
def sum_in_a_parenthetical(draft, wrong):
    role = "BalanceParenthetical" if wrong else "Balance"
    add_up(draft, role, "InventoryNet", ["InventoryGross"], NOW)
    add_up(draft, "CashFlowsParenthetical", "ex:AllCash", ["Cash", "RestrictedCash"], NOW)


def tax_with_the_wrong_sign(net, gross, tax, draft, wrong):
    for name, value in ((net, 80), (gross, 100), (tax, -20 if wrong else 20)):
        draft.fact(OCI + name, value, YEAR)
    # With one sign, a difference is left to the rules on calculations.
    for name, value in ((net, 70), (gross, 100), (tax, 20)):
        draft.fact(OCI + name, value, "2024-01-01/2024-12-31")


HEDGES = "CashFlowHedgeGainLoss"
for number, stem, *ends in [
    (10163, f"{HEDGES}AfterReclassification", "AndTax", "BeforeTax", "Tax"),
    (10164, f"{HEDGES}BeforeReclassification", "AfterTax", "AndTax", "Tax"),
]:
    names = [stem + end for end in ends]
    case("0184", (number, OCI + names[0]))(partial(tax_with_the_wrong_sign, *names))


@case("0213", (10740, "AssetsCurrent"))
def subtotal_calculated_elsewhere(draft, wrong):
    draft.fact("LiabilitiesNoncurrent", 0)
    add_up(draft, "BalanceSheet", "Assets", ["AssetsCurrent"], NOW)
    add_up(draft, "BalanceSheet", "Liabilities", ["LiabilitiesNoncurrent"], NOW)
    draft.role("Details", "Disclosure")
    draft.arc(SUM, "Details" if wrong else "BalanceSheet", "AssetsCurrent", "Cash", weight=1)
    add_up(draft, "ParentBalanceSheet", "Assets", ["AssetsCurrent"], NOW)


@case("0214", (10741, "TreasuryStockValue"))
def treasury_stock_only_in_a_note(draft, wrong):
    draft.fact("PreferredStockValue", 0)
    draft.fact("TreasuryStockValue", 10)
    draft.role("Note", "Disclosure")
    draft.show("Note", "TreasuryStockValue", "PreferredStockValue")
    treasury = "TreasuryStockCommonValue" if wrong else "TreasuryStockValue"
    add_up(draft, "BalanceSheet", "StockholdersEquity", {"CommonStockValue": 1, treasury: -1}, NOW)
