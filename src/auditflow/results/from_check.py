"""Building a finding from its check. The verdict and every amount are the rule's own."""

import hashlib
from decimal import Decimal

from auditflow.environment import Environment
from auditflow.environment.statements import Statement
from auditflow.results.case import CaseName
from auditflow.results.evidence import (
    MAX_EVIDENCE,
    ArcView,
    Arithmetic,
    FactView,
    FocusView,
    Location,
    Part,
)
from auditflow.results.finding import Finding, Masses
from auditflow.results.focus import focus_of
from auditflow.results.impact import impact_of
from auditflow.results.problems import company_of, problem_of
from auditflow.results.severity import severity_of, severity_of_message
from auditflow.rules.model import Case, Check, Focus, Verdict
from auditflow.rules.validity.checks import fault_name
from auditflow.rules.wording import reported
from auditflow.xbrl.amounts import decimals_text, grouped, plain
from auditflow.xbrl.values import CALCULATION


def finding_of(env: Environment, check: Check) -> Finding:
    """With no opinion on it yet: the team fills in those fields."""
    case, statement = check.case, _statement(env, check)
    role = statement.role if statement else None
    fact = FactView.of(env, check.fact, case.statement) if check.fact else None
    arithmetic = arithmetic_of(env, check)
    focus = focus_of(check)
    severity = severity_of(case.rule, case.code, check.expected is not None)
    line = focus.fact.concept if focus else case.concept
    if check.fact and check.fact.unit is None:
        line = None  # one wrong date on the cover puts dozens of texts out
    if check.reported:  # one broken unit or table puts out every line that uses it
        severity, line = severity_of_message(check.reported), None
    return Finding(
        id=finding_id(env.filing.sha256, case),
        key=_key(env, case),
        problem=problem_of(company_of(_company(env)), case.rule, case.code, severity, line),
        rule=case.code,
        severity=severity,
        impact=impact_of(env, check, focus),
        focus=focus and _focus_view(env, check, focus, statement),
        statement=statement.title if statement else None,
        statement_role=role,
        concept=case.concept,
        label=env.label(case.concept, role) if case.concept else _fault_label(check),
        period=fact.period if fact else None,
        dimensions=fact.dimensions if fact else None,
        unit=case.unit,
        reported=Decimal(fact.value) if fact and fact.value else None,
        decimals=fact.decimals if fact else None,
        expected=None if check.expected is None else Decimal(plain(check.expected)),
        verdict=verdict_of(check),
        message=message_of(env, check),
        location=fact.location if fact else _location(check),
        fact=fact.fact if fact else None,
        labels={name: env.label(name, role) for name in _concepts_named(check, arithmetic)},
        arithmetic=arithmetic,
        path=[ArcView.of(arc) for arc in check.path[:MAX_EVIDENCE]],
        related=[FactView.of(env, f, case.statement) for f in check.related[:MAX_EVIDENCE]],
        case=CaseName.of(case),
        fused_verdict="undecided",
        trust=0,
        conflict=0,
        needs_review=True,
        auditors=[],
        masses=Masses(violation=0, consistent=0, unknown=1),
        rounds=0,
        trail=[],
    )


def finding_id(sha256: str, case: Case) -> str:
    return _hash(sha256, *map(str, case))


def verdict_of(check: Check) -> Verdict:
    return "undecided" if check.outcome == "skipped" else check.outcome


def message_of(env: Environment, check: Check) -> str:
    if check.outcome in ("skipped", "undecided"):
        return f"Not checked: {check.message.rstrip('.')}."
    if check.message or not check.relation:
        return check.message or "The rule is met."
    relation = check.relation
    subject = reported(env, relation.total, check.case.statement)
    if relation.comparison == "=":
        return f"{subject}, which agrees with its parts' sum of {grouped(relation.computed)}."
    side = "below" if relation.comparison == ">=" else "above"
    return f"{subject}, which is not {side} {grouped(relation.computed)}."


def arithmetic_of(env: Environment, check: Check) -> Arithmetic | None:
    if (relation := check.relation) is None:
        return None
    role = check.case.statement
    absent = []
    if relation.basis == "calculation":
        present = {term.fact.concept for term in relation.terms}
        arcs = env.graph.children(CALCULATION, relation.total.concept, role)
        absent = [arc.target for arc in arcs if arc.target not in present]
    return Arithmetic(
        basis=relation.basis,
        total=FactView.of(env, relation.total, role),
        comparison=relation.comparison,
        parts=[
            Part(weight=plain(term.weight), fact=FactView.of(env, term.fact, role))
            for term in relation.terms[:MAX_EVIDENCE]
        ],
        part_count=len(relation.terms),
        absent=absent[:MAX_EVIDENCE],
        constant=plain(relation.constant),
        computed=plain(relation.computed),
        gap=plain(relation.difference),
        tolerance=plain(relation.tolerance),
        decimals=decimals_text(relation.decimals),
    )


def _focus_view(env: Environment, check: Check, focus: Focus, place: Statement | None) -> FocusView:
    is_there = place and (check.case.statement or focus.fact == check.fact)
    if not (place and is_there and focus.fact.concept in env.shown(place.role)):
        place = env.statement_of(focus.fact) or place
    return FocusView.on(FactView.of(env, focus.fact, place and place.role), focus.expected, place)


def _statement(env: Environment, check: Check) -> Statement | None:
    if check.case.statement:
        return env.statement(check.case.statement)
    return env.statement_of(check.fact) if check.fact else None


def _fault_label(check: Check) -> str | None:
    """What lists call a validator's message that is on no line."""
    if not check.reported:
        return None
    name = fault_name(check.case.code, check.message)
    return name if name == check.case.code else name[0].upper() + name[1:]


def _location(check: Check) -> Location | None:
    """Of a check that is on no fact."""
    for subject in check.reported.subjects if check.reported else ():
        if "://" not in subject.file:
            return Location(file=subject.file, line=subject.line, id=subject.anchor)
    own = [arc for arc in check.path if arc.file and "://" not in arc.file]
    return Location(file=own[-1].file, line=own[-1].line) if own else None


def _concepts_named(check: Check, sums: Arithmetic | None) -> list[str]:
    parts = [term.fact for term in check.relation.terms[:MAX_EVIDENCE]] if check.relation else []
    facts = [check.fact, check.focus and check.focus.fact, *check.related[:MAX_EVIDENCE], *parts]
    names = [name for f in facts if f for pair in f.dimensions for name in pair]
    names += [name for arc in check.path[:MAX_EVIDENCE] for name in (arc.source, arc.target)]
    return sorted({*names, *(sums.absent if sums else ()), *filter(None, [check.case.axis])})


def _company(env: Environment) -> str:
    cik = env.cover_fact("EntityCentralIndexKey")
    return ((cik and cik.text) or env.filing.facts[0].entity).lstrip("0")


def _key(env: Environment, case: Case) -> str:
    # Filing software puts a date in the earlier part of a role's URI.
    statement = case.statement and case.statement.rpartition("/")[2].lower()
    return _hash(_company(env), *map(str, case._replace(statement=statement)))


def _hash(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
