"""DQC 0198.10652: a reconciling item's rate is its amount over income before tax."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, Context, Decimal
from functools import partial

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import ONE, added, gaap, in_any_unit, judged, or_zero
from auditflow.rules.arithmetic.taxes import (
    BEFORE_INVESTEES,
    BEFORE_TAX,
    EFFECTIVE_RATE,
    INVESTEES,
    RATES,
    TAX,
)
from auditflow.rules.model import Check, Relation, Term, dqc
from auditflow.rules.wording import reported
from auditflow.xbrl.amounts import EXACT, grouped, interval, rounded, weighted_sum
from auditflow.xbrl.values import Fact

_RATIO = dqc("0198", 10652)
_WITH_DISCONTINUED = (
    "us-gaap:IncomeLossAttributableToParent",
    "us-gaap:IncomeLossIncludingPortionAttributableToNoncontrollingInterest",
)
_DISCONTINUED = gaap("DiscontinuedOperationIncomeLossFromDiscontinuedOperationBeforeIncomeTax")
_POINT = Decimal("0.01")  # a rate may always be one percentage point out
_PLACES = 6  # at which rates are compared
_QUOTIENTS = Context(prec=9)


def rates_agree(env: Environment) -> Iterator[Check]:
    for tax in env.facts_of(TAX):
        if tax.unit != "USD" or tax.value == 0 or not (incomes := _incomes(env, tax)):
            continue
        for amount_name, rate_name in RATES.items():
            for rate in in_any_unit(env, tax, rate_name):
                for amount in () if rate.is_nil else in_any_unit(env, tax, amount_name):
                    # An income that was implied by the effective rate cannot test that rate.
                    if amount.unit == tax.unit and amount != incomes[0][0].fact:
                        ratios = [_ratio(rate, or_zero(amount), per, tax) for per in incomes]
                        yield _check(env, tax, next((r for r in ratios if r.holds), ratios[0]))


def _incomes(env: Environment, tax: Fact) -> list[tuple[Term, ...]]:
    """Income before tax as the filing gives it, and then with its investees' share."""

    def line(concept: str, weight: Decimal = ONE) -> tuple[Term, ...]:
        return added((fact for fact in env.aligned(tax, concept)[:1] if fact.amount), weight)

    wider = next(filter(None, map(line, _WITH_DISCONTINUED)), ())
    implied = tuple(
        Term(_QUOTIENTS.divide(ONE, rate.value), tax)
        for rate in in_any_unit(env, tax, EFFECTIVE_RATE)[:1]
        if rate.value and tax.value
    )
    before = line(BEFORE_INVESTEES)
    income = line(BEFORE_TAX) or before or (wider and wider + line(_DISCONTINUED, -ONE)) or implied
    return [terms for terms in (income, before and before + line(INVESTEES)) if _sum(terms)]


def _sum(terms: tuple[Term, ...]) -> Decimal:
    return weighted_sum((weight, fact.amount) for weight, fact in terms)


def _ratio(rate: Fact, amount: Fact, per: tuple[Term, ...], tax: Fact) -> Relation:
    """Within a point, or within what rounding explains if that is more."""
    income = _sum(per)
    terms = (Term(_QUOTIENTS.divide(ONE, income), amount),)
    relation = Relation("identity", rate, "=", terms, _PLACES, per=per)
    quotients = [
        EXACT.divide(top, bottom)
        for top in interval(amount.amount, amount.decimals)
        for bottom in interval(income, tax.decimals)
        if bottom
    ]
    low, high = interval(rate.amount, rate.decimals)
    if rate.amount > (computed := relation.computed):
        room = max(quotients) - computed + rate.amount - low
    else:
        room = computed - min(quotients) + high - rate.amount
    slack = max(_POINT, room).scaleb(_PLACES).to_integral_value(ROUND_CEILING)
    return relation._replace(slack=int(slack))


def _check(env: Environment, tax: Fact, relation: Relation) -> Check:
    """The DQC reports every item on the period's income tax."""
    rate = relation.total
    check = judged(
        _RATIO, relation, partial(_message, env, relation), subject=tax, detail=rate.concept
    )
    return check._replace(related=(rate, *(term.fact for term in relation.per)))


def _message(env: Environment, relation: Relation) -> str:
    return (
        f"{reported(env, relation.total)}, but its amount, "
        f"{grouped(relation.terms[0].fact.amount)}, over income before tax, "
        f"{grouped(rounded(_sum(relation.per), 0))}, is {grouped(rounded(relation.computed, 4))}. "
        "Check the signs, which differ when there is a loss, and that 21% is tagged as 0.21."
    )
