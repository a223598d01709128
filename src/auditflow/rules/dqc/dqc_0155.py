from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.cash_flows import (
    CHANGE_BEFORE_EXCHANGE,
    CHANGE_WITH_EXCHANGE,
    DISPOSAL_GROUP,
    EXCHANGE_EFFECT,
    cash_flow_statements,
)
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION

RULE = dqc_rule(
    "0155",
    "The effect of exchange rates is outside the change in cash",
    kind="structure",
    idle="the filing does not both report an effect of exchange rates on cash, and calculate a "
    "change in cash that includes it",
    relies_on=("calculations",),
)

_EFFECTS = (
    f"{EXCHANGE_EFFECT}IncludingDisposalGroupAndDiscontinuedOperations",
    EXCHANGE_EFFECT,
    EXCHANGE_EFFECT + DISPOSAL_GROUP,
)


@RULE.assertion(10072)
def the_effect_is_added(env: Environment) -> Conditions:
    """Where an effect of exchange rates on cash is reported, a cash flow statement that calculates
    the change in cash including that effect must add it in."""
    if not (effects := [fact for name in _EFFECTS for fact in env.facts_of(name)]):
        return
    arcs = [
        arc
        for statement in cash_flow_statements(env)
        for arc in env.graph.walk(CALCULATION, CHANGE_WITH_EXCHANGE, statement.role)
    ]
    if arcs:
        condition = require(
            any(arc.target in _EFFECTS for arc in arcs),
            min(effects, key=lambda fact: fact.id),
            "{reported}, but it does not add into {change:line}, whose concept includes the effect "
            "of exchange rates. Add it to that calculation; or, if the total is before the effect, "
            f"tag the total as {CHANGE_BEFORE_EXCHANGE}.",
            change=CHANGE_WITH_EXCHANGE,
        )
        lines = env.graph.children(CALCULATION, CHANGE_WITH_EXCHANGE, arcs[0].role)
        yield condition.at(arcs[0].role).citing(lines)
