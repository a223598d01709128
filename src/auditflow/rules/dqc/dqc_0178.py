from collections.abc import Iterator, Sequence

from auditflow.environment import Environment
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.dividends import DECLARED_PER_SHARE
from auditflow.rules.dqc.names import CLASS_OF_STOCK, EQUITY_COMPONENTS
from auditflow.rules.kit import Conditions, not_negative, require
from auditflow.rules.kit.shapes import Barred, facts_named
from auditflow.xbrl.values import Fact, concepts, gaap, with_member, without_axes

RULE = dqc_rule(
    "0178",
    "Dividends in the statement of equity",
    kind="sign",
    severities=dict.fromkeys((10135, 10137, 10138, 10150), "warning"),
    idle="the filing reports no dividends on a component of equity, and none per share",
)

_ON_COMMON = """DividendsCommonStock DividendsCommonStockCash DividendsCommonStockStock
    DividendsCommonStockPaidinkind"""
_ON_PREFERRED = """DividendsPreferredStock DividendsPreferredStockCash DividendsPreferredStockStock
    DividendsPreferredStockPaidinkind"""
_DIVIDENDS = f"""{_ON_COMMON} {_ON_PREFERRED} Dividends DividendsCash DividendsStock
    DividendsPaidinkind DividendsShareBasedCompensationCash DividendsSharebasedCompensationStock"""
_FROM_CAPITAL = "us-gaap:AdjustmentsToAdditionalPaidInCapitalDividendsInExcessOfRetainedEarnings"
_IN_STOCK = "us-gaap:DividendsCommonStockStock"
_STOCK_ISSUED = "StockIssuedDuringPeriodValueStockDividend"

_RETAINED = concepts("RetainedEarningsMember RetainedEarningsUnappropriatedMember")
_PAID_IN = concepts("AdditionalPaidInCapitalMember OtherAdditionalCapitalMember")
# The dividends that cannot be charged to each component.
_BARRED = {
    gaap(f"{member}Member"): concepts(names)
    for member, names in {
        "CommonStock": f"{_ON_PREFERRED} DividendsCash DividendsCommonStockCash",
        "CommonStockIncludingAdditionalPaidInCapital": _ON_PREFERRED,
        "PreferredStock": f"{_ON_COMMON} DividendsCash DividendsPreferredStockCash",
        "PreferredStockIncludingAdditionalPaidInCapital": _ON_COMMON,
        "RetainedEarningsAppropriated": _DIVIDENDS,
        "TreasuryStockCommon": _DIVIDENDS,
        "TreasuryStockPreferred": _DIVIDENDS,
        "AccumulatedOtherComprehensiveIncome": _DIVIDENDS,
        "ComprehensiveIncome": _DIVIDENDS,
    }.items()
}


def _on(env: Environment, names: str, members: Sequence[str | None]) -> Iterator[Fact]:
    """The numbers on some components of equity. None stands for their total."""
    return (
        f for f in facts_named(env, names, nils=False) if f.member(EQUITY_COMPONENTS) in members
    )


def _beside(env: Environment, fact: Fact, members: Sequence[str]) -> Iterator[Fact]:
    """The same line in other columns."""
    others = without_axes(fact.dimensions, EQUITY_COMPONENTS)
    for member in members:
        yield from env.aligned(fact, dimensions=with_member(others, EQUITY_COMPONENTS, member))


@RULE.assertion(10134)
def dividends_reduce_retained_earnings(env: Environment) -> Conditions:
    """Dividends must not be negative on retained earnings."""
    for fact in _on(env, _DIVIDENDS, _RETAINED):
        yield not_negative(fact, "a positive dividend is what reduces retained earnings")


@RULE.assertion(10135)
def dividends_from_capital_have_their_concept(env: Environment) -> Conditions:
    """They must not reduce paid-in capital unless they reduce retained earnings too."""
    for fact in _on(env, _DIVIDENDS, _PAID_IN):
        yield require(
            fact.amount <= 0 or any(other.amount > 0 for other in _beside(env, fact, _RETAINED)),
            fact,
            "{reported} on {member:label}, and none of it on retained earnings. For a dividend "
            "that is charged to paid-in capital, use {use:concept}.",
            member=fact.member(EQUITY_COMPONENTS),
            use=_FROM_CAPITAL,
        ).at(axis=EQUITY_COMPONENTS)


@RULE.assertion(10136)
def cash_dividends_do_not_raise_capital(env: Environment) -> Conditions:
    """Cash dividends must not be negative on paid-in capital."""
    for fact in _on(env, "DividendsCommonStockCash DividendsPreferredStockCash", _PAID_IN):
        yield not_negative(
            fact,
            "a cash dividend cannot raise paid-in capital. For one that is paid in stock, use "
            "{use:concept}",
            use=_IN_STOCK.replace(
                "Common", "Preferred" if "Preferred" in fact.concept else "Common"
            ),
        )


@RULE.assertion(10137)
def stock_dividends_move_capital(env: Environment) -> Conditions:
    """A stock dividend that has nothing on paid-in capital must not change total equity by what it
    changes retained earnings."""
    for total in _on(env, f"{_IN_STOCK} {_STOCK_ISSUED}", [None]):
        same = [fact for fact in _beside(env, total, _RETAINED) if fact.value == total.value]
        yield require(
            not (total.value and same) or any(f.value for f in _beside(env, total, _PAID_IN)),
            total,
            "{reported} both for retained earnings and for total equity, with nothing for paid-in "
            "capital, but a dividend in stock leaves total equity as it was. If it was paid in "
            "cash, use us-gaap:DividendsCommonStockCash; if partly so, "
            "us-gaap:DividendsCommonStock.",
        ).citing(related=same)


@RULE.assertion(10138)
def dividends_fit_the_component(env: Environment) -> Conditions:
    """No dividend may be on treasury stock, appropriated earnings or comprehensive income, and none
    in cash or on the other class may be on common or preferred stock."""
    for fact in facts_named(env, _DIVIDENDS, nils=False):
        if member := fact.member(EQUITY_COMPONENTS):
            yield require(
                not fact.value or fact.concept not in _BARRED.get(member, ()),
                fact,
                "{reported} on {member:concept}, which such a dividend does not change. Put it on "
                "us-gaap:RetainedEarningsMember, or use the concept for what did change that "
                "column, such as us-gaap:StockIssuedDuringPeriodValueStockDividend for new shares.",
                member=member,
            ).at(axis=EQUITY_COMPONENTS)


@RULE.assertion(10145)
def excess_dividends_on_capital(env: Environment) -> Conditions:
    """Dividends in excess of retained earnings must not be negative on paid-in capital."""
    for fact in _on(env, _FROM_CAPITAL, _PAID_IN):
        yield not_negative(
            fact,
            "a positive value is what reduces paid-in capital. For a dividend in stock, which "
            "raises it, use {use:concept}",
            use=_IN_STOCK,
        )


@RULE.assertion(10146)
def excess_dividends_in_total(env: Environment) -> Conditions:
    """Nor may they be negative in total."""
    for fact in _on(env, _FROM_CAPITAL, [None]):
        yield not_negative(fact, "a positive value is what reduces equity")


RULE.table(
    "Dividends declared per share must not have common or preferred stock as their class of stock.",
    Barred(
        10150,
        DECLARED_PER_SHARE,
        CLASS_OF_STOCK,
        "its concept already says which stock it is for. Remove the member, or name the class, "
        "as us-gaap:CommonClassAMember or us-gaap:SeriesAPreferredStockMember does.",
        members="CommonStockMember PreferredStockMember",
        nils=False,
    ),
)


@RULE.assertion(10152)
def stock_issued_reduces_retained_earnings(env: Environment) -> Conditions:
    """Stock that is issued as a dividend, or for dividends reinvested, must not be positive on
    retained earnings."""
    names = f"{_STOCK_ISSUED} StockIssuedDuringPeriodValueDividendReinvestmentPlan"
    for fact in _on(env, names, _RETAINED[:1]):
        condition = require(
            fact.amount <= 0,
            fact,
            "{reported} on {member:label}, which would raise retained earnings. The concept is a "
            "credit: tag the charge to retained earnings as {expected}.",
            member=_RETAINED[0],
            expected=fact.amount.copy_negate(),
        )
        # A relation of signs says only that a value is not negative.
        condition.expected = fact.amount.copy_negate() if condition.fails else fact.amount
        yield condition
