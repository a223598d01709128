"""Searching, as people type."""

import shutil
from pathlib import Path

import pytest

from auditflow.store import FindingQuery, Store, search, tables

NAME = "Société L\u2019Étoile & Co., Inc."
IN_THE_NAME = ["societe", "SOCIÉTÉ", "l'etoile", "L\u2019Étoile", "letoile", "co inc", "Co., Inc."]
OF_THE_FILING = ["10k", "10-K", "10\u2011K/A", "final_v2", "Final-V2.zip", "etoile 10k final"]
IN_A_FINDING = [
    *(
        "owners' goodwill",
        "Owners\u2019 Goodwill,",
        "owners goodwill",
        "long term",
        "long\u2013term",
    ),
    *("longterm", "r&d", "1275000", "1,275,000", "(1,275,000)"),
]
NOWHERE = ["10q", "folder", "12,750", "%", "_", "f.*l", "[", "\\", "\0", "owner's-equity"]


@pytest.fixture
def result(filing):
    """The statement shows Goodwill under a label that is not the finding's."""
    draft = filing(goodwill=-1275000, assets=1000, name=NAME.replace("&", "&amp;"), form="10-K/A")
    draft.show("BalanceSheet", "Goodwill")
    result = draft.audit("0015")
    [layout] = result.layouts
    label = "Owners\u2019 long-term goodwill, R&amp;D"
    rows = [r._replace(label=label) if "us-gaap:Goodwill" in r.names else r for r in layout.rows]
    return result.model_copy(
        update={
            "layouts": [layout.model_copy(update={"rows": rows})],
            "filing": result.filing.model_copy(update={"source": "/a/folder/Final v2.zip"}),
        }
    )


def assert_found(store):
    searches = [*IN_THE_NAME, *OF_THE_FILING, *IN_A_FINDING]
    assert [s for s in searches + NOWHERE if store.count(FindingQuery(search=s))] == searches


def test_a_search_and_the_company_box_forgive_how_it_is_typed(store, result):
    store.save(result)
    assert_found(store)
    typed = [*IN_THE_NAME, *OF_THE_FILING, *NOWHERE]
    assert [text for text in typed if store.runs(company=text)] == IN_THE_NAME + OF_THE_FILING
    assert [text for text in typed if store.findings(FindingQuery(company=text))] == IN_THE_NAME


def test_a_filing_is_found_by_the_name_that_it_was_last_audited_under(store, result):
    store.save(result)
    store.save(
        result.model_copy(update={"filing": result.filing.model_copy(update={"source": "z9"})})
    )
    assert [store.count(FindingQuery(search=name)) for name in ("final", "z9")] == [0, 1]


def test_findings_of_an_earlier_release_get_the_same_words(store, result):
    store.save(result)
    as_released = f"{result.findings[0].message} {NAME}".casefold()
    with store.database.writing() as connection:
        connection.execute(tables.findings.update().values(words=as_released))
    # As a store that may only be read answers.
    assert store.count(FindingQuery(search="société l'étoile inc 1,275,000 10k final")) == 1
    with store.database.writing() as connection:
        search.extend_stored_words(connection)
    assert_found(store)


def test_the_upgrade_adds_those_words(tmp_path):
    released = shutil.copyfile(Path(__file__).with_name("format-1.db"), tmp_path / "old.db")
    with Store(f"sqlite:///{released}") as store:
        assert [row.rule_number for row in store.findings(FindingQuery(search="1275000"))] == [
            "0126"
        ]
