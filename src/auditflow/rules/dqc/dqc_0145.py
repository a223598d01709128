from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit.shapes import Section
from auditflow.xbrl.values import PRESENTATION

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
    "is presented under {top}, but US-GAAP puts its concept in another section of the cash flow "
    "statement. Move the line out from under that heading, or correct the concept of the line or "
    "of the heading."
)

RULE.table(
    """What the taxonomy presents under operating or investing activities, or as an effect of
    exchange rates, must not be presented under financing activities, and likewise for investing
    activities. Changes in working capital must not be on the income statement.""",
    Section(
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
    Section(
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
        "is presented under {top}, but its concept is a change in working capital, "
        "from the cash flow statement. Tag the line with a concept for income or expense.",
        amounts_only=True,
    ),
)
