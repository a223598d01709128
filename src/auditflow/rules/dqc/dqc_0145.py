from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.environment.paths import Path
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions
from auditflow.rules.kit.shapes import Section
from auditflow.xbrl.values import PRESENTATION, gaap

RULE = dqc_rule(
    "0145",
    "Cash flow lines in the wrong section",
    kind="structure",
    idle="the filing has no income statement and no investing or financing activities",
    relies_on=("presentation",),
)

_OPERATING, _INVESTING, _FINANCING = (
    f"NetCashProvidedByUsedIn{kind}ActivitiesAbstract"
    for kind in ("Operating", "Investing", "Financing")
)
_EXCHANGE = (
    "EffectOfExchangeRateOnCashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"
    "IncludingDisposalGroupAndDiscontinuedOperationsAbstract"
)
_MISPLACED = (
    "is presented under {top}, but US-GAAP puts its concept, {subject}, {home}. Move the line "
    "there, or correct the concept of the line or of the heading."
)
_HOMES = {
    gaap(_OPERATING): "under operating activities",
    gaap(_INVESTING): "under investing activities",
    gaap(_FINANCING): "under financing activities",
    gaap(_EXCHANGE): "outside the three activities, as an effect of exchange rates",
}
_SUPPLEMENT = gaap("SupplementalCashFlowInformationAbstract")


class _Activity(Section):
    """Its message names the section that the line belongs in."""

    def test(self, env: Environment, path: Path) -> Conditions:
        for condition in super().test(env, path):
            if standard := condition.path[len(path) :]:
                condition.values["home"] = _home(env, standard)
            yield condition


def _home(env: Environment, standard: Path) -> str:
    home = _HOMES[standard[0].source]
    # Interest and taxes paid are lines of operating activities only under the direct method.
    if ConceptList(Under(_SUPPLEMENT)).has(env, standard[-1].target):
        return f"{home} or in the supplemental information ({_SUPPLEMENT})"
    return home


RULE.table(
    """What the taxonomy presents under operating or investing activities, or as an effect of
    exchange rates, must not be presented under financing activities, and likewise for investing
    activities. Changes in working capital must not be on the income statement.""",
    _Activity(
        9867,
        PRESENTATION,
        _FINANCING,
        ConceptList(
            Under(f"{_OPERATING} {_INVESTING} {_EXCHANGE}"),
            but=ConceptList(
                """ProceedsFromAdvancesForConstruction ProceedsFromContributionInAidOfConstruction
                RepaymentsOfAdvancesForConstruction""",
                Under(_FINANCING),
            ),
        ),
        _MISPLACED,
    ),
    _Activity(
        9868,
        PRESENTATION,
        _INVESTING,
        ConceptList(
            Under(f"{_OPERATING} {_FINANCING} {_EXCHANGE}"),
            but=ConceptList(
                """IncreaseDecreaseOfRestrictedInvestments PaymentsForProceedsFromOtherDeposits
                ProceedsFromPaymentsForInSecuritiesSoldUnderAgreementsToRepurchase"""
            ),
        ),
        _MISPLACED,
    ),
    Section(
        9869,
        PRESENTATION,
        "IncomeStatementAbstract StatementOfIncomeAndComprehensiveIncomeAbstract",
        ConceptList(Under("IncreaseDecreaseInOperatingCapitalAbstract")),
        "is presented under {top}, but its concept, {subject}, is a change in working capital, "
        "from the operating activities of the cash flow statement. Tag the line with a concept for "
        "income or expense.",
        amounts_only=True,
    ),
)
