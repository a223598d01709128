"""A fact keeps how its tag is written, and where."""

import io
import re
import zipfile

import pytest
from support.packing import from_sec_gov, full_submission, rewritten, wrapped, zipped

import auditflow
from auditflow.audit import load
from auditflow.xbrl.spans import locate

TAG = re.compile(r"<([\w:-]+) [^<]*?contextRef.*?</\1>")
SAVED = {
    "as written": lambda text: text,
    "on one line": lambda text: text.replace("\n", ""),
    "on Windows": lambda text: text.replace("\n", "\r\n"),
    "from sec.gov": from_sec_gov,
    "wrapped": lambda text: wrapped("ex.htm", '<?xml version="1.0"?>\n' + from_sec_gov(text)),
}


@pytest.fixture
def filled(draft):
    draft.text("ex:Name", "Société 㸾 💡")  # 㸾 is two bytes of ">" in UTF-16
    draft.fact("Cash", None)
    draft.fact("Goodwill", -5, id="a>b")
    draft.fact("Goodwill", -5)
    return draft


def located(path):
    """The bytes of each fact's tag and of its text."""
    filing = load(path, offline=True).filing
    found = []
    for span in locate(filing, filing.facts):
        data = span.path.read_bytes()
        for member in span.members:
            data = zipfile.ZipFile(io.BytesIO(data)).read(member)
        found.append((data[span.start : span.end], data[span.text_start : span.text_end]))
    return found


def test_a_fact_keeps_how_it_is_written(draft):
    draft.text("dei:EntityAddressCountry", "Canada", format="ixt-sec:countrynameen")
    draft.fact("Cash", "-1,234.50", scale=3, format="ixt:num-dot-decimal")
    *_, country, cash = load(draft.write(inline=True), offline=True).filing.facts
    assert (country.text, country.printed) == ("CA", "Canada")
    assert (cash.value, cash.scale, cash.sign) == (-1_234_500, 3, "-")
    assert (cash.format, cash.printed) == ("ixt:num-dot-decimal", "1,234.50")


def test_an_instances_fact_has_only_its_text(draft):
    draft.fact("Cash", "-12.50")
    cash = load(draft.write(), offline=True).filing.facts[-1]
    assert (cash.scale, cash.sign, cash.format, cash.printed) == (None, None, None, "-12.50")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("inline", [False, True])
def test_a_span_is_the_tags_bytes_in_the_users_file(filled, inline, how, encoding):
    document = filled.write(inline)
    text = SAVED[how](document.read_text().replace("a&gt;b", "a>b"))
    document.write_bytes(f"\ufeff{text}".encode(encoding))
    tags = [found[0] for found in TAG.finditer(text)]
    assert len(tags) == 8
    assert located(document) == [
        (tag.encode(encoding), tag.rpartition("<")[0].rpartition(">")[2].encode(encoding))
        for tag in tags
    ]


def test_spans_reach_into_zips_and_full_submissions(filled, tmp_path):
    expected = located(filled.write(inline=True))
    (tmp_path / "inner").mkdir()
    inner = zipped(filled.folder, tmp_path / "inner" / "a.zip", "0001/")
    for path in (
        inner,
        zipped(inner.parent, tmp_path / "outer.zip"),
        full_submission(filled.folder, tmp_path / "a.txt"),
    ):
        assert located(path) == expected


def test_an_empty_tag_ends_where_a_script_begins(filled):
    page = rewritten(filled.write(True), '"true"></ix:nonFraction>', '"true"/><script>\n</script>')
    tag, text = located(page)[5]
    assert (tag[:15], tag[-8:], text) == (b"<ix:nonFraction", b'"true"/>', b"")


def test_an_unread_tag_moves_no_other(filled):
    page = filled.write(inline=True)
    expected = located(page)
    assert located(rewritten(page, "dei:DocumentType", "dei:Gone")) == expected[1:]


def test_a_file_that_changed_has_no_spans(filled):
    filing = load(page := filled.write(inline=True), offline=True).filing
    rewritten(page, "<body>", "<body> ")
    with pytest.raises(auditflow.AuditError, match="has changed"):
        locate(filing, filing.facts)


def test_every_number_of_a_real_page_is_found_as_printed(shared):
    path = shared / "filings" / "reading" / "wk-q1-2022.zip"
    facts = load(path, offline=True).filing.facts
    pairs = [(f, text) for f, (_, text) in zip(facts, located(path), strict=True) if f.value]
    assert len(pairs) > 500
    assert all(re.sub("<.*?>", "", text.decode()) == fact.printed for fact, text in pairs)
