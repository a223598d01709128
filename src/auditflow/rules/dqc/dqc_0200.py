from auditflow.environment import Environment
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.locations import BALANCE_SHEET, INCOME, is_plain_amount
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0200",
    "Income statement location of a balance",
    kind="structure",
    idle="no amount is on the income statement location axis",
)

_AMORTIZED = frozenset(concepts(data("0200")["to_be_amortized"]))


@RULE.assertion(10700)
def income_axis_has_no_balances(env: Environment) -> Conditions:
    """An amount at a date must not be on the income statement location axis, unless it is
    amortization that is expected in later years, or an intangible asset that will give rise to
    it."""
    for fact in INCOME.facts(env):
        if is_plain_amount(env, fact.concept):
            yield require(
                not fact.period.is_instant or fact.concept in _AMORTIZED,
                fact,
                "{reported} at a date on {member:label} of {axis}, but a balance is in no line of "
                "the income statement. Remove the member, use {balances} for a line of the balance "
                "sheet, or use a concept for the period's income or expense.",
                member=fact.member(INCOME.of(fact) or ""),
                axis=INCOME.of(fact),
                balances=BALANCE_SHEET.axis(env),
            ).at(axis=INCOME.of(fact))
