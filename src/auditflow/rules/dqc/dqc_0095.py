from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Conditions, require
from auditflow.xbrl.amounts import EXACT
from auditflow.xbrl.values import Fact, concepts

RULE = dqc_rule(
    "0095",
    "The scale of the cover's shares",
    kind="structure",
    severity="error",
    idle="the cover's shares have no recent count in the statements to be compared with",
)

_EVENTS = "us-gaap:SubsequentEventTypeAxis"
_SPLITS = concepts(
    """StockIssuedDuringPeriodSharesStockSplits StockIssuedDuringPeriodSharesReverseStockSplits
    StockholdersEquityNoteStockSplitConversionRatio1"""
)


@RULE.assertion(9528)
def shares_have_one_scale(env: Environment) -> Conditions:
    """In a periodic report, the shares outstanding on the cover must be between 0.099 and 99 times
    the common shares outstanding of the same class, where those are at most 90 days older. Two or
    more different values for stock splits, or for shares in subsequent events, excuse it."""
    counts = grouped_by(env.numbers_of("us-gaap:CommonStockSharesOutstanding"), _column)
    for cover in env.numbers_of("dei:EntityCommonStockSharesOutstanding"):
        for count in counts.get(_column(cover), ()):
            day, counted = cover.period.end, count.period.end
            if (
                min(cover.amount, count.amount) > 0
                and day
                and counted
                and (day - counted).days <= 90
            ):
                condition = require(
                    Decimal("0.099") <= EXACT.divide(cover.amount, count.amount) <= 99,
                    cover,
                    "{reported} on the cover, but {count:label} is {count} at {count.period}. "
                    "Check the scale of both: shares that are printed in thousands need a scale of "
                    "3. If a stock split explains the difference, tag its ratio with "
                    "{ratio:concept} and its shares with {split:concept} or {reverse:concept}.",
                    count=count,
                    split=_SPLITS[0],
                    reverse=_SPLITS[1],
                    ratio=_SPLITS[2],
                )
                condition.at(detail=str(counted)).citing(related=[count])
                is_excused = condition.fails and _shares_have_changed(env)
                yield condition.unless(is_excused, "a stock split or a later event may explain it")


def _column(fact: Fact) -> tuple[object, ...]:
    return fact.dimensions, fact.unit, fact.entity


def _shares_have_changed(env: Environment) -> bool:
    later = {
        fact.value
        for fact in env.facts_on(_EVENTS)
        if fact.member(_EVENTS) == "us-gaap:SubsequentEventMember"
        and env.filing.dts.concepts[fact.concept].types[:1] == ("sharesItemType",)
    }
    splits = {fact.value for name in _SPLITS for fact in env.facts_of(name)}
    return len(later) > 1 or len(splits) > 1
