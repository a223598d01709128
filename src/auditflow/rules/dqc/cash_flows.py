"""Which roles are the statement of cash flows, and the concepts that its rules share."""

from auditflow.environment import Environment
from auditflow.environment.statements import Statement

HEADING = "us-gaap:StatementOfCashFlowsAbstract"
CASH = "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"  # as it stands in names
CHANGE_WITH_EXCHANGE = f"us-gaap:{CASH}PeriodIncreaseDecreaseIncludingExchangeRateEffect"
CHANGE_BEFORE_EXCHANGE = f"us-gaap:{CASH}PeriodIncreaseDecreaseExcludingExchangeRateEffect"
OPERATING, INVESTING, FINANCING = (
    f"us-gaap:NetCashProvidedByUsedIn{kind}Activities"
    for kind in ("Operating", "Investing", "Financing")
)


def cash_flow_statements(env: Environment) -> list[Statement]:
    """Those with FASB's heading, or with `cashflow` in their URI. Parentheticals are left out."""
    return env.remember_structure(
        "cash flow statements",
        lambda: [
            s for s in env.main_statements if "cashflow" in s.name or HEADING in env.shown(s.role)
        ],
    )


def headed_cash_flow_statements(env: Environment) -> list[Statement]:
    """Those with both, which some rules demand."""
    statements = cash_flow_statements(env)
    return [s for s in statements if "cashflow" in s.name and HEADING in env.shown(s.role)]
