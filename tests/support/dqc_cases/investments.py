"""Debt securities, loans, and a fund's schedule of investments."""

from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, DIMENSIONAL, NOW, YEAR, Typed

AFS = "DebtSecuritiesAvailableForSale"
FAIR_VALUE = "AvailableForSaleSecuritiesDebtSecurities"
COST = "AvailableForSaleDebtSecuritiesAmortizedCostBasis"
GAIN = "AvailableForSaleDebtSecuritiesAccumulatedGrossUnrealizedGainBeforeTax"
LOSS = "AvailableForSaleDebtSecuritiesAccumulatedGrossUnrealizedLossBeforeTax"
WITHOUT = "ExcludingAccruedInterest"


@case("0134", (9834, COST))
def securities_by_type_of_investment(draft, wrong):
    axis = "InvestmentTypeAxis" if wrong else "FinancialInstrumentAxis"
    draft.fact(COST, 5, dims={axis: "BondsMember"})
    draft.fact(FAIR_VALUE, 5, dims={"InvestmentTypeAxis": "FixedMaturitiesMember"})
    draft.fact(FAIR_VALUE, 5, dims={"CashAndCashEquivalentsAxis": "CommercialPaperMember"})


def reconcile(fair_value, given, draft, wrong):
    """The other lines come to 100, and four units are allowed."""
    for concept, value in {**given, GAIN: 30, LOSS: 20}.items():
        draft.fact(concept, value)
    draft.fact(fair_value, 105 if wrong else 104)
    draft.fact(fair_value, 999, BEFORE)  # with no gain, nothing is checked
    draft.fact(next(iter(given)), 1, BEFORE)


@case("0140", (9861, COST))
def cost_less_allowance(draft, wrong):
    reconcile(FAIR_VALUE, {COST: 98, f"{AFS}AllowanceForCreditLoss": 8}, draft, wrong)


@case("0140", (9861, COST))
def cost_after_allowance(draft, wrong):
    given = {COST: 98, f"{AFS}AmortizedCostAfterAllowanceForCreditLoss": 90}
    reconcile(FAIR_VALUE, given, draft, wrong)


@case("0140", (9861, f"{AFS}AmortizedCostCurrent"))
def current_and_noncurrent_parts(draft, wrong):
    given = {f"{AFS}AmortizedCostCurrent": 90, f"{AFS}AmortizedCostNoncurrent": 50}
    reconcile(f"{FAIR_VALUE}Current", given | {f"{FAIR_VALUE}Noncurrent": 50}, draft, wrong)


@case("0140", (9862, f"{AFS}AmortizedCost{WITHOUT}BeforeAllowanceForCreditLoss"))
def without_accrued_interest(draft, wrong):
    given = {
        f"{AFS}AmortizedCost{WITHOUT}BeforeAllowanceForCreditLoss": 98,
        f"{AFS}AmortizedCostAllowanceForCreditLoss{WITHOUT}": 8,
    }
    reconcile(f"{AFS}{WITHOUT}", given, draft, wrong)


@case("0140", (9861, COST))
def a_further_column(draft, wrong):
    draft.calculation("Securities", COST, {FAIR_VALUE: 1, GAIN: -1, LOSS: 1, "ex:Hedges": 1})
    lines = {COST: 100, GAIN: 30, LOSS: 20, FAIR_VALUE: 60, "ex:Hedges": 40 if wrong else 50}
    for concept, value in lines.items():
        draft.fact(concept, value)
    for concept, value in {COST: 100, GAIN: 1, FAIR_VALUE: 101}.items():
        draft.fact(concept, value, BEFORE)


INDIVIDUAL = "FinancingReceivableAllowanceForCreditLossesIndividuallyEvaluatedForImpairment1"


@case("0174", (10115, INDIVIDUAL))
def beyond_the_collective_allowance(draft, wrong):
    draft.fact(INDIVIDUAL, -11 if wrong else -10)
    draft.fact("FinancingReceivableAllowanceForCreditLossesCollectivelyEvaluatedForImpairment", 10)


@case("0174", (10115, INDIVIDUAL))
def negative_with_no_offset(draft, wrong):
    draft.fact(INDIVIDUAL, -1 if wrong else 1)


IDENTIFIER = "InvestmentIdentifierAxis"
SPREAD, RATE = "InvestmentBasisSpreadVariableRate", "InvestmentInterestRate"
OWNED, OWNED_COST = "InvestmentOwnedAtFairValue", "InvestmentOwnedAtCost"
TYPE = "InvestmentTypeExtensibleEnumeration"


def holding(name):
    return {IDENTIFIER: Typed(name)}


def _rate(draft, concept, dims):
    draft.fact(concept, "0.05", NOW, dims, decimals=4, unit="pure")


@case("0199", (10653, SPREAD))
def a_spread_over_nothing(draft, wrong):
    _rate(draft, SPREAD, loan := holding("Acme loan"))
    draft.text("InvestmentMaturityDate", "2030-06-30", NOW, loan)
    if not wrong:
        base = "InvestmentVariableInterestRateTypeExtensibleEnumeration"
        draft.enumeration(base, "PrimeRateMember", dims=loan)


@case("0199", (10654, RATE))
def a_rate_with_no_maturity(draft, wrong):
    _rate(draft, RATE, loan := holding("Acme loan"))
    draft.text("InvestmentMaturityDate", "2030-06-30", BEFORE if wrong else NOW, loan)


@case("0199", (10653, SPREAD), (10654, SPREAD), (10654, RATE))
def keys_and_money_market_funds(draft, wrong):
    keys = "" if wrong else "|VRB = PrimeRateMember TYP=MoneyMarketFundsMember"
    _rate(draft, SPREAD, holding(f"Acme fund{keys}"))
    _rate(draft, RATE, fund := holding("Cash fund"))
    draft.enumeration(TYPE, "BondsMember" if wrong else "MoneyMarketFundsMember", dims=fund)


def subtotal(axis, draft, wrong):
    group = {axis: "ex:GroupMember"}
    draft.fact(OWNED, 100, dims=group)
    draft.fact(OWNED, 101 if wrong else 100, dims=group | {"ex:LienAxis": "ex:FirstMember"})


for number, axis in (
    (10722, "EquitySecuritiesByIndustryAxis"),
    (10723, "InvestmentTypeAxis"),
    (10724, "InvestmentIssuerAffiliationAxis"),
    (10725, "InvestmentIssuerNameAxis"),
    (10726, "srt:StatementGeographicalAxis"),
):
    case("0207", (number, OWNED))(partial(subtotal, axis))


@case("0207", (10723, OWNED))
def an_unconsolidated_subsidiary(draft, wrong):
    other = "ex:FundAxis" if wrong else "InvestmentCompanyNonconsolidatedSubsidiaryAxis"
    subtotal("InvestmentTypeAxis", draft, False)
    draft.fact(OWNED, 500, dims={"InvestmentTypeAxis": "ex:GroupMember", other: "ex:JvMember"})


@case("0210", (10734, RATE))
def a_rate_for_no_holding(draft, wrong):
    by_type = {"InvestmentTypeAxis": ["BondsMember"]} if wrong else {}
    draft.cube("Investments", [RATE, SPREAD], by_type, table="ScheduleOfInvestmentsTable")
    if not wrong:
        arcrole = f"{DIMENSIONAL}/hypercube-dimension"
        draft.arc(arcrole, "Investments", "ScheduleOfInvestmentsTable", IDENTIFIER)
    for concept in (RATE, SPREAD):
        _rate(draft, concept, {"InvestmentTypeAxis": "BondsMember"} if wrong else holding("Bond"))


@case("0210", (10734, RATE))
def a_rate_outside_the_schedule(draft, wrong):
    table = "ScheduleOfInvestmentsTable" if wrong else "ScheduleOfShortTermDebtTable"
    draft.cube("Debt", [RATE], {"ShortTermDebtTypeAxis": ["ex:NoteMember"]}, table=table)
    draft.cube("Investments", [RATE], {}, table="ScheduleOfInvestmentsTable")
    _rate(draft, RATE, {"ShortTermDebtTypeAxis": "ex:NoteMember"})
    _rate(draft, RATE, None)


@case("0217", (10745, "DerivativeAssetNotionalAmount"))
def a_swap_as_an_investment(draft, wrong):
    axis = IDENTIFIER if wrong else "OpenSwapContractIdentifierAxis"
    draft.fact("DerivativeAssetNotionalAmount", 5, dims={axis: Typed("Swap 1")})


@case("0219", (10747, "ex:LiabilitiesInExcess"))
def liabilities_in_excess_of_other_assets(draft, wrong):
    rest = "ex:LiabilitiesInExcess" if wrong else "NonInvestmentAssetsLessNonInvestmentLiabilities"
    draft.calculation("Investments", "AssetsNet", [OWNED, "ex:Cash", rest])
    for concept, value in {OWNED: 100, "ex:Cash": 5, rest: -15, "AssetsNet": 90}.items():
        draft.fact(concept, value)


KEYS = "AFF=InvestmentUnaffiliatedIssuerMember ISS=Acme TYP=FixedMaturitiesMember IND=Tools GEO=US"


def keyed_identifier(second, draft, wrong):
    draft.fact(OWNED_COST, 5, dims=holding(f"Acme bond|{KEYS}"))
    draft.fact(OWNED_COST, 5, dims=holding(second if wrong else f"Acme note|{KEYS[:-3]} = TX"))


for numbers, second in (
    ([10948], f"Acme bond|{KEYS} VRB=Prime"),
    ([10949], f"Acme note|{KEYS} STY=Senior"),
    ([10950], f"Acme note|{KEYS} GEO=CA"),
    ([10951], f"Acme note|{KEYS.replace('=US', '=Mars')}"),
    ([10952, 10731], f"Acme note|{KEYS.replace('ISS=Acme', '')}"),
):
    case("0246", *((n, OWNED_COST) for n in numbers))(partial(keyed_identifier, second))

ATTRIBUTES = {
    10730: ("IndustrySector", "EnergySectorMember", NOW),
    10731: ("IssuerName", "ex:AcmeMember", YEAR),
    10732: ("Type", "FixedMaturitiesMember", NOW),
    10733: ("IssuerGeographicRegion", "srt:EuropeMember", NOW),
    10746: ("IssuerAffiliation", "InvestmentUnaffiliatedIssuerMember", NOW),
}


def missing_attribute(missing, draft, wrong):
    draft.fact(OWNED_COST, 5, dims=(bond := holding("Acme bond")))
    for number, (name, member, period) in ATTRIBUTES.items():
        if not (wrong and number == missing):
            concept = f"Investment{name}ExtensibleEnumeration"
            draft.enumeration(concept, member, period=period, dims=bond)


for number in ATTRIBUTES:
    case("0246", (number, OWNED_COST))(partial(missing_attribute, number))
