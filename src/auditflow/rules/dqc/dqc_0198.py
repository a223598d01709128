from datetime import date

from auditflow.environment import Environment
from auditflow.environment.relation import Relation, sum_of
from auditflow.errors import UndecidedError
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.names import STATUTORY_TAX, TAX
from auditflow.rules.dqc.tax_rates import pretax_incomes, ratio
from auditflow.rules.kit import Condition, Conditions, compare, only, require
from auditflow.rules.kit.shapes import or_zero
from auditflow.xbrl.amounts import rounded
from auditflow.xbrl.values import Fact, gaap

RULE = dqc_rule(
    "0198",
    "Income tax reconciliation",
    kind="sum",
    severities=dict.fromkeys((10650, 10651, 10660, 10661), "warning"),  # these ask for tags
    idle="no item of a tax reconciliation is given both as an amount and as a rate",
    by_any_fact=True,
)

_RATES = {gaap(amount): gaap(rate) for amount, rate in data("0198").items()}
_DOMICILE = "us-gaap:TaxJurisdictionOfDomicileExtensibleEnumeration"
_AUTHORITIES = "us-gaap:IncomeTaxAuthorityAxis"


@RULE.assertion(10652)
def rate_is_amount_over_income(env: Environment) -> Conditions:
    """Each reconciling item's rate must equal its dollar amount over income before tax, to within
    rounding or one percentage point (10652); a finding is reported on the period's income tax, and
    names the item."""
    for tax in env.facts_of(TAX):
        if tax.unit != "USD" or tax.value == 0 or not (incomes := pretax_incomes(env, tax)):
            continue
        for amount_name, rate_name in _RATES.items():
            for rate in env.in_any_unit(tax, rate_name):
                for amount in () if rate.is_nil else env.in_any_unit(tax, amount_name):
                    # An income that was implied by the effective rate cannot test that rate.
                    if amount.unit == tax.unit and amount != incomes[0][0].fact:
                        ratios = [ratio(rate, or_zero(amount), per, tax) for per in incomes]
                        yield _rate(next((r for r in ratios if r.holds), ratios[0]), tax)


def _rate(relation: Relation, tax: Fact) -> Condition:
    rate = relation.total
    condition = compare(
        relation,
        "{reported}, but its amount, {amount}, over income before tax, {income}, is {share}. Check "
        "the signs, which differ when there is a loss, and that 21% is tagged as 0.21.",
        amount=relation.terms[0].fact,
        income=rounded(sum_of(relation.per), 0),
        share=rounded(relation.computed, 4),
    )
    related = (rate, *(term.fact for term in relation.per))
    return condition.reported_on(tax).at(detail=rate.concept).citing(related=related)


@RULE.assertion(forms=only("10-K|10-KT"))
def amounts_and_rates_pair_up(env: Environment) -> Conditions:
    """In a 10-K for a year that ends on or after 2025-12-15, each amount needs its rate (10650) and
    each rate its amount (10651)."""
    for amount, rate in _RATES.items() if _is_under_asu_2023_09(env) else ():
        for number, name, other, kind in (
            (10650, amount, rate, "rate"),
            (10651, rate, amount, "amount"),
        ):
            for fact in env.facts_of(name):
                yield require(
                    env.in_any_unit(fact, other),
                    fact,
                    f"{{subject:label}} has no matching {kind}. The tax reconciliation must give "
                    f"each item both as an amount and as a rate: tag {other} for the same period.",
                ).numbered(number)


@RULE.assertion(forms=only("10-K|10-KT"))
def jurisdiction_is_named(env: Environment) -> Conditions:
    """There the jurisdiction must be named too (10660), in one way only (10661)."""
    if not _is_under_asu_2023_09(env):
        return
    domiciles, by_axis = env.facts_of(_DOMICILE, dimensions=()), env.facts_on(_AUTHORITIES)
    for statutory in env.facts_of(STATUTORY_TAX, dimensions=())[:1]:
        yield require(
            domiciles or by_axis,
            statutory,
            "The reconciliation starts from a statutory rate, but does not say whose. Name the "
            f"country of domicile with {_DOMICILE}, or tag jurisdictions on {_AUTHORITIES}.",
        ).numbered(10660)
    for domicile in domiciles[:1]:
        condition = require(
            not by_axis,
            domicile,
            f"The tax jurisdiction is named both with {_DOMICILE} and on {_AUTHORITIES}. Keep the "
            "axis if the reconciliation has several jurisdictions, and otherwise the concept.",
        )
        yield condition.numbered(10661).citing(related=by_axis[:1])


def _is_under_asu_2023_09(env: Environment) -> bool:
    if not any(map(env.facts_of, (*_RATES, *_RATES.values(), _DOMICILE))):
        return False  # and the cover is not needed
    if (cover := env.cover_fact("DocumentPeriodEndDate")) is None or not cover.text:
        raise UndecidedError("the filing has no dei:DocumentPeriodEndDate to give its period")
    try:
        return date.fromisoformat(cover.text.strip()[:10]) >= date(2025, 12, 15)
    except ValueError:
        raise UndecidedError("the value of dei:DocumentPeriodEndDate is not a date") from None
