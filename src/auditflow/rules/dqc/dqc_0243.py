from collections.abc import Callable

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.meta_model import meta_below, with_trait
from auditflow.environment.paths import Path
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0243",
    "Cash flows and equity on the consolidation items axis",
    kind="structure",
    idle="no standard concept is on a member of the consolidation items axis that the rule covers",
)

_AXIS = "srt:ConsolidationItemsAxis"
_OF_ENTITIES = ("srt:ReportableLegalEntitiesMember", "srt:ConsolidationEliminationsMember")
_CASH = "Cash CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"
_BY_SEGMENT = concepts("SegmentExpenditureAdditionToLongLivedAssets PaymentsForRestructuring")


def _barred(env: Environment, listed: Callable[[str], Path | None], what: str) -> Conditions:
    facts = (fact for fact in env.facts_on(_AXIS) if fact.member(_AXIS) not in _OF_ENTITIES)
    for concept, given in grouped_by(facts, lambda fact: fact.concept).items():
        if not env.is_standard(concept):
            continue
        if (path := listed(concept)) is None:
            yield require(True, concept).at(axis=_AXIS)
            continue
        for fact in given:
            condition = fail(
                fact,
                "{reported} on {member:label} of {axis:concept}, but " + what,
                member=fact.member(_AXIS),
                axis=_AXIS,
            )
            yield condition.at(axis=_AXIS).citing(path)


@RULE.assertion(10944, since=2025)
def no_cash_flows(env: Environment) -> Conditions:
    """What FASB's meta model counts as a flow of cash must not be on the consolidation items axis,
    except for reportable legal entities and their eliminations. A segment's additions to long-lived
    assets and payments for restructuring may be."""

    def flow(concept: str) -> Path | None:
        inflows = meta_below(env, "instant-inflow", _CASH)
        outflows = meta_below(env, "instant-outflow", _CASH)
        return None if concept in _BY_SEGMENT else inflows.get(concept) or outflows.get(concept)

    return _barred(
        env,
        flow,
        "a cash flow does not take that axis. Remove the axis. For a segment's capital "
        "expenditure, use us-gaap:SegmentExpenditureAdditionToLongLivedAssets.",
    )


@RULE.assertion(10945, since=2025)
def no_equity(env: Environment) -> Conditions:
    """Nor may what it counts as equity, other than the parent's total."""

    def equity(concept: str) -> Path | None:
        listed = with_trait(env, "us-gaap-metaModel:EquityMemberMM")
        return None if concept == "us-gaap:StockholdersEquity" else listed.get(concept)

    return _barred(
        env,
        equity,
        "equity does not take that axis. Remove the axis. For the equity of a subsidiary or the "
        "parent alone, use srt:ConsolidatedEntitiesAxis.",
    )
