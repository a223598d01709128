"""Edits made by hand, so that writing them is tested apart from the search for causes."""

from decimal import Decimal

from auditflow.results.edits import ArcEdit, ArcState, FactEdit, FactState, Tag
from auditflow.results.evidence import Location
from auditflow.xbrl.amounts import decimals_text
from auditflow.xbrl.values import CALCULATION, gaap


def fact_of(env, concept, period=None):
    facts = (fact for fact in env.filing.facts if fact.concept == gaap(concept))
    return next(fact for fact in facts if period in (None, str(fact.period)))


def state_of(fact, **changes):
    values = {
        **fact._asdict(),
        "period": str(fact.period),
        "dimensions": dict(fact.dimensions),
        "decimals": decimals_text(fact.decimals),
    }
    return FactState(**values | changes)


def fact_edit(fact, kind, **after):
    written = {name: getattr(fact, name) for name in ("scale", "sign", "format", "printed")}
    return FactEdit(
        kind=kind,
        fact=fact.id,
        location=Location(file=fact.file, line=fact.line, id=fact.anchor),
        tag=Tag(index=fact.tag_index, **written),
        before=state_of(fact),
        after=state_of(fact, **after),
        changes_figure=kind == "value",
    )


def added_fact(like, **after):
    after = state_of(like, **after)
    return FactEdit(kind="add_fact", fact=None, location=None, tag=None, before=None, after=after)


def arc_edit(arc, kind="arc", **after):
    """For `add_arc`, the arc is one that the new one is like."""
    weight = Decimal(arc.weight) if arc.arcrole == CALCULATION else None
    values = arc._asdict() | {"order": str(arc.order), "weight": weight}
    return ArcEdit(
        kind=kind,
        location=None if kind == "add_arc" else Location(file=arc.file, line=arc.line),
        before=None if kind == "add_arc" else ArcState(**values),
        after=None if kind == "remove_arc" else ArcState(**values | after),
    )
