from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.shapes import Pairing

RULE = dqc_rule(
    "0133",
    "Axes of equity method investments",
    kind="structure",
    idle="the filing gives no details of equity method investments",
)

_BY_NAME = "srt:ScheduleOfEquityMethodInvestmentEquityMethodInvesteeNameAxis"
_NONCONSOLIDATED = "us-gaap:EquityMethodInvestmentNonconsolidatedInvesteeAxis"
_SUMMARY = "EquityMethodInvestmentSummarizedFinancialInformationAbstract"


@RULE.assertion(9831)
def investee_is_named(env: Environment) -> Conditions:
    """An equity method ownership percentage or description must name its investee on the investee
    name axis."""
    text = f"{{reported}} without naming the investee. Add {_BY_NAME}, with a member for it."
    for name in ("OwnershipPercentage", "DescriptionOfPrincipalActivities"):
        for fact in env.facts_of(f"us-gaap:EquityMethodInvestment{name}"):
            if not fact.is_nil:
                yield require(fact.member(_BY_NAME), fact, text)


RULE.table(
    """That axis is for the investor's own figures, and the nonconsolidated investee axis is for the
    investee's summarized financial information; neither may carry the other's concepts.""",
    Pairing(
        9832,
        ConceptList(Under(_SUMMARY, "amounts")),
        _BY_NAME,
        None,
        f"its axis, {_BY_NAME}, is for the investor's own figures. Put an investee's summarized "
        f"financial information on {_NONCONSOLIDATED} instead.",
    ),
    Pairing(
        9833,
        ConceptList(Under("ScheduleOfEquityMethodInvestmentsLineItems", "lines", stop=_SUMMARY)),
        _NONCONSOLIDATED,
        None,
        f"its axis, {_NONCONSOLIDATED}, is for an investee's own financial statements. Put the "
        f"investor's figures on {_BY_NAME} instead.",
    ),
)
