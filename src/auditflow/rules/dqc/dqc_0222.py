from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.cover import as_flag
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import CALCULATION, Fact

RULE = dqc_rule(
    "0222",
    "The scale of the public float",
    kind="structure",
    severity="error",
    idle="the cover gives no public float",
)

_MILLION = Decimal(1_000_000)
_TOTALS = """Revenues RegulatedAndUnregulatedOperatingRevenue InterestAndDividendIncomeSecurities
    ResultsOfOperationsRevenueFromOilAndGasProducingActivities LeaseIncome NoninterestIncome
    InterestIncomeExpenseAfterProvisionForLoanLoss GainsLossesOnSalesOfAssets"""
_REVENUE = ConceptList(
    _TOTALS,
    """DeferredRevenueRevenueRecognized1 OperatingLeasesIncomeStatementLeaseRevenue
    RevenueNotFromContractWithCustomerOther RevenueFromContractWithCustomerIncludingAssessedTax
    RevenueNotFromContractWithCustomerExcludingInterestIncome
    RevenueFromContractWithCustomerExcludingAssessedTax
    RevenueFromCollaborativeArrangementExcludingRevenueFromContractWithCustomer""",
    Under(_TOTALS, arcrole=CALCULATION),
)
_TOO_SMALL = "only a smaller reporting company has one under a million."
_ADVICE = (
    " Check its scale: a float that is printed in millions needs a scale of 6, and one in dollars "
    "none. If the amount is right, check dei:EntitySmallBusiness."
)


@RULE.assertion(10750)
def float_is_plausible(env: Environment) -> Conditions:
    """A public float other than zero must be between a million and ten trillion. That of a smaller
    reporting company must be between a thousand and 250 million, or under 700 million if its
    revenue is under 100 million."""
    small = next(filter(as_flag, env.facts_of("dei:EntitySmallBusiness", ())), None)
    for fact in env.numbers_of("dei:EntityPublicFloat", ()):
        if not (amount := fact.amount):
            continue
        revenue = None
        if not small:
            holds = _MILLION <= amount <= 10_000_000 * _MILLION
            why = _TOO_SMALL if amount < _MILLION else "no public float is over ten trillion."
        elif amount <= 250 * _MILLION:
            holds, why = amount >= 1000, "a public float is seldom under a thousand."
        elif amount >= 700 * _MILLION:
            holds, why = False, "that of a smaller reporting company is under 700 million."
        else:
            holds = not (revenue := _large_revenue(env, small))
            why = "that of a smaller reporting company is at most 250 million, unless its revenue "
            why += "is under 100 million, and {revenue:label} is {revenue}."
        condition = require(holds, fact, "{reported}, but " + why + _ADVICE, revenue=revenue)
        yield condition.citing(related=filter(None, [revenue]))


def _large_revenue(env: Environment, cover: Fact) -> Fact | None:
    large = (
        fact
        for fact in env.facts
        if not fact.dimensions
        and fact.period.end == cover.period.end
        and (fact.value or 0) >= 100 * _MILLION
        and not fact.period.is_instant
    )
    return next((fact for fact in large if _REVENUE.has(env, fact.concept)), None)
