"""Turning a repair into the edits that are published, and applying edits to an environment."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest
from typing import Literal

from auditflow.causes.repairs import FactChange, Repair
from auditflow.environment import Environment
from auditflow.environment.duplicates import aspects
from auditflow.results.causes import Kind
from auditflow.results.edits import ArcEdit, ArcState, ConceptEdit, Edit, FactEdit, FactState, Tag
from auditflow.results.evidence import Location
from auditflow.xbrl.amounts import EXACT, ONE, decimals_text
from auditflow.xbrl.values import CALCULATION, INF, PRESENTATION, Arc, Fact, Period


def edits_of(env: Environment, repair: Repair) -> list[Edit]:
    facts = (_fact_edit(env, fix.kind, change) for fix in repair.fixes for change in fix.changes)
    arcs = (_arc_edit(*pair) for f in repair.fixes for pair in zip_longest(f.removed, f.added))
    return [*facts, *arcs, *(_concept_edit(env, *pair) for pair in repair.renamed.items())]


def apply_edits(env: Environment, edits: Sequence[Edit]) -> Environment:
    """A copy of the environment that the edits were made for, with all of them made."""
    changed, copy = [], env
    for edit in (edit for edit in edits if isinstance(edit, FactEdit)):
        if edit.fact is None:
            blank = Fact(len(copy.filing.facts), "", Period(None, None), filing=env.filing.sha256)
            facts = (*copy.filing.facts, _with_state(blank, edit.after))
            copy = Environment(replace(env.filing, facts=facts), env.taxonomy, env.history)
            copy.cubes = env.cubes
        else:
            fact = _with_state(env.filing.facts[edit.fact], edit.after)
            # The page's checks read a tag's scale from its digits, as long as they stand.
            changed.append(fact._replace(printed=None) if edit.changes_figure else fact)
    copy = copy.edited(changed, *_edited_arcs(env, (e for e in edits if isinstance(e, ArcEdit))))
    for replacement in (edit for edit in edits if isinstance(edit, ConceptEdit)):
        copy = _with_concept(copy, replacement.before, replacement.after)
    return copy


def _concept_edit(env: Environment, old: str, new: str) -> ConceptEdit:
    uses: list[Fact | Arc] = [*env.facts_of(old), *env.graph.parents(PRESENTATION, old)]
    first = next((Location(file=use.file, line=use.line) for use in uses), None)
    return ConceptEdit(kind="replace_concept", location=first, before=old, after=new)


def _with_concept(env: Environment, old: str, new: str) -> Environment:
    def name(concept: str) -> str:
        return new if concept == old else concept

    dts, concept = env.filing.dts, env.concept(new)
    if concept is None:
        raise ValueError(f"the filing's taxonomy has no concept {new}")
    # A standard taxonomy's own relationships stay as they are.
    arcs = [a for a in dts.graph.arcs if old in (a.source, a.target) and "://" not in a.file]
    renamed = [arc._replace(source=name(arc.source), target=name(arc.target)) for arc in arcs]
    facts = tuple(
        fact._replace(
            concept=name(fact.concept),
            dimensions=tuple(sorted((name(a), name(m)) for a, m in fact.dimensions)),
        )
        for fact in env.filing.facts
    )
    dts = replace(
        dts,
        concepts={n: c for n, c in dts.concepts.items() if n != old} | {new: concept},
        graph=dts.graph.edited(arcs, renamed),
        labels={name(n): labels for n, labels in dts.labels.items() if n != new},
    )
    return env.with_filing(facts=facts, dts=dts)


def _fact_edit(env: Environment, cause: Kind, change: FactChange) -> FactEdit:
    after = _fact_state(change.after)
    if change.before is None:
        return FactEdit(
            kind="add_fact", fact=None, location=None, tag=None, before=None, after=after
        )
    fact = env.filing.facts[change.before.id]  # as filed: some rules read a nil as zero
    kind = _what_changes(cause, change.before, change.after)
    return FactEdit(
        kind=kind,
        # An instance has no page, so its value is all the figure there is.
        changes_figure=kind == "value" or (kind == "scale" and not env.is_inline),
        fact=fact.id,
        location=Location(file=fact.file, line=fact.line, id=fact.anchor),
        tag=Tag(
            index=fact.tag_index,
            scale=fact.scale,
            sign=fact.sign,
            format=fact.format,
            printed=fact.printed,
        ),
        before=_fact_state(fact),
        after=after,
    )


def _what_changes(
    cause: Kind, old: Fact, new: Fact
) -> Literal["value", "scale", "sign", "context", "concept"]:
    """A sign or a scale only where the digits stay, which those of a rounder copy may not."""
    if old.concept != new.concept:
        return "concept"
    if aspects(old) != aspects(new):
        return "context"
    if old.amount and new.amount == old.amount.copy_negate():
        return "sign"
    old_digits, new_digits = (EXACT.normalize(f.amount).as_tuple()[:2] for f in (old, new))
    is_retyped = new.printed != old.printed
    return "scale" if cause == "scale" and old_digits == new_digits and not is_retyped else "value"


def _fact_state(fact: Fact) -> FactState:
    return FactState(
        concept=fact.concept,
        entity=fact.entity,
        period=str(fact.period),
        dimensions=dict(fact.dimensions),
        unit=fact.unit,
        decimals=decimals_text(fact.decimals),
        value=fact.value,
    )


def _with_state(old: Fact, state: FactState) -> Fact:
    return old._replace(
        concept=state.concept,
        entity=state.entity,
        period=Period.parse(state.period),
        dimensions=tuple(sorted(state.dimensions.items())),
        unit=state.unit,
        decimals=INF if state.decimals == "INF" else int(state.decimals),
        value=state.value,
    )


def _arc_edit(old: Arc | None, new: Arc | None) -> ArcEdit:
    return ArcEdit(
        kind="arc" if old and new else "remove_arc" if old else "add_arc",
        location=Location(file=old.file, line=old.line) if old else None,
        before=_arc_state(old) if old else None,
        after=_arc_state(new) if new else None,
    )


def _arc_state(arc: Arc) -> ArcState:
    return ArcState(
        arcrole=arc.arcrole,
        role=arc.role,
        source=arc.source,
        target=arc.target,
        order=str(arc.order),
        weight=arc.weight if arc.arcrole == CALCULATION else None,
        preferred_label=arc.preferred_label,
    )


def _edited_arcs(env: Environment, edits: Iterable[ArcEdit]) -> tuple[list[Arc], list[Arc]]:
    """Those to remove, and those to add."""
    removed, added = [], []
    for edit in edits:
        old = _filed_arc(env, edit.before, edit.location) if edit.before else None
        removed += [old] if old else []
        if new := edit.after:
            ends = new.arcrole, new.role, new.source, new.target
            weight = ONE if new.weight is None else new.weight
            arc = old._replace(source=new.source) if old else Arc(*ends, Decimal(new.order))
            added.append(arc._replace(weight=weight, preferred_label=new.preferred_label))
    return removed, added


def _filed_arc(env: Environment, state: ArcState, location: Location | None) -> Arc:
    for arc in env.graph.parents(state.arcrole, state.target, state.role):
        if (_arc_state(arc), Location(file=arc.file, line=arc.line)) == (state, location):
            return arc
    raise ValueError(f"the filing has no relationship {state.source} > {state.target} to edit")
