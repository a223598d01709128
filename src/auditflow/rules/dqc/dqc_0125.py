from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.signs import allows_negatives
from auditflow.rules.kit import Conditions, not_negative

RULE = dqc_rule("0125", "Negative lease cost", kind="sign", idle="the filing has no lease cost")


@RULE.assertion(9589)
def lease_cost_not_negative(env: Environment) -> Conditions:
    """Lease cost must not be below zero, unless the filing reports sublease income. The dimensions
    that excuse a fact under rule 0015 excuse it here."""
    sublets = bool(env.facts_of("us-gaap:SubleaseIncome"))
    for cost in env.numbers_of("us-gaap:LeaseCost"):
        why = "only sublease income can make it negative, and no us-gaap:SubleaseIncome is tagged"
        condition = not_negative(cost, why, sublets or allows_negatives(env, cost))
        if sublets and cost.amount < 0:
            condition.set_aside("the filing reports sublease income")
        yield condition
