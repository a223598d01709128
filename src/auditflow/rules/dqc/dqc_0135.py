from collections.abc import Container
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.lists import ConceptList, Under, standard_paths
from auditflow.environment.paths import below
from auditflow.rules.dqc import data, dqc_rule
from auditflow.rules.dqc.face import amounts_on_face
from auditflow.rules.dqc.leases import LEASE_BALANCES
from auditflow.rules.dqc.locations import (
    ANNUAL_REPORTS,
    BALANCE_SHEET,
    INCOME,
    PAIRED_IN_ERROR,
    beside,
    enumerations_for,
    is_recent,
    location_for,
)
from auditflow.rules.dqc.totals import usual_precision
from auditflow.rules.kit import Condition, Conditions, fail, require, skip
from auditflow.xbrl.amounts import ZERO, step
from auditflow.xbrl.values import CALCULATION, Fact, concepts, gaap, local_name

RULE = dqc_rule(
    "0135",
    "Amounts in the notes with no line",
    kind="structure",
    idle="the filing is not an annual report with an amount whose line FASB asks for",
    relies_on=("statements",),
)

_LISTS = data("0135")
_EXEMPT = frozenset((*LEASE_BALANCES, *concepts(_LISTS["need_no_line"])))
_DETAIL = frozenset(concepts(_LISTS["axes_of_detail"]))
_DETAIL_OF_INCOME = _DETAIL.union(
    concepts("RestructuringCostAndReserveAxis srt:ProductOrServiceAxis")
)
_ALL_PENSION_COSTS = gaap(_LISTS["enumeration_of_all_pension_costs"])
_PENSION_LINE = "NetPeriodicDefinedBenefitsExpenseReversalOfExpenseExcludingServiceCostComponent"


def _with_parts(totals: str) -> ConceptList:
    return ConceptList(totals, Under(totals, arcrole=CALCULATION))


# An amount of the first list is taken to be in a line of the second, if a statement has one.
_EVIDENT = (
    (ConceptList(Under(_PENSION_LINE, arcrole=CALCULATION)), ConceptList(_PENSION_LINE)),
    (ConceptList(_LISTS["gains_in_oci"]), _with_parts(_LISTS["oci_totals"])),
    (_with_parts("DerivativeAssets"),) * 2,
    (_with_parts("DerivativeLiabilities"),) * 2,
)


@RULE.assertion(9835, forms=ANNUAL_REPORTS)
def line_is_named(env: Environment) -> Conditions:
    """In an annual report, an amount for which FASB has a location enumeration must be in the
    calculation of a statement's line, or have a fact of that enumeration, or of one for a total or
    a part of it. Amounts within 20 units of the filing's usual precision, and details by
    instrument, plan or site, are not checked. Nor are leases, restricted cash, and pension costs,
    derivatives or unrealized gains where a statement has a line of their kind. An extension named
    as the enumeration, with NotDisclosedFlag added, says that the report does not give the line."""
    if not (face := amounts_on_face(env)):
        return
    traced = env.remember_structure("in a line's calculation", lambda: _calculated(env, face))
    for concept in dict.fromkeys(fact.concept for fact in env.facts if fact.value):
        if concept in traced or concept in PAIRED_IN_ERROR or not env.is_monetary(concept):
            continue
        if asked := _asked_for(env, concept, traced):
            facts = [f for f in env.numbers_of(concept) if f.value and _DETAIL.isdisjoint(f.axes)]
            if facts and any(_is_covered(env, fact) for fact in env.numbers_of(concept)):
                yield _named(env, max(facts, key=lambda f: abs(f.amount)), asked, traced)


@RULE.assertion(9836, forms=ANNUAL_REPORTS)
def location_is_named(env: Environment) -> Conditions:
    """Where no statement shows such an amount and it is on a location axis, the enumeration must be
    tagged in the same context, whatever the amount's size."""
    if not (face := amounts_on_face(env)):
        return
    for location, detail in ((BALANCE_SHEET, _DETAIL), (INCOME, _DETAIL_OF_INCOME)):
        for fact in location.facts(env):
            if not fact.value or location_for(fact) != location or not detail.isdisjoint(fact.axes):
                continue
            asked = [] if fact.concept in face else _asked_for(env, fact.concept, face)
            if asked and _is_covered(env, fact):
                axis = location.of(fact) or ""
                lacking = [e for e in asked if all(f.is_nil for f in beside(env, fact, e))]
                yield require(
                    not lacking,
                    fact,
                    "{reported} on {member:label}, but nothing says which line of the statements "
                    "that member stands for. Tag {lacking} with that line, for the same period and "
                    "with the same members.",
                    member=fact.member(axis),
                    lacking=" and ".join(lacking),
                ).at(axis=axis)


def _calculated(env: Environment, face: frozenset[str]) -> frozenset[str]:
    """The statements' totals, and what any calculation adds into one of their lines."""
    totals = [line for line in face if env.graph.children(CALCULATION, line)]
    return frozenset((*totals, *below(env.graph, CALCULATION, totals)))


def _asked_for(env: Environment, concept: str, lines: frozenset[str]) -> list[str]:
    """The concept's enumerations, unless an exception holds."""
    if concept in _EXEMPT or not (enumerations := enumerations_for(env, concept)):
        return []

    def find() -> list[str]:
        for amounts, homes in _EVIDENT:
            if amounts.has(env, concept) and any(homes.has(env, line) for line in lines):
                return []
        return [name for name in enumerations if not env.has_flag(_flag(name))]

    return env.remember_structure(("enumerations asked for", concept, lines), find)


def _named(env: Environment, fact: Fact, asked: list[str], traced: Container[str]) -> Condition:
    totals = env.graph.ancestors(CALCULATION, fact.concept)
    if any(total in traced for total in totals):
        return require(True, fact)
    parts = env.graph.descendants(CALCULATION, fact.concept)
    others = [name for each in (*totals, *parts) for name in enumerations_for(env, each)]
    if not standard_paths(env, Under(_ALL_PENSION_COSTS)).keys().isdisjoint(asked):
        others.append(_ALL_PENSION_COSTS)
    lacking = [name for name in asked if not _is_tagged(env, name)]
    if not lacking or any(_is_tagged(env, name) for name in others):
        return require(True, fact)
    if abs(fact.amount) <= env.remember("immaterial in a note", lambda: _immaterial(env)):
        return skip(fact, "the amount is within 20 units of the filing's usual precision")
    showing = [s for s in env.financial_statements if fact.concept in env.shown(s.role)]
    where = (
        ' on "{title}", but it is in no calculation of a line there. Add it to one, or tag'
        if showing
        else ", but no statement shows it, and nothing says which line includes it. Tag"
    )
    return fail(
        fact,
        "{reported}" + where + " {lacking} with the line that includes it. If the report does not "
        "say which that is, tag an extension named {flag}.",
        title=showing and showing[0].title,
        lacking=" and ".join(lacking),
        flag=_flag(lacking[0]),
    )


def _is_covered(env: Environment, fact: Fact) -> bool:
    """From 2026, the rule leaves out years that the statements do not present."""
    months = 18 if fact.period.is_instant else 30
    return (env.taxonomy.year or 0) < 2026 or is_recent(env, fact, months)


def _is_tagged(env: Environment, enumeration: str) -> bool:
    return any(not fact.is_nil for fact in env.facts_of(enumeration))


def _flag(enumeration: str) -> str:
    return f"{local_name(enumeration)}NotDisclosedFlag"


def _immaterial(env: Environment) -> Decimal:
    plain = (fact for fact in env.facts if fact.value is not None and not fact.dimensions)
    decimals = usual_precision(fact for fact in plain if env.is_monetary(fact.concept))
    return ZERO if decimals is None else 20 * step(decimals)
