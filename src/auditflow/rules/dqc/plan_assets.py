"""What a retirement plan holds within one category of its assets."""

from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc.axes import ASSET_CATEGORIES
from auditflow.rules.kit import Condition, require
from auditflow.xbrl.values import DIMENSION_DOMAIN, Fact


def has_category(env: Environment, fact: Fact) -> Condition:
    """The axis's domain is no category: it stands for all of the assets."""
    member = fact.member(ASSET_CATEGORIES)
    return require(
        member and member not in below(env.graph, DIMENSION_DOMAIN, [ASSET_CATEGORIES]),
        fact,
        "{reported} without a category of plan assets. Add a member of {axis:concept} for the "
        "investment, below the member of the category that it is part of.",
        axis=ASSET_CATEGORIES,
    )
