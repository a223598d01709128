from datetime import date

from auditflow.environment import Environment
from auditflow.environment.cover import period_end_fact, stated_ends
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.forms import REGISTRATION, all_but
from auditflow.rules.wording import name_fact
from auditflow.xbrl.values import Fact

RULE = dqc_rule(
    "0005",
    "Dates that must follow the report's period",
    kind="structure",
    severity="error",
    idle="the report has no count of shares on its cover, subsequent event or forecast",
)

_FORMS = all_but(REGISTRATION)
_EVENTS = "us-gaap:SubsequentEventTypeAxis"
_SCENARIOS, _FORECAST = "srt:StatementScenarioAxis", "srt:ScenarioForecastMember"


@RULE.assertion(17, forms=_FORMS)
def shares_are_recent(env: Environment) -> Conditions:
    """In a periodic or current report, the cover's count of shares must not be dated before the end
    of the report's period."""
    for fact in env.facts_of("dei:EntityCommonStockSharesOutstanding"):
        yield require(
            _end(fact) >= (end := _report_end(env)),
            fact,
            "{reported} at {subject.period}, before the report's period ends on {end}. The cover "
            "gives the shares at the latest practicable date: use that date for the fact, or "
            "correct dei:DocumentPeriodEndDate.",
            end=end,
        )


@RULE.assertion(48, forms=_FORMS)
def events_are_later(env: Environment) -> Conditions:
    """A subsequent event must be dated after it, unless co-filers' periods end on different days;
    the finding is on the cover's date, and names the event."""
    for fact in env.facts_on(_EVENTS):
        condition = require(
            _end(fact) > (end := _report_end(env)),
            period_end_fact(env),
            "{event} is tagged as a subsequent event, but is not dated after the report's period, "
            "which ends on {end}. Give it the date of the event, remove {axis:concept}, or correct "
            "dei:DocumentPeriodEndDate.",
            event=lambda fact=fact: name_fact(env, fact),
            end=end,
            axis=_EVENTS,
        )
        members = " ".join(member for _, member in fact.dimensions)
        condition.at(detail=f"{fact.concept} {fact.period} {members}").citing(related=[fact])
        yield condition.unless(len(stated_ends(env)) > 1, "the cover has several period end dates")


@RULE.assertion(49, forms=_FORMS)
def forecasts_are_later(env: Environment) -> Conditions:
    """So must a forecast."""
    for fact in env.facts_on(_SCENARIOS):
        if fact.member(_SCENARIOS) == _FORECAST:
            yield require(
                _end(fact) > (end := _report_end(env)),
                fact,
                "{reported} as a forecast for {day}, but the report's period runs to {end}. Give "
                "it the future period that it is for, remove {member:concept}, or correct "
                "dei:DocumentPeriodEndDate.",
                day=fact.period.end,
                end=end,
                member=_FORECAST,
            )


def _report_end(env: Environment) -> date:
    """The latest of the dates that the cover states, and of their contexts' ends."""
    covers = env.facts_of(period_end_fact(env).concept)
    return max(stated_ends(env).union(map(_end, covers)))


def _end(fact: Fact) -> date:
    return fact.period.end or date.max
