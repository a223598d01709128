from auditflow.environment import Environment
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit import Conditions, not_negative
from auditflow.xbrl.values import gaap

RULE = dqc_rule(
    "0014",
    "Negative values without dimensions",
    kind="sign",
    idle="none of the rule's concepts is reported without a dimension",
)


@RULE.assertion()
def total_not_negative(env: Environment) -> Conditions:
    """Some concepts, such as revenue, cost of revenue, goodwill and derivative assets, may be
    negative on a member, but must not be below zero in a fact with no dimension."""
    for number, name in data("0014").items():
        for fact in env.numbers_of(gaap(name), dimensions=()):
            yield not_negative(fact, "it cannot be negative without a dimension").numbered(number)
