"""Building an audit's coverage and its workpaper from the ties that hold."""

from collections import Counter
from collections.abc import Mapping, Sequence

from auditflow.environment import Environment
from auditflow.environment.duplicates import agree
from auditflow.environment.facts import grouped_by
from auditflow.environment.presentation import plain_label
from auditflow.environment.relation import Term, sum_of
from auditflow.environment.statements import Statement
from auditflow.results.coverage import (
    Coverage,
    StatementCoverage,
    StatementKind,
    Tie,
    UntiedNumber,
    Workpaper,
)
from auditflow.results.from_presentation import cell_text, layout_of_numbers, numbers_placed
from auditflow.results.history import EarlierSource
from auditflow.results.layout import Cell, Column, Layout, Row
from auditflow.results.not_checked import not_checked
from auditflow.rules.model import Check
from auditflow.rules.sweep import Sweep
from auditflow.rules.tieout.coverage import ties_by_fact
from auditflow.xbrl.amounts import EXACT, plain, rounded
from auditflow.xbrl.values import Fact

_NOWHERE = Statement("", "Numbers that no statement presents")
_KINDS: dict[str | None, StatementKind] = {"document": "cover", "schedule": "note"}


def coverage_of(
    env: Environment, sweeps: Sequence[Sweep], previous: Sequence[EarlierSource]
) -> tuple[Coverage, Workpaper | None]:
    numbers = [fact for fact in env.facts if fact.value is not None]
    ties = ties_by_fact(env, sweeps)
    homes = _homes(env, numbers)
    by_home = grouped_by(numbers, lambda fact: homes[fact.id])
    statements = [
        StatementCoverage(
            title=statement.title,
            role=statement.role or None,
            kind=_kind(statement),
            numbers=len(own),
            tied=sum(fact.id in ties for fact in own),
        )
        for statement in (*env.statements, _NOWHERE)
        if (own := by_home.get(statement.role))
    ]
    coverage = Coverage(
        numbers=len(numbers),
        tied=sum(statement.tied for statement in statements),
        statements=statements,
        untied=[_untied(fact) for fact in numbers if fact.id not in ties],
        not_checked=list(not_checked(env, sweeps, previous)),
    )
    if not any(swept.rule.family.is_evidence for swept in sweeps):
        return coverage, None
    return coverage, _workpaper(env, numbers, _tables(env, numbers, homes), ties)


def _kind(statement: Statement) -> StatementKind:
    if statement.is_statement or statement.is_note:
        return "statement" if statement.is_statement else "note"
    return _KINDS.get(statement.kind, "other")


def _untied(fact: Fact) -> UntiedNumber:
    return UntiedNumber(
        fact=fact.id,
        concept=fact.concept,
        period=str(fact.period),
        dimensions=dict(fact.dimensions),
        value=plain(fact.amount),
    )


def _homes(env: Environment, numbers: list[Fact]) -> dict[int, str]:
    """The role in which a reader first meets each number."""
    homes: dict[int, str] = {}
    admitted: dict[str, set[int]] = {}
    homeless = Counter(fact.concept for fact in numbers)
    for role in (statement.role for statement in env.statements):
        if any(homeless[concept] for concept in env.shown(role)):
            placed, admitted[role] = numbers_placed(env, role)
            for fact in placed:
                if fact.id not in homes:
                    homes[fact.id] = role
                    homeless[fact.concept] -= 1
    # A number in none of a face statement's columns has most likely bled in from a note.
    admitting: dict[int, str] = {}
    for statement in sorted(env.statements, key=lambda statement: statement.is_statement):
        for number in admitted.get(statement.role, ()):
            admitting.setdefault(number, statement.role)
    for fact in numbers:
        if fact.id not in homes:
            homes[fact.id] = admitting.get(fact.id) or (env.statement_of(fact) or _NOWHERE).role
    return homes


def _tables(env: Environment, numbers: list[Fact], homes: Mapping[int, str]) -> list[Layout]:
    """Tables that show every number."""
    laid_out = {s.role: layout_of_numbers(env, s.role) for s in env.statements}
    shown = {cell.fact for each in laid_out.values() for row in each.rows for cell in row.cells}
    left_out = [fact for fact in numbers if fact.id not in shown]
    lists = grouped_by(left_out, lambda fact: homes[fact.id])
    tables = []
    for statement in (*env.statements, _NOWHERE):
        if statement.role and (layout := laid_out[statement.role]).rows:
            tables.append(layout)
        if facts := lists.get(statement.role):
            tables.append(_listed(env, statement, facts))
    return tables


def _listed(env: Environment, statement: Statement, facts: list[Fact]) -> Layout:
    rows = []
    for period, own in grouped_by(facts, lambda fact: str(fact.period)).items():
        rows.append(Row("period", period))
        for fact in own:
            names = (fact.concept, *(member for _, member in fact.dimensions))
            label = ", ".join(plain_label(env.label(n, statement.role))[:300] for n in names)
            cells = (Cell(0, fact.id, cell_text(fact)),)
            rows.append(Row("line", label, 0, names[:1], False, fact.unit, cells))
    title = f"{statement.title}: other dates and members" if statement.role else statement.title
    columns = [Column(None, "As tagged")]
    return Layout.model_construct(role=statement.role, title=title, columns=columns, rows=rows)


def _workpaper(
    env: Environment, numbers: list[Fact], tables: list[Layout], ties: Mapping[int, list[Check]]
) -> Workpaper:
    shown = {fact.id for fact in numbers}
    repeats = {
        tag.id: fact.id
        for fact in numbers
        for tag in env.duplicates(fact)
        if tag.id not in shown and tag.value is not None and agree(tag, fact)
    }
    checks = {id(check): check for own in ties.values() for check in own}
    positions = {key: position for position, key in enumerate(checks)}
    return Workpaper.model_construct(
        tables=tables,
        ties=[_tie(check) for check in checks.values()],
        tied={
            fact.id: [positions[id(check)] for check in ties[fact.id]]
            for fact in numbers
            if fact.id in ties
        },
        repeats=repeats,
    )


def _tie(check: Check) -> Tie:
    relation = check.relation
    assert relation
    terms = relation.terms
    if relation.per:  # whose sum the weights divide by
        divisor = sum_of(relation.per)
        terms = tuple(Term(rounded(EXACT.multiply(w, divisor), 6), fact) for w, fact in terms)
    return Tie(
        check.case.rule,
        relation.total.id,
        tuple((plain(weight), fact.id) for weight, fact in terms),
        tuple((plain(weight), fact.id) for weight, fact in relation.per),
        plain(relation.constant),
        plain(relation.computed),
    )
