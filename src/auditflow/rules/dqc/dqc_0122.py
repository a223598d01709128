from auditflow.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import HYPERCUBE_DIMENSION, concepts

RULE = dqc_rule(
    "0122",
    "Components of equity on the balance sheet",
    kind="structure",
    idle="the filing has no balance sheet",
    relies_on=("statements",),
)

_AXES = concepts("StatementEquityComponentsAxis PartnerCapitalComponentsAxis")


def _is_balance_sheet(env: Environment, statement: Statement) -> bool:
    return (
        "balancesheet" in statement.name
        or "financialposition" in statement.name
        or "us-gaap:StatementOfFinancialPositionAbstract" in env.shown(statement.role)
    )


@RULE.assertion(9582)
def no_axis_of_equity(env: Environment) -> Conditions:
    """No table of the first balance sheet may have the axis of equity components, or of partners'
    capital components."""
    sheet = next((s for s in env.main_statements if _is_balance_sheet(env, s)), None)
    if sheet is None:
        return
    found = [axis for axis in _AXES if any(axis in cube.axes for cube in env.cubes_in(sheet.role))]
    if not found:
        yield require(True, None).at(sheet.role)
    for axis in found:
        condition = fail(
            axis,
            'The table of "{title}" has {subject:concept}, so the balances of the statement of '
            "equity appear on the balance sheet too. Remove the axis from that table, and tag each "
            "line that uses it with a concept of its own, such as us-gaap:CommonStockValue.",
            title=sheet.title,
        )
        yield condition.at(sheet.role).citing(
            env.graph.parents(HYPERCUBE_DIMENSION, axis, sheet.role)
        )
