from datetime import date

from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.environment.lists import ConceptList, Under
from auditflow.errors import UndecidedError
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.replacements import replacement_phrase
from auditflow.rules.kit import Conditions, all_but, fail, require
from auditflow.rules.kit.forms import REGISTRATION
from auditflow.xbrl.values import Fact, Period, concepts, local_name

RULE = dqc_rule(
    "0121",
    "Transition concepts used after their time",
    kind="structure",
    idle="the filing has no US-GAAP fact for the current period, or is on a taxonomy after 2025",
    relies_on=("period",),
)

_DATA = data("0121")
_UPDATES = _DATA["instruments"] | _DATA["leases"]
_INSTRUMENTS = ConceptList(Under(" ".join(_DATA["instruments"]), "lines"))
_LEASES = ConceptList(
    Under(" ".join(_DATA["leases"]), "lines"), but=ConceptList(_DATA["debt_maturities"])
)


@RULE.assertion(9580, until=2025)
def instruments_and_cash(env: Environment) -> Conditions:
    """The taxonomy keeps some concepts only for periods before a company adopted ASU 2016-01 or
    2016-18. They must not tag the current period."""
    return _not_superseded(env, _INSTRUMENTS, _current_facts(env))


@RULE.assertion(9581, forms=all_but(f"8-K|6-K|{REGISTRATION}"), until=2025)
def leases_hedging_and_share_payment(env: Environment) -> Conditions:
    """Nor must those for ASU 2016-02, 2017-12 and 2018-07, such as those for capital leases. Here
    debt maturities, a note on the time before Topic 842, 8-Ks, 6-Ks and registration statements are
    excused. The rule ends with the 2025 taxonomy, after which rule 0018 finds these concepts as
    deprecated."""
    notes = (s for s in env.statements if s.is_note and "priortoadoptionoftopic842" in s.name)
    before = {concept for note in notes for concept in env.shown(note.role)}
    return _not_superseded(
        env, _LEASES, [f for f in _current_facts(env) if f.concept not in before]
    )


def _current_facts(env: Environment) -> list[Fact]:
    if not (facts := [fact for fact in env.facts if fact.concept.startswith(("us-gaap:", "srt:"))]):
        return []
    if (cover := env.cover_fact("DocumentType")) is None or (end := cover.period.end) is None:
        raise UndecidedError("the filing has no dei:DocumentType to give its period")
    if env.form in ("S-1", "S-1/A"):
        return [fact for fact in facts if _binds_new_registrants(fact.period, end)]
    return [fact for fact in facts if fact.period.end == end >= date(2020, 1, 1)]


def _binds_new_registrants(period: Period, report_end: date) -> bool:
    """They may adopt the standards as late as private companies do."""
    if period.start:
        return period.start > date(2021, 12, 15)
    return period.end == report_end > date(2022, 12, 15)


def _not_superseded(env: Environment, superseded: ConceptList, facts: list[Fact]) -> Conditions:
    for concept, used in grouped_by(facts, lambda fact: fact.concept).items():
        if not (path := superseded.path(env, concept)):
            yield require(True, concept)  # once, however many facts it has
            continue
        update = _UPDATES[local_name(path[0].source)]
        text = (
            "{reported} for the current period with {subject.concept}, which is only for periods "
            "before {update} took effect. {remedy}."
        )
        remedy = _remedy(env, concept, update["choices"])
        for fact in used:
            yield fail(fact, text, update=update["name"], remedy=remedy).citing(path)


def _remedy(env: Environment, concept: str, choices: str) -> str:
    ours = concepts(_DATA["successors"].get(local_name(concept), ""))
    if successor := replacement_phrase(env, concept) or " or ".join(ours):
        return f"Tag it as {successor}"
    return (
        "No one concept takes its place: choose among those that US-GAAP presents under "
        f"{' or '.join(concepts(choices))}, or define an extension"
    )
