from auditflow.environment import Environment
from auditflow.environment.cover import as_date
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.values import Fact

RULE = dqc_rule(
    "0036",
    "The cover's date and its context",
    kind="structure",
    severity="error",
    idle="the cover gives no period end date",
)


@RULE.assertion(1)
def date_ends_its_context(env: Environment) -> Conditions:
    """The period end date that the cover states must be the day on which its context ends, or at
    most three days before it or five after."""
    for fact in env.facts_of("dei:DocumentPeriodEndDate"):
        if day := as_date(fact):
            yield require(
                agrees_with_context(fact),
                fact,
                "The cover says that the period ended on {day}, but tags that date in a context "
                "that ends on {subject.period.end}. One of the two may be left over from an "
                "earlier report: correct the value of dei:DocumentPeriodEndDate, or the period of "
                "the cover's context.",
                day=day,
            )


def agrees_with_context(fact: Fact) -> bool:
    # The DQC counts four days either way from the midnight that ends the context.
    day, end = as_date(fact), fact.period.end
    return bool(day and end and -3 <= (day - end).days <= 5)
