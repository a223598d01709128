from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import CONTRACT_REVENUE
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.cubes import Cube
from auditflow.xbrl.values import without_axes

RULE = dqc_rule(
    "0071",
    "Revenue or cost on a single product",
    kind="structure",
    idle="no statement gives revenue or its cost for just one product or service",
    relies_on=("tables",),
)

_PRODUCTS, _DOMAIN = "srt:ProductOrServiceAxis", "srt:ProductsAndServicesDomain"
_TRANSITION = "us-gaap:InitialApplicationPeriodCumulativeEffectTransitionAxis"
# Each line, and the concept that says what kind it is.
_KINDS = dict.fromkeys(sorted(CONTRACT_REVENUE), "us-gaap:TypeOfRevenueExtensibleList") | {
    "us-gaap:CostOfGoodsAndServicesSold": "us-gaap:TypeOfCostGoodOrServiceExtensibleList"
}


@RULE.assertion(7646)
def single_product_has_a_total(env: Environment) -> Conditions:
    """Where a statement's table has just one product or service, revenue from contracts and the
    cost of sales on that member must also be reported without it."""
    for cube in env.cubes:
        if _has_one_product(env, cube):
            facts = (fact for concept in _KINDS for fact in env.facts_of(concept))
            for fact in filter(cube.holds, facts):
                if member := fact.member(_PRODUCTS):
                    total = without_axes(fact.dimensions, _PRODUCTS)
                    condition = require(
                        env.aligned_facts(fact, dimensions=total),
                        fact,
                        "{reported} for {member:label}, the statement's only product or service, "
                        "and has no total. Remove {axis:concept} and name the product "
                        "as the value of {kind:concept}, or tag the amount again without the axis.",
                        member=member,
                        axis=_PRODUCTS,
                        kind=_KINDS[fact.concept],
                    )
                    is_disputed = len(env.aligned_facts(fact)) > 1
                    condition.excused_if(is_disputed, "the fact has inconsistent duplicates")
                    yield condition.at(cube.role, _PRODUCTS)


def _has_one_product(env: Environment, cube: Cube) -> bool:
    axis = cube.axes.get(_PRODUCTS)
    if not axis or _DOMAIN not in axis.domains or len(axis.members) != 1:
        return False
    return _TRANSITION not in cube.axes and env.statement(cube.role) in env.financial_statements
