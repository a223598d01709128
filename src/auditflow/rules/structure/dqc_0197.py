"""DQC 0197: the statement of equity takes net income whole, not the income statement's lines."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.lists import FlowsOf, Listed, Under
from auditflow.rules.structure.pairings import Pairing, check_pairings
from auditflow.xbrl.values import CALCULATION

_FIRST_YEAR = 2024  # of the DQC's rule sets that have this rule
_RECLASSIFICATION = "us-gaap:ReclassificationOutOfAccumulatedOtherComprehensiveIncomeAxis"
_PAIRING = Pairing(
    dqc("0197", 10634),
    Listed(
        FlowsOf("RetainedEarningsAccumulatedDeficit"),
        Under("PreferredStockDividendsAndOtherAdjustments", arcrole=CALCULATION),
        but=Listed(
            """NetIncomeLoss ProfitLoss NetIncomeLossAttributableToNoncontrollingInterest
            InvestmentCompanyDividendDistribution"""
        ),
    ),
    "us-gaap:StatementEquityComponentsAxis",
    None,
    "its concept is a line of the income statement, not a movement of equity. Remove the member, "
    "or use a concept of the statement of equity, such as us-gaap:NetIncomeLoss.",
    lambda env, fact: fact.member(_RECLASSIFICATION) is not None,
)


def sweep(env: Environment) -> Iterator[Check]:
    applies = (env.taxonomy.year or _FIRST_YEAR) >= _FIRST_YEAR
    return check_pairings(env, [_PAIRING] if applies else [])


RULE = Rule(
    number="0197",
    title="Income statement lines on a component of equity",
    description=(
        "What FASB's meta model counts as flowing into or out of retained earnings through "
        "income, and preferred dividends as the income statement deducts them, must not be tagged "
        "with the equity components axis. Net income itself and reclassifications out of "
        "accumulated other comprehensive income are excused. Applies from the 2024 taxonomy."
    ),
    sweep=sweep,
    idle="no fact is on a component of equity, or the taxonomy is older than 2024",
)
