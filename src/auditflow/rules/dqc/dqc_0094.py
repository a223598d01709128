from auditflow.environment import Environment
from auditflow.environment.cover import report_period
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, only, require
from auditflow.xbrl.values import Fact

RULE = dqc_rule(
    "0094",
    "The rest of the year in a maturity schedule",
    kind="structure",
    idle="no maturity schedule has an amount for the remainder of the fiscal year",
)


def _remainders(env: Environment) -> list[tuple[Fact, str, str]]:
    """Each with its schedule's concepts for the first and the second year."""
    if not any("Remainder" in name and env.facts_of(name) for name in env.filing.dts.concepts):
        return []
    rows = env.taxonomy.rule_lists("0094")["dqc_0094"]
    return [(fact, first, second) for _, rest, first, second in rows for fact in env.facts_of(rest)]


@RULE.assertion(9526, forms=only("(10-K|20-F|40-F)(/A)?|10-KT"))
def nothing_remains_at_year_end(env: Environment) -> Conditions:
    """In an annual report, the schedules on the DQC's published list must have no amount for the
    remainder of the fiscal year at the date on which that year ends."""
    for fact, first, _ in _remainders(env):
        yield require(
            fact.period.end != report_period(env).end,
            fact,
            "{reported} with the concept for the remainder of the fiscal year, but the year has "
            "ended. Tag the coming year's amount as {first}, and check the later years' concepts.",
            first=first,
        )


@RULE.assertion(9527)
def no_year_is_skipped(env: Environment) -> Conditions:
    """A schedule that has the remainder of the year and the second year must have the first."""
    for fact, first, second in _remainders(env):
        for later in env.aligned_facts(fact, second)[:1]:
            yield require(
                env.aligned_facts(fact, first),
                fact,
                "{reported} for the remainder of the year, and {later:label} is {later} for the "
                "second year, but the first year is missing. If that amount is for the next full "
                "fiscal year, tag it as {first} and move each later year up by one; otherwise tag "
                "the first year as 0.",
                later=later,
                first=first,
            ).citing(related=[later])
