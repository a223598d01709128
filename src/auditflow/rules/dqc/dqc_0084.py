from decimal import Decimal
from heapq import nlargest

from auditflow.environment import Environment
from auditflow.environment.periods import Run, Runs, lines_over_time
from auditflow.environment.relation import Relation, added, coarsest
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.years import is_since
from auditflow.rules.kit import Condition, Conditions, all_but, compare
from auditflow.xbrl.amounts import ZERO, step
from auditflow.xbrl.values import INF, Fact, concepts, local_name

RULE = dqc_rule(
    "0084",
    "Periods add up",
    kind="sum",
    idle="no amount is given both for a period and for shorter ones that make it up",
)

# The two-class method works these out afresh for each period.
_UNDISTRIBUTED = concepts(
    """UndistributedEarningsLossAllocatedToParticipatingSecuritiesBasic
    UndistributedContinuingOperationEarningsLossAllocationToParticipatingSecuritiesBasic
    UndistributedDiscontinuedOperationEarningsLossAllocationToParticipatingSecuritiesBasic"""
)
_EXACT = " All are tagged as exact: if they are rounded, give them the decimals of their rounding."


@RULE.assertion(9298, forms=all_but("N-CSR.*", "the rule leaves out funds' shareholder reports"))
def periods_add_up(env: Environment) -> Conditions:
    """When two to four consecutive periods span a longer one, a standard monetary concept's values
    for them must add up to its value for the longer, to within three units of the coarsest
    precision for each period after the first. Averages, facts on typed axes and forms N-CSR and
    N-CSRS are left out, and so are undistributed earnings of participating securities from the 2026
    taxonomy on."""
    is_flagged = env.has_flag("ImmaterialDifferenceFlag")
    for facts in lines_over_time(env):
        if len(facts) >= 3 and _is_additive(env, facts[0]):
            runs = Runs(facts, most=4)
            for total in facts:
                sums = [_sum(total, parts, is_flagged) for parts in runs.spanning(total.period)]
                yield from sums if runs.lists_all(total.period) else nlargest(1, sums, _badness)


def _is_additive(env: Environment, fact: Fact) -> bool:
    return (
        env.is_standard(fact.concept)
        and "average" not in local_name(fact.concept).lower()
        and not (fact.concept in _UNDISTRIBUTED and is_since(env, 2026))
        and all(env.filing.dts.concepts[axis].kind != "typed-axis" for axis in fact.axes)
    )


def _sum(total: Fact, parts: Run, is_flagged: bool) -> Condition:
    decimals = coarsest(total, *parts)
    relation = Relation("identity", total, "=", added(parts), decimals)
    relation = relation.within(3 * (len(parts) - 1) * step(decimals))
    condition = compare(
        relation,
        "{reported}, which is {gap} than the sum of the {count} shorter periods that make it up, "
        "{computed}. Check each period's value, sign and dates." + _EXACT * (decimals == INF),
        count=len(parts),
    ).at(detail=" + ".join(str(part.period) for part in parts))
    return condition.excused_if(
        is_flagged and decimals == 0 and relation.difference < abs(total.amount) / 100,
        "the difference is under 1%, and flagged as immaterial",
    )


def _badness(condition: Condition) -> tuple[bool, Decimal]:
    assert condition.relation
    return (
        condition.fails,
        ZERO if condition.outcome == "skipped" else condition.relation.difference,
    )
