from datetime import date

from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.balance_sheet import balance_sheet
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, concepts

RULE = dqc_rule(
    "0213",
    "Balance sheet totals without lines",
    kind="structure",
    idle="no total of assets or liabilities adds into another on a balance sheet",
    relies_on=("calculations",),
)

_TOTALS = concepts(
    "Assets AssetsCurrent NoncurrentAssets Liabilities LiabilitiesCurrent LiabilitiesNoncurrent"
)


@RULE.assertion(10740)
def totals_have_lines(env: Environment) -> Conditions:
    """A total of assets or of liabilities that adds into another on the first balance sheet must
    have its own lines in that calculation, unless it has no amount but zero without dimensions."""
    if (statement := balance_sheet(env)) is None:
        return
    for total in _TOTALS:
        arcs = env.graph.parents(CALCULATION, total, statement.role)
        if arcs and (facts := [fact for fact in env.numbers_of(total, ()) if fact.value]):
            latest = max(facts, key=lambda fact: fact.period.end or date.min)
            condition = require(
                env.graph.children(CALCULATION, total, statement.role),
                total,
                '{subject:line} is {latest}, but nothing adds into it on "{title}". Add its lines '
                "to that statement's calculation, even if another role has them. If it is a single "
                "line, not a total, tag it with a narrower concept than {subject}.",
                latest=latest,
                title=statement.title,
            )
            yield condition.at(statement.role).citing(arcs, [latest])
