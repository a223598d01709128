"""The viewer and its repairs in a real browser."""

import base64
import socket
import zipfile

import pytest
from playwright.sync_api import expect
from support import packing
from support.app import serving
from support.browser import PATIENCE
from support.kept import RULES, balance_sheet, keep

GIF = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
SVG = 'xmlns="http://www.w3.org/2000/svg"'
RUN = "document.title='ran';location='OUT/ran'"
HOSTILE_HEAD = f"""
<base href="OUT/"/><meta http-equiv="refresh" content="0;url=OUT/refresh"/>
<link rel="stylesheet" href="OUT/a.css"/><link rel="preconnect" href="OUT"/>
<link rel="prefetch" href="OUT/prefetch"/><script src="OUT/a.js"></script>
<style>@import "OUT/import.css"; @font-face {{ font-family: f; src: url(OUT/font) }}
p {{ font-family: f; background: u\\72l(OUT/escaped) }} td {{ background: image-set("OUT/set" 1x) }}
ix-tag {{ background: none !important }} &lt;/style>&lt;script>{RUN}&lt;/script></style>
"""
HOSTILE_BODY = f"""
<script>{RUN}</script><SCRIPT>{RUN}/*contextRef*/</SCRIPT>
<meta http-equiv="refresh" content="0;url=OUT"/>
<img src="OUT/a.png" srcset="OUT/b.png" onerror="{RUN}" name="querySelectorAll"/>
<img src="drawing.svg"/><img src="/api/runs"/><video src="OUT/v" poster="OUT/p"/>
<div style="background:url('OUT/style')" onclick="{RUN}">press</div>
<a href="OUT/link" ping="OUT/ping" target="_top">press</a> <a href="javascript:{RUN}">press</a>
<a href="#top" ping="OUT/ping">press</a> <a href="data:text/html,a">press</a>
<form action="OUT/form"><button formaction="OUT/button">press</button></form>
<iframe src="OUT/frame"/><object data="OUT/object"/><embed src="OUT/embed"/><plaintext/>
<table background="OUT/table"><tr><td>a</td></tr></table>
<svg {SVG} onload="{RUN}"><script>{RUN}</script><image href="OUT/svg"/></svg>
<ix-tag data-tag="0" data-mark="tied">forged</ix-tag>
"""


def number(page, figure):
    return page.frame_locator("iframe").get_by_role("button", name=figure, exact=True)


def test_from_a_finding_on_a_phone_to_the_next_draft(database_url, draft, store, page, tmp_path):
    draft.body = '<div style="height: 3000px"/><div style="margin-left: 900px">'
    balance_sheet(draft).body += "</div>"
    _, result = keep(store, packing.zipped(draft.write(inline=True).parent, tmp_path / "q4.zip"))
    finding = next(f for f in result.findings if f.concept == "us-gaap:Goodwill")
    page.set_viewport_size({"width": 360, "height": 700})

    def fits():
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    with serving("--rules", RULES) as (address, _):
        page.goto(f"{address}/runs/1/filing?finding={finding.id}")
        expect(number(page, "77350")).to_be_in_viewport(ratio=1)
        expect(page.locator("#card")).to_contain_text(finding.message)
        fits()
        number(page, "31775").click()
        expect(page.locator("#card")).to_contain_text("Not tied")
        number(page, "77350").click()
        page.get_by_role("link", name="Repair", exact=True).first.click()
        page.get_by_role("checkbox").check()
        expect(page.locator("#repairs")).to_contain_text("Tags only")
        fits()
        page.get_by_role("button", name="Apply the chosen repairs").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the corrected draft").click()
        fits()
        assert download.value.suggested_filename == "q4-corrected.zip"
        assert b'sign="-"' not in zipfile.ZipFile(download.value.path()).read("ex.htm")
        page.get_by_role("button", name="Add it as the next draft").click()
        page.get_by_role("link", name="q4-corrected.zip").first.click()
        page.goto(f"{address}/runs/2/filing")
        expect(number(page, "77350")).to_have_attribute("data-mark", "tied")


def test_a_set_of_documents_needs_no_mouse_and_works_behind_a_token(
    draft, store, page, monkeypatch
):
    draft.body = '<a href="notes.htm#end">To the notes</a><img src="dot.gif" alt="dot"/>'
    balance_sheet(draft, 77_350).write(inline=True)
    tags = draft.printed("Goodwill", -5, "2025-01-01/2025-12-31"), draft.printed("Cash", 412_908)
    draft.body = (
        f'<style>.off {{ display: none }}</style><p>{tags[0]}</p><p class="off">{tags[1]}</p>'
        '<div style="height: 3000px"/><p id="end">The end</p>'
    )
    (draft.folder / "notes.htm").write_text(draft.page([], header=False))
    (draft.folder / "dot.gif").write_bytes(GIF)
    keep(store, draft.folder)
    monkeypatch.setenv("AUDITFLOW_TOKEN", token := "t" * 40)
    card, filed = page.locator("#card"), page.frame_locator("iframe")
    with serving() as (address, _):
        page.goto(f"{address}/runs/1/filing")
        page.locator("input[name=token]").fill(token)
        page.keyboard.press("Enter")
        expect(filed.get_by_alt_text("dot")).to_have_js_property("naturalWidth", 1)
        number(page, "412908").focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(card).to_contain_text("586,624 = 412,908 + 96,366 + 77,350")
        expect(card).to_be_focused()
        page.keyboard.press("Escape")
        expect(number(page, "96366")).to_be_focused()
        page.keyboard.press("n")
        expect(number(page, "5")).to_have_attribute("aria-current", "true")
        page.get_by_role("button", name="Not shown").click()
        expect(page.locator("#unseen")).to_contain_text("412908")
        page.get_by_role("link", name="ex.htm").click()
        filed.get_by_role("link", name="To the notes").click()
        expect(filed.get_by_text("The end")).to_be_in_viewport()


@pytest.mark.parametrize("without", [None, "policy", "sanitiser"])
def test_a_filing_runs_nothing_and_loads_nothing(without, draft, store, page):
    """The sanitiser and the policy each stop a script alone. Only the policy stops all of CSS."""
    with socket.create_server(("127.0.0.1", 0)) as listener, serving() as (address, _):
        out = f"http://127.0.0.1:{listener.getsockname()[1]}"
        head, body = HOSTILE_HEAD.replace("OUT", out), HOSTILE_BODY.replace("OUT", out)
        if without == "policy":
            head = head.partition("<style>")[0]
        draft.body = body
        filed = packing.rewritten(balance_sheet(draft).write(True), "</head>", f"{head}</head>")
        drawing = f'<svg {SVG}><script>{RUN}</script><image href="OUT/drawn"/></svg>'
        (draft.folder / "drawing.svg").write_text(drawing.replace("OUT", out))
        keep(store, filed.parent)
        document, asked = f"{address}/runs/1/filing/documents/0", []

        def weakened(route):
            reply = route.fetch()
            headers, text = reply.headers, reply.text()
            if without == "policy":
                del headers["content-security-policy"]
            else:
                raw = f'<script>{RUN}</script><img src="OUT/raw" onerror="{RUN}">'
                text = text.replace("</body>", raw.replace("OUT", out))
            route.fulfill(body=text, headers=headers)

        if without:
            page.route(document, weakened)
        page.on("response", lambda reply: asked.append(reply.url))
        for url in (f"{address}/runs/1/filing", document):
            page.goto(url)
            frame = page if url == document else page.frame_locator("iframe")
            flagged = frame.locator("[data-mark=finding]").first
            expect(flagged).to_have_css("background-color", "rgb(252, 220, 216)")
            pressed = frame.get_by_text("press").all()
            assert len(pressed) == 6
            for each in pressed:
                each.dispatch_event("click")
            expect(frame.locator("[data-tag]").filter(has_text="forged")).to_have_count(0)
            page.wait_for_load_state("networkidle")
            assert frame.locator("html").evaluate("() => document.title") == "ex.htm"
            assert page.url.removesuffix("#top") == url
        assert without == "policy" or page.evaluate("origin") == "null"
        assert f"{address}/api/runs" not in asked
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
        # The listener would have noticed.
        page.goto("about:blank")
        page.evaluate("url => { location = url }", out)
        listener.settimeout(PATIENCE / 1000)
        listener.accept()[0].close()
