from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0175",
    "Litigation awards in the income statement",
    kind="structure",
    idle="no litigation award is in a calculation, or the taxonomy is older than 2023",
)

_IN_INCOME = ConceptList(Under("NetIncomeLoss ProfitLoss", arcrole=CALCULATION))
_AWARDS = {
    "us-gaap:LitigationSettlementAmountAwardedFromOtherParty": "us-gaap:LitigationSettlementGain",
    "us-gaap:LitigationSettlementAmountAwardedToOtherParty": "us-gaap:LitigationSettlementLoss",
}
_NET = "us-gaap:GainLossRelatedToLitigationSettlement"


@RULE.assertion(10130, each=lambda env: _AWARDS, since=2023)
def award_is_not_income(env: Environment, award: str) -> Conditions:
    """An amount awarded in litigation is a movement of a receivable or a payable. It must not add
    into anything that FASB counts in net income. Applies from the 2023 taxonomy."""
    if not (arcs := env.graph.parents(CALCULATION, award)):
        return
    totals = [c for c in env.graph.ancestors(CALCULATION, award) if _IN_INCOME.has(env, c)]
    yield require(
        not totals,
        award,
        "{subject:concept} adds into {totals:label}, but it is the amount awarded, not the gain or "
        "loss on the settlement. Tag the line as {right}, or as {net:concept} if gains and losses "
        "are netted.",
        totals=totals,
        right=_AWARDS[award]
        if env.concept(_AWARDS[award])
        else "an extension for the gain or loss",
        net=_NET,
    ).citing(arcs)
