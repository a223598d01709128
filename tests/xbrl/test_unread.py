"""Every tag, arc and file is either read or named, and what is not read is never clean."""

import re
import shutil

import pytest
from support.draft import DIMENSIONAL, PARENT_CHILD, SUM, XMLNS, YEAR
from support.packing import rewritten, zipped

import auditflow

AXIS = "us-gaap:StatementClassOfStockAxis"
MEMBER = f'<xbrldi:explicitMember dimension="{AXIS}">ex:AMember</xbrldi:explicitMember>'
BALANCE = "http://example.com/role/Balance"


@pytest.fixture
def sound(draft):
    draft.fact("Goodwill", 77, "2020-01-01/2020-02-02", {AXIS: "ex:AMember"}, -1, "EUR")
    draft.fact("Assets", 60)
    draft.fact("Cash", 60)
    draft.calculation("Balance", "Assets", ["Cash"])
    draft.cube("Balance", ["Goodwill"], {AXIS: ["ex:AMember"]})
    return draft


def audit(path):
    return auditflow.audit(path, rules="0015", offline=True)


def assert_named(path, why):
    result = audit(path)
    assert result.exit_status == 3
    assert [w for w in result.warnings if w.startswith("Not read") and why in w], result.warnings


def damaged(draft, inline, file, old, new):
    document = draft.write(inline)
    result = audit(document)
    assert (result.exit_status, result.warnings) == (0, [])
    rewritten(draft.folder / file if file else document, old, new)
    return document


@pytest.mark.parametrize("inline", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('id="c2"', 'id="c1"', "id of 2 different contexts"),
        ('id="USD"', 'id="EUR"', "id of 2 different units"),
        ('contextRef="c1"', "", "has no contextRef"),
        ('contextRef="c1"', 'contextref="c1"', "has no contextRef"),
        ('contextRef="c0"', "", "has no contextRef"),
        ('unitRef="EUR"', "", "has no unitRef"),
        ('decimals="-1"', 'xsi:nil="true"', "nil, yet has the value '77'"),
        ('decimals="-1"', 'decimals="-1" Sign="-"', "unknown attribute Sign"),
        ('decimals="-1"', 'decimals="-1" precision="1"', "both a decimals and a precision"),
        ('decimals="-1"', 'precision="0"', "precision 0"),
        (">77<", ">7_7<", "not a number"),
        (MEMBER, MEMBER * 2, "twice"),
        (MEMBER, "<ex:Budget/>", "qualified by ex:Budget"),
        ("xbrldi:explicitMember", "xbrli:explicitMember", "not by a dimension"),
        ("xbrldi:explicitMember", "xbrldi:typedMember", "for a typed axis"),
        (f'dimension="{AXIS}"', 'dimension="us-gaap:Cash"', "for an explicit axis"),
        ("xbrli:segment", "xbrli:segmnt", "unknown part"),
        (">2020-01-01<", ">2020-02-03<", "ends before it starts"),
        ("2020-02-02</xbrli:endDate>", "2020-02-02</xbrli:endDate><xbrli:forever/>", "dates"),
        (">iso4217:EUR<", "><", "lacks a measure"),
    ],
)
def test_a_broken_tag_context_or_unit_is_named(sound, inline, old, new, why):
    assert_named(damaged(sound, inline, None, old, new), why)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("ix:nonFraction", "ix:nonFration", "not one of Inline XBRL's tags"),
        ("ix:nonFraction", "ixt:nonFraction", "not in Inline XBRL's namespace"),
        ("ix:nonFraction", "span", "not in Inline XBRL's namespace"),
        ("ix:nonFraction", "ix:nonNumeric", "numeric concept in ix:nonNumeric"),
        ('"us-gaap:Goodwill"', '"dei:DocumentType"', "non-numeric concept in ix:nonFraction"),
        ("Test Co", "Test <ix:exclud>2</ix:exclud>Co", "not one of Inline XBRL's tags"),
        ('decimals="-1"', 'decimals="-1" scale="1.5"', "scale '1.5'"),
        ('decimals="-1"', 'decimals="-1" scale="999999999"', "scale '999999999'"),
        ('decimals="-1"', 'decimals="-1" sign="+"', "sign '+'"),
        (">77<", ' sign="-">-77<', "minus both"),
        (">77<", ' format="ixt:num-dot-decimals">77<', "format ixt:num-dot-decimals"),
        (">Test Co", ' continuedAt="gone">Test Co', "continued at gone"),
        (
            ">Test Co",
            ' continuedAt="a"><ix:continuation id="a" continuedAt="a">.</ix:continuation>',
            "circle",
        ),
    ],
)
def test_a_broken_inline_tag_is_named(sound, old, new, why):
    assert_named(damaged(sound, True, None, old, new), why)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('xlink:to="us-gaap_Cash"', 'xlink:to="gone"', "calculation arc to gone"),
        ('xlink:to="ex_AMember"', 'xlink:to="gone"', "definition arc to gone"),
        ('xlink:from="ex_BalanceAbstract"', "", "presentation arc from an empty label"),
        (f'xlink:arcrole="{SUM}"', "", "without an arcrole"),
        (SUM, f"{SUM}s", "unknown arcrole"),
        (f"{DIMENSIONAL}/all", f"{DIMENSIONAL}/al", "unknown arcrole"),
        (SUM, PARENT_CHILD, "belongs in a presentation link"),
        ("link:calculationArc", "link:definitionArc", "no part of a calculation link"),
        ("link:calculationLink", "link:calculationLnk", "arcs outside"),
        ("link:calculationLink", "link:labelLink", "arcs outside"),
        ("link:linkbase>", "link:linkbas>", "arcs outside"),
        ('xlink:href="ex.xsd#ex_AMember"', "", "locator without"),
        ("#ex_BalanceAbstract", "#ex_Gone", "links ex_Gone"),
        ('xlink:type="arc"', "", 'arc without xlink:type="arc"'),
        ('xlink:type="extended"', "", 'link without xlink:type="extended"'),
        (f'xlink:role="{BALANCE}"', "", "link without a role"),
        (f'roleURI="{BALANCE}"', f'roleURI="{BALANCE}2"', "no roleType declares"),
        ("0001 - Statement - Balance", "", "has no definition"),
        (' weight="1"', "", "without a weight"),
        (' weight="1"', ' weight="1" use="prohibit"', "use is 'prohibit'"),
        ("xbrldt:closed", "xbrldt:close", "unknown attribute close"),
        ('xbrldt:closed="true"', 'xbrldt:targetRole="urn:gone"', "role urn:gone"),
        ('id="ex_StatementClassOfStockAxisDomain"', 'id="ex_AMember"', "with the id ex_AMember"),
        ('periodType="duration"', 'periodType="period"', "periodType 'period'"),
    ],
)
def test_a_broken_arc_link_or_role_is_named(sound, old, new, why):
    assert_named(damaged(sound, False, "ex.xsd", old, new), why)


def test_a_context_defined_twice_alike_is_read(sound):
    document = sound.write()
    context = re.search('<xbrli:context id="c1">.*', document.read_text())[0]
    result = audit(rewritten(document, context, context * 2))
    assert (result.exit_status, result.warnings) == (0, ["More than one context has the id c1."])


def test_a_fraction_is_named_as_one(sound):
    sound.declare("ex:Share", type="xbrli:fractionItemType")
    sound.fact("ex:Share", 13, YEAR, unit="pure")
    parts = "><xbrli:numerator>1</xbrli:numerator><xbrli:denominator>3</xbrli:denominator><"
    assert_named(rewritten(sound.write(), ">13<", parts), "is a fraction")


def test_a_tag_inside_noscript_is_no_addition_of_the_secs(draft):
    draft.fact("Goodwill", -5)
    page = rewritten(draft.write(inline=True), "<p>", "<noscript>")
    assert len(audit(rewritten(page, "</p>", "</noscript>")).findings) == 1


def with_linkbase(draft, role):
    """Moves the links into a file, which a linkbaseRef with that role brings in."""
    document, schema = draft.write(inline=True), draft.folder / "ex.xsd"
    links = re.search("<link:linkbase>(.*)</link:linkbase>", schema.read_text(), re.S)
    (draft.folder / "links.xml").write_text(f"<link:linkbase {XMLNS}>{links[1]}</link:linkbase>")
    reference = (
        '<link:linkbaseRef xlink:type="simple" xlink:href="links.xml" '
        f'xlink:role="http://www.xbrl.org/2003/role/{role}LinkbaseRef"/>'
    )
    rewritten(schema, links[0], reference if role else "")
    return document


@pytest.mark.parametrize("role", [None, "reference"])
def test_a_linkbase_that_nothing_brings_in_is_named(sound, tmp_path, role):
    assert audit(with_linkbase(sound, "calculation")).exit_status == 0
    page = with_linkbase(sound, role)
    for path in (page, sound.folder, zipped(sound.folder, tmp_path / "a.zip")):
        assert_named(path, "links.xml is a linkbase")


def test_references_to_the_standards_need_no_reading(sound):
    with_linkbase(sound, "reference")
    (sound.folder / "links.xml").write_text(f"<link:linkbase {XMLNS}/>")
    assert audit(sound.folder).exit_status == 0


def test_another_filings_linkbases_are_not_held_against_a_named_one(sound):
    page = with_linkbase(sound, "calculation")
    shutil.copy(sound.folder / "links.xml", sound.folder / "ex-v2_cal.xml")
    assert_named(page, "ex-v2_cal.xml")
    other = shutil.copy(sound.folder / "ex.xsd", sound.folder / "ex-v2.xsd")
    rewritten(other, "links.xml", "ex-v2_cal.xml")
    (sound.folder / "other_cal.xml").write_text(f"<link:linkbase {XMLNS}/>")
    assert audit(page).warnings == []


def test_an_emptied_page_is_named(sound):
    sound.write(inline=True)
    (sound.folder / "ex_d2.htm").touch()
    assert_named(sound.folder, "ex_d2.htm is empty")


def test_a_tagged_document_that_is_left_out_is_named(sound):
    sound.write()
    page = sound.write(inline=True)
    assert audit(sound.folder).warnings[0].startswith("ex.xml is no part")
    shutil.copy(page, sound.folder / "second.htm")
    assert audit(page).warnings[0].startswith("second.htm is no part")
