from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit.shapes import Barred

RULE = dqc_rule(
    "0107",
    "The table of intangible assets from a business combination",
    kind="structure",
    idle="the filing has no table of acquired intangible assets",
)

RULE.table(
    "The table of intangible assets that were acquired outside a business combination must not be "
    "on the axis of business acquisitions.",
    Barred(
        9557,
        "ScheduleOfAcquiredFiniteLivedIntangibleAssetsByMajorClassTextBlock",
        "BusinessAcquisitionAxis",
        "it is for assets that were acquired outside a business combination. Tag the table with "
        "us-gaap:ScheduleOfFiniteLivedIntangibleAssetsAcquiredAsPartOfBusinessCombinationTextBlock.",
    ),
)
