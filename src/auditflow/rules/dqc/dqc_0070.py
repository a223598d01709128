from collections.abc import Iterable

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.relation import Relation, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.axes import ASSET_CATEGORIES, PLAN_ASSETS
from auditflow.rules.kit import Conditions, compare
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.values import without_axes

RULE = dqc_rule(
    "0070",
    "Plan assets add up by category",
    kind="sum",
    idle="no table gives a retirement plan's assets both by category and in total",
    relies_on=("tables",),
)

_WITHIN = "us-gaap:DefinedBenefitPlanPlanAssetsInvestmentWithinPlanAssetCategoryAmount"


def _roles(env: Environment) -> Iterable[str]:
    return dict.fromkeys(cube.role for cube in env.cubes if _is_breakdown(env, cube))


def _is_breakdown(env: Environment, cube: Cube) -> bool:
    if PLAN_ASSETS not in cube.primary_items or ASSET_CATEGORIES not in cube.axes:
        return False
    lines = filter(None, map(env.concept, cube.primary_items))
    rolls_forward = any(line.is_monetary and line.period_type == "duration" for line in lines)
    return not rolls_forward and "srt:RangeAxis" not in cube.axes


@RULE.assertion(7645, each=_roles)
def categories_add_up(env: Environment, role: str) -> Conditions:
    """In a table of plan assets by category, the categories must add up to the total within two
    units of the coarsest precision. A category below one that has a value is left out. Tables with
    flows or with the range axis are not tested, nor are categories that add up to zero."""
    cubes = [cube for cube in env.cubes_in(role) if ASSET_CATEGORIES in cube.axes]
    axes = [cube.axes[ASSET_CATEGORIES] for cube in cubes]
    above: dict[str, set[str]] = {}
    for axis in axes:
        for member in axis.parents:
            above.setdefault(member, set()).update(axis.ancestors(member))
    facts = (f for f in env.numbers_of(PLAN_ASSETS) if f.member(ASSET_CATEGORIES) in above)
    columns = grouped_by(
        env.in_tables(role, facts),
        lambda f: (without_axes(f.dimensions, ASSET_CATEGORIES), f.period, f.unit, f.entity),
    )
    for (others, *_), column in columns.items():
        given = grouped_by(column, lambda fact: fact.member(ASSET_CATEGORIES) or "")
        tops = [member for member in given if above[member].isdisjoint(given)]
        parts = [fact for member in tops for fact in given[member]]
        for total in env.aligned(column[0], dimensions=others):
            decimals = min(5, coarsest(total, *parts))
            relation = Relation("dimension", total, "=", added(parts), decimals, slack=2)
            condition = compare(
                relation,
                "{reported}, which is {gap} than the sum of its categories, {computed}: "
                "{tops:label}. Correct the wrong value, tag a missing category, or put the members "
                "of a subtotal below it. Tag an amount that is part of a category as {within}.",
                tops=tops,
                within=_WITHIN,
            )
            condition.excused_if(not relation.computed, "the categories add up to zero")
            yield condition.at(role, ASSET_CATEGORIES)
