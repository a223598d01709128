"""Writing one statement of a filing as FinMR's sections."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from auditflow.environment import Environment
from auditflow.eval.slices.recovery import PREFIXES
from auditflow.xbrl import markup
from auditflow.xbrl.amounts import decimals_text, plain
from auditflow.xbrl.submission import Submission
from auditflow.xbrl.values import CALCULATION, PRESENTATION, Arc, Fact, local_name

_XBRL = "http://www.xbrl.org/2003"
_CIK = "http://www.sec.gov/CIK"
_LINKBASES = {PRESENTATION: "presentation", CALCULATION: "calculation"}


class Origin(NamedTuple):
    """What a filing's documents say of where its concepts come from."""

    schema: str
    namespaces: Mapping[str, str]  # by prefix
    imports: Mapping[str, str]  # addresses by namespace

    @classmethod
    def of(cls, submission: Submission) -> "Origin":
        schema = next(name for name in submission.documents if name.lower().endswith(".xsd"))
        entry, root = (
            markup.parse(submission.documents[n]) for n in (submission.entries[0], schema)
        )
        imports = {
            element.get("namespace"): element.get("schemaLocation")
            for element in markup.select(root, "xs:import[@namespace][@schemaLocation]")
        }
        namespaces = {p: uri for p, uri in (*root.nsmap.items(), *entry.nsmap.items()) if p}
        return cls(schema.rpartition("/")[2], namespaces, imports)

    def href(self, concept: str) -> str:
        address = self.imports.get(self.namespaces.get(concept.partition(":")[0], ""), self.schema)
        return f"{address}#{_id(concept)}"


class Sections:
    """Each section's text, and where in it each fact and arc ends."""

    def __init__(
        self, env: Environment, origin: Origin, arcs: Sequence[Arc], facts: Sequence[Fact]
    ) -> None:
        self._env, self._origin = env, origin
        self.texts: dict[str, str] = {}
        self.ends: dict[Fact | Arc, tuple[str, int]] = {}
        concepts = list(dict.fromkeys(end for arc in arcs for end in arc[2:4]))
        self._write("schema", self._schema(list(dict.fromkeys(arc.role for arc in arcs))))
        for kind in ("presentation", "calculation", "definition"):
            own = [arc for arc in arcs if _LINKBASES.get(arc.arcrole, "definition") == kind]
            self._write(kind, _linkbase(self._links(kind, own)))
        self._write("label", _linkbase(self._labels(concepts)))
        self._write("instance", self._instance(facts))

    def _write(self, section: str, lines: Iterable[str | tuple[str, Fact | Arc]]) -> None:
        written, length = [], -1
        for line in lines:
            written.append(line if isinstance(line, str) else line[0])
            length += len(written[-1]) + 1
            if not isinstance(line, str):
                self.ends[line[1]] = section, length
        self.texts[section] = "\n".join(written)

    def _schema(self, roles: Sequence[str]) -> Iterator[str]:
        yield f"<xs:schema {_declared(PREFIXES, ['xs', 'link'])}>"
        for namespace, address in self._origin.imports.items():
            yield f"  <xs:import {_attributes(namespace=namespace, schemaLocation=address)}/>"
        yield "  <xs:annotation><xs:appinfo>"
        for role in roles[:1]:
            definition = escape(self._env.statement(role).definition)
            yield f"    <link:roleType {_attributes(roleURI=role)}>"
            yield f"      <link:definition>{definition}</link:definition>\n    </link:roleType>"
        yield "  </xs:appinfo></xs:annotation>\n</xs:schema>"

    def _links(self, kind: str, arcs: Sequence[Arc]) -> Iterator[str | tuple[str, Arc]]:
        for role in dict.fromkeys(arc.role for arc in arcs):
            yield f"  <link:{kind}Link {_attributes(xlink_type='extended', xlink_role=role)}>"
            located: set[str] = set()
            for arc in (arc for arc in arcs if arc.role == role):
                yield from (self._locator(end) for end in arc[2:4] if end not in located)
                located.update(arc[2:4])
                yield f"    <link:{kind}Arc {_arc_attributes(arc)}/>", arc
            yield f"  </link:{kind}Link>"

    def _locator(self, concept: str) -> str:
        href, label = self._origin.href(concept), _id(concept)
        attributes = _attributes(xlink_type="locator", xlink_href=href, xlink_label=label)
        return f"    <link:loc {attributes}/>"

    def _labels(self, concepts: Sequence[str]) -> Iterator[str]:
        yield f'  <link:labelLink xlink:type="extended" xlink:role="{_XBRL}/role/link">'
        for concept in concepts:
            resource = f"lab_{_id(concept)}"
            yield self._locator(concept)
            for role, text in self._env.filing.dts.labels.get(concept, {}).items():
                if role != "documentation":
                    about = _attributes(xlink_label=resource, xlink_role=f"{_XBRL}/role/{role}")
                    start = f'<link:label xlink:type="resource" {about}>'
                    yield f"    {start}{escape(text)}</link:label>"
            arcrole = f"{_XBRL}/arcrole/concept-label"
            ends = _attributes(xlink_arcrole=arcrole, xlink_from=_id(concept), xlink_to=resource)
            yield f'    <link:labelArc xlink:type="arc" {ends}/>'
        yield "  </link:labelLink>"

    def _instance(self, facts: Sequence[Fact]) -> Iterator[str | tuple[str, Fact]]:
        contexts = {_context_key(fact): fact for fact in facts}
        ids = {key: f"c-{number}" for number, key in enumerate(contexts, 1)}
        names = [n for f in facts for n in (f.concept, *(n for pair in f.dimensions for n in pair))]
        prefixes = [name.partition(":")[0] for name in names if self._env.concept(name)]
        prefixes += ["us-gaap", "iso4217", "link", "xbrldi", "xlink", "xsi"]
        declared = _declared({**self._origin.namespaces, **PREFIXES}, sorted(set(prefixes)))
        yield f'<xbrl xmlns="{markup.XBRLI}" {declared}>'
        yield f'  <link:schemaRef xlink:href={quoteattr(self._origin.schema)} xlink:type="simple"/>'
        yield from (self._context(ids[key], fact) for key, fact in contexts.items())
        yield from map(_unit, dict.fromkeys(fact.unit for fact in facts if fact.unit))
        yield from ((_fact(fact, ids[_context_key(fact)]), fact) for fact in facts)
        yield "</xbrl>"

    def _context(self, id: str, fact: Fact) -> str:
        members = [f"        {self._member(*pair)}" for pair in fact.dimensions]
        start, end = fact.period
        days = {"startDate": start, "endDate": end} if start else {"instant": end}
        return "\n".join(
            [
                f'  <context id="{id}">\n    <entity>',
                f'      <identifier scheme="{_CIK}">{escape(fact.entity)}</identifier>',
                *(["      <segment>", *members, "      </segment>"] if members else []),
                "    </entity>\n    <period>",
                *(
                    f"      <{t}>{day}</{t}>" if day else "      <forever/>"
                    for t, day in days.items()
                ),
                "    </period>\n  </context>",
            ]
        )

    def _member(self, axis: str, member: str) -> str:
        concept = self._env.concept(axis)
        if concept and concept.kind == "typed-axis":
            tag, member = "xbrldi:typedMember", f"<{axis}.domain>{escape(member)}</{axis}.domain>"
        else:
            tag = "xbrldi:explicitMember"
        return f'<{tag} dimension="{axis}">{member}</{tag}>'


def describe(env: Environment, name: str) -> str:
    """The taxonomy section, which has nothing on a filer's own concept."""
    if not ((concept := env.concept(name)) and concept.standard and concept.types):
        return ""
    return (
        f"[Concept Core]\nID: {name}\nLabel: {env.label(name)}\n"
        f"Type: xbrli:{concept.types[0]} | Balance: {concept.balance} | "
        f"PeriodType: {concept.period_type} | Abstract: {concept.abstract}"
    )


def _linkbase(lines: Iterable[str | tuple[str, Arc]]) -> Iterator[str | tuple[str, Arc]]:
    yield f"<link:linkbase {_declared(PREFIXES, ['link', 'xlink', 'xbrldt'])}>"
    yield from lines
    yield "</link:linkbase>"


def _arc_attributes(arc: Arc) -> str:
    base = f"{_XBRL}/arcrole" if arc.arcrole in _LINKBASES else "http://xbrl.org/int/dim/arcrole"
    return _attributes(
        xlink_type="arc",
        xlink_arcrole=f"{base}/{arc.arcrole}",
        xlink_from=_id(arc.source),
        xlink_to=_id(arc.target),
        order=plain(arc.order),
        weight=plain(arc.weight) if arc.arcrole == CALCULATION else None,
        preferredLabel=arc.preferred_label and f"{_XBRL}/role/{arc.preferred_label}",
        xbrldt_targetRole=arc.target_role,
        xbrldt_closed="true" if arc.closed else None,
        xbrldt_usable=None if arc.usable else "false",
    )


def _fact(fact: Fact, context: str) -> str:
    attributes = _attributes(
        contextRef=context,
        decimals=None if fact.value is None else decimals_text(fact.decimals),
        id=f"f-{fact.id}",
        unitRef=fact.unit and _id(fact.unit),
        xsi_nil="true" if fact.is_nil else None,
    )
    text = escape(fact.text or "") if fact.value is None else plain(fact.value)
    return f"  <{fact.concept} {attributes}>{text}</{fact.concept}>"


def _unit(unit: str) -> str:
    def measures(side: str) -> str:
        names = (re.sub("^(?=[A-Z]{3}$)", "iso4217:", local_name(m)) for m in side.split("*"))
        return "".join(f"<measure>{name}</measure>" for name in names)

    above, _, below = unit.partition("/")
    ratio = (
        f"<divide><unitNumerator>{measures(above)}</unitNumerator>"
        f"<unitDenominator>{measures(below)}</unitDenominator></divide>"
    )
    return f'  <unit id="{_id(unit)}">{ratio if below else measures(above)}</unit>'


def _context_key(fact: Fact) -> tuple[object, ...]:
    return fact.period, fact.dimensions, fact.entity


def _id(name: str) -> str:
    return re.sub("[:/*]", "_", name)


def _declared(namespaces: Mapping[str, str], prefixes: Iterable[str]) -> str:
    return " ".join(f"xmlns:{p}={quoteattr(namespaces.get(p, f'urn:{p}'))}" for p in prefixes)


def _attributes(**values: str | None) -> str:
    given = {name.replace("_", ":"): value for name, value in values.items() if value is not None}
    return " ".join(f"{name}={quoteattr(value)}" for name, value in given.items())
