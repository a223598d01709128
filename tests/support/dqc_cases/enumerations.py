from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, NOW, YEAR

POSITION = "DerivativePositionExtensibleEnumeration"
LIFE = "PropertyPlantAndEquipmentUsefulLife"
TERM = f"{LIFE}DescriptionOfTermExtensibleEnumeration"
INCLUDING = "AvailableForSaleSecuritiesDebtSecurities"
FOR_SALE = "DebtSecuritiesAvailableForSale"


@case("0143", (9865, POSITION))
def a_position_is_a_call_or_a_put(draft, wrong):
    draft.enumeration(POSITION, "SwapMember" if wrong else "PutOptionMember", period=YEAR)


@case("0141", (9863, "NotesReceivableNet"))
def interest_is_included_or_excluded(draft, wrong):
    excluding = "FinancingReceivableExcludingAccruedInterestAfterAllowanceForCreditLoss"
    draft.fact("NotesReceivableNet", 50)
    draft.fact(excluding, 48 if wrong else 0)
    draft.fact(excluding, 40, BEFORE)
    draft.fact(f"{FOR_SALE}ExcludingAccruedInterest", 30)


@case("0141", (9863, INCLUDING))
def a_calculation_reconciles_the_two(draft, wrong):
    draft.fact(INCLUDING, 50)
    draft.fact(f"{FOR_SALE}ExcludingAccruedInterest", 48)
    if not wrong:
        draft.calculation("Securities", INCLUDING, [f"{FOR_SALE}ExcludingAccruedInterest"])


@case("0141", (9863, INCLUDING))
def interest_is_given_beside_the_cost(draft, wrong):
    draft.fact(INCLUDING, 50)
    draft.fact(f"{FOR_SALE}AmortizedCostExcludingAccruedInterestAfterAllowanceForCreditLoss", 48)
    draft.fact(f"{FOR_SALE}AccruedInterestAfterAllowanceForCreditLoss", 2, BEFORE if wrong else NOW)


@case("0158", (10078, "OtherLiabilities"))
def the_status_axis_is_withdrawn(draft, wrong):
    axis = "RelatedAndNonrelatedPartyStatus" if wrong else "RelatedPartyTransactionsByRelatedParty"
    draft.fact("OtherLiabilities", 5, dims={f"{axis}Axis": "RelatedPartyMember"})


def a_lone_member_has_a_total(axis, draft, wrong):
    draft.role("Note", "Disclosure")
    draft.cube("Note", ["ex:Amount"], {axis: ["ex:OnlyMember"]})
    draft.fact("ex:Amount", 5, dims={axis: "ex:OnlyMember"})
    draft.fact("ex:Amount", 9, BEFORE if wrong else NOW)
    draft.cube("Other", ["ex:Part"], {axis: ["ex:OnlyMember", "ex:UnusedMember"]})
    draft.fact("ex:Part", 5, dims={axis: "ex:OnlyMember"})


for rule, number, axis in (
    ("0161", 10083, "InvestmentTypeAxis"),
    ("0161", 10083, "RetirementPlanFundingStatusAxis"),
    ("0161", 10083, "RetirementPlanTaxStatusAxis"),
    ("0249", 10961, "TimingOfTransferOfGoodOrServiceAxis"),
    ("0249", 10961, "srt:CryptoAssetAxis"),
):
    case(rule, (number, "ex:Amount"))(partial(a_lone_member_has_a_total, axis))


@case("0249", (10961, "ex:Amount"), status="not_applicable")
def a_second_member_anywhere_will_do(draft, wrong):
    a_lone_member_has_a_total("ReclassificationTypeAxis", draft, True)
    if not wrong:
        draft.fact("ex:Part", 5, dims={"ReclassificationTypeAxis": "ex:UnusedMember"})


@case("0165", (10091, TERM))
def a_life_is_the_lease_term_or_a_length(draft, wrong):
    improvements = {"PropertyPlantAndEquipmentByTypeAxis": "LeaseholdImprovementsMember"}
    term = "TermOfLease" if wrong else "ShorterOfTermOfLeaseOrAssetUtility"
    draft.enumeration(TERM, f"UsefulLife{term}Member", dims=improvements)
    draft.text(LIFE, "P5Y", NOW, improvements | {"srt:RangeAxis": "srt:MaximumMember"})
