from functools import partial

from support.dqc_cases import case
from support.dqc_cases.axes import GEOGRAPHY, amount, retaggings, share
from support.draft import BEFORE, PARENT_CHILD, YEAR

LOCATION, CATEGORIES = (
    "RetirementPlanSponsorLocationAxis",
    "DefinedBenefitPlanByPlanAssetCategoriesAxis",
)
ASSETS, OWED = "DefinedBenefitPlanFairValueOfPlanAssets", "DefinedBenefitPlanBenefitObligation"
WITHIN = "DefinedBenefitPlanPlanAssetsInvestmentWithinPlanAssetCategory"
EMPLOYERS = "DefinedBenefitPlanAmountOfEmployerAndRelatedPartySecuritiesIncludedInPlanAssets"
DOMESTIC, FOREIGN, US = "DomesticPlanMember", "ForeignPlanMember", "country:US"
STOCKS, BONDS, TECH = ({CATEGORIES: f"ex:{name}Member"} for name in ("Stocks", "Bonds", "Tech"))

retaggings(
    ("0052", 7487, OWED, amount(), {LOCATION: DOMESTIC}, {LOCATION: US}),
    ("0069", 7642, f"{WITHIN}Amount", amount(), {}, TECH),
    ("0069", 7643, EMPLOYERS, amount(), {}, TECH),
    ("0072", 7647, f"{WITHIN}Percentage", share(), {}, TECH),
)


def by_category(draft, role, *lines, axes=None):
    members = {"ex:StocksMember": ["ex:TechMember"], "ex:BondsMember": []}
    domains = {CATEGORIES: "PlanAssetCategoriesDomain"}
    draft.role(role, "Disclosure")
    draft.cube(role, [ASSETS, *lines], {CATEGORIES: members} | (axes or {}), domains=domains)


@case("0053", (7489, OWED))
def a_foreign_plan_is_not_non_us(draft, wrong):
    member = "NonUsMember" if wrong else FOREIGN
    draft.cube("Plans", [OWED], {LOCATION: [member]})
    draft.fact(OWED, 5, dims={LOCATION: member})


@case("0053", (7489, "NonUsMember"))
def not_even_without_facts(draft, wrong):
    draft.cube("Plans", [OWED], {LOCATION: ["NonUsMember" if wrong else FOREIGN]})


def a_plans_table(table, draft, wrong):
    draft.cube("Plans", [OWED], {GEOGRAPHY if wrong else LOCATION: [US]}, table)


for number, table in (
    (7490, "ScheduleOfDefinedBenefitPlansDisclosuresTable"),
    (7491, "DefinedContributionPlanTable"),
    (7492, "DefinedBenefitPlansAndOtherPostretirementBenefitPlansDisclosuresTable"),
):
    case("0054", (number, table))(partial(a_plans_table, table))


def locations(wrong_tree, draft, wrong):
    domain = "RetirementPlanSponsorLocationDomain"
    draft.show("Plans", LOCATION, OWED)
    draft.arc(PARENT_CHILD, "Plans", LOCATION, domain)
    for member, below in (wrong_tree if wrong else {DOMESTIC: [US], FOREIGN: []}).items():
        draft.arc(PARENT_CHILD, "Plans", domain, member)
        for country in below:
            draft.arc(PARENT_CHILD, "Plans", member, country)
    draft.fact(OWED, 5, dims={LOCATION: US if wrong else FOREIGN})


for tree, *faults in (
    ({US: []}, (7493, LOCATION), (9842, US)),
    ({US: [], FOREIGN: ["country:CA"]}, (9842, US)),
    ({DOMESTIC: []}, (9843, DOMESTIC)),
    ({DOMESTIC: [US], FOREIGN: []}, (9844, FOREIGN)),
):
    case("0055", *faults)(partial(locations, tree))


@case("0068", (7641, ASSETS))
def plan_assets_have_no_geography(draft, wrong):
    draft.fact("Revenues", 9, YEAR, {GEOGRAPHY: US})
    draft.fact(ASSETS, 5, dims={GEOGRAPHY if wrong else LOCATION: US})


@case("0070", (7645, ASSETS))
def categories_add_up(draft, wrong):
    by_category(draft, "Assets")
    for value, dims in ((103 if wrong else 102, None), (60, STOCKS), (20, TECH), (40, BONDS)):
        draft.fact(ASSETS, value, dims=dims)
    draft.fact(ASSETS, 90, BEFORE)
    draft.fact(ASSETS, 0, BEFORE, BONDS)


@case("0070", (7645, ASSETS), status="not_applicable")
def a_roll_forward_need_not_add_up(draft, wrong):
    flows = [] if wrong else ["DefinedBenefitPlanActualReturnOnPlanAssetsStillHeld"]
    by_category(draft, "Level3", *flows)
    by_category(draft, "Targets", axes={"srt:RangeAxis": ["srt:MinimumMember"]})
    draft.fact(ASSETS, 100)
    draft.fact(ASSETS, 20, dims=TECH)


@case("0073", (7648, "AssetsFairValueDisclosure"))
def categories_take_a_plans_concepts(draft, wrong):
    draft.fact("AssetsFairValueDisclosure" if wrong else ASSETS, 5, dims=STOCKS)
    draft.fact("ex:PlanReceivables", 5, dims=STOCKS)
