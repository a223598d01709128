from decimal import ROUND_CEILING, Context, Decimal

from auditflow.environment import Environment
from auditflow.environment.cover import cover_text
from auditflow.environment.facts import grouped_by
from auditflow.environment.relation import Relation, Term, added
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.kit import Condition, Conditions, compare
from auditflow.xbrl.amounts import EXACT, ONE, ZERO, interval, rounded
from auditflow.xbrl.values import Fact, concepts

RULE = dqc_rule(
    "0227",
    "Amounts per share",
    kind="sum",
    idle="no amount per share that the rule tests is given beside its amount and its shares; basic "
    "earnings per share need us-gaap:NetIncomeLossAvailableToCommonStockholdersBasic",
    by_any_fact=True,
)

_EARNINGS = "us-gaap:EarningsPerShareBasic"
# Each with its amount and its shares. The DQC lists percentages too, but tests only a quotient
# whose unit has the amount's currency in it, which theirs never has.
_QUOTIENTS = (
    """EarningsPerShareBasic NetIncomeLossAvailableToCommonStockholdersBasic
    WeightedAverageNumberOfSharesOutstandingBasic""",
    """ExtinguishmentOfDebtGainLossPerShareNetOfTax ExtinguishmentOfDebtGainLossNetOfTax
    WeightedAverageNumberOfSharesOutstandingBasic""",
    """SaleOfStockPricePerShare SaleOfStockConsiderationReceivedOnTransaction
    SaleOfStockNumberOfSharesIssuedInTransaction""",
)
_TWO_CLASS = concepts(
    """EarningsPerShareBasicDistributed EarningsPerShareBasicUndistributed
    EarningsPerShareDilutedDistributed EarningsPerShareDilutedUndistributed
    UndistributedEarningsLossAvailableToCommonShareholdersBasic"""
)
_YEAR_TO_DATE = {"FY": 310, "Q2": 120, "Q3": 200}  # at least this many days
_CENT = Decimal("0.01")
_PLACES = 6  # at which quotients are compared
_WEIGHTS = Context(prec=20)


@RULE.assertion(10920)
def amount_over_shares(env: Environment) -> Conditions:
    """Basic earnings per share, the gain per share on extinguishing debt and the price of stock
    sold must each equal their amount over their shares, to within rounding and a cent. Earnings per
    share are excused under the two-class method, and for a quarter within a longer report."""
    for name, above, below in map(concepts, _QUOTIENTS):
        amounts, counts = (grouped_by(env.numbers_of(c), _context) for c in (above, below))
        for fact in env.numbers_of(name):
            for amount in amounts.get(_context(fact), ()):
                for shares in counts.get(_context(fact), ()):
                    if amount.value and shares.value and amount.unit == _currency(fact):
                        yield _condition(env, fact, amount, shares)


def _condition(env: Environment, fact: Fact, amount: Fact, shares: Fact) -> Condition:
    relation = _quotient(fact, amount, shares)
    condition = compare(
        relation,
        "{reported}, but {amount:concept}, {amount}, divided by {shares:concept}, {shares}, is "
        "{quotient}. Check the sign, the scale and the precision of all three.",
        amount=amount,
        shares=shares,
        quotient=rounded(relation.computed, 4),
    )
    if not (condition.fails and fact.concept == _EARNINGS):
        return condition
    is_part = fact.period.days < _YEAR_TO_DATE.get(cover_text(env, "DocumentFiscalPeriodFocus"), 0)
    condition.unless(is_part, "the rule tests earnings per share only for the year to date")
    return condition.unless(any(map(env.numbers_of, _TWO_CLASS)), "the two-class method is used")


def _quotient(fact: Fact, amount: Fact, shares: Fact) -> Relation:
    """It holds if some true values that round to the three would be within a cent."""
    terms = (Term(_WEIGHTS.divide(ONE, shares.amount), amount),)
    relation = Relation("identity", fact, "=", terms, _PLACES, per=added([shares]))
    possible = [
        _WEIGHTS.divide(top, bottom)
        for top in interval(amount.amount, amount.decimals)
        for bottom in interval(shares.amount, shares.decimals)
        if bottom
    ]
    low, high = interval(fact.amount, fact.decimals)
    if fact.amount > (computed := relation.computed):
        allowance = max(possible) - computed + fact.amount - low
    else:
        allowance = computed - min(possible) + high - fact.amount
    slack = EXACT.scaleb(max(allowance, ZERO) + _CENT, _PLACES)
    return relation._replace(slack=int(slack.to_integral_value(ROUND_CEILING)))


def _context(fact: Fact) -> tuple[object, ...]:
    return fact.period, fact.dimensions, fact.entity


def _currency(fact: Fact) -> str:
    return (fact.unit or "").partition("/")[0]
