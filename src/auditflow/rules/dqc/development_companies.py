"""Business development companies, as the DQC tells them from other filers."""

from auditflow.environment import Environment
from auditflow.environment.statements import HOLDINGS_TABLES


def is_development_company(env: Environment) -> bool:
    """It has a file number of that kind, and a schedule of investments among its statements."""
    titles = (statement.definition.lower() for statement in env.financial_statements)
    return (
        any("814-" in (fact.text or "") for fact in env.facts_of("dei:EntityFileNumber"))
        and any("schedule" in title and "investment" in title for title in titles)
        and any(
            c.table in HOLDINGS_TABLES and env.statement(c.role).is_statement for c in env.cubes
        )
    )
