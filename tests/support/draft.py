"""Writes a small filing, and a standard taxonomy with just the concepts that it uses.

Names with no prefix are us-gaap's; `ex:` is the filer's. A concept's attributes follow from its
first fact or its name, unless `declare` gives them.
"""

from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import auditflow
from auditflow.taxonomy import addresses
from auditflow.taxonomy.taxonomy import meta_model

NOW, BEFORE = "2025-12-31", "2024-12-31"
YEAR, LAST_YEAR = "2025-01-01/2025-12-31", "2024-01-01/2024-12-31"

SCHEMAS = {
    "us-gaap": "https://xbrl.fasb.org/us-gaap/2025/elts/us-gaap-2025.xsd",
    "srt": "https://xbrl.fasb.org/srt/2025/elts/srt-2025.xsd",
    "dei": "https://xbrl.sec.gov/dei/2025/dei-2025.xsd",
    "ex": "ex.xsd",
}
# Only the mirror has these. A draft imports those that it uses.
OTHER_SCHEMAS = {
    name: f"https://xbrl.sec.gov/{name}/2025/{name}-2025.xsd"
    for name in ("ecd", "cyd", "country", "currency", "stpr", "exch", "naics", "sic")
} | {"us-gaap-ebp": "https://xbrl.fasb.org/us-gaap/2025/ebp/elts/us-gaap-ebp-2025.xsd"}
NAMESPACES = {
    **{name: f"http://xbrl.sec.gov/{name}/2025" for name in OTHER_SCHEMAS},
    "us-gaap-ebp": "http://fasb.org/us-gaap-ebp/2025",
    "us-gaap": "http://fasb.org/us-gaap/2025",
    "srt": "http://fasb.org/srt/2025",
    "dei": "http://xbrl.sec.gov/dei/2025",
    "ex": "http://example.com/2025",
    "xs": "http://www.w3.org/2001/XMLSchema",
    "xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xbrli": "http://www.xbrl.org/2003/instance",
    "link": "http://www.xbrl.org/2003/linkbase",
    "xlink": "http://www.w3.org/1999/xlink",
    "xbrldt": "http://xbrl.org/2005/xbrldt",
    "xbrldi": "http://xbrl.org/2006/xbrldi",
    "iso4217": "http://www.xbrl.org/2003/iso4217",
    "dtr": "http://www.xbrl.org/dtr/type/2022-03-31",
    "ix": "http://www.xbrl.org/2013/inlineXBRL",
    "ixt": "http://www.xbrl.org/inlineXBRL/transformation/2020-02-12",
    "ixt-sec": "http://www.sec.gov/inlineXBRL/transformation/2015-08-31",
}
XMLNS = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
IMPORTS = {
    "xbrli": "http://www.xbrl.org/2003/xbrl-instance-2003-12-31.xsd",
    "xbrldt": "http://www.xbrl.org/2005/xbrldt-2005.xsd",
    "dtr": "https://www.xbrl.org/dtr/type/2022-03-31/types.xsd",
}
SUM = "http://www.xbrl.org/2003/arcrole/summation-item"
PARENT_CHILD = "http://www.xbrl.org/2003/arcrole/parent-child"
PAIRING = "http://fasb.org/us-gaap/arcrole/concept-extensibleEnumerationLineItemLocation"
DIMENSIONAL = "http://xbrl.org/int/dim/arcrole"
UNIT_TYPES = {"shares": "xbrli:sharesItemType", "pure": "xbrli:pureItemType"}
# One row each, in the shapes of the real files: few have prefixes, or a line end at the end.
LISTS = {
    "dqc_0079.csv": "extension,qname\ncanadamember,country:CA",
    "child_elements_promotable_to_sibling.csv": (
        "focus_element,child\nDebtCurrent,OperatingLeaseLiabilityCurrent"
    ),
    "child_elements_promotable_to_sibling_of_parent_element.csv": (
        "focus_element\r\nAllocatedShareBasedCompensationExpense"
    ),
    "elements_excluded_from_rule.csv": "focus_element\r\nOperatingIncomeLoss",
    "parent_elements_with_children_promotable_to_sibling.json": (
        '[\r\n\t["AccountsPayableCurrent", ["AccountsPayableOtherCurrent"]]\r\n]'
    ),
    "sibling_elements_with_siblings_demotable_to_descendant.json": (
        '[\r\n\t["OtherExpenses", []]\r\n]'
    ),
    "siblings_demotable_to_child.csv": "focus_element,sibling\r\nAssetsCurrent,CustomerFunds",
    "dqc_0094.csv": (
        "1,PurchaseObligationFutureMinimumPaymentsRemainderOfFiscalYear,"
        "PurchaseObligationDueInNextTwelveMonths,PurchaseObligationDueInSecondYear"
    ),
}


class Typed(NamedTuple):
    """The member of a typed axis of the mirror's taxonomy. None is nil."""

    text: str | None


def prefixed(name):
    return name if ":" in name else f"us-gaap:{name}"


def attributes(values):
    return " ".join(f"{k}={quoteattr(str(v))}" for k, v in values.items() if v is not None)


class Draft:
    def __init__(self, root: Path, cover=True):
        self.folder, self.taxonomy = root / "filing", root / "taxonomy"
        self.concepts, self.roles, self.labels, self.facts = {}, {}, {}, []
        self.arcs, self.standard_arcs = [], []
        cash = self.declare("RestrictedCashCurrent")
        line = self.declare(f"{cash}StatementOfFinancialPositionExtensibleEnumeration")
        self.standard_arcs.append((PAIRING, "http://www.xbrl.org/2003/role/link", cash, line, {}))
        self.non_negative = {"us-gaap:Goodwill": "1"}
        self.lists = dict(LISTS)  # what the DQC publishes for its other rules, by file name
        self.body = ""  # markup for an inline page, after the facts that it does not print
        self.imports = {}  # further schemas, by namespace
        if cover:
            self.text("dei:DocumentType", "10-K")
            self.text("dei:DocumentPeriodEndDate", NOW)
            self.text("dei:EntityRegistrantName", "Test Co")
            self.text("dei:EntityCentralIndexKey", "0000000001")

    def declare(self, name, **values):
        """`type`, `balance`, `periodType` or `abstract`. The first word on each stands."""
        declared = self.concepts.setdefault(prefixed(name), {})
        declared.update({key: value for key, value in values.items() if key not in declared})
        return prefixed(name)

    def fact(self, concept, value, period=NOW, dims=None, decimals=0, unit="USD", **inline):
        """None is nil. `inline` gives an inline tag's `format`, `scale` or `sign`."""
        kind = "dtr:perShareItemType" if "/" in unit else UNIT_TYPES.get(unit)
        extra = {"unitRef": unit.replace("/", "-"), "decimals": None if value is None else decimals}
        self._add(concept, kind or "xbrli:monetaryItemType", value, period, dims, extra | inline)

    def text(self, concept, value, period=YEAR, dims=None, **inline):
        self._add(concept, "xbrli:stringItemType", value, period, dims, inline)

    def enumeration(self, concept, *members, period=NOW, dims=None):
        """A fact of an extensible enumeration of the mirror's taxonomy."""
        names = (self.declare(member).partition(":") for member in members)
        uris = sorted(f"{NAMESPACES[prefix]}#{name}" for prefix, _, name in names)
        self.text(concept, " ".join(uris) or None, period, dims)

    def role(self, name, kind="Statement", title=None):
        """`kind` is Statement or Disclosure."""
        uri = f"http://example.com/role/{name}"
        self.roles.setdefault(uri, f"{len(self.roles) + 1:04} - {kind} - {title or name}")
        return uri

    def arc(self, arcrole, role, source, target, standard=False, **values):
        """`standard` puts it among FASB's relationships instead of the filer's."""
        arc = (arcrole, self.role(role), self.declare(source), self.declare(target), values)
        if arc not in (arcs := self.standard_arcs if standard else self.arcs):
            arcs.append(arc)

    def show(self, role, *lines):
        for line in lines:
            self.arc(PARENT_CHILD, role, f"ex:{role}Abstract", line)

    def calculation(self, role, total, children, arcrole=SUM):
        """`children` is a list, or weights by name. The statement shows them all."""
        weights = children if isinstance(children, dict) else dict.fromkeys(children, 1)
        for child, weight in weights.items():
            self.arc(arcrole, role, total, child, weight=weight)
        self.show(role, *weights, total)

    def cube(self, role, items, axes, table="StatementTable", domains=None):
        """`axes` gives each axis's members: a list, or a dict of what lies below each."""
        closed = {"xbrldt:closed": "true", "xbrldt:contextElement": "segment"}
        self.arc(f"{DIMENSIONAL}/all", role, "StatementLineItems", table, **closed)
        self._tree(role, "StatementLineItems", items)
        self.show(role, *items)
        for axis, members in axes.items():
            domain = (domains or {}).get(axis, f"ex:{axis.rpartition(':')[2]}Domain")
            self.arc(f"{DIMENSIONAL}/hypercube-dimension", role, table, axis)
            self.arc(f"{DIMENSIONAL}/dimension-domain", role, axis, domain)
            self.arc(f"{DIMENSIONAL}/dimension-default", role, axis, domain)
            self._tree(role, domain, members)

    def audit(self, rules="core", inline=False):
        return auditflow.audit(self.write(inline), rules=rules, offline=True)

    def write(self, inline=False):
        """Returns the document that has the facts."""
        self._write_taxonomy()
        imports = {NAMESPACES[p]: url for p, url in SCHEMAS.items() if p != "ex"} | self.imports
        used = {name.partition(":")[0] for name in self.concepts}
        imports |= {NAMESPACES[p]: url for p, url in OTHER_SCHEMAS.items() if p in used}
        links = self._links(self.arcs) + self._label_link()
        _save(self.folder / "ex.xsd", self._schema("ex", imports, links))
        if inline:
            return _save(self.folder / "ex.htm", self.page(self.facts))
        facts = "\n".join(self._tag(fact, inline=False) for fact in self.facts)
        body = f"{self._reference()}\n{self._resources()}\n{facts}"
        return _save(self.folder / "ex.xml", f"<xbrli:xbrl {XMLNS}>\n{body}\n</xbrli:xbrl>\n")

    def printed(self, *arguments, **options):
        """Adds a fact as `fact` does, and returns its inline tag, for `body`."""
        self.fact(*arguments, **options)
        return self._tag(self.facts[-1], inline=True)

    def page(self, facts, header=True):
        head = (
            f"<div><ix:header><ix:references>{self._reference()}</ix:references>"
            f"<ix:resources>{self._resources()}</ix:resources></ix:header></div>"
        )
        tags = (self._tag(fact, inline=True) for fact in facts)
        rows = "\n".join(f"<p>({tag})</p>" for tag in tags if tag not in self.body) + self.body
        return (
            f'<html xmlns="http://www.w3.org/1999/xhtml" {XMLNS}><head><title>10-K</title></head>\n'
            f"<body>{head if header else ''}\n{rows}\n</body></html>\n"
        )

    def _add(self, concept, kind, value, period, dims, extra):
        name = self.declare(
            concept, type=kind, periodType="duration" if "/" in period else "instant"
        )
        pairs = tuple(
            (self.declare(axis), member if isinstance(member, Typed) else self.declare(member))
            for axis, member in (dims or {}).items()
        )
        self.facts.append((name, value, (period, pairs), extra))

    def _tree(self, role, parent, below):
        for child in below:
            self.arc(f"{DIMENSIONAL}/domain-member", role, parent, child)
            self._tree(role, child, below[child] if isinstance(below, dict) else ())

    def _reference(self):
        return '<link:schemaRef xlink:type="simple" xlink:href="ex.xsd"/>'

    def _resources(self):
        self._contexts = {c: f"c{n}" for n, c in enumerate(dict.fromkeys(f[2] for f in self.facts))}
        units = sorted({fact[3].get("unitRef") for fact in self.facts} - {None})
        contexts = [_context(id, *context) for context, id in self._contexts.items()]
        return "\n".join(contexts + [_unit(unit) for unit in units])

    def _tag(self, fact, inline):
        name, value, context, extra = fact
        if not hasattr(self, "_contexts") or context not in self._contexts:
            self._resources()
        values = {"contextRef": self._contexts[context], **extra}
        tag, text = name, escape("" if value is None else str(value))
        if inline:
            tag, values["name"] = "ix:nonFraction" if "unitRef" in extra else "ix:nonNumeric", name
            if "unitRef" in extra and text.startswith("-"):
                text, values["sign"] = text[1:], "-"
        values["xsi:nil"] = "true" if value is None else None
        return f"<{tag} {attributes(values)}>{text}</{tag}>"

    def _element(self, name):
        local, given = name.rpartition(":")[2], self.concepts[name]
        group = {"Axis": "xbrldt:dimensionItem", "Table": "xbrldt:hypercubeItem"}
        group = next((g for end, g in group.items() if local.endswith(end)), "xbrli:item")
        member = local.endswith(("Member", "Domain"))
        abstract = member or local.endswith(("Axis", "Table", "Abstract", "LineItems"))
        kind = "dtr:domainItemType" if member else "xbrli:stringItemType"
        values = {
            "id": name.replace(":", "_"),
            "name": local,
            "substitutionGroup": group,
            "nillable": "true",
            "type": given.get("type", kind if abstract else "xbrli:monetaryItemType"),
            "abstract": given.get("abstract", "true" if abstract else None),
            "xbrli:periodType": given.get("periodType", "duration"),
            "xbrli:balance": given.get("balance"),
        }
        return f"<xs:element {attributes(values)}/>"

    def _schema(self, prefix, imports, links=""):
        imports = {NAMESPACES[name]: url for name, url in IMPORTS.items()} | imports
        roles = "".join(
            f'<link:roleType roleURI="{uri}" id="r{n}"><link:definition>{escape(definition)}'
            "</link:definition><link:usedOn>link:presentationLink</link:usedOn></link:roleType>\n"
            for n, (uri, definition) in enumerate(self.roles.items())
        )
        notes = f"{roles}<link:linkbase>{links}</link:linkbase>" if links else ""
        return (
            f'<xs:schema {XMLNS} targetNamespace="{NAMESPACES.get(prefix, prefix)}" '
            'elementFormDefault="qualified">\n'
            f"<xs:annotation><xs:appinfo>{notes}</xs:appinfo></xs:annotation>\n"
            + "".join(
                f'<xs:import namespace="{n}" schemaLocation="{u}"/>\n' for n, u in imports.items()
            )
            + "\n".join(self._element(n) for n in self.concepts if n.startswith(f"{prefix}:"))
            + "\n</xs:schema>\n"
        )

    def _links(self, arcs):
        links = {}
        for order, (arcrole, role, source, target, values) in enumerate(arcs, 1):
            kind = {"summation-item": "calculation", "parent-child": "presentation"}
            kind = kind.get(arcrole.rpartition("/")[2], "definition")
            ends = {"xlink:from": _id(source), "xlink:to": _id(target), "xlink:arcrole": arcrole}
            arc = attributes({"xlink:type": "arc", "order": order} | ends | values)
            parts = [_locator(source), _locator(target), f"<link:{kind}Arc {arc}/>"]
            links.setdefault((kind, role), {}).update(dict.fromkeys(parts))
        return "".join(_link(kind, role, parts) for (kind, role), parts in links.items())

    def _label_link(self):
        parts = [
            f'{_locator(name)}<link:label xlink:type="resource" xlink:label="l{n}" xml:lang="en" '
            f'xlink:role="http://www.xbrl.org/2003/role/label">{escape(text)}</link:label>'
            f'<link:labelArc xlink:type="arc" xlink:from="{_id(name)}" xlink:to="l{n}" '
            'xlink:arcrole="http://www.xbrl.org/2003/arcrole/concept-label"/>'
            for n, (name, text) in enumerate((prefixed(k), v) for k, v in self.labels.items())
        ]
        return _link("label", "http://www.xbrl.org/2003/role/link", parts)

    def _write_taxonomy(self):
        def publish(url, text):
            _save(self.taxonomy / addresses.relative_paths(url)[0], text)

        standard = {prefix: url for prefix, url in SCHEMAS.items() if prefix != "ex"}
        for prefix, url in standard.items():
            publish(url, self._schema(prefix, {}))
        imports = {NAMESPACES[prefix]: url for prefix, url in standard.items()}
        entry = self._schema("http://fasb.org/entry", imports, self._links(self.standard_arcs))
        publish(addresses.entry_point(2025), entry)
        publish(meta_model(2025), entry)
        pairs = self._links(arc for arc in self.standard_arcs if arc[0] == PAIRING)
        publish(
            addresses.implementation_notes(2025), f"<link:linkbase {XMLNS}>{pairs}</link:linkbase>"
        )
        listed = self.non_negative.items()
        rows = "".join(f"{id},{name.removeprefix('us-gaap:')}\n" for name, id in listed)
        for position, url in enumerate(addresses.non_negative_lists(2025)):
            publish(url, "" if position else rows)
        for url in addresses.all_lists(2025):
            if (name := url.rpartition("/")[2]) in self.lists:
                publish(url, self.lists[name])


def _save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def _id(name):
    return name.replace(":", "_")


def _locator(name):
    href = f"{(SCHEMAS | OTHER_SCHEMAS)[name.partition(':')[0]]}#{_id(name)}"
    return f'<link:loc xlink:type="locator" xlink:label="{_id(name)}" xlink:href="{href}"/>'


def _link(kind, role, parts):
    body = "\n".join(parts)
    return (
        f'<link:{kind}Link xlink:type="extended" xlink:role="{role}">\n{body}</link:{kind}Link>\n'
    )


def _member(axis, member):
    if not isinstance(member, Typed):
        return f'<xbrldi:explicitMember dimension="{axis}">{member}</xbrldi:explicitMember>'
    nil = ' xsi:nil="true"' * (member.text is None)
    value = f"<{axis}.domain{nil}>{escape(member.text or '')}</{axis}.domain>"
    return f'<xbrldi:typedMember dimension="{axis}">{value}</xbrldi:typedMember>'


def _context(id, period, dimensions):
    members = "".join(_member(*pair) for pair in dimensions)
    start, _, end = period.rpartition("/")
    days = f"<xbrli:startDate>{start}</xbrli:startDate><xbrli:endDate>{end}</xbrli:endDate>"
    return (
        f'<xbrli:context id="{id}"><xbrli:entity>'
        '<xbrli:identifier scheme="http://www.sec.gov/CIK">0000000001</xbrli:identifier>'
        + (f"<xbrli:segment>{members}</xbrli:segment>" if members else "")
        + "</xbrli:entity><xbrli:period>"
        + (days if start else f"<xbrli:instant>{end}</xbrli:instant>")
        + "</xbrli:period></xbrli:context>"
    )


def _unit(id):
    top, *bottom = (
        f"<xbrli:measure>{'xbrli' if name.islower() else 'iso4217'}:{name}</xbrli:measure>"
        for name in id.split("-")
    )
    divide = (
        f"<xbrli:divide><xbrli:unitNumerator>{top}</xbrli:unitNumerator>"
        f"<xbrli:unitDenominator>{''.join(bottom)}</xbrli:unitDenominator></xbrli:divide>"
    )
    return f'<xbrli:unit id="{id}">{divide if bottom else top}</xbrli:unit>'
