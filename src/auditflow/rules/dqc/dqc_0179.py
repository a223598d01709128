from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from itertools import combinations

from auditflow.environment import Environment
from auditflow.environment.cover import as_date, stated_end
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.dividends import (
    COMMON_DECLARED,
    DECLARED_PER_SHARE,
    DIVIDENDS_AXIS,
    PAYABLE_PER_SHARE,
)
from auditflow.rules.dqc.names import CLASS_OF_STOCK
from auditflow.rules.kit import Conditions, fail, require
from auditflow.rules.kit.shapes import Needs, facts_named
from auditflow.xbrl.amounts import EXACT
from auditflow.xbrl.values import Dimensions, Fact, Period, concepts, local_name

RULE = dqc_rule(
    "0179",
    "Dividend events: their axis, dates and periods",
    kind="structure",
    severities=dict.fromkeys((10140, 10141, 10144), "error"),
    idle="the filing gives no dividend per share, and no dividend's dates",
)

_PAID = "us-gaap:DividendPayableDateToBePaidDayMonthAndYear"
# In the order in which they come.
_DATES = f"""DividendsPayableDateDeclaredDayMonthAndYear DividendsPayableDateOfRecordDayMonthAndYear
    {_PAID}"""
_RANGE = "srt:RangeAxis"
_WRONG_AXES = concepts(
    f"""AwardDateAxis AwardTypeAxis DebtInstrumentAxis FairValueByAssetClassAxis
    LongtermDebtTypeAxis RelatedPartyTransactionsByRelatedPartyAxis StatementEquityComponentsAxis
    SubsidiarySaleOfStockAxis srt:CurrencyAxis srt:TitleOfIndividualAxis {_RANGE}"""
)
_OWN_AXES = (
    "DistributionsPaymentDateAxis",
    "DividendDeclarationDateAxis",
    "DividendDeclaredAxis",
    "DividendsDeclaredTypeAxis",
)
_QUARTER = range(86, 95)  # days
_LONGEST = 397  # days of a reporting period
_FEWEST = 5  # facts of a reporting period


@RULE.assertion(10139)
def events_are_on_the_dividends_axis(env: Environment) -> Conditions:
    """Dividends per share and their dates must not be told apart by an axis that stands in for the
    dividends axis, such as award dates, equity components or a range. A range for a legal entity
    is allowed."""
    for fact in facts_named(env, f"{_DATES} {PAYABLE_PER_SHARE} {DECLARED_PER_SHARE}"):
        wrong = [a for a in fact.axes if a in _WRONG_AXES or local_name(a) in _OWN_AXES]
        if not wrong:
            yield require(True, fact)
        for axis in wrong:
            condition = fail(
                fact,
                "{reported} on {axis:concept}, which is not for dividends. Remove that axis: tell "
                "dividends apart on {use:concept}, and classes of stock on {classes:concept}.",
                axis=axis,
                use=DIVIDENDS_AXIS,
                classes=CLASS_OF_STOCK,
            )
            yield condition.at(axis=axis).unless(
                {_RANGE, "dei:LegalEntityAxis"}.issubset(fact.axes),
                "it is a range of dividends for legal entities",
            )


def _event(fact: Fact) -> tuple[Dimensions, str]:
    """Dates of one dividend are tagged for whatever period: only its dimensions identify it."""
    return fact.dimensions, fact.entity


def _earliest(
    facts: Iterable[Fact], read: Callable[[Fact], date | None] = as_date
) -> dict[tuple[Dimensions, str], tuple[date, Fact]]:
    dated = sorted(((day, f) for f in facts if (day := read(f))), key=lambda d: d[0], reverse=True)
    return {_event(fact): (day, fact) for day, fact in dated}


@RULE.assertion(10140)
def dates_are_in_order(env: Environment) -> Conditions:
    """Among dates with the same dimensions, in whatever period, no declaration may follow a record
    or payment date, and no record date a payment date."""
    for first, second in combinations(concepts(_DATES), 2):
        limits = _earliest(env.facts_of(second))
        for fact in env.facts_of(first):
            if (day := as_date(fact)) and _event(fact) in limits:
                limit, other = limits[_event(fact)]
                condition = require(
                    day <= limit,
                    fact,
                    "{subject:label} is {day}, which is after {other:label}, {limit}. Correct the "
                    "wrong date. If they are the dates of two dividends, give each dividend its "
                    "own member on {axis:concept}: the period does not tell them apart.",
                    day=day,
                    other=other,
                    limit=limit,
                    axis=DIVIDENDS_AXIS,
                )
                yield condition.at(detail=second).citing(related=[other])


@RULE.assertion(10141)
def per_share_is_not_scaled(env: Environment) -> Conditions:
    """A dividend declared per common share must not have a positive scale."""
    for fact in env.facts_of(COMMON_DECLARED):
        if fact.scale is not None:
            condition = require(
                fact.scale <= 0,
                fact,
                "{reported}, because its tag has a scale of {scale}. An amount per share is not in "
                "thousands or millions: set the scale to 0.",
                scale=fact.scale,
            )
            if condition.fails and fact.value is not None:
                condition.expected = EXACT.scaleb(fact.value, -fact.scale)
            yield condition


@RULE.assertion(10142)
def declared_for_a_reporting_period(env: Environment) -> Conditions:
    """A dividend declared per share before the report's last day must be for a quarter, or for a
    period that five facts or more have, if a longer period of up to 13 months includes it."""
    facts = [fact for fact in facts_named(env, DECLARED_PER_SHARE) if fact.period.start]
    counts = Counter(fact.period for fact in env.facts) if facts else Counter()
    for fact in facts:
        period = fact.period
        if period.days in _QUARTER or counts[period] >= _FEWEST:
            yield require(True, fact)
        elif period.end and period.end < stated_end(env):
            around = [p for p in counts if period.days < p.days <= _LONGEST and p.includes(period)]
            # The shortest that the statements use, or else the most used.
            best = min(around, key=lambda p: (-min(counts[p], _FEWEST), p.days), default=period)
            yield require(
                not around,
                fact,
                "{reported} for {own}, which is not a period of the report. Tag it for the period "
                "in which it was declared, such as {best}, so that it can be set beside earnings "
                "per share. Tell that period's dividends apart on {axis:concept}.",
                own=_days(period),
                best=_days(best),
                axis=DIVIDENDS_AXIS,
            )


def _days(period: Period) -> str:
    return str(period).replace("/", " to ")


@RULE.assertion(10143)
def one_member_for_each_dividend(env: Environment) -> Conditions:
    """A member of the dividends axis must not have one concept for several periods, except on a
    class of stock."""
    facts = (fact for fact in env.facts_on(DIVIDENDS_AXIS) if CLASS_OF_STOCK not in fact.axes)
    for first, *others in grouped_by(facts, lambda f: (f.concept, f.unit, _event(f))).values():
        condition = require(
            not others,
            first,
            "{subject:label} is tagged {count} times on {member:concept}, for {periods}. A member "
            "of that axis stands for one dividend: give each a member of its own, such as "
            "O2025Q1DividendsMember.",
            count=len(others) + 1,
            member=first.member(DIVIDENDS_AXIS),
            periods=", ".join(dict.fromkeys(_days(fact.period) for fact in (first, *others))),
        )
        yield condition.at(axis=DIVIDENDS_AXIS).citing(related=others)


def _end_of_month(fact: Fact) -> date | None:
    """The DQC counts 30 days for every month."""
    try:
        return date.fromisoformat(f"{(fact.text or '').strip()[:7]}-01") + timedelta(days=30)
    except (ValueError, OverflowError):
        return None


@RULE.assertion(10144)
def payable_until_paid(env: Environment) -> Conditions:
    """A dividend payable per share must not be dated after its payment date; or, where only the
    month of payment is given, more than 30 days after its first."""
    months = env.facts_of("us-gaap:DividendsPayableDateToBePaidMonthAndYear")
    payments = _earliest(months, _end_of_month) | _earliest(env.facts_of(_PAID))
    for fact in env.numbers_of(PAYABLE_PER_SHARE):
        if fact.period.end and _event(fact) in payments:
            limit, payment = payments[_event(fact)]
            yield require(
                fact.period.end <= limit,
                fact,
                "{reported} at {day}, but {payment:label} is {payment}, so it was no longer "
                "payable. Date the amount at its declaration, or correct the payment date. If they "
                "are of two dividends, give each its own member on {axis:concept}.",
                day=fact.period.end,
                payment=payment,
                axis=DIVIDENDS_AXIS,
            ).citing(related=[payment])


RULE.table(
    "A dividend's dates of declaration, record and payment must be on the dividends axis.",
    Needs(
        10151,
        _DATES,
        DIVIDENDS_AXIS,
        "Give this dividend a member on that axis, such as O2025Q1DividendsMember, and use it for "
        "the dividend's dates and its amount.",
    ),
)
