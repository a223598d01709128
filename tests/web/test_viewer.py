"""The filing as it was filed: what is marked where, and what is said when it cannot be shown."""

import base64
import zipfile

import pytest
from lxml import etree, html
from support import packing
from support.kept import balance_sheet, keep, settled

from auditflow.store import Store, kept_files
from auditflow.xbrl.submission import read_submission

MARKS = {
    "412908": "tied",
    "96366": "tied",
    "77350": "tied",
    "586624": "tied",
    "31775": "untied",
}


def frame(client, run=1, document=0):
    reply = client.get(f"/runs/{run}/filing/documents/{document}")
    assert reply.status_code == 200, reply.text
    return html.fromstring(reply.text)


def marks(page):
    return {tag.text_content(): tag.get("data-mark") for tag in page.xpath("//*[@data-mark]")}


def words(reply, id=None):
    page = html.fromstring(reply.text)
    return " ".join((page.get_element_by_id(id) if id else page).text_content().split())


def card(client, figure):
    [tag] = frame(client).xpath("//*[@data-mark][. = $figure]/@data-tag", figure=figure)
    return words(client.get(f"/runs/1/filing/card?tag={tag}"))


def test_a_number_shows_its_ties_or_that_it_has_none(draft, store, client):
    keep(store, balance_sheet(draft, 77_350).write(inline=True).parent)
    assert marks(frame(client)) == MARKS
    assert "586,624 = 412,908 + 96,366 + 77,350" in card(client, "96366")
    assert "Nothing supports this number" in card(client, "31775")


def test_a_finding_marks_each_tag_of_its_number_and_follows_its_review(database_url, draft, client):
    balance_sheet(draft).body += f"<p>{draft.printed('Goodwill', -77_350, id='again')}</p>"
    with Store() as store:
        _, result = keep(store, draft.write(inline=True).parent)
        own = [f.id for f in result.findings if f.focus.concept == "us-gaap:Goodwill"]
        assert frame(client).xpath("//*[. = '77350']/@data-mark") == ["finding"] * 2
        opened = settled(client, f"/runs/1/filing?finding={own[0]}")
        assert f"/findings/{own[0]}?run=1" in opened.text
        assert "(77,350)" in words(opened, "card")
        assert "part of the check behind the finding on" in card(client, "96366")
        for state, mark in (("false_positive", "finding"), ("waived", "waived")):
            for id in own:
                store.review(id, state, by="Controller", note="Seen")
            assert marks(frame(client))["77350"] == mark


def test_a_tag_that_cannot_be_read_shifts_no_mark(draft, store, client):
    draft.body = '<p><ix:nonFraction name="ex:No" contextRef="c0">5</ix:nonFraction></p>'
    keep(store, balance_sheet(draft).write(inline=True).parent)
    found = marks(frame(client))
    assert (found["5"], found["77350"], found["31775"]) == ("unread", "finding", "untied")
    assert "could not be read" in card(client, "5")


def test_an_audit_without_a_tie_out_ticks_nothing(draft, store, client):
    keep(store, balance_sheet(draft, 77_350).write(inline=True).parent, "0126")
    assert set(marks(frame(client)).values()) == {"untied"}
    assert "made no tie-out" in card(client, "96366")


def test_what_the_page_does_not_print_is_listed(draft, store, client):
    hidden = draft.printed("Goodwill", -7), draft.printed("Cash", 9, id="cash")
    draft.body = (
        f'<div style="display: none">{"".join(hidden)}</div>'
        '<span style="-sec-ix-hidden:cash">nine</span><p>&lt;ix-tag data-tag="0"</p>'
    )
    draft.calculation("Balance", "Assets", ["Cash"])  # in a link that lacks its roleRef
    _, result = keep(store, draft.write(inline=True).parent, "0015,validity")
    [goodwill] = (f for f in result.findings if f.case.rule == "0015")
    link = next(f for f in result.findings if f.location and f.location.file == "ex.xsd")
    opened = settled(client, f"/runs/1/filing?finding={goodwill.id}")
    assert "1 hidden fact Goodwill: (7) Finding" in words(opened, "hidden")
    assert "Goodwill Error On no printed number" in words(opened, "findings")
    assert "This tag is hidden" in words(opened, "card")
    elsewhere = words(client.get(f"/runs/1/filing?finding={link.id}"), "card")
    assert "on no number of the page. It is in ex.xsd, line" in elsewhere
    assert marks(frame(client))["nine"] == "untied" and "7" not in marks(frame(client))


@pytest.mark.parametrize("shape", ["nested zip", "full submission", "report package"])
def test_every_container_is_shown(shape, draft, store, client, tmp_path):
    folder = balance_sheet(draft, 77_350).write(inline=True).parent
    if shape == "nested zip":
        with zipfile.ZipFile(path := tmp_path / "outer.zip", "w") as outer:
            outer.write(packing.zipped(folder, tmp_path / "inner.zip", "a/"), "inner.zip")
    elif shape == "full submission":
        path = packing.full_submission(folder, tmp_path / f"{packing.ACCESSION}.txt")
    else:
        path = packing.report_package(folder, tmp_path / "acme.xbri")
    keep(store, path)
    assert marks(frame(client)) == MARKS


def test_its_own_images_and_styles_are_in_the_page(draft, store, client):
    draft.body = '<img src="Logo.gif" alt=""/><img src="lost.png"/><p style="color:red"/>after'
    page = balance_sheet(draft).write(inline=True)
    packing.rewritten(page, "</head>", '<link rel="stylesheet" href="look.css"/></head>')
    (draft.folder / "logo.gif").write_bytes(b"GIF89a")
    (draft.folder / "look.css").write_text("td > b { background: url(logo.gif) }")
    keep(store, draft.folder)
    shown, logo = frame(client), f"data:image/gif;base64,{base64.b64encode(b'GIF89a').decode()}"
    assert shown.xpath("//img/@src")[0] == logo
    assert shown.xpath("//style")[-1].text == f'td > b {{ background: url("{logo}") }}'
    assert [(p.text, p.tail) for p in shown.xpath("//p[@style]")] == [(None, "after")]
    assert "1 file left out" in (listed := words(client.get("/runs/1/filing"), "hidden"))
    assert listed.endswith("lost.png")


def test_a_filing_that_cannot_be_shown_leads_to_its_ticked_statements(draft, store, client):
    _, result = keep(store, balance_sheet(draft).write().parent)

    def says(text):
        reply = settled(client, "/runs/1/filing")
        assert text in reply.text and "/runs/1/statements" in reply.text
        assert client.get("/runs/1/filing/documents/0").status_code in (404, 503)

    says("is not inline XBRL")
    kept_files.delete(store, result.filing.sha256)
    says("files are not kept")
    kept_files.keep(store, result.filing.sha256, {"a.zip": b"damaged"})
    says("Not a zip file")


def test_no_mark_is_shown_where_the_facts_are_not_the_audits(draft, store, client):
    _, result = keep(store, balance_sheet(draft).write(inline=True).parent)
    draft.fact("OtherAssets", 1)
    files = {file.name: file.read_bytes() for file in draft.write(inline=True).parent.iterdir()}
    kept_files.keep(store, result.filing.sha256, files)
    assert "marks would be on the wrong numbers" in settled(client, "/runs/1/filing").text


def test_deleted_files_are_shown_no_more_and_unknown_places_are_refused(draft, store, client):
    _, result = keep(store, balance_sheet(draft).write(inline=True).parent)
    assert settled(client, "/runs/1/filing").status_code == 200
    for rest in ("?finding=ffff", "?fact=99", "?document=1", "/card?tag=-1", "/documents/1"):
        assert client.get(f"/runs/1/filing{rest}").status_code == 404, rest
    assert client.get("/runs/2/filing").status_code == 404
    kept_files.delete(store, result.filing.sha256)
    assert client.get("/runs/1/filing/documents/0").status_code == 404


def test_a_real_filing_keeps_its_words_and_each_tick_is_on_its_number(shared, store, client):
    path = shared / "filings/series/nvda-20220501.zip"
    _, result = keep(store, path, "tieout")
    filed = etree.fromstring(read_submission(path).documents["nvda-20220501.htm"])
    etree.strip_elements(filed, "{*}head", "{*}header", with_tail=False)
    shown = frame(client).body
    assert "".join(shown.itertext()).split() == "".join(filed.xpath("//text()")).split()
    paper, tagged = result.workpaper, {}
    for cell in (cell for table in paper.tables for row in table.rows for cell in row.cells):
        tagged[cell.fact] = cell.value
    ticks = {int(tag.get("data-tag")): tag for tag in shown.xpath("//*[@data-mark='tied']")}
    assert {paper.repeats.get(number, number) for number in ticks} == paper.tied.keys()

    def digits(text):
        return "".join(filter(str.isdigit, text)).strip("0")

    for number in paper.tied.keys() & ticks.keys():
        assert digits(ticks[number].text_content()) in ("", digits(tagged[number]))
