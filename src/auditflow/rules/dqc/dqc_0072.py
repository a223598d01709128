from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.plan_assets import has_category
from auditflow.rules.kit import Conditions

RULE = dqc_rule(
    "0072",
    "A share of a category of plan assets without the category",
    kind="structure",
    idle="the filing gives no investment's share of a category of plan assets",
)

_SHARE = "us-gaap:DefinedBenefitPlanPlanAssetsInvestmentWithinPlanAssetCategoryPercentage"


@RULE.assertion(7647)
def share_has_a_category(env: Environment) -> Conditions:
    """The percentage of an investment within a category of plan assets must have a member of the
    categories axis."""
    return (has_category(env, fact) for fact in env.facts_of(_SHARE))
