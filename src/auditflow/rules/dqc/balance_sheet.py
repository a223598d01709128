"""Which role is the balance sheet."""

from auditflow.environment import Environment
from auditflow.environment.statements import Statement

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
