from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit.shapes import Needs

RULE = dqc_rule(
    "0078",
    "Ownership without the entity that is owned",
    kind="structure",
    idle="the filing gives no ownership interest in a subsidiary or a partnership",
)

RULE.table(
    """An ownership interest in a subsidiary, a limited liability company or a partnership must name
    that entity on the ownership axis.""",
    Needs(
        7655,
        """MinorityInterestOwnershipPercentageByParent
        MinorityInterestOwnershipPercentageByNoncontrollingOwners
        SubsidiaryOfLimitedLiabilityCompanyOrLimitedPartnershipOwnershipInterest
        LimitedLiabilityCompanyLLCOrLimitedPartnershipLPMembersOrLimitedPartnersOwnershipInterest
        LimitedLiabilityCompanyLLCOrLimitedPartnershipLPManagingMemberOrGeneralPartnerOwnershipInterest
        """,
        "srt:OwnershipAxis",
        "Add that axis, with a member for the entity that is owned.",
    ),
)
