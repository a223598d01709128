"""DQC 0121: concepts kept for the time before an accounting standard are not used after it."""

from collections.abc import Iterable, Iterator
from datetime import date

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check, Rule, UndecidedError, dqc
from auditflow.rules.structure.checks import fault
from auditflow.rules.structure.lists import Listed, Under
from auditflow.rules.structure.queries import form, is_registration, shown
from auditflow.xbrl.values import Fact, Period

_INSTRUMENTS, _LEASES = dqc("0121", 9580), dqc("0121", 9581)
_UPDATES = {
    "Asu201601TransitionAbstract": "ASU 2016-01 on financial instruments",
    "Asu201618TransitionAbstract": "ASU 2016-18 on restricted cash",
    "ASU201602TransitionAbstract": "ASU 2016-02 on leases",
    "Asu201712TransitionAbstract": "ASU 2017-12 on hedging",
    "ASU201807TransitionAbstract": "ASU 2018-07 on share-based payment",
}
_MATURITIES = "us-gaap:LongTermDebtAndCapitalLeaseObligationsMaturitiesRepaymentsOfPrincipal"
_SUPERSEDED = {
    _INSTRUMENTS: Listed(Under("Asu201601TransitionAbstract Asu201618TransitionAbstract", "lines")),
    _LEASES: Listed(
        Under(
            "ASU201602TransitionAbstract Asu201712TransitionAbstract ASU201807TransitionAbstract",
            "lines",
        ),
        but=Listed(
            *(f"{_MATURITIES}InYear{n}" for n in ("Two", "Three", "Four", "Five", "sTwoAndThree")),
            f"""{_MATURITIES}RemainderOfFiscalYear {_MATURITIES}AfterYearFive
            LongTermDebtAndCapitalLeaseObligationsRepaymentsOfPrincipalInNextTwelveMonths
            LongtermDebtAndCapitalLeaseObligationsMaturitiesRepaymentsOfPrincipalInYearsFourAndFive""",
        ),
    ),
}
_SUCCESSORS = {
    "us-gaap:RepaymentsOfLongTermCapitalLeaseObligations": "us-gaap:FinanceLeasePrincipalPayments"
}


def sweep(env: Environment) -> Iterator[Check]:
    facts = [fact for fact in env.facts if fact.concept.startswith(("us-gaap:", "srt:"))]
    if not facts:
        return
    if (cover := env.cover_fact("DocumentType")) is None or (end := cover.period.end) is None:
        raise UndecidedError("the filing has no dei:DocumentType to give its period")
    if form(env) in ("S-1", "S-1/A"):
        facts = [fact for fact in facts if _binds_new_registrants(fact.period, end)]
    else:
        facts = [fact for fact in facts if fact.period.end == end >= date(2020, 1, 1)]
    yield from _check(env, _INSTRUMENTS, facts)
    if form(env) not in ("8-K", "6-K") and not is_registration(env):
        before = {
            concept
            for note in env.statements
            if note.is_note and "priortoadoptionoftopic842" in note.name
            for concept in shown(env, note.role)
        }
        yield from _check(env, _LEASES, (fact for fact in facts if fact.concept not in before))


def _binds_new_registrants(period: Period, report_end: date) -> bool:
    """They may adopt the standards as late as private companies do."""
    if period.start:
        return period.start > date(2021, 12, 15)
    return period.end == report_end > date(2022, 12, 15)


def _check(env: Environment, assertion: Assertion, facts: Iterable[Fact]) -> Iterator[Check]:
    """A concept that passes counts once, however many facts it has."""
    by_concept: dict[str, list[Fact]] = {}
    for fact in facts:
        by_concept.setdefault(fact.concept, []).append(fact)
    for concept, used in by_concept.items():
        if not (path := _SUPERSEDED[assertion].path(env, concept)):
            yield assertion.check("consistent", concept)
            continue
        update = _UPDATES[path[0].source.removeprefix("us-gaap:")]
        problem = (
            f"for the current period, but its concept is only for periods before {update} took "
            f"effect. Tag it as {_SUCCESSORS.get(concept, 'the concept that has replaced it')}."
        )
        yield from (fault(env, assertion, fact, problem, path=path) for fact in used)


RULE = Rule(
    number="0121",
    title="Transition concepts used after their time",
    description=(
        "The taxonomy keeps some concepts only for periods before a company adopted ASU 2016-01, "
        "2016-02, 2016-18, 2017-12 or 2018-07, such as those for capital leases. They must not "
        "tag the current period. For the standards on leases, hedging and share-based payment, "
        "debt maturities, a note on the time before Topic 842, 8-Ks, 6-Ks and registration "
        "statements are excused."
    ),
    sweep=sweep,
    idle="the filing has no US-GAAP fact for the current period",
    relies_on=("period",),
)
