from auditflow.environment import Environment
from auditflow.environment.paths import below
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import PRESENTATION, concepts, local_name

RULE = dqc_rule(
    "0065",
    "Interest paid, net, missing from the cash flow statement",
    kind="structure",
    idle="no supplemental cash flow information reports interest paid",
    relies_on=("presentation",),
)

_GROSS = "us-gaap:InterestPaid"
_HEADINGS = {
    7502: "SupplementalCashFlowInformationAbstract",
    9593: """SupplementalCashFlowInformationAbstract SupplementalCashFlowElementsAbstract
        AdditionalCashFlowElementsAndSupplementalCashFlowInformationAbstract
        CashFlowNoncashInvestingAndFinancingActivitiesDisclosureAbstract
        NoncashInvestingAndFinancingItemsAbstract""",
}


@RULE.assertion()
def net_interest_is_given(env: Environment) -> Conditions:
    """Where the supplemental cash flow information reports a non-zero amount of interest paid
    including capitalized interest, it must also present the net or the capitalized amount."""
    for number, headings in _HEADINGS.items():
        lines = below(env.graph, PRESENTATION, concepts(headings))
        net = [n for n in lines if local_name(n) in ("InterestPaidNet", "InterestPaidCapitalized")]
        if net:
            yield require(True, net[0]).numbered(number).citing(lines[net[0]])
        for fact in env.facts_of(_GROSS, dimensions=()) if _GROSS in lines else ():
            condition = require(
                net or not fact.value,
                fact,
                "{reported} with us-gaap:InterestPaid, which includes capitalized interest, and "
                "the supplemental cash flow information has no net amount. Tag it as "
                "us-gaap:InterestPaidNet if nothing was capitalized; otherwise add that net "
                "amount, or the capitalized one as us-gaap:InterestPaidCapitalized.",
            )
            yield condition.numbered(number).citing(lines[_GROSS])
