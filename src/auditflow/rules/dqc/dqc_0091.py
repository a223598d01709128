from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.percentages import at_most_percent, of_type
from auditflow.rules.kit import Conditions

RULE = dqc_rule(
    "0091",
    "Percentages above 1,000%",
    kind="structure",
    severity="error",
    idle="the filing has no percentage that the rule tests",
)

_LIMIT = 10
_STATUTORY_RATE = "us-gaap:EffectiveIncomeTaxRateReconciliationAtFederalStatutoryIncomeTaxRate"


@RULE.assertion(9376)
def percentage_is_a_fraction(env: Environment) -> Conditions:
    """In a periodic report or a registration statement, a standard percentage must not exceed 10,
    which is 1,000%. An investment's share of net assets may, and so may the effective tax rate and
    its reconciling items, but not the statutory rate."""
    for name in filter(_is_bounded, of_type(env, "percentItemType")):
        facts = env.numbers_of(name)
        for fact in [f for f in facts if f.amount > _LIMIT] or facts[:1]:
            yield at_most_percent(fact, _LIMIT, "more than 1,000% is seldom right")


def _is_bounded(name: str) -> bool:
    if "EffectiveIncomeTaxRate" in name:
        return name == _STATUTORY_RATE
    is_covered = name.startswith(("us-gaap:", "srt:", "ecd:", "cyd:"))
    return is_covered and name != "us-gaap:InvestmentOwnedPercentOfNetAssets"
