from auditflow.environment import Environment
from auditflow.environment.relation import coarsest
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.kit import Conditions, at_most
from auditflow.xbrl.values import concepts

RULE = dqc_rule(
    "0009",
    "One amount cannot exceed another",
    kind="bound",
    idle="none of the rule's pairs is reported",
)

_SPLITS = concepts(
    """StockIssuedDuringPeriodSharesStockSplits StockIssuedDuringPeriodSharesReverseStockSplits
    StockholdersEquityNoteStockSplitConversionRatio1"""
)
_IF_SPLIT = (
    f" If a stock split explains it, tag both the split's ratio, as {_SPLITS[2]}, and its shares, "
    f"as {_SPLITS[0]} or {_SPLITS[1]}."
)


@RULE.assertion()
def within_limit(env: Environment) -> Conditions:
    """Shares outstanding cannot exceed those issued, nor either of them those authorized (15 to
    24); a part of a pension obligation, of plan assets or of a year's contributions cannot exceed
    the whole (40 to 46); and the unrecognized tax on foreign earnings cannot exceed those earnings
    (47). The limit of common shares authorized (15 and 21) is skipped where the filing tags two or
    more different values for stock splits, such as the shares that a split added and its ratio. One
    such value does not excuse it."""
    has_split = len({fact.value for name in _SPLITS for fact in env.facts_of(name)}) > 1
    for number, pair in data("0009").items():
        smaller, larger = concepts(pair)
        is_authorized = larger == "us-gaap:CommonStockSharesAuthorized"
        for fact in env.numbers_of(smaller):
            for limit in env.aligned(fact, larger):
                condition = at_most(
                    fact,
                    limit,
                    "{reported}, but it cannot exceed {limit:label}, {limit}. Check the scale of "
                    "each, and that their tags are not swapped." + _IF_SPLIT * is_authorized,
                    coarsest(fact, limit),
                )
                yield condition.numbered(number).unless(
                    has_split and is_authorized,
                    "a stock split may restate the shares, and not the number authorized",
                )
