from auditflow.environment import Environment
from auditflow.environment.enumerations import enumerated
from auditflow.environment.paths import below
from auditflow.environment.statements import Statement
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import PRESENTATION, concepts

RULE = dqc_rule(
    "0120",
    "A lease's line on the balance sheet",
    kind="structure",
    idle="the filing names no balance sheet line that includes a lease, or has no balance sheet",
    relies_on=("statements",),
)

_LOCATIONS = [
    f"us-gaap:{kind}Lease{balance}StatementOfFinancialPositionExtensibleList"
    for kind in ("Finance", "Operating")
    for balance in ("RightOfUseAsset", "LiabilityCurrent", "LiabilityNoncurrent")
]
_HEADINGS = concepts(
    """StatementOfFinancialPositionAbstract AssetsAbstract LiabilitiesAbstract
    LiabilitiesAndStockholdersEquityAbstract"""
)


@RULE.assertion(9578)
def line_is_on_balance_sheet(env: Environment) -> Conditions:
    """The line that is said to include a lease asset, or a current or noncurrent lease liability,
    must be an amount on the first balance sheet, under one of FASB's headings for it."""
    facts = [fact for name in _LOCATIONS for fact in env.facts_of(name)]
    if not facts or not (sheet := _balance_sheet(env)):
        return
    lines = below(env.graph, PRESENTATION, _HEADINGS, sheet.role)
    for fact in facts:
        for line in enumerated(env, fact):
            if line in env.shown(sheet.role) and env.is_monetary(line):
                text = '"{title}" has that line under no standard heading. Put it under {top}.'
            else:
                text = '"{title}" has no such line. Name the line there that includes the lease.'
            yield require(
                line in lines and env.is_monetary(line),
                fact,
                "{subject:label} names {line:concept}, but " + text,
                line=line,
                title=sheet.title,
                top=_HEADINGS[0],
            ).at(detail=line)


def _balance_sheet(env: Environment) -> Statement | None:
    for statement in env.main_statements:
        is_named = "balancesheet" in statement.name or "financialposition" in statement.name
        if is_named or _HEADINGS[0] in env.shown(statement.role):
            return statement
    return None
