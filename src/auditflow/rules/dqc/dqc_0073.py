from auditflow.environment import Environment
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.axes import ASSET_CATEGORIES, PLAN_ASSETS
from auditflow.rules.kit.shapes import Unfit
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0073",
    "Other concepts on the axis of plan asset categories",
    kind="structure",
    idle="no fact is given by category of plan assets",
)

_ALLOWED = concepts(data("0073")["allowed"])
_ONCE_ALLOWED = concepts(data("0073")["allowed_until_2025"])


def _is_unfit(env: Environment, concept: str) -> bool:
    if concept in _ONCE_ALLOWED:
        return (env.taxonomy.year or 0) > 2025
    return env.is_standard(concept) and concept not in _ALLOWED


RULE.table(
    """The axis of plan asset categories takes only the standard concepts that describe a plan's
    assets, such as their fair value, allocation, return and level 3 movements. It takes any of the
    filer's own concepts.""",
    Unfit(
        7648,
        ASSET_CATEGORIES,
        _is_unfit,
        "its concept is not one that describes a category of a plan's assets. Remove the axis, or "
        f"use such a concept: {PLAN_ASSETS} for a balance, "
        "us-gaap:DefinedBenefitPlanWeightedAverageAssetAllocations for a percentage, or for a "
        "movement one like us-gaap:DefinedBenefitPlanActualReturnOnPlanAssetsStillHeld or "
        "us-gaap:DefinedBenefitPlanPurchasesSalesAndSettlements.",
    ),
)
