"""For rule 0198: a reconciling item's rate as its amount over income before tax."""

from decimal import ROUND_CEILING, Context, Decimal

from auditflow.environment import Environment
from auditflow.environment.relation import Relation, Term, added, sum_of
from auditflow.rules.dqc.names import BEFORE_INVESTEES, EFFECTIVE_RATE, INVESTEES, PRETAX_INCOME
from auditflow.xbrl.amounts import EXACT, ONE, interval
from auditflow.xbrl.values import Fact, gaap

_WITH_DISCONTINUED = (
    "us-gaap:IncomeLossAttributableToParent",
    "us-gaap:IncomeLossIncludingPortionAttributableToNoncontrollingInterest",
)
_DISCONTINUED = gaap("DiscontinuedOperationIncomeLossFromDiscontinuedOperationBeforeIncomeTax")
_NONCONTROLLING = "us-gaap:NetIncomeLossAttributableToNoncontrollingInterest"
_POINT = Decimal("0.01")  # a rate may always be one percentage point out
_PLACES = 6  # at which rates are compared
_QUOTIENTS = Context(prec=9)


def pretax_incomes(env: Environment, tax: Fact) -> list[tuple[Term, ...]]:
    """Income before tax as the filing gives it, and then with its investees' share."""

    def line(concept: str, weight: Decimal = ONE) -> tuple[Term, ...]:
        return added((fact for fact in env.aligned(tax, concept)[:1] if fact.amount), weight)

    wider = next(filter(None, map(line, _WITH_DISCONTINUED)), ())
    implied = tuple(
        Term(_QUOTIENTS.divide(ONE, rate.value), tax)
        for rate in env.in_any_unit(tax, EFFECTIVE_RATE)[:1]
        if rate.value and tax.value
    )
    before = line(BEFORE_INVESTEES)
    income = (
        line(PRETAX_INCOME) or before or (wider and wider + line(_DISCONTINUED, -ONE)) or implied
    )
    return [terms for terms in (income, before and before + line(INVESTEES)) if sum_of(terms)]


def ratios(
    env: Environment, rate: Fact, amount: Fact, incomes: list[tuple[Term, ...]], tax: Fact
) -> list[Relation]:
    """The ways in which the rate may have been worked out, the usual one first."""
    found = [_within_rounding(rate, amount, per, tax) for per in incomes]
    minority = added(env.aligned(tax, _NONCONTROLLING)[:1], -ONE)
    if sum_of(minority) and sum_of(incomes[0] + minority):
        found.append(_within_a_point(rate, amount, incomes[0] + minority))
    return found


def _within_a_point(rate: Fact, amount: Fact, per: tuple[Term, ...]) -> Relation:
    terms = (Term(_QUOTIENTS.divide(ONE, sum_of(per)), amount),)
    return Relation("identity", rate, "=", terms, _PLACES, int(_POINT.scaleb(_PLACES)), per=per)


def _within_rounding(rate: Fact, amount: Fact, per: tuple[Term, ...], tax: Fact) -> Relation:
    """Within a point, or within what rounding explains if that is more."""
    income, relation = sum_of(per), _within_a_point(rate, amount, per)
    quotients = [
        EXACT.divide(top, bottom)
        for top in interval(amount.amount, amount.decimals)
        for bottom in interval(income, tax.decimals)
        if bottom
    ]
    low, high = interval(rate.amount, rate.decimals)
    if rate.amount > (computed := relation.computed):
        allowance = max(quotients) - computed + rate.amount - low
    else:
        allowance = computed - min(quotients) + high - rate.amount
    slack = max(_POINT, allowance).scaleb(_PLACES).to_integral_value(ROUND_CEILING)
    return relation._replace(slack=int(slack))
