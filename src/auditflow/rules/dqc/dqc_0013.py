from auditflow.environment import Environment
from auditflow.environment.relation import added, sum_of
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.names import BEFORE_INVESTEES, BEFORE_TAXES, INVESTEES, PRETAX_INCOME
from auditflow.rules.dqc.signs import allows_negatives
from auditflow.rules.kit import Conditions, not_negative, skip
from auditflow.xbrl.values import Fact, gaap

RULE = dqc_rule(
    "0013",
    "Negative tax rate items",
    kind="sign",
    idle="none of the rule's tax rate items is reported beside a profit before tax",
    by_any_fact=True,
)


@RULE.assertion()
def rate_not_negative(env: Environment) -> Conditions:
    """When income before tax is positive, the rates for credits, deductions and nondeductible
    expenses in the tax rate reconciliation must not be below zero. Research credits are left out,
    since an estimate of them may reverse. The dimensions that excuse rule 0015 excuse this one. A
    finding is reported on the income, and names the rate."""
    for number, name in data("0013").items():
        for rate in env.numbers_of(gaap(name)):
            parts = _pretax_income(env, rate)
            if (income := sum_of(added(parts))) <= 0:
                yield skip(rate, "no profit before tax is reported for the period").numbered(number)
                continue
            why = "it cannot be negative when there is a profit before tax, here {income}"
            condition = not_negative(rate, why, allows_negatives(env, rate), income=income)
            if condition.fails:
                condition.reported_on(parts[0]).citing(related=[rate])
            yield condition.numbered(number)


def _pretax_income(env: Environment, rate: Fact) -> list[Fact]:
    def lines(*names: str) -> list[Fact]:
        return [fact for name in names for fact in env.in_any_unit(rate, name)[:1]]

    if not (facts := lines(PRETAX_INCOME)):
        facts = lines(BEFORE_INVESTEES) or lines(
            f"{BEFORE_TAXES}Domestic", f"{BEFORE_TAXES}Foreign"
        )
        facts += lines(INVESTEES) if facts else []
    return [fact for fact in facts if fact.value is not None]
