"""Repairs and constraints in an accountant's words."""

from collections.abc import Sequence
from decimal import Decimal

from auditflow.causes.repairs import Fix, Repair
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.environment.presentation import is_negated
from auditflow.environment.relation import Relation
from auditflow.environment.sums import Sum
from auditflow.results.edits import ArcEdit, ArcState, ConceptEdit, Edit, FactEdit
from auditflow.results.evidence import Location
from auditflow.rules.wording import name_column, name_fact, named, quoted
from auditflow.xbrl.amounts import ZERO, grouped, step
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc, Fact

_VALUE_FAULTS = {
    "sign": "has the wrong sign",
    "scale": "is at the wrong scale",
    "transposition": "has two digits transposed",
    "digit": "has a mistyped digit",
    "value": "has the wrong value",
    "total": "is a wrong total",
}


def name_value(env: Environment, fact: Fact) -> str:
    return f"{name_fact(env, fact)} is {grouped(fact.amount)}"


def name_interval(env: Environment, fact: Fact) -> str:
    half = step(fact.decimals) / 2
    return name_value(env, fact) + (f", to within {grouped(half)}" if half else "")


def name_sum(env: Environment, found: Sum) -> str:
    relation, total = found.relation, name_fact(env, found.relation.total)
    if relation.comparison != "=":
        side = "at least" if relation.comparison == ">=" else "at most"
        lines = _name_terms(env, relation)
        if relation.basis == "dimension":
            lines = "the sum of its members"
        return f"The requirement that {total} be {side} {lines or grouped(relation.constant)}"
    home = env.statement_of(relation.total)
    is_elsewhere = found.role and home and home.role != found.role
    where = f" in {env.statement(found.role or '').title}" if is_elsewhere else ""
    if found.axis and relation.basis == "dimension":
        return f"The sum of {total} over {quoted(env, found.axis)}{where}"
    return (
        f"The {'calculation' if relation.basis == 'calculation' else 'equation'} of {total}{where}"
    )


def _name_terms(env: Environment, relation: Relation) -> str:
    if relation.per:
        return "the ratio that its lines give"
    named = [
        f"{'minus' if weight < 0 else 'plus'} "
        f"{'' if abs(weight) == 1 else f'{grouped(abs(weight))} times '}{quoted(env, fact.concept)}"
        for weight, fact in relation.terms[:3]
    ]
    named += ["and its other terms"] if relation.terms[3:] else []
    named += [f"plus {grouped(relation.constant)}"] if relation.constant else []
    return " ".join(named).removeprefix("plus ")


def describe(env: Environment, repair: Repair) -> str:
    faults = [_fault(env, fix) for fix in repair.fixes]
    if len(faults) == 1:
        return faults[0]
    numbered = (f"({number}) {fault}" for number, fault in enumerate(faults, 1))
    return f"{len(faults)} mistakes together: {' '.join(numbered)}"


def describe_edits(env: Environment, edits: Sequence[Edit]) -> list[str]:
    """A changed relationship reads as two: the old one removed, and the new one added."""
    arcs = [edit for edit in edits if isinstance(edit, ArcEdit) and not _is_label(edit)]

    def relationship(arc: ArcState) -> str:
        return f"the relationship {arc.source} > {arc.target}{_where(env, arc)}"

    return [
        *(_fact_edit(env, edit) for edit in edits if isinstance(edit, FactEdit)),
        *(f"Remove {relationship(e.before)}{_place(e.location)}" for e in arcs if e.before),
        *(f"Add {relationship(e.after)}" for e in arcs if e.after),
        *(_label_edit(env, e) for e in edits if isinstance(e, ArcEdit) and _is_label(e)),
        *(
            f"Replace {edit.before} with {edit.after} in every tag, context and relationship"
            for edit in edits
            if isinstance(edit, ConceptEdit)
        ),
    ]


def _is_label(edit: ArcEdit) -> bool:
    return edit.kind == "arc" and edit.after is not None and edit.after.arcrole == PRESENTATION


def _label_edit(env: Environment, edit: ArcEdit) -> str:
    assert edit.after
    role, where = edit.after.preferred_label or "label", _where(env, edit.after)
    return f"Show {edit.after.target} with its {role}{where}{_place(edit.location)}"


def name_arc(env: Environment, arc: Arc) -> str:
    child, parent = quoted(env, arc.target, arc.role), quoted(env, arc.source, arc.role)
    return f"{child} under {parent}{_where(env, arc)}"


def _where(env: Environment, arc: Arc | ArcState) -> str:
    weight = f", weight {_weight(arc.weight or ZERO)}," if arc.arcrole == CALCULATION else ""
    return f"{weight} in {env.statement(arc.role).title}"


def _fault(env: Environment, fix: Fix) -> str:
    if fix.renamed:
        return _concept_fault(env, fix)
    if not fix.changes:
        return _structural_fault(env, fix)
    old, new = fix.changes[0]
    if old is None:
        return f"{name_fact(env, new)} is not tagged: the sum lacks {grouped(new.amount)}."
    more = len({aspects(change.after) for change in fix.changes}) - 1
    if fix.kind == "concept":
        return (
            f"{name_fact(env, old)}, {grouped(old.amount)}, has the wrong concept: "
            f"it is the amount of {named(env, new.concept)}."
        )
    if fix.kind == "subtotal":
        return (
            f"{quoted(env, fix.concept)} is the total, not a part of it: take the member off "
            f"{name_fact(env, old)}, and off {more} other value{'s' * (more != 1)}."
        )
    if fix.kind not in _VALUE_FAULTS:
        if aspects(old) == aspects(new):
            other = name_column(env, fix.changes[-1].after)
            return f"{name_fact(env, old)} has changed places with its value for {other}."
        lacks = set(old.dimensions) < set(new.dimensions)
        fault = "lacks a member" if lacks else f"is on the wrong {fix.kind}"
        others = f", and likewise for {more} other value{'s' * (more > 1)}" if more else ""
        return (
            f"{name_fact(env, old)}, {grouped(old.amount)}, {fault}: "
            f"it belongs to {name_column(env, new)}{others}."
        )
    text = (
        f"{name_fact(env, old)} {_VALUE_FAULTS[fix.kind]}: "
        f"{grouped(old.amount)} should be {grouped(new.amount)}"
    )
    if more:
        is_one_line = all(change.after.concept == old.concept for change in fix.changes)
        text += f", and likewise for {more} other value{'s' * (more > 1)}"
        text += " of the line" * is_one_line
    elif env.aligned(old)[1:]:
        text += ", as another tag of the same fact has it"
    if any(arc.arcrole == CALCULATION for arc in fix.added):
        text += ", with its calculation weights reversed"
    for arc in [arc for arc in fix.added if arc.arcrole == PRESENTATION][:1]:
        text += ". Its brackets belong in a" if is_negated(arc) else ". It then needs no"
        text += " negated label"
    return f"{text}."


def _concept_fault(env: Environment, fix: Fix) -> str:
    *displaced, (old, new) = fix.renamed
    role = next((statement.role for statement in env.statements_showing(old)), None)
    if fix.kind == "deprecated":
        return f"{named(env, old)} is deprecated: use {new}."
    text = f"{quoted(env, old, role)} ({old}) has the wrong concept: use {new}"
    text += ", with the weights that its balance calls for" * bool(fix.added)
    return text + "".join(f", and give {quoted(env, a)} {b}" for a, b in displaced) + "."


def _structural_fault(env: Environment, fix: Fix) -> str:
    arc = (fix.added or fix.removed)[0]
    child, parent = quoted(env, arc.target, arc.role), quoted(env, arc.source, arc.role)
    if fix.kind == "negated_label":
        return f"{child} is printed in brackets, and tagged rightly: give it a negated label."
    if fix.kind == "weight":
        return (
            f"{child} has the wrong weight in the calculation of {parent}: "
            f"{_weight(fix.removed[0].weight)} should be {_weight(arc.weight)}."
        )
    if fix.kind == "missing_child":
        return (
            f"{child} is missing from the calculation of {parent}: "
            f"add it with weight {_weight(arc.weight)}."
        )
    if not fix.added:
        fault = "is counted twice in" if fix.clues else "is counted twice in, or is no part of,"
        return f"{child} {fault} the calculation of {parent}: remove it there."
    members = " and ".join(quoted(env, added.target) for added in fix.added)
    fault = "is missing from the table" if fix.kind == "missing_member" else "is counted twice"
    return f"{quoted(env, fix.concept)} {fault}: list {members} under {parent}."


def _fact_edit(env: Environment, edit: FactEdit) -> str:
    old, new, place = edit.before, edit.after, _place(edit.location)
    column, value = name_column(env, new), grouped(new.value or ZERO)
    if old is None:
        return f"Tag {new.concept} for {column} as {value}"
    subject = f"{old.concept} for {name_column(env, old)}"
    if edit.kind == "context":
        return f"Move {subject} to {column}{place}"
    if edit.kind == "concept":
        return f"Tag {subject} as {new.concept}{place}"
    decimals = f", with decimals {new.decimals}" if new.decimals != old.decimals else ""
    return f"Change {subject} from {grouped(old.value or ZERO)} to {value}{decimals}{place}"


def _place(location: Location | None) -> str:
    return f" ({location.file}, line {location.line})" if location and location.line else ""


def _weight(weight: Decimal) -> str:
    return f"{'+' if weight > 0 else ''}{grouped(weight)}"
