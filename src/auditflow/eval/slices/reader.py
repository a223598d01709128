"""From a query to a filing."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from auditflow.environment.statements import Statement
from auditflow.eval.query import CaseQuestion, split
from auditflow.eval.slices import tables
from auditflow.eval.slices.instance import Instance, read_instance
from auditflow.eval.slices.linkbases import Linkbase, read_labels, read_linkbase
from auditflow.eval.slices.names import Names, is_standard
from auditflow.eval.slices.recovery import Recovered, recover
from auditflow.xbrl.filing import Dts, Filing
from auditflow.xbrl.graph import Graph
from auditflow.xbrl.values import Arc, Concept

_YEAR = re.compile(r"fasb\.org/us-gaap/(20\d\d)")
_OWN_SCHEMA = re.compile(r"""href=["']([^"'/#:]+\.xsd)""")
_DESCRIBED = re.compile(
    r"ID: *(\S+)\s+Label:.*\s+Type: *(?:[\w-]+:)?(\w+) *\| *Balance: *(\w*) *\| *PeriodType: *(\w+)"
)


class Slice(NamedTuple):
    question: CaseQuestion
    filing: Filing
    year: int | None  # of its US GAAP taxonomy
    schema: str | None  # the name of the filer's schema, by which its whole filing is found
    instance: Instance
    calculation: list[Arc]  # in the section's order
    lost: frozenset[str]  # which of facts, calculations and members may be missing


def read_slice(query: str) -> Slice:
    sections, question = split(query)
    schema, facts = recover(sections["schema"]), recover(sections["instance"])
    instance = read_instance(facts)
    used = _names_used(instance)
    names = Names(used, {e.get("id", ""): e.get("name", "") for e in schema.named("element")})
    shown, sums, defined = (
        read_linkbase(recover(sections[kind]), kind, names)
        for kind in ("presentation", "calculation", "definition")
    )
    lines = list(dict.fromkeys(fact.concept for fact in instance.facts))
    arcs = [*shown.arcs, *sums.arcs, *tables.table_arcs(defined, shown, lines)]
    lost = _lost(facts.cut or bool(instance.unread), shown, sums, defined)
    dts = Dts(
        _concepts([*used, *(end for arc in arcs for end in arc[2:4])], instance, sections),
        Graph(sorted(arcs, key=lambda arc: arc.order)),
        labels=read_labels(recover(sections["label"]), names),
        roles=_titles(schema),
    )
    digest = hashlib.sha256(query.encode(errors="replace")).hexdigest()
    unread = (*instance.unread, *(f"the {what} beyond a cut" for what in sorted(lost)))
    year = _YEAR.search(sections["instance"]) or _YEAR.search(query)
    own = _OWN_SCHEMA.search(sections["instance"]) or _OWN_SCHEMA.search(query)
    return Slice(
        question._replace(concept=names.asked(question.concept)),
        Filing("a case's sections", digest, instance.facts, dts, unread),
        int(year[1]) if year else None,
        own[1] if own else None,
        instance,
        sums.arcs,
        lost,
    )


def _names_used(instance: Instance) -> list[str]:
    pairs = sorted({pair for context in instance.contexts for pair in context.dimensions})
    members = [member for axis, member in pairs if axis not in instance.typed_axes]
    return [*(axis for axis, _ in pairs), *members, *(fact.concept for fact in instance.facts)]


def _lost(facts: bool, shown: Linkbase, sums: Linkbase, defined: Linkbase) -> frozenset[str]:
    members = defined.cut and (shown.cut or not shown.arcs)
    kinds = {"facts": facts, "calculations": sums.cut, "members": members}
    return frozenset(kind for kind, lost in kinds.items() if lost)


def _titles(schema: Recovered) -> dict[str, str]:
    """Role titles without `- Statement -`, so that the rules do not choose statements
    themselves."""
    return {
        role.get("roleURI", ""): Statement("", role.findtext("{*}definition") or "").title
        for role in schema.named("roleType")
    }


def _concepts(
    names: Iterable[str], instance: Instance, sections: dict[str, str]
) -> dict[str, Concept]:
    """A slice declares no elements, so their attributes come from their use."""
    concepts = {}
    for name in dict.fromkeys(names):
        concept = Concept(name, standard=is_standard(name))
        if name in instance.typed_axes:
            concept = concept._replace(kind="typed-axis", abstract=True)
        elif name.endswith("Axis"):
            concept = concept._replace(kind="axis", abstract=True)
        elif name.endswith("Table"):
            concept = concept._replace(kind="table", abstract=True)
        concepts[name] = concept
    for fact in {fact.concept: fact for fact in instance.facts}.values():
        currency = re.fullmatch("[A-Z]{3}", fact.unit or "")
        concepts[fact.concept] = concepts[fact.concept]._replace(
            types=("monetaryItemType",) if currency else (),
            period_type="instant" if fact.period.is_instant else "duration",
        )
    for name, type, balance, period_type in _DESCRIBED.findall(sections["taxonomy"]):
        if name in concepts:
            side = balance if balance in ("debit", "credit") else None
            concepts[name] = concepts[name]._replace(
                types=(type,), balance=side, period_type=period_type
            )
    return concepts
