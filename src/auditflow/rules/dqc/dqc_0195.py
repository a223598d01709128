import re

from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.names import CLASS_OF_STOCK, EQUITY_COMPONENTS, NONCONTROLLING_MEMBERS
from auditflow.rules.kit import Conditions, require
from auditflow.rules.kit.shapes import Pairing
from auditflow.xbrl.values import Fact, concepts, with_member, without_axes

RULE = dqc_rule(
    "0195",
    "Lines in the wrong component of equity",
    kind="structure",
    idle="no fact is on a component of equity that the rule covers",
)

_COMMON = "us-gaap:CommonStockMember"
_TREASURY = "us-gaap:TreasuryStockCommonMember"
_LISTS = data("0195")
_AWARDS = concepts(
    """StockIssuedDuringPeriodValueEmployeeBenefitPlan
    StockIssuedDuringPeriodValueShareBasedCompensation"""
)


@RULE.assertion(10626)
def one_count_of_shares(env: Environment) -> Conditions:
    """The common shares column counts either issued or outstanding shares."""
    for fact in env.numbers_of("us-gaap:SharesIssued"):
        if fact.member(EQUITY_COMPONENTS) == _COMMON:
            outstanding = env.numbers_of("us-gaap:SharesOutstanding", fact.dimensions)
            rivals = [other for other in outstanding if other.unit == fact.unit]
            condition = require(
                not rivals,
                fact,
                "{reported} on {member:label} as shares issued, but the same column is also tagged "
                "as shares outstanding. Use either us-gaap:SharesIssued or "
                "us-gaap:SharesOutstanding for all of its balances.",
                member=_COMMON,
            )
            yield condition.at(axis=EQUITY_COMPONENTS).citing(related=rivals)


def _is_zero(env: Environment, fact: Fact) -> bool:
    return fact.value == 0


def _is_zero_or_issuance_cost(env: Environment, fact: Fact) -> bool:
    """Stock without a par value has no paid-in capital to charge its issuance costs to."""
    if fact.concept != "us-gaap:AdjustmentsToAdditionalPaidInCapitalStockIssuedIssuanceCosts":
        return fact.value == 0
    no_par = any(not par.value for par in env.facts_of("us-gaap:CommonStockNoParValue"))
    # The DQC's rules for the 2023 taxonomy excuse these costs whatever the par value.
    return fact.value == 0 or no_par or (env.taxonomy.year or 2024) < 2024


def _may_move_earnings(env: Environment, fact: Fact) -> bool:
    """A small part of a line may, and so may an award that is settled from treasury stock."""
    if fact.concept in _AWARDS:
        others = without_axes(fact.dimensions, EQUITY_COMPONENTS)
        treasury = with_member(others, EQUITY_COMPONENTS, _TREASURY)
        if any(other.amount > 0 for other in env.aligned(fact, dimensions=treasury)):
            return True
    totals = env.aligned(fact, dimensions=without_axes(fact.dimensions, EQUITY_COMPONENTS))
    return not fact.value or any(abs(fact.amount) * 10 <= abs(total.amount) for total in totals)


class _Column(Pairing):
    """Its message says where the line belongs."""

    def test(self, env: Environment, fact: Fact) -> Conditions:
        for condition in super().test(env, fact):
            if condition.fails:
                condition.values["remedy"] = _remedy(fact)
            yield condition


def _remedy(fact: Fact) -> str:
    homes = (home for words, home in _LISTS["homes"].items() if re.search(words, fact.concept))
    home = " or ".join(concepts(next(homes)))
    if fact.member(EQUITY_COMPONENTS) == _COMMON:
        instead = "a concept for common stock, such as us-gaap:StockIssuedDuringPeriodValueOther"
    elif "Repurchased" in fact.concept and fact.unit != "shares":
        instead = "us-gaap:StockRepurchasedAndRetiredDuringPeriodValue"
    else:
        instead = "a concept for retained earnings, such as us-gaap:StockholdersEquityOther"
    return f"Move it to {home}; or, if the column is right, tag it with {instead}."


RULE.table(
    """On the equity components axis, common stock must not carry paid-in capital, preferred stock
    or noncontrolling interest lines; noncontrolling interest must not carry the parent's equity;
    treasury stock must not carry shares issued or outstanding; and retained earnings must not carry
    more than a tenth of a line such as an issue of stock, unless that is an award to employees that
    also comes out of treasury stock.""",
    _Column(
        10622,
        ConceptList(
            _LISTS["other_components"],
            _LISTS["not_common_stock"],
            Under("AdjustmentsToAdditionalPaidInCapitalAbstract", "amounts"),
        ),
        EQUITY_COMPONENTS,
        ConceptList(_COMMON),
        "its concept, {subject.concept}, is not for changes in common stock. {remedy}",
        _is_zero_or_issuance_cost,
    ),
    Pairing(
        10623,
        ConceptList("StockholdersEquity"),
        EQUITY_COMPONENTS,
        ConceptList(NONCONTROLLING_MEMBERS, Under(NONCONTROLLING_MEMBERS)),
        "its concept is the parent's equity alone. Tag it as "
        "us-gaap:StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest.",
        _is_zero,
    ),
    Pairing(
        10624,
        ConceptList(
            """SharesIssued SharesOutstanding CommonStockSharesIssued CommonStockSharesOutstanding
            PreferredStockSharesIssued PreferredStockSharesOutstanding"""
        ),
        EQUITY_COMPONENTS,
        ConceptList("TreasuryStockCommonMember TreasuryStockPreferredMember"),
        "treasury shares have concepts of their own. Tag it as us-gaap:TreasuryStockCommonShares "
        "or us-gaap:TreasuryStockPreferredShares.",
        _is_zero,
    ),
    _Column(
        10627,
        ConceptList(_LISTS["other_components"], _LISTS["not_retained_earnings"]),
        EQUITY_COMPONENTS,
        ConceptList(
            """RetainedEarningsMember RetainedEarningsAppropriatedMember
            RetainedEarningsUnappropriatedMember"""
        ),
        "its concept, {subject.concept}, is not for changes in retained earnings. {remedy}",
        _may_move_earnings,
    ),
)
# What cannot move the count of common shares depends on which shares it counts.
_WHERE_ISSUED = Pairing(
    10625,
    ConceptList(
        """TreasuryStockSharesAcquired StockIssuedDuringPeriodSharesTreasuryStockReissued
        StockRepurchasedDuringPeriodShares"""
    ),
    EQUITY_COMPONENTS,
    ConceptList(_COMMON),
    "that column counts issued shares, which treasury trades do not change. Move it to "
    f"{_TREASURY}, or tag the column's balances as us-gaap:SharesOutstanding. Shares that are "
    "bought back and retired are us-gaap:StockRepurchasedAndRetiredDuringPeriodShares.",
)
_WHERE_OUTSTANDING = _WHERE_ISSUED._replace(
    concepts=ConceptList("TreasuryStockSharesRetired"),
    why="retiring treasury shares does not change the shares outstanding. If that column counts "
    "issued shares, tag its balances as us-gaap:SharesIssued.",
)


@RULE.assertion(10625, each=_WHERE_ISSUED.subjects)
def treasury_trades_fit_the_count(env: Environment, fact: Fact) -> Conditions:
    """Treasury transactions must fit the kind of shares that the common column counts, in total or
    for any class."""
    counts_issued = env.remember_structure("counts issued shares", lambda: _counts_issued(env))
    return (_WHERE_ISSUED if counts_issued else _WHERE_OUTSTANDING).test(env, fact)


def _counts_issued(env: Environment) -> bool:
    return any(
        without_axes(fact.dimensions, CLASS_OF_STOCK) == ((EQUITY_COMPONENTS, _COMMON),)
        for concept in concepts("SharesIssued CommonStockSharesIssued")
        for fact in env.facts_of(concept)
    )
