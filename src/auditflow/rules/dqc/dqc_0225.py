import re

from auditflow.environment import Environment
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0225",
    "Roll-forward lines on the income statement",
    kind="structure",
    idle="no statement's title speaks of income or operations",
    relies_on=("statements",),
)

_TITLE = re.compile("income|operations|comprehensive", re.IGNORECASE)
_MOVEMENTS = frozenset(concepts(data("0225")["movements"]))


@RULE.assertion(10790, since=2025)
def no_movements_of_balances(env: Environment) -> Conditions:
    """A statement whose title has "income", "operations" or "comprehensive" must not present what
    only adds to a balance or takes from it, such as stock issued, assets bought or write-offs."""
    for statement in env.financial_statements:
        if not _TITLE.search(statement.definition):
            continue
        shown = env.shown(statement.role)
        lines = [concept for concept in shown if concept in _MOVEMENTS]
        if not lines:
            yield require(True, None).at(statement.role)
        for line in lines:
            condition = fail(
                line,
                '"{title}" shows {subject:line} as {subject}, which is for the movement of a '
                "balance in a roll-forward, not for income or expense. Tag the line with the "
                "concept for its effect on income, or move it to the role of the roll-forward.",
                title=statement.title,
            )
            yield condition.at(statement.role).citing([shown[line]])
