"""Small cases in FinMR's format, written without the product's builder."""

import json

from typer.testing import CliRunner

from auditflow.cli.app import build_app

NOW, BEFORE = "2025-12-31", "2024-12-31"
ROLE = "http://example.com/role/BalanceSheet"
AXIS = "us-gaap:StatementClassOfStockAxis"
DIMENSIONAL = "http://xbrl.org/int/dim/arcrole"
XMLNS = (
    'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xbrldi="http://xbrl.org/2006/xbrldi" '
    'xmlns:us-gaap="http://fasb.org/us-gaap/{year}" xmlns:ex="http://example.com/2025"'
)


def fact(concept, value, period=NOW, member=None, axis=AXIS):
    return concept if ":" in concept else f"us-gaap:{concept}", value, period, member, axis


def instance(facts, year=2025):
    contexts = list(dict.fromkeys(entry[2:] for entry in facts))
    lines = [f'<xbrl xmlns="http://www.xbrl.org/2003/instance" {XMLNS.format(year=year)}>']
    lines.append('<link:schemaRef xlink:href="ex.xsd" xlink:type="simple"/>')
    for number, (period, member, axis) in enumerate(contexts):
        explicit = f'<xbrldi:explicitMember dimension="{axis}">{member}</xbrldi:explicitMember>'
        lines.append(
            f'<context id="c{number}"><entity><identifier scheme="cik">0000000001</identifier>'
            f"{f'<segment>{explicit}</segment>' if member else ''}</entity>"
            f"<period><instant>{period}</instant></period></context>"
        )
    lines.append('<unit id="usd"><measure>iso4217:USD</measure></unit>')
    for concept, value, *context in facts:
        about = f'contextRef="c{contexts.index(tuple(context))}" unitRef="usd" decimals="0"'
        lines.append(f"<{concept} {about}>{value}</{concept}>")
    return "\n".join([*lines, "</xbrl>"])


def linkbase(kind, arcs):
    """With no `link:` prefix. An arc is its arcrole, source and target."""
    lines = [f'<linkbase xmlns="http://www.xbrl.org/2003/linkbase" {XMLNS.format(year=2025)}>']
    lines.append(f'<{kind}Link xlink:role="{ROLE}">')
    for number, (arcrole, *ends) in enumerate(arcs):
        for side, name in zip("ab", ends, strict=True):
            id = name.replace(":", "_") if ":" in name else f"us-gaap_{name}"
            lines.append(f'<loc xlink:label="{side}{number}" xlink:href="any.xsd#{id}"/>')
        ends = f'xlink:from="a{number}" xlink:to="b{number}"'
        lines.append(f'<{kind}Arc xlink:arcrole="{arcrole}" {ends} weight="1" order="{number}"/>')
    return "\n".join([*lines, f"</{kind}Link>", "</linkbase>"])


def calculation(total, *lines):
    arcrole = "http://www.xbrl.org/2003/arcrole/summation-item"
    return linkbase("calculation", [(arcrole, total, line) for line in lines])


def presentation(*pairs):
    arcrole = "http://www.xbrl.org/2003/arcrole/parent-child"
    return linkbase("presentation", [(arcrole, *pair) for pair in pairs])


def definition(line, *members, axis=AXIS):
    """With no default, as when that is stated in another role."""
    arcs = [
        ("all", "StatementLineItems", "StatementTable"),
        ("domain-member", "StatementLineItems", line),
        ("hypercube-dimension", "StatementTable", axis),
        ("dimension-domain", axis, "ClassOfStockDomain"),
        *(("domain-member", "ClassOfStockDomain", member) for member in members),
    ]
    return linkbase("definition", [(f"{DIMENSIONAL}/{kind}", *ends) for kind, *ends in arcs])


def query(concept, facts, period=NOW, **sections):
    """`facts` is a list, or the instance section's text."""
    parts = {"Schema document": None}
    for kind in ("presentation", "calculation", "definition", "label"):
        parts[f"{kind.title()} linkbase document"] = sections.get(kind)
    parts["Instance document"] = facts if isinstance(facts, str) else instance(facts)
    parts["US GAAP Taxonomy"] = None
    subject = f"{fact(concept, 0)[0]} in the Instance document for the period {period}"
    return (
        "Audit this.\n\n"
        + "".join(f"## {heading}\n{text}\n\n" for heading, text in parts.items())
        + f"Question1: What's the reported value of {subject}?\n"
        + f"Question2: What's the actual value of {subject}?\nAnswer:"
    )


def assets(total, *others):
    """Cash and inventory add up to 900."""
    facts = [fact("Cash", 400), fact("ex:Stock", 500), fact("Assets", total), *others]
    return query("Assets", facts, calculation=calculation("Assets", "Cash", "ex:Stock"))


def shares(total):
    """Two classes add up to 30."""
    members = {"ex:AMember": 10, "ex:BMember": 20, None: total}
    facts = [fact("CommonStockValue", value, member=member) for member, value in members.items()]
    table = definition("CommonStockValue", "ex:AMember", "ex:BMember")
    return query("CommonStockValue", facts, definition=table)


def row(id, rule, text, extracted, calculated, **more):
    answer = {"extracted_value": f"{extracted:,}", "calculated_value": f"{calculated:,}"}
    encoded = {"query": text, "dqc_id": f"DQC_US_{rule}", "answer": answer}
    return {"id": id, **{column: json.dumps(value) for column, value in encoded.items()}, **more}


def rows():
    """A violation of each rule, a near miss, an exact sum, and a fact that is not in the text."""
    return [
        row(0, "0015", query("Goodwill", [fact("Goodwill", -1284)]), -1284, 1284),
        row(1, "0117", shares(45), 45, 30),
        row(2, "0126", assets(1000), 1000, 900),
        row(3, "0126", assets(903), 903, 900, verdict="consistent"),
        row(4, "0126", assets(900), 900, 900),
        row(5, "0015", query("Goodwill", [fact("Cash", 1)]), -7, 7),
    ]


def save(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def evaluate(*arguments):
    """Runs `auditflow eval` in this process. An AuditError is raised, not printed."""
    result = CliRunner().invoke(build_app(), ["eval", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def scores(*arguments):
    return json.loads(evaluate(*arguments, "--offline", "--format", "json"))
