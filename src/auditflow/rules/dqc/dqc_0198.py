from collections.abc import Iterable
from datetime import date

from auditflow.environment import Environment
from auditflow.environment.cover import as_flag, stated_end
from auditflow.environment.relation import Relation, sum_of
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.names import TAX
from auditflow.rules.dqc.tax_rates import pretax_incomes, ratios
from auditflow.rules.kit import Condition, Conditions, compare, only, require
from auditflow.rules.kit.shapes import or_zero
from auditflow.xbrl.amounts import rounded
from auditflow.xbrl.values import Fact, concepts, gaap

RULE = dqc_rule(
    "0198",
    "Income tax reconciliation",
    kind="sum",
    severities=dict.fromkeys((10650, 10651), "warning"),  # these ask for tags
    idle="no item of a tax reconciliation is given both as an amount and as a rate",
    by_any_fact=True,
)

_RATES = {gaap(amount): gaap(rate) for amount, rate in data("0198").items()}
_RECONCILIATION = concepts(
    """EffectiveIncomeTaxRateReconciliationTable EffectiveIncomeTaxRateReconciliationLineItems
    IncomeTaxExpenseBenefitContinuingOperationsIncomeTaxReconciliationAbstract
    EffectiveIncomeTaxRateContinuingOperationsTaxRateReconciliationAbstract"""
)
_REAL_ESTATE = ["srt:RealEstateAndAccumulatedDepreciationByPropertyTable"]
_TRUST = "a real estate trust pays tax on only a part of its income"
_START = date(2025, 12, 15)  # the earliest end of a year under ASU 2023-09
_AUTHORITIES = "us-gaap:IncomeTaxAuthorityAxis"


@RULE.assertion(10652)
def rate_is_amount_over_income(env: Environment) -> Conditions:
    """Each reconciling item's rate must equal its dollar amount over income before tax, to within
    rounding or one percentage point (10652). That income may be with or without investees, or after
    noncontrolling interests. A filing with a note on real estate and accumulated depreciation, as a
    real estate trust has, is skipped. A finding is reported on the period's income tax, and names
    the item."""
    is_trust = _presented_with(env, _REAL_ESTATE)
    for tax in env.facts_of(TAX):
        if tax.unit != "USD" or tax.value == 0 or not (incomes := pretax_incomes(env, tax)):
            continue
        for amount_name, rate_name in _RATES.items():
            for rate in env.in_any_unit(tax, rate_name):
                for amount in () if rate.is_nil else env.in_any_unit(tax, amount_name):
                    # An income that was implied by the effective rate cannot test that rate.
                    if amount.unit == tax.unit and amount != incomes[0][0].fact:
                        ways = ratios(env, rate, or_zero(amount), incomes, tax)
                        condition = _rate(next((r for r in ways if r.holds), ways[0]), tax)
                        yield condition.unless(is_trust, _TRUST)


def _rate(relation: Relation, tax: Fact) -> Condition:
    rate = relation.total
    condition = compare(
        relation,
        "{reported}, but its amount, {amount:label} of {amount}, over income before tax, {income}, "
        "is {share}. Check the signs, which differ when there is a loss, and that 21% is tagged as "
        "0.21.",
        amount=relation.terms[0].fact,
        income=rounded(sum_of(relation.per), 0),
        share=rounded(relation.computed, 4),
    )
    related = (rate, *(term.fact for term in relation.per))
    return condition.reported_on(tax).at(detail=rate.concept).citing(related=related)


@RULE.assertion(forms=only("10-K|10-KT"))
def amounts_and_rates_pair_up(env: Environment) -> Conditions:
    """In a 10-K or 10-KT for a year that ends on or after 2025-12-15, or a year later for an
    emerging growth company, each amount of that year that the note on the reconciliation presents
    needs its rate (10650), and each rate its amount (10651). Zeros and facts with dimensions are
    left out, and a rate may be given by jurisdiction instead."""
    shown = _presented_with(env, _RECONCILIATION)
    for amount, rate in _RATES.items():
        for number, name, other, kind in (
            (10650, amount, rate, "rate"),
            (10651, rate, amount, "amount"),
        ):
            facts = env.numbers_of(name, dimensions=()) if name in shown else []
            for fact in filter(_is_for_a_year_in_force, facts):
                if not _is_under_asu_2023_09(env):
                    return
                yield require(
                    env.in_any_unit(fact, other) or (other == rate and _by_place(env, fact, rate)),
                    fact,
                    f"{{reported}} with no matching {kind}. The tax reconciliation must give each "
                    f"item both as an amount and as a rate: tag {other} for the same period.",
                ).numbered(number)


def _presented_with(env: Environment, markers: Iterable[str]) -> set[str]:
    """What the notes that have any of `markers` present."""
    notes = (s for marker in markers for s in env.statements_showing(marker) if s.is_note)
    return {concept for note in notes for concept in env.shown(note.role)}


def _is_for_a_year_in_force(fact: Fact) -> bool:
    return bool(fact.value) and fact.period.days > 350 and (fact.period.end or date.min) >= _START


def _by_place(env: Environment, amount: Fact, rate: str) -> bool:
    return any(
        fact.axes == (_AUTHORITIES,) and fact.period == amount.period and fact.value
        for fact in env.facts_of(rate)
    )


def _is_under_asu_2023_09(env: Environment) -> bool:
    flags = env.facts_of("dei:EntityEmergingGrowthCompany", dimensions=())
    is_emerging = any(map(as_flag, flags))
    return stated_end(env) >= (_START.replace(year=2026) if is_emerging else _START)
