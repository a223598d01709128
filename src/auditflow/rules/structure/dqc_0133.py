"""DQC 0133: one axis is for the investor's own figures, and another for the investee's."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.checks import fault
from auditflow.rules.structure.lists import Listed, Under, gaap
from auditflow.rules.structure.pairings import Pairing, check_pairings

_NAMED = dqc("0133", 9831)
_BY_NAME = "srt:ScheduleOfEquityMethodInvestmentEquityMethodInvesteeNameAxis"
_NONCONSOLIDATED = "us-gaap:EquityMethodInvestmentNonconsolidatedInvesteeAxis"
_SUMMARY = "EquityMethodInvestmentSummarizedFinancialInformationAbstract"
_ABOUT_ONE_INVESTEE = gaap(
    """EquityMethodInvestmentOwnershipPercentage
    EquityMethodInvestmentDescriptionOfPrincipalActivities"""
)
_PAIRINGS = (
    Pairing(
        dqc("0133", 9832),
        Listed(Under(_SUMMARY, "amounts")),
        _BY_NAME,
        None,
        "that axis is for the investor's own figures. Put an investee's summarized financial "
        f"information on {_NONCONSOLIDATED} instead.",
    ),
    Pairing(
        dqc("0133", 9833),
        Listed(Under("ScheduleOfEquityMethodInvestmentsLineItems", "lines", stop=_SUMMARY)),
        _NONCONSOLIDATED,
        None,
        "that axis is for an investee's own financial statements. Put the investor's figures on "
        f"{_BY_NAME} instead.",
    ),
)


def sweep(env: Environment) -> Iterator[Check]:
    for fact in (f for name in _ABOUT_ONE_INVESTEE for f in env.facts_of(name) if not f.is_nil):
        if fact.member(_BY_NAME):
            yield _NAMED.check("consistent", fact)
        else:
            problem = f"without naming the investee. Add {_BY_NAME}, with a member for it."
            yield fault(env, _NAMED, fact, problem)
    yield from check_pairings(env, _PAIRINGS)


RULE = Rule(
    number="0133",
    title="Axes of equity method investments",
    description=(
        "An equity method ownership percentage or description must name its investee on the "
        "investee name axis. That axis is for the investor's own figures, and the "
        "nonconsolidated investee axis is for the investee's summarized financial information; "
        "neither may carry the other's concepts."
    ),
    sweep=sweep,
    idle="the filing gives no details of equity method investments",
)
