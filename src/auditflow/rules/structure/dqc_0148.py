"""DQC 0148: net income and other comprehensive income do not include each other's items."""

from functools import partial

from auditflow.rules.model import Rule, dqc
from auditflow.rules.structure.lists import InStatements, Listed
from auditflow.rules.structure.sections import Section, check_sections
from auditflow.xbrl.values import CALCULATION

_SECTIONS = (
    Section(
        dqc("0148", 9874),
        CALCULATION,
        """NetIncomeLoss ProfitLoss NetIncomeLossAvailableToCommonStockholdersBasic
        NetIncomeLossAvailableToCommonStockholdersDiluted""",
        Listed(InStatements("148410 148411 148412 148413")),
        "adds into {top}, but its concept is an item of other comprehensive income. Take it "
        "out of that calculation, or tag the line with a concept for income or expense.",
    ),
    Section(
        dqc("0148", 10073),
        CALCULATION,
        """OtherComprehensiveIncomeLossNetOfTax
        OtherComprehensiveIncomeLossNetOfTaxPortionAttributableToParent
        OtherComprehensiveIncomeLossNetOfTaxPortionAttributableToNoncontrollingInterest
        OtherComprehensiveIncomeLossBeforeTaxPortionAttributableToParent
        OtherComprehensiveIncomeLossTaxPortionAttributableToParent1""",
        Listed(InStatements("124000")),
        "adds into {top}, but its concept is an item of net income. If the total includes net "
        "income, tag the total as comprehensive income; otherwise tag the line with a concept for "
        "other comprehensive income.",
    ),
)

RULE = Rule(
    number="0148",
    title="Net income and other comprehensive income mixed",
    description=(
        "No item of the taxonomy's statements of other comprehensive income may add into net "
        "income, and no item of its income statement may add into other comprehensive income."
    ),
    sweep=partial(check_sections, sections=_SECTIONS),
    idle="the filing has no calculation of net income or other comprehensive income",
    relies_on=("calculations",),
)
