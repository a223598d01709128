from auditflow.environment.lists import ConceptList, FlowsOf, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.names import EQUITY_COMPONENTS
from auditflow.rules.kit.shapes import Pairing
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0197",
    "Income statement lines on a component of equity",
    kind="structure",
    idle="no fact is on a component of equity, or the taxonomy is older than 2024",
)

_RECLASSIFICATION = "us-gaap:ReclassificationOutOfAccumulatedOtherComprehensiveIncomeAxis"

RULE.table(
    """What FASB's meta model counts as flowing into or out of retained earnings through income, and
    preferred dividends as the income statement deducts them, must not be tagged with the equity
    components axis. Net income itself and reclassifications out of accumulated other comprehensive
    income are excused. Applies from the 2024 taxonomy.""",
    Pairing(
        10634,
        ConceptList(
            FlowsOf("RetainedEarningsAccumulatedDeficit"),
            Under("PreferredStockDividendsAndOtherAdjustments", arcrole=CALCULATION),
            but=ConceptList(
                """NetIncomeLoss ProfitLoss NetIncomeLossAttributableToNoncontrollingInterest
                InvestmentCompanyDividendDistribution"""
            ),
        ),
        EQUITY_COMPONENTS,
        None,
        "its concept is a line of the income statement, not a movement of equity. Remove the "
        "member, or use a concept of the statement of equity, such as us-gaap:NetIncomeLoss.",
        lambda env, fact: _RECLASSIFICATION in fact.axes,
    ),
    since=2024,
)
