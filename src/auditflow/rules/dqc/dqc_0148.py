from auditflow.environment.lists import ConceptList, InStatements
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit.shapes import Section
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0148",
    "Net income and other comprehensive income mixed",
    kind="structure",
    idle="the filing has no calculation of net income or other comprehensive income",
    relies_on=("calculations",),
)

RULE.table(
    """No item of the taxonomy's statements of other comprehensive income may add into net income,
    and no item of its income statement may add into other comprehensive income.""",
    Section(
        9874,
        CALCULATION,
        """NetIncomeLoss ProfitLoss NetIncomeLossAvailableToCommonStockholdersBasic
        NetIncomeLossAvailableToCommonStockholdersDiluted""",
        ConceptList(InStatements("148410 148411 148412 148413")),
        "adds into {top}, but its concept, {subject}, is an item of other comprehensive income. "
        "Move it to the calculation of us-gaap:OtherComprehensiveIncomeLossNetOfTax; or, if it is "
        "a part of net income, tag the line with a concept for income or expense.",
    ),
    Section(
        10073,
        CALCULATION,
        """OtherComprehensiveIncomeLossNetOfTax
        OtherComprehensiveIncomeLossNetOfTaxPortionAttributableToParent
        OtherComprehensiveIncomeLossNetOfTaxPortionAttributableToNoncontrollingInterest
        OtherComprehensiveIncomeLossBeforeTaxPortionAttributableToParent
        OtherComprehensiveIncomeLossTaxPortionAttributableToParent1""",
        ConceptList(InStatements("124000")),
        "adds into {top}, but its concept, {subject}, is an item of net income. If the total "
        "includes net income, tag the total as us-gaap:ComprehensiveIncomeNetOfTax; otherwise tag "
        "the line with one of the concepts that add into "
        "us-gaap:OtherComprehensiveIncomeLossNetOfTax in US-GAAP.",
    ),
)
