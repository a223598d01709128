"""Edits in the filer's own terms: which attribute or figure changes, from what and to what."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from auditflow.results.base import Result
from auditflow.results.edits import ArcEdit, ArcState, ConceptEdit, Edit, FactEdit, FactState
from auditflow.results.evidence import Location
from auditflow.results.finding import Finding
from auditflow.xbrl.amounts import EXACT, grouped, plain
from auditflow.xbrl.survey import XML
from auditflow.xbrl.values import CALCULATION, PRESENTATION

_NONE = "none"
_RELATIONSHIPS = {CALCULATION: "calculation", PRESENTATION: "presentation"}

_Difference = tuple[str, str, str]  # what, before, after


class Change(Result):
    location: Location | None  # null for what is added
    subject: str  # the fact, the relationship or the concept
    what: str  # of it, such as `scale`
    before: str
    after: str
    changes_figure: bool


def wants_repair(finding: Finding) -> bool:
    """Not once a reviewer has waived it, or called it a false positive."""
    return finding.is_open and (finding.review is None or finding.review.state == "confirmed")


def new_scale(edit: FactEdit) -> int | None:
    """The tag's scale after the edit, where that changes and the digits on the page stay."""
    if not (edit.kind == "scale" and edit.tag and edit.before):
        return None
    old, new = edit.before.value, edit.after.value
    if not (old and new and (shift := new.adjusted() - old.adjusted())):
        return None
    is_shifted = EXACT.scaleb(old, shift).copy_abs() == new.copy_abs()
    return (edit.tag.scale or 0) + shift if is_shifted else None


def new_figure(edit: FactEdit) -> Decimal | None:
    """What an inline page prints after the edit, where that changes: it has no sign or scale."""
    old, new = edit.before.value if edit.before else None, edit.after.value
    if new is None or new_scale(edit) is not None:
        return None
    if old is not None and old.copy_abs() == new.copy_abs():
        return None
    return EXACT.scaleb(new.copy_abs(), -((edit.tag and edit.tag.scale) or 0))


def changes_of(edits: Iterable[Edit]) -> list[Change]:
    return [change for edit in edits for change in _changes(edit)]


def _changes(edit: Edit) -> Iterator[Change]:
    differences: Iterable[_Difference]
    if isinstance(edit, ConceptEdit):
        subject = "every tag, context and relationship"
        differences = [("concept", edit.before, edit.after)]
    elif isinstance(edit, ArcEdit):
        subject, differences = _relationship(edit), _of_arc(edit.before, edit.after)
    else:
        subject, differences = _fact(edit.before or edit.after), _of_fact(edit)
    is_marked = isinstance(edit, FactEdit) and edit.changes_figure
    for what, before, after in differences:
        if before != after:
            yield Change(
                location=edit.location,
                subject=subject,
                what=what,
                before=before,
                after=after,
                changes_figure=what == "printed figure"
                or (is_marked and what in ("value", "fact")),
            )


def _fact(state: FactState) -> str:
    members = f" ({', '.join(state.dimensions.values())})" if state.dimensions else ""
    return f"{state.concept} for {_period(state)}{members}"


def _of_fact(edit: FactEdit) -> Iterator[_Difference]:
    old, new, tag = edit.before, edit.after, edit.tag
    if not (old and tag and edit.location):
        yield "fact", _NONE, f"{_value(new)} {new.unit}, decimals {new.decimals}"
        return
    yield "concept", old.concept, new.concept
    yield "entity", old.entity, new.entity
    yield "period", _period(old), _period(new)
    for axis in sorted(old.dimensions | new.dimensions):
        yield axis, old.dimensions.get(axis, _NONE), new.dimensions.get(axis, _NONE)
    yield "unit", old.unit or _NONE, new.unit or _NONE
    if edit.location.file.lower().endswith(XML) or old.value is None or new.value is None:
        yield "value", _value(old), _value(new)
    elif old.value != new.value:
        if (scale := new_scale(edit)) is not None:
            yield "scale", _NONE if tag.scale is None else str(tag.scale), str(scale)
        if (figure := new_figure(edit)) is not None:
            yield "printed figure", (tag.printed or "").strip(), grouped(figure)
        yield "sign", "minus" if tag.sign else _NONE, "minus" if new.value < 0 else _NONE
    yield "decimals", old.decimals, new.decimals


def _period(state: FactState) -> str:
    return state.period.replace("/", " to ")


def _value(state: FactState) -> str:
    return "nil" if state.value is None else grouped(state.value)


def _relationship(edit: ArcEdit) -> str:
    arc = edit.before or edit.after
    assert arc
    kind = _RELATIONSHIPS.get(arc.arcrole, arc.arcrole)
    return f"{arc.target} in the {kind} of {arc.role.rpartition('/')[2]}"


def _of_arc(old: ArcState | None, new: ArcState | None) -> Iterator[_Difference]:
    if not (old and new):
        yield "relationship", _placed(old), _placed(new)
        return
    yield "role", old.role, new.role
    yield "parent", old.source, new.source
    yield "child", old.target, new.target
    yield "weight", _weight(old), _weight(new)
    yield "preferred label", old.preferred_label or _NONE, new.preferred_label or _NONE
    yield "order", old.order, new.order


def _placed(arc: ArcState | None) -> str:
    if arc is None:
        return _NONE
    weight = "" if arc.weight is None else f", weight {_weight(arc)}"
    label = f", {arc.preferred_label}" if arc.preferred_label else ""
    return f"under {arc.source}{weight}{label}, order {arc.order}"


def _weight(arc: ArcState) -> str:
    return _NONE if arc.weight is None else f"{Decimal(plain(arc.weight)):+f}"
