from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.leases import PLACED, Placed, liability
from auditflow.rules.dqc.locations import ANNUAL_REPORTS

RULE = dqc_rule(
    "0124",
    "Finance leases and lease assets with no line",
    kind="structure",
    idle="the filing is not an annual report with a lease asset or a finance lease liability",
    relies_on=("statements",),
)

RULE.table(
    f"""A right-of-use asset or a finance lease liability {PLACED} One location that has all of the
    amount will do for an asset, but not for a liability.""",
    *liability("FinanceLease", 9584, 9585, 9586),
    Placed(
        9587,
        "FinanceLeaseRightOfUseAsset",
        within="PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAsset"
        "AfterAccumulatedDepreciationAndAmortization",
    ),
    Placed(9588, "OperatingLeaseRightOfUseAsset"),
    forms=ANNUAL_REPORTS,
)
