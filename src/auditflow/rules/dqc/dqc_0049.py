from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.cash_flows import (
    CHANGE_BEFORE_EXCHANGE,
    CHANGE_WITH_EXCHANGE,
    OLD_CHANGES,
    headed_cash_flow_statements,
)
from auditflow.rules.kit import Conditions, require, skip
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0049",
    "Cash flows left out of the change in cash",
    kind="structure",
    idle="no cash flow statement ends in one of the older concepts for the change in cash",
    relies_on=("presentation",),
)

_FLOWS = ConceptList(Under(CHANGE_BEFORE_EXCHANGE, arcrole=CALCULATION))


@RULE.assertion(7483)
def one_root(env: Environment) -> Conditions:
    """Where the calculation of a cash flow statement ends in the change in cash, no subtotal that
    FASB adds into that change may be left as a second top. The DQC's rule reaches only the concepts
    from before ASU 2016-18, which are in no taxonomy after 2024."""
    for statement in headed_cash_flow_statements(env):
        role = statement.role
        roots = env.graph.roots(CALCULATION, role)
        for change in roots:
            if change in (CHANGE_WITH_EXCHANGE, CHANGE_BEFORE_EXCHANGE):
                yield skip(change, "the DQC's rule misspells this concept's name").at(role)
        if change := next((name for name in roots if name in OLD_CHANGES), ""):
            strays = [name for name in roots if name != change and _FLOWS.has(env, name)]
            condition = require(
                not strays,
                change,
                'On "{title}", nothing adds {strays:line} into {subject:line}. Make the '
                "calculation one tree, in which every subtotal adds into the change in cash.",
                title=statement.title,
                strays=strays,
            )
            arcs = (env.graph.children(CALCULATION, name, role)[0] for name in (change, *strays))
            yield condition.at(role).citing(arcs)
