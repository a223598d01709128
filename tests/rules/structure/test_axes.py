"""Rule 0001."""

from support.draft import YEAR
from support.scenarios import fasb_axis, fasb_presents, scenario

STRAY, OWN = "LandAndBuildingMember", "ex:OwnMember"
RANGE, ITEMS = "srt:RangeAxis", "srt:ConsolidationItemsAxis"
# The assertion, the axis, FASB's domain and members for it, what else it takes, what it does not.
AXES = [
    (
        51,
        "FairValueByFairValueHierarchyLevelAxis",
        ["FairValueMeasurementsFairValueHierarchyDomain", "FairValueInputsLevel1Member"],
        ["ex:FairValueInputsLevel1AndLevel2Member"],
        OWN,
    ),
    (
        52,
        "ReclassificationOutOfAccumulatedOtherComprehensiveIncomeAxis",
        ["ReclassificationOutOfAccumulatedOtherComprehensiveIncomeDomain"],
        [],
        OWN,
    ),
    (53, "OtherOwnershipInterestsByNameAxis", ["OtherOwnershipInterestsNameDomain"], [OWN], STRAY),
    (54, "dei:LegalEntityAxis", ["dei:EntityDomain"], [OWN, "SpinoffMember"], STRAY),
    (
        56,
        "NoncashOrPartNoncashDivestituresByUniqueNameAxis",
        ["NoncashOrPartNoncashDivestitureNameDomain"],
        [OWN],
        STRAY,
    ),
    (
        57,
        "srt:ScheduleOfEquityMethodInvestmentEquityMethodInvesteeNameAxis",
        ["srt:EquityMethodInvesteeNameDomain", "OtherInvesteesMember"],
        [OWN],
        STRAY,
    ),
    (
        58,
        "srt:CounterpartyNameAxis",
        ["srt:RepurchaseAgreementCounterpartyNameDomain"],
        [OWN, "InvestorMember"],
        STRAY,
    ),
    (59, "PlanNameAxis", ["PlanNameDomain"], [OWN], STRAY),
    (61, RANGE, ["srt:RangeMember", "srt:MaximumMember"], [], OWN),
    (62, "srt:CurrencyAxis", ["srt:OtherCurrencyMember"], ["ex:DICOMMember"], OWN),
    (63, "PositionAxis", ["PositionDomain", "LongMember"], ["ex:NetLongPositionMember"], OWN),
    (64, "FairValueByMeasurementFrequencyAxis", ["FairValueMeasurementFrequencyDomain"], [], STRAY),
    (65, "FairValueByMeasurementBasisAxis", ["FairValueDisclosureItemAmountsDomain"], [], OWN),
    (66, "HedgingDesignationAxis", ["HedgingDesignationDomain", "NondesignatedMember"], [], OWN),
    (
        69,
        "srt:ProductOrServiceAxis",
        ["srt:ProductsAndServicesDomain", "ProductMember"],
        [OWN, "srt:HotelMember", "srt:B737Member"],
        "CommonStockMember",
    ),
    (70, ITEMS, ["srt:ConsolidationItemsDomain"], ["ex:CorporateAndEliminationsMember"], OWN),
    (
        71,
        "DefinedBenefitPlanByPlanAssetCategoriesAxis",
        ["PlanAssetCategoriesDomain"],
        [OWN, STRAY],
        "PensionPlansDefinedBenefitMember",
    ),
    (72, "AwardDateAxis", ["AwardDateDomain"], [OWN], STRAY),
    (74, "SubsequentEventTypeAxis", ["SubsequentEventTypeDomain"], [], OWN),
    (
        75,
        "StatementEquityComponentsAxis",
        ["EquityComponentDomain", "CommonStockMember"],
        [OWN, "TrustForBenefitOfEmployeesMember"],
        "CommonClassAMember",
    ),
    (
        76,
        "srt:StatementScenarioAxis",
        ["srt:ScenarioUnspecifiedDomain", "ScenarioPlanMember"],
        [OWN],
        STRAY,
    ),
    (77, "PreferredUnitsByNameAxis", ["PreferredUnitsClassDomain"], [OWN], STRAY),
    (78, "RetirementPlanNameAxis", ["RetirementPlanNameDomain"], [OWN], STRAY),
    (79, "srt:OwnershipAxis", ["srt:OwnershipDomain"], [OWN], STRAY),
    (80, "srt:MajorCustomersAxis", ["srt:NameOfMajorCustomerDomain"], [OWN], STRAY),
    (81, "StatementBusinessSegmentsAxis", ["SegmentDomain", "CorporateMember"], [OWN], STRAY),
    (82, "AssetAcquisitionAxis", ["AssetAcquisitionDomain"], [OWN], STRAY),
    (
        83,
        "RetirementPlanSponsorLocationAxis",
        ["RetirementPlanSponsorLocationDomain", "ForeignPlanMember"],
        [OWN, "srt:EuropeMember"],
        STRAY,
    ),
    (9366, "BusinessAcquisitionAxis", ["BusinessAcquisitionAcquireeDomain"], [OWN], STRAY),
]


def table(draft, role, axis, domain, members):
    draft.cube(role, ["Revenues"], {axis: members}, domains={axis: domain})


@scenario("0001", *((row[0], "Revenues") for row in AXES))
def test_each_axis_takes_only_its_members(draft, wrong):
    fasb_axis(draft, "srt:AircraftTypeAxis", "srt:AircraftTypeMember", "srt:B737Member")
    plans = "RetirementPlanTypeAxis", "RetirementPlanTypeDomain", "PensionPlansDefinedBenefitMember"
    fasb_axis(draft, *plans)
    fasb_presents(draft, "srt:StatementGeographicalAxis", "srt:EuropeMember")
    for number, axis, (domain, *standard), also, stranger in AXES:
        fasb_axis(draft, axis, domain, *standard)
        members = [*standard, *also, *([stranger] if wrong else [])]
        table(draft, f"Table{number}", axis, domain, members)
        for member in members:
            draft.fact("Revenues", 10, YEAR, {axis: member})


@scenario("0001", (70, "ex:RoyaltiesMember"))
def test_eliminations_may_have_children_and_a_wrong_member_needs_no_fact(draft, wrong):
    eliminations, domain = "srt:ConsolidationEliminationsMember", "srt:ConsolidationItemsDomain"
    fasb_axis(draft, ITEMS, domain, eliminations)
    beside, under = [eliminations, "ex:RoyaltiesMember"], {eliminations: ["ex:RoyaltiesMember"]}
    table(draft, "Segments", ITEMS, domain, beside if wrong else under)


@scenario("0001", (61, "ex:RangeDomain"))
def test_a_wrong_default_is_one_finding(draft, wrong):
    fasb_axis(draft, RANGE, "srt:RangeMember", "srt:MaximumMember")
    domain = "ex:RangeDomain" if wrong else "srt:RangeMember"
    table(draft, "Ranges", RANGE, domain, ["srt:MaximumMember"])
    draft.fact("Revenues", 10, YEAR)
