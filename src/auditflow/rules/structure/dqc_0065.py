"""DQC 0065: the supplemental cash flow information gives interest paid net of capitalization."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.checks import fault
from auditflow.rules.structure.lists import gaap
from auditflow.rules.structure.paths import below
from auditflow.rules.structure.queries import undimensioned
from auditflow.xbrl.values import PRESENTATION, local_name

_GROSS = "us-gaap:InterestPaid"
_SECTIONS = (
    (dqc("0065", 7502), "SupplementalCashFlowInformationAbstract"),
    (
        dqc("0065", 9593),
        """SupplementalCashFlowInformationAbstract SupplementalCashFlowElementsAbstract
        AdditionalCashFlowElementsAndSupplementalCashFlowInformationAbstract
        CashFlowNoncashInvestingAndFinancingActivitiesDisclosureAbstract
        NoncashInvestingAndFinancingItemsAbstract""",
    ),
)
_PROBLEM = (
    f"with {_GROSS}, which includes capitalized interest, and the supplemental cash flow "
    f"information has no net amount. Tag it as {_GROSS}Net if nothing was capitalized; otherwise "
    "add the net or the capitalized amount."
)


def sweep(env: Environment) -> Iterator[Check]:
    for assertion, headings in _SECTIONS:
        lines = below(env.graph, PRESENTATION, gaap(headings))
        net = [n for n in lines if local_name(n) in ("InterestPaidNet", "InterestPaidCapitalized")]
        if net:
            yield assertion.check("consistent", net[0], path=lines[net[0]])
        for fact in undimensioned(env, _GROSS) if _GROSS in lines else ():
            if fact.value and not net:
                yield fault(env, assertion, fact, _PROBLEM, path=lines[_GROSS])
            else:
                yield assertion.check("consistent", fact, path=lines[_GROSS])


RULE = Rule(
    number="0065",
    title="Interest paid, net, missing from the cash flow statement",
    description=(
        "Where the supplemental cash flow information reports a non-zero amount of interest paid "
        "including capitalized interest, it must also present the net or the capitalized amount."
    ),
    sweep=sweep,
    idle="no supplemental cash flow information reports interest paid",
    relies_on=("presentation",),
)
