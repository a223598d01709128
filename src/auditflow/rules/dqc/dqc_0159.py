from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.forms import all_but
from auditflow.xbrl.values import PRESENTATION, concepts

RULE = dqc_rule(
    "0159",
    "The main statements' standard headings",
    kind="structure",
    idle="the filing presents no financial statement",
    relies_on=("roles",),
)

_FORMS = all_but("PRE[- ]14A|DEF[- ]14[AC]|11-K(/A)?")
_CASH_FLOWS = "us-gaap:StatementOfCashFlowsAbstract"
# Any of a statement's headings will do.
_HEADINGS = {
    "balance sheet": concepts("StatementOfFinancialPositionAbstract"),
    "income statement": concepts(
        "IncomeStatementAbstract StatementOfIncomeAndComprehensiveIncomeAbstract"
    ),
    "cash flow statement": (_CASH_FLOWS,),
}
_LIQUIDATION = ConceptList(
    "LiquidationBasisOfAccountingTextBlock LiquidationDate1",
    Under("LiquidationBasisOfAccountingTextBlock"),
)
_SHELL_ASSETS = 2000


@RULE.assertion(10081, forms=_FORMS)
def standard_headings(env: Environment) -> Conditions:
    """The statements must present FASB's headings for the balance sheet, the income statement and
    the cash flow statement. The last is not asked of a 10-Q, or of a filer with a schedule of
    investments and nothing at level 3. A filer in liquidation is exempt, and so, from the 2024
    taxonomy, is one with assets of less than 2,000."""
    shown = {concept for statement in env.main_statements for concept in env.shown(statement.role)}
    if not any((concept := env.concept(name)) and concept.abstract for name in shown):
        return
    for statement, headings in _HEADINGS.items():
        condition = require(
            shown.intersection(headings),
            headings[0],
            "No statement is headed by {subject:concept}, by which software finds the {statement}. "
            "Make it the top of that statement's presentation.",
            statement=statement,
        )
        if condition.fails and (reason := _exemption(env, headings[0], shown)):
            condition.set_aside(reason)
        yield condition


def _exemption(env: Environment, heading: str, shown: set[str]) -> str | None:
    if heading == _CASH_FLOWS:
        if env.form in ("10-Q", "10-Q/A"):
            return "a 10-Q need not have the heading of a cash flow statement"
        if "us-gaap:ScheduleOfInvestmentsAbstract" in shown and not _has_level_3(env):
            return "an investment company with liquid holdings needs no cash flow statement"
    assets = [fact.amount for fact in env.numbers_of("us-gaap:Assets")]
    if (env.taxonomy.year or 0) >= 2024 and assets and max(assets) < _SHELL_ASSETS:
        return "the filer has next to no assets"
    presented = (name for role in env.graph.roles(PRESENTATION) for name in env.shown(role))
    # FASB names all of these alike, so few filings need its relationships.
    if any("Liquidation" in name and _LIQUIDATION.has(env, name) for name in presented):
        return "the filer is in liquidation"
    return None


def _has_level_3(env: Environment) -> bool:
    axis = "us-gaap:FairValueByFairValueHierarchyLevelAxis"
    facts = (
        f for f in env.facts_on(axis) if f.member(axis) == "us-gaap:FairValueInputsLevel3Member"
    )
    numbers = (fact for fact in facts if fact.value is not None)
    if (env.taxonomy.year or 0) >= 2026:
        return any(env.is_monetary(fact.concept) for fact in numbers)
    return any(fact.amount > 0 for fact in numbers)
