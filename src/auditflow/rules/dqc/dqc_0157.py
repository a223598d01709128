from decimal import Decimal

from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.percentages import bank_ratios, ratios, shifted
from auditflow.rules.kit import Conditions, require

RULE = dqc_rule(
    "0157",
    "A bank's capital ratio below 1%",
    kind="structure",
    severity="error",
    idle="the filing has no inline tag with a scale for a bank's capital ratio",
)

_LEAST = Decimal("0.01")


@RULE.assertion(10077, each=ratios)
def ratio_is_scaled_once(env: Environment, name: str) -> Conditions:
    """In a periodic report or a registration statement, a bank's capital ratio or buffer whose
    inline tag has a scale must be at least 1%."""
    if "basis" in name.lower():
        return
    for fact in bank_ratios(env, name, lambda f: f.amount < _LEAST, lambda f: f.scale is not None):
        condition = require(
            fact.amount >= _LEAST,
            fact,
            "{reported}, which means {percent}%, but a bank's capital ratio is seldom below 1%. "
            "Its tag has a scale of {subject.scale}: use -2 if the page prints a percentage, and 0 "
            "if it prints a fraction of one.",
            percent=shifted(fact.amount, 2),
        )
        if condition.fails and shifted(fact.amount, 2) >= _LEAST:
            condition.expected = shifted(fact.amount, 2)
        yield condition
