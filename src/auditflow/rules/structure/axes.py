"""What rule 0001 allows on each axis."""

from typing import NamedTuple

from auditflow.rules.structure.lists import Listed, OnAxes, Source, Under, gaap


class AxisPolicy(NamedTuple):
    number: int
    axis: str
    allowed: Listed  # of the standard members
    extensions: str | None = None  # the names allowed for the filer's members; None: any
    codes: str | None = None  # the prefix of a list of codes that is allowed whole
    open_under: str = ""  # members that may have any children
    barred: Listed | None = None  # where given, the only members that are not allowed
    advice: str = ""


def _open(number: int, axis: str, *also: str | Source) -> AxisPolicy:
    """Takes its standard members, and any of the filer's."""
    return AxisPolicy(number, gaap(axis)[0], Listed(*also, OnAxes(axis)))


def _closed(number: int, axis: str, extensions: str = "") -> AxisPolicy:
    return _open(number, axis)._replace(extensions=extensions)


def _only(number: int, axis: str, *allowed: str | Source) -> AxisPolicy:
    """Takes these standard members, whatever the taxonomy gives it, and any of the filer's."""
    return AxisPolicy(number, gaap(axis)[0], Listed(*allowed))


AXES = (
    _closed(
        51,
        "FairValueByFairValueHierarchyLevelAxis",
        """FairValueInputsLevel1AndLevel2Member FairValueInputsLevel2AndLevel3Member
        FairValueInputsLevel1AndLevel3Member""",
    ),
    _closed(52, "ReclassificationOutOfAccumulatedOtherComprehensiveIncomeAxis"),
    _only(53, "OtherOwnershipInterestsByNameAxis", "OtherOwnershipInterestsNameDomain"),
    _open(
        54,
        "dei:LegalEntityAxis",
        """CoVenturerMember LimitedLiabilityCompanyMember PartnershipMember SpinoffMember
        TrustForBenefitOfEmployeesMember""",
        OnAxes("srt:FederalHomeLoanBankAdvancesBranchOfFHLBBankAxis"),
    ),
    _only(
        56,
        "NoncashOrPartNoncashDivestituresByUniqueNameAxis",
        "NoncashOrPartNoncashDivestitureNameDomain",
    ),
    _open(
        57,
        "srt:ScheduleOfEquityMethodInvestmentEquityMethodInvesteeNameAxis",
        "srt:EquityMethodInvesteeNameDomain",
    ),
    _only(
        58,
        "srt:CounterpartyNameAxis",
        """srt:RepurchaseAgreementCounterpartyNameDomain srt:AffiliatedEntityMember
        srt:ChiefExecutiveOfficerMember srt:ChiefFinancialOfficerMember
        srt:ChiefOperatingOfficerMember srt:DirectorMember srt:GuarantorSubsidiariesMember
        srt:SubsidiaryIssuerMember CorporateJointVentureMember GeneralPartnerMember GovernmentMember
        IndividualMember IndividuallyImmaterialCounterpartiesMember InvestorMember
        SubsidiaryOfCommonParentMember VariableInterestEntityNotPrimaryBeneficiaryMember""",
    ),
    _open(59, "PlanNameAxis"),
    _closed(61, "srt:RangeAxis"),
    _closed(
        62,
        "srt:CurrencyAxis",
        """CENCOEXMember DICOMMember DIPROMember SICADMember SICAD1Member SICAD2Member SIMADIMember
        XBT""",
    )._replace(codes="currency"),
    _closed(63, "PositionAxis", "NetLongPositionMember NetShortPositionMember"),
    _closed(64, "FairValueByMeasurementFrequencyAxis"),
    _closed(65, "FairValueByMeasurementBasisAxis"),
    _closed(66, "HedgingDesignationAxis"),
    _open(
        69,
        "srt:ProductOrServiceAxis",
        """AuctionRateSecuritiesMember AutomobileLoanMember AutomobilesMember CommercialLoanMember
        CommercialRealEstateMember ConstructionLoansMember ConsumerLoanMember GeneralLiabilityMember
        HomeEquityLoanMember HomeEquityMember LetterOfCreditMember LineOfCreditMember LoansMember
        MainlineMember ProfessionalMalpracticeLiabilityMember PublicUtilitiesInventoryPropaneMember
        PublicUtilitiesInventoryWaterMember RealEstateLoanMember RegionalCarrierMember
        ResidentialMortgageMember ResidentialRealEstateMember srt:CrudeOilMember srt:FuelMember
        srt:HeatingOilMember srt:HotelMember srt:NaturalGasLiquidsReservesMember
        srt:NaturalGasReservesMember srt:OilReservesMember srt:SyntheticOilMember""",
        OnAxes(
            """PropertyPlantAndEquipmentByTypeAxis PublicUtilitiesInventoryAxis
            ScheduleOfMalpracticeInsuranceTypeAndTierIdentifierAxis srt:AircraftTypeAxis
            srt:ReserveQuantitiesByTypeOfReserveAxis"""
        ),
    ),
    _closed(
        70,
        "srt:ConsolidationItemsAxis",
        """CorporateAndEliminationsMember CorporateAndReconcilingItemsMember
        CorporateReconcilingItemsAndEliminationsMember EliminationsAndReconcilingItemsMember
        OperatingSegmentsAfterReconcilingItemsAndEliminationsMember
        OperatingSegmentsAndCorporateNonSegmentMember
        OperatingSegmentsExcludingIntersegmentEliminationMember
        OtherOperatingSegmentsAndIntersegmentEliminationsMember""",
    )._replace(
        open_under="MaterialReconcilingItemsMember srt:ConsolidationEliminationsMember",
        advice="Put a segment on the segments axis, and a reconciling item or an elimination "
        "under us-gaap:MaterialReconcilingItemsMember or srt:ConsolidationEliminationsMember.",
    ),
    _only(71, "DefinedBenefitPlanByPlanAssetCategoriesAxis")._replace(
        barred=Listed(
            OnAxes(
                """RetirementPlanFundingStatusAxis RetirementPlanNameAxis
                RetirementPlanSponsorLocationAxis RetirementPlanTypeAxis"""
            )
        ),
        advice="It describes a plan, not a kind of asset: move it to the axis for the plan's "
        "type, name, location or funding status.",
    ),
    _open(72, "AwardDateAxis"),
    _closed(74, "SubsequentEventTypeAxis"),
    _open(
        75,
        "StatementEquityComponentsAxis",
        """AccumulatedNetGainLossFromCashFlowHedgesAttributableToNoncontrollingInterestMember
        AccumulatedNetGainLossFromCashFlowHedgesIncludingPortionAttributableToNoncontrollingInterestMember
        AccumulatedNetGainLossFromDesignatedOrQualifyingCashFlowHedgesMember
        TrustForBenefitOfEmployeesMember""",
    )._replace(
        advice="Use a component of equity, such as common stock or retained earnings, and put a "
        "class of stock on us-gaap:StatementClassOfStockAxis."
    ),
    _open(76, "srt:StatementScenarioAxis"),
    _open(77, "PreferredUnitsByNameAxis"),
    _open(78, "RetirementPlanNameAxis"),
    _open(79, "srt:OwnershipAxis")._replace(codes="exch"),
    _open(80, "srt:MajorCustomersAxis"),
    _open(81, "StatementBusinessSegmentsAxis"),
    _open(82, "AssetAcquisitionAxis"),
    _only(
        83,
        "RetirementPlanSponsorLocationAxis",
        "RetirementPlanSponsorLocationDomain DomesticPlanMember ForeignPlanMember",
        Under("srt:StatementGeographicalAxis"),
    ),
    _open(9366, "BusinessAcquisitionAxis"),
)
