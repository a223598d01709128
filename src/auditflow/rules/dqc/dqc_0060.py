from auditflow.environment import Environment
from auditflow.errors import UndecidedError
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Condition, Conditions, require
from auditflow.xbrl.values import Fact, concepts

RULE = dqc_rule(
    "0060",
    "Continuing cash flows without their total",
    kind="structure",
    idle="no cash flow is tagged as that of continuing operations",
)

_ANNUAL = ("10-K", "10-K/A", "10-KT", "20-F")
_MOST_OF_A_YEAR = 290  # days
_DISCONTINUED_INCOME = concepts(
    """IncomeLossFromDiscontinuedOperationsNetOfTax
    IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToNoncontrollingInterest
    IncomeLossFromDiscontinuedOperationsNetOfTaxAttributableToReportingEntity"""
)


@RULE.assertion(7495)
def financing(env: Environment) -> Conditions:
    """The cash flow of continuing operations from financing, investing or operating activities,
    with no dimension, needs beside it either the activity's total or that of discontinued
    operations."""
    return (_has_partner(env, fact, "Financing") for fact in _continuing(env, "Financing"))


@RULE.assertion(7496)
def investing(env: Environment) -> Conditions:
    """The cash flow of continuing operations from financing, investing or operating activities,
    with no dimension, needs beside it either the activity's total or that of discontinued
    operations."""
    return (_has_partner(env, fact, "Investing") for fact in _continuing(env, "Investing"))


@RULE.assertion(7497)
def operating(env: Environment) -> Conditions:
    """The operating cash flow is excused where income from discontinued operations is reported and
    is at most 5% of it, and for the quarters of an annual report."""
    for fact in (fact for fact in _continuing(env, "Operating") if fact.value):
        income = [f.amount for name in _DISCONTINUED_INCOME for f in env.aligned(fact, name)]
        is_small = income and abs(max(income)) * 20 <= abs(fact.amount)
        condition = _has_partner(env, fact, "Operating")
        condition.excused_if(is_small, "discontinued operations are immaterial")
        if condition.fails and fact.period.days <= _MOST_OF_A_YEAR:
            if not env.form:
                raise UndecidedError("the filing has no dei:DocumentType to give its form")
            condition.unless(env.form in _ANNUAL, "an annual report's quarters may be incomplete")
        yield condition


def _continuing(env: Environment, activity: str) -> list[Fact]:
    name = f"us-gaap:NetCashProvidedByUsedIn{activity}ActivitiesContinuingOperations"
    return list(env.facts_of(name, ()))


def _has_partner(env: Environment, fact: Fact, activity: str) -> Condition:
    total = f"us-gaap:NetCashProvidedByUsedIn{activity}Activities"
    discontinued = f"us-gaap:CashProvidedByUsedIn{activity}ActivitiesDiscontinuedOperations"
    return require(
        env.aligned_facts(fact, total) or env.aligned_facts(fact, discontinued),
        fact,
        "{reported} as a cash flow of continuing operations, but the period has neither a total "
        "nor a cash flow of discontinued operations. If it is the total, tag it as "
        "{total:concept}; otherwise add that total or {discontinued:concept}.",
        total=total,
        discontinued=discontinued,
    )
