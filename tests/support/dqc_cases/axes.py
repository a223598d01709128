"""Concepts that need or bar an axis, and members in the wrong place."""

from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR, Typed

TIMING = "RevenueRemainingPerformanceObligationExpectedTimingOfSatisfaction"
START, DURATION = f"{TIMING}StartDateAxis", f"{TIMING}Period1"
OBLIGATION = "RevenueRemainingPerformanceObligation"
REVENUE = "RevenueFromContractWithCustomerExcludingAssessedTax"
STATUTORY = "IncomeTaxReconciliationIncomeTaxExpenseBenefitAtFederalStatutoryIncomeTaxRate"
DOMICILE, JURISDICTION = "TaxJurisdictionOfDomicileExtensibleEnumeration", "IncomeTaxAuthorityAxis"
PRODUCTS, GEOGRAPHY = "srt:ProductOrServiceAxis", "srt:StatementGeographicalAxis"
INTANGIBLES, PARTIES = (
    "FiniteLivedIntangibleAssetsByMajorClassAxis",
    "RelatedPartyTransactionsByRelatedPartyAxis",
)
MINIMUM = {"srt:RangeAxis": "srt:MinimumMember"}
SCENARIO = {"srt:StatementScenarioAxis": "ScenarioAdjustmentMember"}
ADOPTION = {
    "srt:CumulativeEffectPeriodOfAdoptionAxis": (
        "srt:CumulativeEffectPeriodOfAdoptionAdjustmentMember"
    )
}
LEASES = "AccountingStandardsUpdate201602Member"
UPDATE = {"AdjustmentsForNewAccountingPronouncementsAxis": LEASES}
HOLDING = {"InvestmentIdentifierAxis": Typed("Acme, first lien")}
AT_HOME = {JURISDICTION: "country:US"}


def amount(period=NOW):
    return lambda draft, concept, dims: draft.fact(concept, 5, period, dims)


def share(period=NOW):
    return lambda draft, concept, dims: draft.fact(concept, 0.5, period, dims, 2, "pure")


def words(value, period=NOW):
    return lambda draft, concept, dims: draft.text(concept, value, period, dims)


def names_leases(draft, concept, dims):
    draft.enumeration(concept, LEASES, period=YEAR, dims=dims)


def retagged(concept, tag, wrong_dims, right_dims, draft, wrong):
    tag(draft, concept, wrong_dims if wrong else right_dims)


def retaggings(*rows):
    """A row is a rule, an assertion, a concept, how to tag it, and wrong and right dimensions."""
    for rule, number, *row in rows:
        case(rule, (number, row[0]))(partial(retagged, *row))


retaggings(
    ("0074", 7649, OBLIGATION, amount(), {START: Typed(None)}, {START: Typed("2026-01-01")}),
    ("0077", 7654, DURATION, words("P1Y"), {}, {START: Typed("2026-01-01")}),
    ("0077", 7654, DURATION, words("P1Y"), {START: Typed(None)}, MINIMUM),
    (
        *("0078", 7655, "MinorityInterestOwnershipPercentageByParent", share()),
        {"dei:LegalEntityAxis": "ex:SubMember"},
        {"srt:OwnershipAxis": "ex:SubMember"},
    ),
    ("0089", 9373, "OperatingLeaseWeightedAverageRemainingLeaseTerm1", words("P4Y"), MINIMUM, {}),
    ("0089", 9373, "FinanceLeaseWeightedAverageRemainingLeaseTerm1", words("P4Y"), MINIMUM, {}),
    (
        *("0142", 9864, "InvestmentOwnedAtCost", amount()),
        HOLDING | {"InvestmentTypeAxis": "ex:LoansMember"},
        HOLDING | MINIMUM | {"dei:LegalEntityAxis": "ex:FundMember"},
    ),
    ("0233", 10926, "Assets", amount(), UPDATE | SCENARIO, UPDATE | ADOPTION),
    ("0233", 10927, "AccountingStandardsUpdateExtensibleList", names_leases, SCENARIO, ADOPTION),
    ("0234", 10928, "EffectiveIncomeTaxRateReconciliationGiltiAmount", amount(YEAR), AT_HOME, {}),
    ("0234", 10929, "EffectiveIncomeTaxRateReconciliationFdiiPercent", share(YEAR), AT_HOME, {}),
    ("0239", 10938, "CapitalizedComputerSoftwareNet", amount(), {INTANGIBLES: "ex:AppMember"}, {}),
)


@case("0041", (73, "StatementClassOfStockAxis"))
def an_axis_keeps_its_default(draft, wrong):
    domains = {} if wrong else {"StatementClassOfStockAxis": "ClassOfStockDomain"}
    axes = {"StatementClassOfStockAxis": ["CommonClassAMember"], "ex:OwnAxis": ["ex:OwnMember"]}
    draft.cube("Stock", ["CommonStockValue"], axes, domains=domains)


@case("0071", (7646, REVENUE))
def a_single_product_has_a_total(draft, wrong):
    domains = {PRODUCTS: "srt:ProductsAndServicesDomain"}
    draft.role("Note", "Disclosure")
    draft.cube("Income", [REVENUE], {PRODUCTS: ["ProductMember"]}, domains=domains)
    draft.cube("Note", [REVENUE], {PRODUCTS: ["ServiceMember"]}, domains=domains)
    draft.fact(REVENUE, 5, YEAR, {PRODUCTS: "ProductMember"})
    draft.fact(REVENUE, 5, "2023-01-01/2023-12-31", {PRODUCTS: "ServiceMember"})
    draft.fact(REVENUE, 5, LAST_YEAR if wrong else YEAR)


@case("0076", (7653, OBLIGATION))
def a_start_date_has_a_duration(draft, wrong):
    draft.fact(OBLIGATION, 9)
    draft.fact(OBLIGATION, 5, dims={START: Typed("2026-01-01"), PRODUCTS: "ServiceMember"})
    start = Typed("2027-01-01" if wrong else "2026-01-01")
    draft.text(DURATION, "P1Y", BEFORE, {START: start} | MINIMUM)


@case("0152", (10116, "OpenTaxYear"))
def open_years_are_one_fact(draft, wrong):
    year = {"TaxPeriodAxis": "ex:Year2024Member"}
    draft.fact("OperatingLossCarryforwards", 5, dims=year)
    draft.text("OpenTaxYear", "2024", dims=year if wrong else None)


def parties(wrong_members, draft, wrong):
    members = {"NonrelatedPartyMember": [], "RelatedPartyMember": ["ex:FounderMember"]}
    draft.cube("Balance", ["OtherLiabilities"], {PARTIES: wrong_members if wrong else members})


for number, members in (
    (10082, {"NonrelatedPartyMember": ["ex:BankMember"], "RelatedPartyMember": []}),
    (10092, ["NonrelatedPartyMember", "ex:FounderMember"]),
):
    case("0160", (number, "NonrelatedPartyMember"))(partial(parties, members))


@case("0166", (10090, "Goodwill"))
def a_dimensional_fact_is_in_a_table(draft, wrong):
    draft.cube("Note", ["Goodwill"], {PRODUCTS: ["ProductMember"]})
    draft.fact("Goodwill", 5, dims={PRODUCTS: "ServiceMember"})
    draft.fact(OBLIGATION, 5, dims={START: Typed("2026-01-01")})
    if not wrong:  # one fact in a table is enough
        draft.fact("Goodwill", 5, dims={PRODUCTS: "ProductMember"})


def places(wrong_members, right_members, draft, wrong):
    members = wrong_members if wrong else right_members
    domains = {GEOGRAPHY: "srt:SegmentGeographicalDomain"}
    draft.cube("Regions", ["Revenues"], {GEOGRAPHY: members}, domains=domains)


for number, member, others, right in (
    (10743, "ex:AbroadMember", ["country:US"], ["country:US", "NonUsMember"]),
    (10744, "ex:DomesticMember", ["NonUsMember"], ["country:US", "country:CA", "ex:OtherMember"]),
):
    case("0216", (number, member))(partial(places, [member, *others], right))


@case("0234", (10930, STATUTORY))
def the_domicile_is_named(draft, wrong):
    draft.fact(STATUTORY, 21, YEAR)
    draft.fact(STATUTORY, 20, LAST_YEAR)
    if not wrong:
        draft.enumeration(DOMICILE, "country:US", period=YEAR)


@case("0236", (10933, "IncomeTaxesPaidNet"))
def home_is_one_of_several_jurisdictions(draft, wrong):
    draft.enumeration(DOMICILE, "country:US", period=YEAR)
    draft.fact("IncomeTaxesPaidNet", 5, YEAR, AT_HOME)
    draft.fact("IncomeTaxesPaidNet", 2, LAST_YEAR, None if wrong else {JURISDICTION: "country:CA"})


@case("0242", (10943, "FiniteLivedIntangibleAssetsNet"))
def software_for_sale_has_its_concepts(draft, wrong):
    draft.labels["ex:AppMember"] = "Software to be sold" if wrong else "Software for internal use"
    draft.fact("FiniteLivedIntangibleAssetsNet", 5, dims={INTANGIBLES: "ex:AppMember"})


@case("0245", (10947, "srt:ConsolidatedEntitiesAxis"))
def a_statement_goes_by_legal_entity(draft, wrong):
    draft.role("Guarantors", "Disclosure")
    draft.show("Guarantors", "srt:ConsolidatedEntitiesAxis", "Assets")
    axis = "srt:ConsolidatedEntitiesAxis" if wrong else "dei:LegalEntityAxis"
    draft.show("BalanceSheet", axis, "Assets")
    draft.fact("Assets", 5)


@case("0250", (10962, "ex:NotesMember"))
def a_member_keeps_to_one_class_of_axis(draft, wrong):
    other = "DebtInstrumentAxis" if wrong else "FinancialInstrumentAxis"
    axes = {"LongtermDebtTypeAxis": ["ex:NotesMember"], other: ["ex:NotesMember"]}
    draft.cube("Debt", ["LongTermDebt"], axes)


@case("0250", (10962, "ex:FoundersMember"))
def a_class_of_stock_may_be_a_component(draft, wrong):
    founders = ["ex:FoundersMember"]
    classes = founders if wrong else {"CommonClassBMember": founders}
    axes = {"StatementClassOfStockAxis": classes, "StatementEquityComponentsAxis": founders}
    draft.cube("Equity", ["StockholdersEquity"], axes)
