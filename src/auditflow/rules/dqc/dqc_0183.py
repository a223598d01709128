from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, FlowsOf
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.locations import BALANCE_SHEET, Location, is_plain_amount
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import Fact

RULE = dqc_rule(
    "0183",
    "Balance sheet location of an activity",
    kind="structure",
    idle="no fact is on an axis of balance sheet locations",
)

_ACCRUAL, _CAPITALIZATION = (
    Location(
        f"us-gaap:StatementOfFinancialPositionLocationActivity{kind}Axis",
        f"us-gaap:SfpLocationActivity{kind}Axis",
    )
    for kind in ("Accrual", "Capitalization")
)
_INCOME = ConceptList(
    "ContractWithCustomerLiabilityRevenueRecognized", FlowsOf("RetainedEarningsAccumulatedDeficit")
)


@RULE.assertion(10161, since=2024)
def balance_axis_has_balances(env: Environment) -> Conditions:
    """An amount for a period must not be on the balance sheet location axis."""
    for fact in BALANCE_SHEET.facts(env):
        if is_plain_amount(env, fact.concept):
            yield require(
                fact.period.is_instant,
                fact,
                "{reported} for a period on {axis}, which is for balances. Use {accrual} for the "
                "line that the amount was accrued to, or {capitalization} for the line that it was "
                "capitalized in.",
                axis=BALANCE_SHEET.of(fact),
                accrual=_ACCRUAL.axis(env),
                capitalization=_CAPITALIZATION.axis(env),
            ).at(axis=BALANCE_SHEET.of(fact))


@RULE.assertion(10162, each=_ACCRUAL.facts, since=2024)
def accruals_are_income(env: Environment, fact: Fact) -> Conditions:
    """A standard concept on the axis of accruals must be one that FASB's meta model has flowing
    into or out of retained earnings, or revenue recognized from a contract liability."""
    if env.is_standard(fact.concept):
        yield require(
            _INCOME.has(env, fact.concept),
            fact,
            "{reported} on {axis}, which says where income or an expense was accrued, but "
            "{concept} is neither. Use the concept of the income or expense, or remove the axis.",
            axis=_ACCRUAL.of(fact),
            concept=fact.concept,
        ).at(axis=_ACCRUAL.of(fact))


@RULE.assertion(10177, since=2024)
def accruals_are_for_periods(env: Environment) -> Conditions:
    """A balance must not be on the axis of accruals."""
    return _for_periods(env, _ACCRUAL)


@RULE.assertion(10178, since=2024)
def capitalizations_are_for_periods(env: Environment) -> Conditions:
    """Nor may it be on the axis of capitalizations."""
    return _for_periods(env, _CAPITALIZATION)


def _for_periods(env: Environment, location: Location) -> Conditions:
    for fact in location.facts(env):
        yield require(
            not fact.period.is_instant,
            fact,
            "{reported} at a date on {axis}, which is for the activity of a period. Give the "
            "location of a balance with {balances}.",
            axis=location.of(fact),
            balances=BALANCE_SHEET.axis(env),
        ).at(axis=location.of(fact))
