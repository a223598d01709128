from auditflow.environment import Environment
from auditflow.environment.cover import is_transition_report, report_period
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, only, require

RULE = dqc_rule(
    "0146",
    "An annual income statement for less than the year",
    kind="structure",
    severity="error",
    idle="the filing is not an annual report with an income statement",
    relies_on=("statements",),
)


@RULE.assertion(9870, forms=only("10-K|20-F|40-F"))
def income_is_for_the_year(env: Environment) -> Conditions:
    """Of the amounts without dimensions that an annual report's income statement has up to the
    year's end, at least half must be for the report's whole period. Transition reports, successors
    and a filing with the extension YearOfInception are excused."""
    for statement in env.face_statements:
        if "us-gaap:IncomeStatementAbstract" not in env.shown(statement.role):
            continue
        year = report_period(env)
        facts = [
            fact
            for line in env.amounts_shown(statement.role)
            if line.period_type == "duration"
            for fact in env.facts_of(line.name, ())
            if fact.period.end == year.end
        ]
        others = [fact for fact in facts if fact.period != year]
        condition = require(
            2 * len(others) <= len(facts),
            min(others, key=lambda fact: (fact.is_nil, fact.value or 0), default=None),
            '"{title}" has {whole} amounts for the report\'s period, {year.start} to {year.end}, '
            "but {others} for another that ends with it, such as {subject:line} from "
            "{subject.period.start}. Tag them for the whole year, or correct the cover's context. "
            "If the period is meant, tag dei:DocumentTransitionReport, us-gaap:"
            "FinancialDesignationPredecessorAndSuccessorFixedList or an extension named "
            "YearOfInception, whichever applies.",
            title=statement.title,
            year=year,
            whole=len(facts) - len(others),
            others=len(others),
        ).at(statement.role)
        yield condition.unless(condition.fails and _is_short(env), "the year is a short one")


def _is_short(env: Environment) -> bool:
    return bool(
        is_transition_report(env)
        or env.facts_of("us-gaap:FinancialDesignationPredecessorAndSuccessorFixedList")
        or any(map(env.has_flag, ("TransitionReport", "YearOfInception")))
    )
