from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR

AXIS = "BalanceSheetLocationAxis"
HERE, THERE = {AXIS: "OtherLiabilitiesMember"}, {AXIS: "AccruedLiabilitiesMember"}
SEGMENT = {"StatementBusinessSegmentsAxis": "ex:EastMember"}
LINE = "OtherLiabilities"


def where(balance):
    return f"{balance}StatementOfFinancialPositionExtensibleList"


def a_balance_needs_a_line(balance, draft, wrong):
    draft.show("Position", LINE)
    draft.fact(balance, 50)
    draft.enumeration(where(balance), LINE, period=BEFORE if wrong else NOW)
    draft.fact(balance, 0, "2025-06-30")
    draft.fact(balance, 20, "2025-09-30", SEGMENT)
    for location in (HERE, THERE):
        draft.fact(balance, 10, "2025-03-31", location)


def one_location_is_no_split(balance, draft, wrong):
    draft.show("Position", LINE)
    draft.fact(balance, 50, dims=HERE)
    if not wrong:
        draft.fact(balance, 80)


for rule, number, balance in (
    ("0087", 9369, "OperatingLeaseLiability"),
    ("0087", 9370, "OperatingLeaseLiabilityCurrent"),
    ("0087", 9371, "OperatingLeaseLiabilityNoncurrent"),
    ("0124", 9584, "FinanceLeaseLiability"),
    ("0124", 9585, "FinanceLeaseLiabilityCurrent"),
    ("0124", 9586, "FinanceLeaseLiabilityNoncurrent"),
    ("0124", 9587, "FinanceLeaseRightOfUseAsset"),
    ("0124", 9588, "OperatingLeaseRightOfUseAsset"),
):
    case(rule, (number, balance))(partial(a_balance_needs_a_line, balance))
    if "Liability" in balance:
        case(rule, (number, balance))(partial(one_location_is_no_split, balance))


WHOLE, CURRENT = "OperatingLeaseLiability", "OperatingLeaseLiabilityCurrent"


@case("0087", (9369, WHOLE), (9369, WHOLE))
def a_location_has_the_whole_total(draft, wrong):
    draft.show("Position", LINE if wrong else CURRENT)
    draft.fact(WHOLE, 50)
    draft.fact(WHOLE, 50, dims=HERE)


@case("0087", (9369, WHOLE))
def the_parts_answer_for_the_whole(draft, wrong):
    draft.show("Position", LINE)
    draft.fact(WHOLE, None)
    draft.fact(WHOLE, 50, BEFORE)
    draft.enumeration(where(CURRENT), LINE, period=BEFORE)
    for location in () if wrong else (HERE, THERE):
        draft.fact(CURRENT, 10, dims=location)


@case("0124", (9587, "FinanceLeaseRightOfUseAsset"))
def property_may_include_the_asset(draft, wrong):
    combined = "AndFinanceLeaseRightOfUseAssetAfterAccumulatedDepreciationAndAmortization"
    draft.show("Position", f"PropertyPlantAndEquipment{'Net' if wrong else combined}")
    draft.fact("FinanceLeaseRightOfUseAsset", 50)
    draft.fact("OperatingLeaseRightOfUseAsset", 50, dims={AXIS: "OtherAssetsMember"})


@case("0088", (9372, "OperatingLeaseExpense"))
def variable_cost_goes_with_operating_cost(draft, wrong):
    draft.fact("OperatingLeaseExpense", 50, YEAR)
    draft.fact("OperatingLeaseExpense", 40, LAST_YEAR)
    draft.fact("VariableLeaseCost", 5, YEAR, SEGMENT)
    if not wrong:
        draft.fact("OperatingLeaseCost", 45, YEAR, SEGMENT)


@case("0088", (10094, "OperatingLeaseExpense"))
def lease_cost_adds_no_expense(draft, wrong):
    draft.calculation("Leases", "LeaseCost", ["ex:FixedCost", "VariableLeaseCost"])
    draft.calculation("Leases", "ex:FixedCost", [f"OperatingLease{'Expense' if wrong else 'Cost'}"])


@case("0125", (9589, "LeaseCost"))
def lease_cost_is_not_negative(draft, wrong):
    draft.fact("LeaseCost", -50 if wrong else 50, YEAR)
    draft.fact("LeaseCost", -5, YEAR, SEGMENT)


@case("0125", (9589, "LeaseCost"))
def subleases_may_exceed_the_cost(draft, wrong):
    draft.fact("LeaseCost", -50, YEAR)
    draft.fact("LeaseCost", 10, LAST_YEAR)
    if not wrong:
        draft.fact("SubleaseIncome", 5, LAST_YEAR)


@case("0131", (9729, "FinanceLeaseLiability"))
def a_lease_fits_in_its_lines(draft, wrong):
    draft.fact("FinanceLeaseLiability", 5_600 if wrong else 5_400)
    draft.fact("OtherLiabilitiesCurrent", 1_000, decimals=-3)
    draft.fact("ex:OtherDebt", 4_000, decimals=-3)
    draft.enumeration(where("FinanceLeaseLiability"), "OtherLiabilitiesCurrent", "ex:OtherDebt")
    draft.fact("FinanceLeaseLiability", 9_000, BEFORE)
    draft.enumeration(where("FinanceLeaseLiability"), "ex:OtherDebt", period=BEFORE)


@case("0132", (9730, "ex:AmortizationOfOperatingLeaseRightOfUseAssets"))
def amortization_needs_no_extension(draft, wrong):
    names = [f"AmortizationOfOperatingLeaseRightOfUseAssets{'' if wrong else 'AndImpairment'}"]
    for name in (*names, "AmortizationOfOperatingAndFinanceLeaseRightOfUseAssets"):
        draft.declare(f"ex:{name}", balance="debit")
    draft.fact(draft.declare("ex:OperatingLeaseRightOfUseAssetExpense", balance="credit"), 5, YEAR)
