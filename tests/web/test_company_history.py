"""A company's faults from one report to the next."""

import pytest
from support.pages import read, words

from auditflow.web.dependencies import PAGE_SIZE

Q1, Q2, Q3 = "2025-03-31", "2025-06-30", "2025-09-30"


@pytest.fixture
def quarter(filing):
    def quarter(end, goodwill=-5, assets=1000, form="10-Q"):
        return filing(goodwill, assets, form=form, end=end)

    return quarter


def history(client, page=1):
    """Earliest first: for each report, the lines under each heading."""
    rows = read(client, f"/companies/0000000001?page={page}").xpath("//table[1]/tbody/tr")
    return [
        {kind.findtext(".//b")[:-1]: [words(a) for a in kind.iter("a")] for kind in row[-1]}
        for row in reversed(rows)
    ]


@pytest.mark.usefixtures("database_url")
def test_findings_are_compared_not_rules(quarter, store, client):
    first, second = quarter(Q1, assets=1500), quarter(Q2, goodwill=5, assets=1400)
    second.non_negative["us-gaap:InventoryNet"] = "2"
    second.fact("InventoryNet", -3, Q2)
    for draft in (second, first):
        store.save(draft.audit())
    assert history(client) == [
        {"Checked for the first time": ["Assets", "Goodwill"]},
        {"New": ["Inventory Net"], "Again": ["Assets"], "No longer": ["Goodwill"]},
    ]


def test_an_audit_of_fewer_rules_neither_clears_nor_renews_a_fault(quarter, store, client):
    store.save(quarter(Q1).audit())
    store.save(quarter(Q2, assets=1500).audit("0126"))
    store.save(quarter(Q3).audit())
    assert history(client)[1:] == [
        {"New": ["Assets"], "Not checked again": ["Goodwill"]},
        {"Again": ["Goodwill"], "No longer": ["Assets"]},
    ]


def test_a_fault_is_not_new_if_nothing_looked_for_it_before(quarter, store, client):
    store.save(quarter(Q1).audit("0126"))
    store.save(quarter(Q2).audit())
    assert history(client) == [{}, {"Checked for the first time": ["Goodwill"]}]


@pytest.mark.parametrize(
    ("form", "said"), [("8-K", {}), ("10-Q/A", {"Not in this filing": ["Goodwill"]})]
)
def test_another_filing_between_two_quarters_changes_nothing(quarter, store, client, form, said):
    between = quarter(Q2, form=form)
    between.facts.pop()
    for result in (between.audit(), quarter(Q1).audit(), quarter(Q3).audit()):
        store.save(result)
    assert history(client)[1:] == [said, {"Again": ["Goodwill"]}]


def test_a_rule_that_skips_what_failed_does_not_clear_it(quarter, store, client):
    second = quarter(Q2, goodwill=5, assets=1500)
    del second.facts[-4:-2]  # the total's parts
    store.save(quarter(Q1, goodwill=5, assets=1500).audit())
    store.save(second.audit())
    assert history(client)[1] == {"Not checked again": ["Assets"]}


def test_only_current_drafts_count(quarter, store, client):
    for end, goodwill in ((Q1, -5), (Q1, 5), (Q2, -5)):
        store.save(quarter(end, goodwill).audit())
    assert history(client) == [{}, {"New": ["Goodwill"]}]


def test_the_last_row_of_a_page_is_compared_with_the_next_page(quarter, store, client):
    result = quarter(Q1).audit()
    for year in range(PAGE_SIZE + 1):
        own = {"sha256": f"{year:064x}", "period_end": f"{1970 + year}-03-31"}
        store.save(result.model_copy(update={"filing": result.filing.model_copy(update=own)}))
    assert history(client) == [{"Again": ["Goodwill"]}] * PAGE_SIZE
    assert history(client, 2) == [{"Checked for the first time": ["Goodwill"]}]
