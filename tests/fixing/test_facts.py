"""Edits of facts, to the byte."""

import codecs
import zipfile
from decimal import Decimal

import pytest
from support.draft import BEFORE, NOW, YEAR
from support.edits import added_fact, fact_edit, fact_of
from support.packing import from_sec_gov, rewritten

from auditflow.audit import load
from auditflow.editing.editor import Editor
from auditflow.errors import EditError

DOT, COMMA = 'format="ixt:num-dot-decimal"', 'format="ixt:num-comma-decimal"'
DASH, WORDS = 'format="ixt:fixed-zero"', 'format="ixt-sec:numwordsen"'


def tag(attributes, text, name="Cash"):
    start = f'name="us-gaap:{name}" contextRef="c1" unitRef="USD" decimals="0" {attributes}'
    return f"<ix:nonFraction {start.strip()}>{text}</ix:nonFraction>"


def page_with(draft, *tags):
    """Whose only numbers are these."""
    for name in ("Cash", "Land", "Goodwill"):
        draft.declare(name, periodType="instant")
    placeholder = draft.printed("Cash", 1)
    draft.body = placeholder
    return rewritten(draft.write(inline=True), placeholder, "\n".join(tags))


def edited(path, kind, line="Cash", **after):
    """Writes the edit, checks that the fact reads back as it says, and returns the document."""
    env = load(path, offline=True)
    edit = fact_edit(fact_of(env, line), kind, **after)
    path.write_bytes(Editor(env).edited([edit])[path.name])
    again = load(path, offline=True)
    assert fact_edit(again.filing.facts[edit.fact], kind).before == edit.after
    assert not again.filing.unread
    return path.read_bytes()


@pytest.mark.parametrize(
    ("old", "kind", "value", "new", "neighbour"),
    [
        (('scale="3"', "5"), "scale", "5e6", ('scale="6"', "5"), ("", "1")),
        (("scale = '3'", "5"), "scale", "5", ("scale = '0'", "5"), ('scale="0"', "1")),
        (('scale="3"', "5"), "scale", "5", ("", "5"), ("", "1")),
        ((DOT, "5"), "scale", "5e3", (f'scale="3" {DOT}', "5"), (f'scale="3" {DOT}', "1")),
        ((DOT, "5"), "scale", "0.05", (f'{DOT} scale="-2"', "5"), (f'{DOT} scale="3"', "1")),
        ((f'sign="-" {DOT}', "5"), "sign", "5", (DOT, "5"), ("", "1")),
        ((DOT, "5"), "sign", "-5", (f'{DOT} sign="-"', "5"), (f'{DOT} sign="-"', "1")),
        ((DOT, "5"), "sign", "-5", (f'sign="-" {DOT}', "5"), ("", "1")),
        ((DOT, "5,850"), "value", "8550", (DOT, "8,550"), ("", "1")),
        ((DOT, "5850"), "value", "8550", (DOT, "8550"), (DOT, "1,000")),
        ((DOT, "585"), "value", "5850", (DOT, "5,850"), (DOT, "1,000")),
        (("", "985"), "value", "1985", (DOT, "1,985"), (DOT, "1,000")),
        ((DOT, "1,050"), "value", "150", (DOT, "150"), ("", "1")),
        ((f'{DOT} scale="6"', "1.05"), "value", "15e5", (f'{DOT} scale="6"', "1.50"), ("", "1")),
        ((DOT, ".25"), "value", "0.52", (DOT, ".52"), ("", "1")),
        ((COMMA, "5.850,5"), "value", "18550.5", (COMMA, "18.550,5"), ("", "1")),
        ((DOT, " 5&#160;850 "), "value", "1258550", (DOT, " 1&#160;258&#160;550 "), ("", "1")),
        ((DOT, "5,<!-- 1 -->850"), "value", "8550", (DOT, "8,<!-- 1 -->550"), ("", "1")),
        ((DOT, "12"), "value", "-21", (f'sign="-" {DOT}', "21"), ("", "1")),
        ((DASH, "&#8212;"), "value", "1200", (DOT, "1,200"), (DOT, "1,000")),
        ((DOT, "8"), "value", "0", (DASH, "-"), (DASH, "-")),
        ((DOT, "8"), "value", "0", (DOT, "0"), ("", "1")),
        ((WORDS, "Three"), "value", "42", (WORDS, "Forty-two"), ("", "1")),
    ],
)
def test_a_tag_changes_as_the_page_would_have_written_it(draft, old, kind, value, new, neighbour):
    page = page_with(draft, tag(*old), tag(*neighbour, "Land"))
    expected = page.read_text().replace(tag(*old), tag(*new))
    assert edited(page, kind, value=Decimal(value)).decode() == expected


def test_decimals_change_with_the_scale(draft):
    page = page_with(draft, tag('scale="3"', "5"))
    assert b'decimals="-6" scale="6">5<' in edited(page, "scale", value=5_000_000, decimals="-6")


def test_tags_in_one_another_share_their_digits(draft):
    page = page_with(draft, tag(DOT, tag(DOT, "5,850", "Land")))
    env = load(page, offline=True)
    edits = [fact_edit(fact_of(env, name), "value", value=8550) for name in ("Cash", "Land")]
    assert Editor(env).edited(edits) == {"ex.htm": page.read_bytes().replace(b"5,850", b"8,550")}
    with pytest.raises(EditError, match="two edits change the same place"):
        Editor(env).edited([edits[0], fact_edit(fact_of(env, "Land"), "value", value=1)])


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: f'<?xml version="1.0" encoding="ISO-8859-1"?>\n{text}'.encode("latin-1"),
        lambda text: f'<?xml version="1.0" encoding="UTF-16"?>{text}'.encode("utf-16"),
        lambda text: f'<XBRL>\n<?xml version="1.0"?>{from_sec_gov(text)}</XBRL>\n'.encode(),
    ],
    ids=["BOM and CRLF", "Latin-1", "UTF-16", "from sec.gov"],
)
def test_every_other_byte_stays(draft, save):
    page = page_with(draft, "<p>Société</p>", tag(f'sign="-" {DOT}', "5,850"))
    text = page.read_text()
    page.write_bytes(save(text))
    assert edited(page, "value", value=8550) == save(
        text.replace('sign="-" ', "").replace("5,850", "8,550")
    )


@pytest.mark.parametrize(
    ("old", "new"), [("5850", "-5850"), ("-1.50", "1.50"), ("12", "12000"), (None, "7")]
)
def test_an_instance_has_its_value_in_its_text(draft, old, new):
    draft.fact("Cash", old)
    instance = edited(draft.write(), "value", value=Decimal(new), decimals="0").decode()
    assert f'<us-gaap:Cash contextRef="c1" unitRef="USD" decimals="0">{new}</' in instance


@pytest.mark.parametrize("inline", [True, False])
def test_a_context_is_added_in_the_files_style_and_goes_when_it_is_left(draft, inline):
    draft.cube("Balance", ["Cash"], {"ex:RegionAxis": ["ex:NorthMember"]})
    draft.fact("Cash", 5)
    draft.fact("Land", 6)
    path = draft.write(inline)
    original = path.read_bytes()
    moved = edited(path, "context", period=BEFORE, dimensions={"ex:RegionAxis": "ex:NorthMember"})
    assert (
        '\n<xbrli:context id="c2"><xbrli:entity><xbrli:identifier scheme="http://www.sec.gov/CIK">'
        '0000000001</xbrli:identifier><xbrli:segment><xbrldi:explicitMember dimension="ex:Region'
        'Axis">ex:NorthMember</xbrldi:explicitMember></xbrli:segment></xbrli:entity><xbrli:period>'
        "<xbrli:instant>2024-12-31</xbrli:instant></xbrli:period></xbrli:context>\n"
    ) in moved.decode()
    assert edited(path, "context", period=NOW, dimensions={}) == original


def test_a_context_is_indented_as_the_others_are(example):
    page = example / "lamp-20250930.htm"
    text = edited(page, "context", "InventoryNet", period="2020-01-31").decode()
    assert (
        '\n    <xbrli:context id="C_2020-01-31">\n      <xbrli:entity>\n        <xbrli:id' in text
    )


@pytest.mark.parametrize("inline", [True, False])
def test_one_tag_gets_another_concept_or_unit(draft, inline):
    draft.fact("Cash", 5, unit="EUR")
    draft.fact("Land", 6)
    text = edited(draft.write(inline), "concept", concept="us-gaap:Land", unit="USD").decode()
    assert "EUR" not in text and "Cash" not in text


def test_a_fact_is_added_to_an_instance(draft):
    draft.fact("Cash", 5)
    env = load(path := draft.write(), offline=True)
    edit = added_fact(fact_of(env, "Cash"), period=BEFORE, value=-7)
    path.write_bytes(Editor(env).edited([edit])["ex.xml"])
    assert fact_of(load(path, offline=True), "Cash", BEFORE).value == -7


def test_what_cannot_be_written_says_why(draft):
    env = load(page_with(draft, tag(WORDS, "three")), offline=True)
    cash = fact_of(env, "Cash")
    for edit, reason in (
        (added_fact(cash, period=YEAR), "must be tagged by hand"),
        (fact_edit(cash, "value", value=Decimal("2.5")), "spells out 'three'"),
        (fact_edit(cash, "value", value=None), "a nil tag prints no number"),
        (fact_edit(cash, "value", unit="EUR"), "does not define the unit EUR"),
        (fact_edit(cash, "context", dimensions={"ex:No": "ex:Such"}), "ex:No is in no schema"),
    ):
        with pytest.raises(EditError, match=reason):
            Editor(env).edited([edit])


@pytest.mark.parametrize("name", ["aapl-q2-2025", "series/tsla-20220331"])
def test_a_real_page_gets_back_its_signs_and_scales(shared, tmp_path, name):
    with zipfile.ZipFile(shared / "filings" / f"{name}.zip") as archive:
        archive.extractall(tmp_path / "draft")
    right = load(tmp_path / "draft", offline=True).filing.facts
    page = tmp_path / "draft" / right[-1].file
    original = page.read_bytes()
    page.write_bytes(original.replace(b' sign="-"', b"", 9).replace(b' scale="6"', b"", 9))
    env = load(tmp_path / "draft", offline=True)
    edits = [
        fact_edit(fact, "scale", value=was.value)
        for fact, was in zip(env.filing.facts, right, strict=True)
        if fact.value != was.value
    ]
    assert len(edits) > 9
    assert Editor(env).edited(edits) == {page.name: original}
