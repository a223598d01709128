"""Which role is the balance sheet."""

from auditflow.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.rules.kit.forms import CURRENT, OFFERINGS, PERIODIC, among

# Of the rules on its calculation. A benefit plan's report has no balance sheet of this kind.
FORMS = among(f"(?!11-K)(?:{PERIODIC})", CURRENT, OFFERINGS)

_HEADING = "us-gaap:StatementOfFinancialPositionAbstract"


def balance_sheet(env: Environment) -> Statement | None:
    """Of several, the first: the others are a parent company's or a subsidiary's."""
    for statement in env.main_statements:
        is_named = (
            "balancesheet" in statement.name or "balance sheet" in statement.definition.lower()
        )
        if is_named or _HEADING in env.shown(statement.role):
            return statement
    return None
