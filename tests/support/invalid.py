"""Ways to make the packaged example invalid: the file's ending, a pattern, and its replacement."""

import re
import shutil

from auditflow.audit import EXAMPLE

TAXONOMY = EXAMPLE.parent / "taxonomy"
PAGE = "lamp-20250930.htm"
GAAP = "https://xbrl.fasb.org/us-gaap/2025/elts/us-gaap-2025.xsd"

TAX = r'name="us-gaap:IncomeTaxExpenseBenefit" contextRef="FY2025" unitRef="usd" decimals="-3"'
PRODUCT = r'<xbrldi:explicitMember dimension="srt:ProductOrServiceAxis">us-gaap:ProductMember<'
OWN_CONCEPT = r'xbrli:periodType="instant" xbrli:balance="debit"/>'
LAST_ARC = r"(?s)(.*<link:calculationArc[^>]*)"


def tax(old, new):
    return (".htm", TAX, TAX.replace(old, new))


def added(ending, before, markup):
    return (ending, re.escape(before), markup + before)


def arc(kind, arcrole, source, target, more=""):
    return (
        f'<link:{kind}Arc xlink:type="arc" xlink:arcrole="{arcrole}" xlink:from="{source}" '
        f'xlink:to="{target}" order="99" {more}/>'
    )


def dimensional(arcrole, source, target, more=""):
    made = arc("definition", f"http://xbrl.org/int/dim/arcrole/{arcrole}", source, target, more)
    return added("_def.xml", "</link:definitionLink>", made)


def text_fact(name, value, more=""):
    return f'<p><ix:nonNumeric name="{name}" contextRef="FY2025" {more}>{value}</ix:nonNumeric></p>'


REFERENCES = (
    '<link:linkbaseRef xlink:type="simple" xlink:href="lamp_ref.xml" '
    'xlink:role="http://www.xbrl.org/2003/role/referenceLinkbaseRef" '
    'xlink:arcrole="http://www.w3.org/1999/xlink/properties/linkbase"/>'
)
BROKEN_REFERENCES = f"""<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase"
    xmlns:xlink="http://www.w3.org/1999/xlink">
  <link:referenceLink xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:label="a" xlink:href="{GAAP}#us-gaap_Goodwill"/>
    <link:loc xlink:type="locator" xlink:label="b" xlink:href="{GAAP}#us-gaap_Assets"/>
    {arc("reference", "http://www.xbrl.org/2003/arcrole/concept-reference", "b", "nothing")}
  </link:referenceLink>
</link:linkbase>"""

KINDS = {
    # Facts and units
    "taxes in shares": [tax("usd", "shares")],
    "money per share": [tax("usd", "usdPerShare")],
    "shares in dollars": [(".htm", 'unitRef="shares"', 'unitRef="usd"')],
    "earnings per share in dollars": [(".htm", 'unitRef="usdPerShare"', 'unitRef="usd"')],
    "a currency that does not exist": [(".htm", "iso4217:USD", "iso4217:USX")],
    "a unit that cancels out": [
        (".htm", "(<xbrli:unitDenominator>.*)xbrli:shares", r"\1iso4217:USD")
    ],
    "an undefined unit": [tax("usd", "eur")],
    "no unit": [tax(' unitRef="usd"', "")],
    "an undefined context": [tax("FY2025", "FY2026")],
    "a flow at an instant": [tax("FY2025", "End2025")],
    "no decimals": [tax(' decimals="-3"', "")],
    "decimals and precision": [tax('decimals="-3"', 'decimals="-3" precision="4"')],
    "decimals that are no number": [tax("-3", "thousands")],
    "an undeclared concept": [tax("IncomeTaxExpenseBenefit", "IncomeTaxes")],
    "an abstract concept": [added(".htm", "</body>", text_fact("dei:CoverAbstract", "x"))],
    "a nil with decimals": [
        (".htm", "<html ", '<html xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '),
        tax("decimals", 'xsi:nil="true" decimals'),
    ],
    "a flag that is no boolean": [(".htm", '"FY2025">false<', '"FY2025">no<')],
    "a year that is no year": [(".htm", '"FY2025">2025<', '"FY2025">FY25<')],
    "a fiscal period that does not exist": [(".htm", '"FY2025">FY<', '"FY2025">Q5<')],
    # Contexts
    "a period that ends before it starts": [(".htm", ">2024-10-01<", ">2025-10-01<")],
    "a date that does not exist": [(".htm", "instant>2023-09-30<", "instant>2023-09-31<")],
    "a context without an entity": [(".htm", r"(?s)<xbrli:entity>.*?</xbrli:entity>", "")],
    "two contexts with one id": [(".htm", 'context id="FY2024_Service"', 'context id="FY2024"')],
    # Dimensions
    "a member that is not on its axis": [
        (".htm", PRODUCT, PRODUCT.replace("ProductMember", "StatementLineItems"))
    ],
    "a line that is not in its table": [
        ("_def.xml", r'<link:definitionArc[^>]*to="lamp_SubscriptionsMember"[^>]*>', "")
    ],
    "an undeclared member": [(".htm", PRODUCT, PRODUCT.replace("ProductMember", "LampMember"))],
    "the default member": [
        (".htm", PRODUCT, PRODUCT.replace("us-gaap:ProductMember", "srt:ProductsAndServicesDomain"))
    ],
    "an axis twice": [(".htm", PRODUCT, f"{PRODUCT}/xbrldi:explicitMember>{PRODUCT}")],
    "an axis that is none": [(".htm", "srt:ProductOrServiceAxis", "us-gaap:Assets")],
    "two defaults": [
        dimensional("dimension-default", "srt_ProductOrServiceAxis", "us-gaap_ProductMember")
    ],
    "a cycle of members": [
        dimensional("domain-member", "us-gaap_ProductMember", "srt_ProductsAndServicesDomain")
    ],
    "a member in an axis's place": [
        dimensional("hypercube-dimension", "us-gaap_StatementTable", "us-gaap_ProductMember")
    ],
    "a table with no context element": [("_def.xml", ' xbrldt:contextElement="segment"', "")],
    "a table that is closed in words": [("_def.xml", 'closed="true"', 'closed="yes"')],
    "an undeclared target role": [
        ("_def.xml", 'closed="true"', 'closed="true" xbrldt:targetRole="http://example.com/none"')
    ],
    # Inline XBRL
    "a number that does not fit its format": [(".htm", ">41,850<", ">41.850,0.0<")],
    "a format that does not exist": [(".htm", "ixt:num-dot-decimal", "ixt:numbers")],
    "a negative number in the text": [(".htm", ' format="ixt:num-dot-decimal">215<', ">-215<")],
    "a sign that is a plus": [(".htm", 'sign="-"', 'sign="+"')],
    "a scale in words": [(".htm", 'scale="3"', 'scale="thousands"')],
    "a continuation that is missing": [(".htm", 'escape="true"', 'escape="true" continuedAt="c"')],
    "a continuation of nothing": [
        added(".htm", "</body>", '<div><ix:continuation id="c">More</ix:continuation></div>')
    ],
    "two tags with one id": [tax("decimals", 'id="usd" decimals')],
    "a block inside a paragraph": [added(".htm", "</body>", "<p><div>Text</div></p>")],
    "an attribute that XHTML lacks": [(".htm", "<h1>", '<h1 role="banner">')],
    "an empty class": [(".htm", "<h1>", '<h1 class="">')],
    "a script without a type": [added(".htm", "</head>", "<script>var a;</script>")],
    "a footnote that is missing": [
        added(".htm", "</ix:resources>", '<ix:relationship fromRefs="a" toRefs="b"/>')
    ],
    # The filer's schema
    "a concept without a period type": [(".xsd", OWN_CONCEPT, 'xbrli:balance="debit"/>')],
    "a balance on a member": [(".xsd", '"duration"/>', '"duration" xbrli:balance="debit"/>')],
    "a type that does not exist": [(".xsd", "xbrli:monetaryItemType", "xbrli:moneyItemType")],
    "a role used where it is not allowed": [
        (
            ".xsd",
            r'(?s)(id="BalanceSheets".*?)<link:usedOn>link:calculationLink</link:usedOn>',
            r"\1",
        )
    ],
    "a linkbase of the wrong kind": [(".xsd", "calculationLinkbaseRef", "labelLinkbaseRef")],
    # Its linkbases
    "a weight against the balances": [("_cal.xml", 'weight="1"', 'weight="-1"')],
    "a weight of zero": [("_cal.xml", LAST_ARC + 'weight="-?1"', r'\1weight="0"')],
    "a weight in words": [("_cal.xml", LAST_ARC + 'weight="-?1"', r'\1weight="one"')],
    "an attribute that arcs lack": [("_cal.xml", LAST_ARC + "order=", r'\1rank="1" order=')],
    "a label that is no name": [("_lab.xml", r'(?s)(.*label=")(\w+_lbl")', r"\g<1>1 \2")],
    "a label without a language": [("_lab.xml", r'(?s)(.*) xml:lang="en-US"', r"\1")],
    "text in a locator": [("_pre.xml", r"(?s)(.*<link:loc [^>]*)/>", r"\1>text</link:loc>")],
    "an arc of another kind": [
        added(
            "_pre.xml", "</link:presentationLink>", arc("label", "urn:a", "dei_CoverAbstract", "b")
        )
    ],
    "an arc to nothing": [("_pre.xml", 'xlink:to="dei_DocumentType"', 'xlink:to="nothing"')],
    "a locator to nothing": [("_cal.xml", "#us-gaap_AssetsCurrent", "#us-gaap_AssetsSoon")],
    "a role without its reference": [("_cal.xml", "<link:roleRef[^>]*>", "")],
    "a preferred label that is missing": [("_pre.xml", "role/terseLabel", "role/verboseLabel")],
    "a cycle in a presentation": [
        added(
            "_pre.xml",
            "</link:presentationLink>",
            arc(
                "presentation",
                "http://www.xbrl.org/2003/arcrole/parent-child",
                "dei_DocumentType",
                "dei_CoverAbstract",
            ),
        )
    ],
    "an arc twice": [("_cal.xml", "<link:calculationArc[^>]*>", r"\g<0>\g<0>")],
    "references that are missing": [added(".xsd", "<link:roleType ", REFERENCES)],
    "references that are broken": [
        added(".xsd", "<link:roleType ", REFERENCES),
        ("lamp_ref.xml", None, BROKEN_REFERENCES),
    ],
}


def example_with(folder, *edits):
    """Copies the example there, and makes each edit once. No pattern means a new file."""
    shutil.copytree(EXAMPLE, folder)
    for ending, pattern, replacement in edits:
        if pattern is None:
            (folder / ending).write_text(replacement)
            continue
        (file,) = folder.glob(f"*{ending}")
        text, count = re.subn(pattern, replacement, file.read_text("utf-8"), count=1)
        assert count, pattern
        file.write_text(text, "utf-8")
    return folder
