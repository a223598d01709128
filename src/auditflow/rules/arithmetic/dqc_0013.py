"""DQC 0013: tax rate items that cannot be negative when there is a profit before tax."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import added, by_any_fact, gaap, in_any_unit
from auditflow.rules.arithmetic.signs import not_negative
from auditflow.rules.arithmetic.taxes import BEFORE_INVESTEES, BEFORE_TAX, INVESTEES, RATE
from auditflow.rules.dqc_0015 import allows_negatives
from auditflow.rules.model import Check, Rule, dqc
from auditflow.xbrl.amounts import grouped, weighted_sum
from auditflow.xbrl.values import Fact

# By assertion: the ends of the concepts' names.
_ITEMS = {
    2774: "TaxCredits",
    2776: "DeductionsQualifiedProductionActivities",
    2778: "TaxCreditsResearch",
    2779: "DeductionsOther",
    2780: "NondeductibleExpenseLifeInsurance",
    2781: "TaxCreditsOther",
    2782: "TaxCreditsInvestment",
    2783: "TaxCreditsForeign",
    2784: "DeductionsDividends",
    2785: "RepatriationOfForeignEarnings",
    2871: "TaxHolidays",
    2872: "NondeductibleExpenseResearchAndDevelopment",
    2873: "Deductions",
    2874: "NondeductibleExpenseImpairmentLosses",
    3001: "DeductionsEmployeeStockOwnershipPlanDividends",
    3002: "NondeductibleExpenseMealsAndEntertainment",
    3439: "DeductionsExtraterritorialIncomeExclusion",
    3440: "NondeductibleExpenseCharitableContributions",
    3441: "RepatriationForeignEarningsJobsCreationActOf2004",
    9789: "BeatPercent",
    9791: "FdiiPercent",
}
_BY_ORIGIN = tuple(
    gaap(f"IncomeLossFromContinuingOperationsBeforeIncomeTaxes{origin}")
    for origin in ("Domestic", "Foreign")
)


def sweep(env: Environment) -> Iterator[Check]:
    for number, item in _ITEMS.items():
        assertion = dqc("0013", number)
        for rate in env.numbers_of(RATE + item):
            parts = _income(env, rate)
            income = weighted_sum((weight, fact.amount) for weight, fact in added(parts))
            if income <= 0:
                reason = "no profit before tax is reported for the period"
                yield assertion.check("skipped", rate, reason)
                continue
            when = f"when there is a profit before tax, here {grouped(income)}"
            check = not_negative(env, assertion, rate, when, allows_negatives(env, rate))
            if check.outcome != "violation":
                yield check
            else:  # the DQC reports it on the income
                yield assertion.check(
                    "violation", parts[0], check.message, relation=check.relation, related=[rate]
                )


def _income(env: Environment, rate: Fact) -> list[Fact]:
    """The facts that add up to income before tax."""

    def lines(*concepts: str) -> list[Fact]:
        return [fact for concept in concepts for fact in in_any_unit(env, rate, concept)[:1]]

    if not (facts := lines(BEFORE_TAX)):
        facts = lines(BEFORE_INVESTEES) or lines(*_BY_ORIGIN)
        facts += lines(INVESTEES) if facts else []
    return [fact for fact in facts if fact.value is not None]


RULE = Rule(
    number="0013",
    title="Negative tax rate items",
    description=(
        "When income before tax is positive, the rates for credits, deductions and nondeductible "
        "expenses in the tax rate reconciliation must not be below zero. The dimensions that "
        "excuse rule 0015 excuse this one. A finding is reported on the income, and names the rate."
    ),
    sweep=sweep,
    examine=by_any_fact(sweep),
    idle="none of the rule's tax rate items is reported beside a profit before tax",
)
