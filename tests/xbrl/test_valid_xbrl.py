"""What XBRL allows and EDGAR's filers seldom use."""

import re
from decimal import Decimal, localcontext

import pytest
from support.draft import SUM, YEAR
from support.packing import rewritten

import auditflow
from auditflow.audit import load
from auditflow.xbrl.values import INF

SUM_2023 = "https://xbrl.org/2023/arcrole/summation-item"


def last_fact(path):
    filing = load(path, offline=True).filing
    assert (filing.unread, filing.warnings) == ((), ())
    return filing.facts[-1]


@pytest.mark.parametrize(
    ("value", "precision", "decimals"),
    [(123000, 3, -3), ("0.0123", 2, 3), (-1000, 1, -3), (0, 4, INF), (5, "INF", INF)],
)
def test_a_precision_gives_the_decimals(draft, value, precision, decimals):
    draft.fact("Cash", value, decimals=None, precision=precision)
    assert last_fact(draft.write()).decimals == decimals


def test_a_long_inline_value_is_exact_whatever_the_callers_context(draft):
    draft.fact("Cash", 10**28 + 1, scale=3, sign="-")
    with localcontext(prec=5):
        assert last_fact(draft.write(inline=True)).value == Decimal(-(10**31) - 1000)


@pytest.mark.parametrize("inline", [False, True])
def test_xml_base_moves_links(draft, inline):
    draft.fact("Cash", 60)
    draft.calculation("Balance", "Assets", ["Cash"])
    document = rewritten(draft.write(inline), "<link:schemaRef", '<link:schemaRef xml:base="dts/"')
    (draft.folder / "dts").mkdir()
    schema = (draft.folder / "ex.xsd").rename(draft.folder / "dts" / "ex.xsd")
    site = "https://xbrl.fasb.org/us-gaap/"
    rewritten(schema, f'xlink:href="{site}', f'xml:base="{site}" xlink:href="')
    assert last_fact(document).value == 60
    assert len(load(document, offline=True).filing.dts.graph.arcs) == 3


def test_a_dimension_may_be_in_the_scenario(draft):
    draft.fact("Cash", 60, dims={"srt:RangeAxis": "srt:MinimumMember"})
    document = draft.write()
    segment = re.search(
        "<xbrli:segment>(.*)</xbrli:segment>(.*)(</xbrli:con)", document.read_text()
    )
    moved = f"{segment[2]}<xbrli:scenario>{segment[1]}</xbrli:scenario>{segment[3]}"
    fact = last_fact(rewritten(document, segment[0], moved))
    assert fact.dimensions == (("srt:RangeAxis", "srt:MinimumMember"),)


@pytest.mark.parametrize(
    ("period", "days"),
    [
        ("2025-01-01T00:00:00/2026-01-01T00:00:00", YEAR),
        ("2024-12-31T24:00:00/2025-12-31T24:00:00", YEAR),
        ("2025-01-01Z/2025-12-31Z", YEAR),
        ("2026-01-01T00:00:00Z", "2025-12-31"),
        ("2025-03-01/2025-03-01", "2025-03-01/2025-03-01"),
    ],
)
def test_a_period_may_have_times(draft, period, days):
    draft.fact("ex:Amount", 60, period)
    assert str(last_fact(draft.write()).period) == days


def test_a_tuples_facts_are_read_and_it_may_be_presented(draft):
    draft.fact("Goodwill", -5)
    draft.show("Note", "ex:Holding")
    document = rewritten(draft.write(), "<us-gaap:Goodwill", "<ex:Holding><us-gaap:Goodwill")
    rewritten(document, "</us-gaap:Goodwill>", "</us-gaap:Goodwill></ex:Holding>")
    schema = draft.folder / "ex.xsd"
    item = re.search('<xs:element id="ex_Holding".*', schema.read_text())[0]
    declaration = '<xs:element id="ex_Holding" name="Holding" substitutionGroup="xbrli:tuple"/>'
    rewritten(schema, item, declaration)
    assert last_fact(document).value == -5


def test_a_text_is_continued_without_what_is_excluded(draft):
    draft.text("ex:Name", "Lantern PAGE", continuedAt="more")
    page = rewritten(draft.write(inline=True), "PAGE", "<ix:exclude>7</ix:exclude>")
    rewritten(page, "</body>", '<ix:continuation id="more"><b>Works</b></ix:continuation></body>')
    assert last_fact(page).text == "Lantern Works"


def test_tags_may_nest_under_any_prefix(draft):
    draft.fact("Cash", 5, scale=3)
    page = draft.write(inline=True)
    tag = re.search("<ix:nonFraction.*</ix:nonFraction>", page.read_text())[0]
    rewritten(page, tag, tag.replace(">5<", f">{tag}<"))
    for old, new in (("ix:", "i:"), (":ix=", ":i="), ("xbrli:", "x:"), (":xbrli=", ":x=")):
        rewritten(page, old, new)
    assert [fact.value for fact in load(page, offline=True).filing.facts[-2:]] == [5000, 5000]
    assert last_fact(page).printed == "5"


def test_a_nil_may_show_a_dash(draft):
    draft.fact("Cash", None)
    assert last_fact(rewritten(draft.write(True), '"true"><', '"true">&#8212;<')).is_nil


def test_a_declared_arcrole_may_relate_definitions(draft):
    draft.arc("http://example.com/arcrole/wider-narrower", "Note", "Assets", "Cash")
    document = draft.write()
    declaration = (
        '<link:arcroleType arcroleURI="http://example.com/arcrole/wider-narrower" '
        'cyclesAllowed="none"><link:usedOn>link:definitionArc</link:usedOn></link:arcroleType>'
    )
    rewritten(draft.folder / "ex.xsd", "<link:linkbase>", f"{declaration}<link:linkbase>")
    assert load(document, offline=True).filing.unread == ()


@pytest.mark.parametrize(("total", "expected"), [(100, []), (200, [100])])
def test_a_part_under_both_summation_arcroles_counts_once(draft, total, expected):
    for concept, value in {"Assets": total, "Cash": 60, "Land": 40}.items():
        draft.fact(concept, value)
    for arcrole in (SUM, SUM_2023):
        draft.calculation("Balance", "Assets", ["Cash", "Land"], arcrole)
    result = auditflow.audit(draft.write(), rules="0126", offline=True)
    assert [finding.expected for finding in result.findings] == expected
    assert result.rules[0].checked == 1


def test_the_two_summation_arcroles_must_agree_on_a_weight(draft):
    draft.calculation("Balance", "Assets", {"Cash": 1}, SUM)
    draft.calculation("Balance", "Assets", {"Cash": -1}, SUM_2023)
    (why,) = load(draft.write(), offline=True).filing.unread
    assert "another weight" in why
