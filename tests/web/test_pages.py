import lxml.html
import pytest
from support import hostile
from support.draft import BEFORE, NOW
from support.pages import listed, read, words

import auditflow
from auditflow.audit import EXAMPLE
from auditflow.web.dependencies import PAGE_SIZE


def test_the_queue_pages_through_a_view_and_exports_it(draft, store, client, example):
    for n in range(PAGE_SIZE + 5):
        draft.fact("Goodwill", -1, dims={"InvestmentAxis": f"ex:Holding{n}Member"})
    store.save(draft.audit("0015"))
    folded = read(client, "/findings?search=goodwill&company=&rule=0015&needs_review=")
    assert len(listed(folded)) == 1 and "55 findings" in words(folded.find(".//tbody"))
    [unfolded] = folded.xpath("//a[contains(., 'list them all')]/@href")
    first = read(client, unfolded)
    second = read(client, first.xpath("//a[@rel='next']/@href")[0])
    assert (len(listed(first)), len(listed(second))) == (PAGE_SIZE, 5)
    assert len({link.partition("?")[0] for link in listed(first) + listed(second)}) == PAGE_SIZE + 5
    assert "55 findings" in words(first) and "55 findings" in words(second)
    assert listed(read(client, f"{unfolded}&page=9")) == listed(second)
    export = client.get(second.xpath("//a[text()='Export to CSV']/@href")[0])
    assert len(export.text.splitlines()) == 1 + PAGE_SIZE + 5


def test_deciding_a_finding_skips_none_of_the_unreviewed(client, example):
    address, seen = listed(read(client, "/findings?review=unreviewed"))[:1], []
    while address:
        seen.append(address[0].partition("?")[0].rpartition("/")[2])
        reply = client.post(address[0], data={"state": "confirmed", "by": "Zoë", "note": "Yes"})
        page = lxml.html.fromstring(reply.text)
        assert page.xpath("//input[@name='by']/@value") == ["Zoë"]
        address = page.xpath("//a[@rel='next']/@href")
    assert seen == [finding.id for finding in example.findings]


def test_a_refused_decision_keeps_what_was_typed(client, example):
    typed = {"state": "waived", "by": " ", "note": "A long note"}
    reply = client.post(f"/findings/{example.findings[0].id}", data=typed)
    assert reply.status_code == 400 and "give a name" in reply.text
    assert dict(lxml.html.fromstring(reply.text).forms[0].form_values()) == typed | {"seen": "1"}


def test_a_mistyped_filter_keeps_the_form(client):
    page = read(client, "/findings?period=soon&search=cash", 400)
    assert "2024-12-31" in words(page.find_class("error")[0])
    assert page.xpath("//input[@name='search']/@value") == ["cash"]


@pytest.mark.usefixtures("database_url")
def test_a_screening_counts_what_was_not_audited_and_its_charts_lead_on(store, client, example):
    screening = store.start_screening("Q3", ["a", "b", "c"], ["0015"])
    store.save(example, screening=screening)
    store.record_failure("b", "the file is empty", screening=screening)
    page = read(client, listed(read(client, "/overview"))[-1])
    assert [words(tile) for tile in page.find_class("tiles")[0]] == [
        "1 with findings",
        "0 not fully checked, no findings",
        "0 no findings, every rule ran in full",
        "0% of 108 numbers tied",
        "1 could not be audited",
        "1 not audited yet",
    ]
    assert "The file is empty." in words(page)
    bars = page.xpath("//*[@class='charts']//a/@href")
    assert [len(listed(read(client, bar))) for bar in bars] == [1, 1, 1, 3]


def test_markup_stays_text_on_every_page(draft, store, client):
    result = hostile.fill(draft).audit()
    screening = store.start_screening(hostile.MARKUP, ["a", "b"], ["0126"])
    store.save(result, screening=screening)
    store.record_failure(hostile.MARKUP, hostile.NOTE, screening=screening)
    id = result.findings[0].id
    store.review(id, "waived", by=hostile.MARKUP, note=hostile.NOTE)
    paths = ["/", f"/findings/{id}", "/runs/1", "/companies/1", "/overview"]
    paths += ["/findings?review=any", f"/selection?pick={id}"]
    for path in [*paths, "/screenings/1", f"/findings?concept={hostile.MARKUP}"]:
        page = read(client, path)
        assert hostile.MARKUP in page.text_content()
        assert not page.xpath("//img | //script[not(@src)]") and "\x1b" not in page.text_content()


@pytest.mark.parametrize("path", ["/runs/5", "/findings/abcdef", "/companies/5", "/nothing"])
def test_what_is_not_there_is_a_page_that_says_so(client, path):
    assert read(client, path, 404).findtext(".//h1") == "Not found"


def test_a_filings_page_leads_to_its_ticked_statements(store, client, example):
    read(client, "/runs/1/statements", 404)  # it was audited under the core rules
    run = store.save(result := auditflow.audit(EXAMPLE))
    address, _, anchor = (
        read(client, f"/runs/{run}").xpath("//*[@id='tied']//a/@href")[0].partition("#")
    )
    page = read(client, address)
    assert page.get_element_by_id(anchor).findtext(".//b") == result.coverage.statements[0].title
    assert len(set(page.xpath("//td/a[@class='tied']/@href"))) == result.coverage.tied


@pytest.mark.parametrize("view", ["", "?review=unreviewed"])
def test_the_next_finding_is_the_next_repeat(draft, store, client, view):
    draft.non_negative["us-gaap:Land"] = "2"
    draft.fact("Assets", 1000)
    for concept, value, day in (("Goodwill", -9, NOW), ("Land", -5, NOW), ("Goodwill", -1, BEFORE)):
        draft.fact(concept, value, day)
    store.save(result := draft.audit("0015"))
    address, seen = listed(read(client, f"/findings{view}"))[:1], []
    while address:
        seen.append(address[0].partition("?")[0].rpartition("/")[2])
        reply = client.post(address[0], data={"state": "waived", "by": "Kim", "note": "Known"})
        address = lxml.html.fromstring(reply.text).xpath("//a[@rel='next']/@href")
    assert sorted(seen) == sorted(finding.id for finding in result.findings)
