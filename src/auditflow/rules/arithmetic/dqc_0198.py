"""DQC 0198: the income tax reconciliation gives amounts and rates, and they agree."""

from collections.abc import Iterator
from datetime import date

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import by_any_fact, form, in_any_unit
from auditflow.rules.arithmetic.tax_rates import rates_agree
from auditflow.rules.arithmetic.taxes import AT_STATUTORY_RATE, RATES
from auditflow.rules.model import Assertion, Check, Rule, UndecidedError, dqc
from auditflow.rules.wording import quoted
from auditflow.xbrl.values import Fact

_HAS_RATE, _HAS_AMOUNT = dqc("0198", 10650), dqc("0198", 10651)
_NAMED, _NAMED_ONCE = dqc("0198", 10660), dqc("0198", 10661)
_DOMICILE = "us-gaap:TaxJurisdictionOfDomicileExtensibleEnumeration"
_AUTHORITIES = "us-gaap:IncomeTaxAuthorityAxis"
_ASU_2023_09 = date(2025, 12, 15)  # years that end from this day on need the fuller disclosure


def sweep(env: Environment) -> Iterator[Check]:
    yield from rates_agree(env)
    if not any(map(env.facts_of, (*RATES, *RATES.values(), _DOMICILE))):
        return
    if form(env) in ("10-K", "10-KT") and _year_end(env) >= _ASU_2023_09:
        for amount, rate in RATES.items():
            yield from (_paired(env, _HAS_RATE, f, rate, "rate") for f in env.facts_of(amount))
            yield from (_paired(env, _HAS_AMOUNT, f, amount, "amount") for f in env.facts_of(rate))
        yield from _jurisdiction(env)


def _year_end(env: Environment) -> date:
    if (cover := env.cover_fact("DocumentPeriodEndDate")) is None or not cover.text:
        raise UndecidedError("the filing has no dei:DocumentPeriodEndDate to give its period")
    try:
        return date.fromisoformat(cover.text.strip()[:10])
    except ValueError:
        raise UndecidedError("the value of dei:DocumentPeriodEndDate is not a date") from None


def _paired(env: Environment, assertion: Assertion, fact: Fact, other: str, kind: str) -> Check:
    if in_any_unit(env, fact, other):
        return assertion.check("consistent", fact)
    message = (
        f"{quoted(env, fact.concept)} has no matching {kind}. The tax reconciliation must give "
        f"each item both as an amount and as a rate: tag {other} for the same period."
    )
    return assertion.check("violation", fact, message)


def _jurisdiction(env: Environment) -> Iterator[Check]:
    statutory, domicile = (
        next((fact for fact in env.facts_of(concept) if not fact.dimensions), None)
        for concept in (AT_STATUTORY_RATE, _DOMICILE)
    )
    by_axis = [fact for fact in env.facts if fact.member(_AUTHORITIES)]
    if statutory and (domicile or by_axis):
        yield _NAMED.check("consistent", statutory)
    elif statutory:
        message = (
            "The reconciliation starts from a statutory rate, but does not say whose. Name the "
            f"country of domicile with {_DOMICILE}, or tag jurisdictions on {_AUTHORITIES}."
        )
        yield _NAMED.check("violation", statutory, message)
    if domicile and by_axis:
        message = (
            f"The tax jurisdiction is named both with {_DOMICILE} and on {_AUTHORITIES}. Keep the "
            "axis if the reconciliation has several jurisdictions, and otherwise the concept."
        )
        yield _NAMED_ONCE.check("violation", domicile, message, related=by_axis[:1])
    elif domicile:
        yield _NAMED_ONCE.check("consistent", domicile)


RULE = Rule(
    number="0198",
    title="Income tax reconciliation",
    description=(
        "Each reconciling item's rate must equal its dollar amount over income before tax, to "
        "within rounding or one percentage point (10652); a finding is reported on the period's "
        "income tax, and names the item. In a 10-K for a year that ends on or after 2025-12-15, "
        "each amount needs its rate (10650) and each rate its amount (10651), and the "
        "jurisdiction must be named (10660), in one way only (10661)."
    ),
    sweep=sweep,
    examine=by_any_fact(rates_agree),
    idle="no item of a tax reconciliation is given both as an amount and as a rate",
)
