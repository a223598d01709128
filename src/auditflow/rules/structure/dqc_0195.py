"""DQC 0195: in the statement of equity, each line moves only the components that it can."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.structure.checks import fault
from auditflow.rules.structure.equity import NOT_COMMON_STOCK, NOT_RETAINED_EARNINGS
from auditflow.rules.structure.lists import Listed, Under, gaap
from auditflow.rules.structure.pairings import Pairing, check_pairings
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import Fact

_ONE_COUNT = dqc("0195", 10626)
_AXIS, _COMMON = gaap("StatementEquityComponentsAxis CommonStockMember")
_NONCONTROLLING = (
    "NoncontrollingInterestMember AociIncludingPortionAttributableToNoncontrollingInterestMember"
)


def _is_zero(env: Environment, fact: Fact) -> bool:
    return fact.value == 0


def _is_zero_or_issuance_cost(env: Environment, fact: Fact) -> bool:
    """Stock without a par value has no paid-in capital to charge its issuance costs to."""
    if fact.concept != "us-gaap:AdjustmentsToAdditionalPaidInCapitalStockIssuedIssuanceCosts":
        return fact.value == 0
    no_par = any(not par.value for par in env.facts_of("us-gaap:CommonStockNoParValue"))
    # The DQC's rules for the 2023 taxonomy excuse these costs whatever the par value.
    return fact.value == 0 or no_par or (env.taxonomy.year or 2024) < 2024


def _is_immaterial(env: Environment, fact: Fact) -> bool:
    others = tuple(pair for pair in fact.dimensions if pair[0] != _AXIS)
    totals = env.aligned(fact, dimensions=others)
    return not fact.value or any(abs(fact.amount) * 10 <= abs(total.amount) for total in totals)


_PAIRINGS = (
    Pairing(
        dqc("0195", 10622),
        NOT_COMMON_STOCK,
        _AXIS,
        Listed(_COMMON),
        "its concept does not move common stock. Put the amount in the column that it belongs "
        "to, such as paid-in capital, or use a concept for common stock.",
        _is_zero_or_issuance_cost,
    ),
    Pairing(
        dqc("0195", 10623),
        Listed("StockholdersEquity"),
        _AXIS,
        Listed(_NONCONTROLLING, Under(_NONCONTROLLING)),
        "its concept is the parent's equity alone. Tag it as "
        "us-gaap:StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest.",
        _is_zero,
    ),
    Pairing(
        dqc("0195", 10624),
        Listed(
            """SharesIssued SharesOutstanding CommonStockSharesIssued CommonStockSharesOutstanding
            PreferredStockSharesIssued PreferredStockSharesOutstanding"""
        ),
        _AXIS,
        Listed("TreasuryStockCommonMember TreasuryStockPreferredMember"),
        "treasury shares have concepts of their own. Tag it as us-gaap:TreasuryStockCommonShares "
        "or us-gaap:TreasuryStockPreferredShares.",
        _is_zero,
    ),
    Pairing(
        dqc("0195", 10627),
        NOT_RETAINED_EARNINGS,
        _AXIS,
        Listed(
            """RetainedEarningsMember RetainedEarningsAppropriatedMember
            RetainedEarningsUnappropriatedMember"""
        ),
        "its concept does not move retained earnings. Put the amount in the column that it belongs "
        "to, or use another concept, such as the one for stock that is repurchased and retired.",
        _is_immaterial,
    ),
)
# What cannot move the count of common shares depends on which shares it counts.
_WHERE_ISSUED = Pairing(
    dqc("0195", 10625),
    Listed(
        """TreasuryStockSharesAcquired StockIssuedDuringPeriodSharesTreasuryStockReissued
        StockRepurchasedDuringPeriodShares"""
    ),
    _AXIS,
    Listed(_COMMON),
    "that column counts issued shares, which treasury trades do not change. Move it to the "
    "treasury stock column, or tag the column's balances as us-gaap:SharesOutstanding.",
)
_WHERE_OUTSTANDING = _WHERE_ISSUED._replace(
    concepts=Listed("TreasuryStockSharesRetired"),
    why="retiring treasury shares does not change the shares outstanding. If that column counts "
    "issued shares, tag its balances as us-gaap:SharesIssued.",
)


def sweep(env: Environment) -> Iterator[Check]:
    yield from _one_count(env)
    counts_issued = any(
        fact.dimensions == ((_AXIS, _COMMON),)
        for concept in gaap("SharesIssued CommonStockSharesIssued")
        for fact in env.facts_of(concept)
    )
    treasury = _WHERE_ISSUED if counts_issued else _WHERE_OUTSTANDING
    yield from check_pairings(env, (*_PAIRINGS, treasury))


def _one_count(env: Environment) -> Iterator[Check]:
    outstanding = env.numbers_of("us-gaap:SharesOutstanding")
    for fact in env.numbers_of("us-gaap:SharesIssued"):
        if fact.member(_AXIS) != _COMMON:
            continue
        rivals = [f for f in outstanding if (f.dimensions, f.unit) == (fact.dimensions, fact.unit)]
        if not rivals:
            yield _ONE_COUNT.check("consistent", fact, axis=_AXIS)
            continue
        problem = (
            f"on {quoted(env, _COMMON)} as shares issued, but the same column is also tagged as "
            "shares outstanding. Use one of the two concepts for all of its balances."
        )
        yield fault(env, _ONE_COUNT, fact, problem, axis=_AXIS, related=rivals)


RULE = Rule(
    number="0195",
    title="Lines in the wrong component of equity",
    description=(
        "On the equity components axis, common stock must not carry paid-in capital, preferred "
        "stock or noncontrolling interest lines; noncontrolling interest must not carry the "
        "parent's equity; treasury stock must not carry shares issued or outstanding; and "
        "retained earnings must not carry more than a tenth of a line such as an issue of stock. "
        "The common shares column counts either issued or outstanding shares, and treasury "
        "transactions must fit that choice."
    ),
    sweep=sweep,
    idle="no fact is on a component of equity that the rule covers",
)
