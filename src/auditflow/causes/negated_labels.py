"""The negated labels that go with a change of sign, so that a statement reads as it did."""

from collections.abc import Iterator

from auditflow.causes.repairs import Fix
from auditflow.causes.ties import Ties
from auditflow.environment import Environment
from auditflow.environment.page import printed_tables
from auditflow.environment.presentation import is_negated
from auditflow.environment.tables import tables
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc, Fact

_NEGATED = {
    None: "negatedLabel",
    "label": "negatedLabel",
    "verboseLabel": "negatedLabel",
    "terseLabel": "negatedTerseLabel",
    "totalLabel": "negatedTotalLabel",
    "netLabel": "negatedNetLabel",
    "periodStartLabel": "negatedPeriodStartLabel",
    "periodEndLabel": "negatedPeriodEndLabel",
}
_PLAIN: dict[str | None, str | None] = {new: old for old, new in reversed(_NEGATED.items())}


def negating(arc: Arc) -> Arc:
    return arc._replace(preferred_label=_NEGATED.get(arc.preferred_label, "negatedLabel"))


def with_negated_labels(env: Environment, fix: Fix) -> Fix:
    """A line that was tagged as it is printed, in brackets, keeps them through a negated label."""
    if fix.kind != "sign" or not fix.changes:
        return fix
    arcs = tuple(
        arc
        for arc, line in _whole_lines(env, fix)
        if not is_negated(arc) and _is_in_brackets(env, fix, arc.role, line)
    )
    return fix._replace(removed=fix.removed + arcs, added=fix.added + tuple(map(negating, arcs)))


def without_negated_labels(env: Environment, fix: Fix) -> Fix:
    """A loss that was tagged as positive had its brackets from a label that it no longer needs."""
    if fix.kind != "sign" or not fix.changes or fix.changes[0].after.amount > 0:
        return fix
    arcs = tuple(arc for arc, _ in _whole_lines(env, fix) if is_negated(arc))
    plain = (arc._replace(preferred_label=_PLAIN.get(arc.preferred_label)) for arc in arcs)
    return fix._replace(removed=fix.removed + arcs, added=(*fix.added, *plain))


def _whole_lines(env: Environment, fix: Fix) -> Iterator[tuple[Arc, list[Fact]]]:
    """The places that show the line, and none of its values but those that change."""
    concept = fix.changes[0].after.concept
    changed = {change.after.id for change in fix.changes}
    for arc in env.graph.parents(PRESENTATION, concept):
        table = tables(env).get(arc.role)
        shown = [f for f in table.cells.get(concept, {}).values() if f.value] if table else []
        if shown and all(fact.id in changed for fact in shown):
            yield arc, shown


def _is_in_brackets(env: Environment, fix: Fix, role: str, line: list[Fact]) -> bool:
    """Whether the page shows the line as it is tagged now. With no page, whether it seems to."""
    if env.filing.page.tables:
        ids = {tag.id for fact in line for tag in env.duplicates(fact)}
        printed = [
            figure.is_negative == (fact.amount < 0)
            for table in printed_tables(env)
            for figure, fact in table.numbers
            if fact.id in ids and table.role in (role, None)
        ]
        return bool(printed) and all(printed) and any(fact.amount < 0 for fact in line)
    return _is_shown_as_subtracted(env, fix, role, line) or _adds_up_as_tagged(env, line)


def _adds_up_as_tagged(env: Environment, line: list[Fact]) -> bool:
    ties = (tie.relation for tie in Ties(env).holding_on({line[0].concept}))
    sums = (tie for tie in ties if tie and tie.basis == "identity" and tie.terms[1:])
    return any(weight > 0 and fact in line for tie in sums for weight, fact in tie.terms)


def _is_shown_as_subtracted(env: Environment, fix: Fix, role: str, line: list[Fact]) -> bool:
    if any(fact.amount > 0 for fact in line):
        return False
    if any(arc.arcrole == CALCULATION for arc in fix.added):
        return True
    arcs = env.graph.parents(CALCULATION, line[0].concept, role)
    subtracted = (
        other.target
        for arc in arcs
        for other in env.graph.children(CALCULATION, arc.source, role)
        if arc.weight < 0 and other.weight < 0
    )
    beside = (arc for name in subtracted for arc in env.graph.parents(PRESENTATION, name, role))
    return any(map(is_negated, beside)) if arcs else len(line) > 1
