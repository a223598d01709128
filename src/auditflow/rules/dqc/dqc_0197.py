from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, FlowsOf, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.development_companies import is_development_company
from auditflow.rules.dqc.names import EQUITY_COMPONENTS
from auditflow.rules.kit import Conditions, skip
from auditflow.rules.kit.shapes import Pairing
from auditflow.xbrl.values import CALCULATION, Fact, gaap

RULE = dqc_rule(
    "0197",
    "Income statement lines on a component of equity",
    kind="structure",
    idle="no fact is on a component of equity, or the taxonomy is older than 2024",
)

_RECLASSIFICATION = "us-gaap:ReclassificationOutOfAccumulatedOtherComprehensiveIncomeAxis"
_LINES = Pairing(
    10634,
    ConceptList(
        FlowsOf("RetainedEarningsAccumulatedDeficit"),
        Under("PreferredStockDividendsAndOtherAdjustments", arcrole=CALCULATION),
        but=ConceptList(
            """NetIncomeLoss ProfitLoss NetIncomeLossAttributableToNoncontrollingInterest
            InvestmentCompanyDividendDistribution
            OtherComprehensiveIncomeAvailableforsaleSecuritiesAdjustmentNetOfTaxPortionAttributableToParent
            """,
            Under("StockholdersEquityPeriodIncreaseDecrease", arcrole=CALCULATION),
        ),
    ),
    EQUITY_COMPONENTS,
    None,
    "its concept, {subject.concept}, is a line of the income statement, not a movement of equity. "
    "Remove the member, or use a concept of the statement of equity, such as {instead}.",
    lambda env, fact: _RECLASSIFICATION in fact.axes,
)
# The likeliest movement of equity, by a word of the line's concept.
_INSTEAD = {
    "Compensation": (
        "AdjustmentsToAdditionalPaidInCapitalSharebasedCompensationRequisiteServicePeriod"
        "RecognitionValue"
    ),
    "Convertible": "AdjustmentsToAdditionalPaidInCapitalEquityComponentOfConvertibleDebt",
    "PreferredStockDividends": "DividendsPreferredStock",
    "ForeignCurrency": (
        "OtherComprehensiveIncomeLossForeignCurrencyTransactionAndTranslationAdjustmentNetOfTax"
    ),
}


@RULE.assertion(10634, since=2024)
def income_lines_are_not_movements(env: Environment) -> Conditions:
    """What FASB's meta model counts as flowing into or out of retained earnings through income, and
    preferred dividends as the income statement deducts them, must not be tagged with the equity
    components axis. Net income itself, whatever FASB adds into the change in equity,
    reclassifications out of accumulated other comprehensive income, and business development
    companies are excused. Applies from the 2024 taxonomy."""
    facts = _LINES.subjects(env)
    if facts and is_development_company(env):
        yield skip(EQUITY_COMPONENTS, "the rule leaves out business development companies")
        return
    for fact in facts:
        for condition in _LINES.test(env, fact):
            if condition.fails:
                condition.values["instead"] = _instead(fact)
            yield condition


def _instead(fact: Fact) -> str:
    return gaap(next((c for word, c in _INSTEAD.items() if word in fact.concept), "NetIncomeLoss"))
