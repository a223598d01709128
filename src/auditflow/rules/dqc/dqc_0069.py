from auditflow.environment import Environment
from auditflow.environment.relation import coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import ASSET_CATEGORIES, PLAN_ASSETS
from auditflow.rules.dqc.plan_assets import has_category
from auditflow.rules.kit import Conditions, at_most
from auditflow.xbrl.values import Fact, with_member, without_axes

RULE = dqc_rule(
    "0069",
    "An investment within a category of plan assets",
    kind="structure",
    idle="the filing gives no amount of an investment within a retirement plan's assets",
)

_PARTS = {
    7642: "us-gaap:DefinedBenefitPlanPlanAssetsInvestmentWithinPlanAssetCategoryAmount",
    7643: "us-gaap:DefinedBenefitPlanAmountOfEmployerAndRelatedPartySecuritiesIncludedInPlanAssets",
}


@RULE.assertion()
def investment_is_within_its_category(env: Environment) -> Conditions:
    """The amount of an investment within a category of plan assets, or of the employer's securities
    among them, must have a member of the categories axis. It must not exceed the plan assets of the
    category directly above that member."""
    for number, concept in _PARTS.items():
        for part in env.facts_of(concept):
            yield has_category(env, part).numbered(number)
            for category, whole in _categories(env, part):
                condition = at_most(
                    part,
                    whole,
                    "{reported}, which is more than all the plan assets in {category:label}, "
                    "{limit}. Correct one of the values, or put {member:label} below the category "
                    "that it is part of.",
                    coarsest(part, whole),
                    category=category,
                    member=part.member(ASSET_CATEGORIES),
                )
                yield condition.numbered(number).at(axis=ASSET_CATEGORIES, detail=category)


def _categories(env: Environment, part: Fact) -> list[tuple[str, Fact]]:
    """The members directly above a number's, with their plan assets."""
    if part.is_nil or not (member := part.member(ASSET_CATEGORIES)):
        return []
    axes = (cube.axes[ASSET_CATEGORIES] for cube in env.cubes if ASSET_CATEGORIES in cube.axes)
    others = without_axes(part.dimensions, ASSET_CATEGORIES)
    return [
        (category, whole)
        for category in dict.fromkeys(p for axis in axes for p in axis.parents.get(member, ()))
        for whole in env.aligned(part, PLAN_ASSETS, with_member(others, ASSET_CATEGORIES, category))
    ]
