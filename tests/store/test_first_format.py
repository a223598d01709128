"""format-1.db was written by the first release. Never make it again: later ones must read it.

It holds a screening of the example and of a broken zip, an audit of the example under rule 0126
alone, and two reviews of the negative value.
"""

import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from auditflow.report.formats import Format, render
from auditflow.store import FindingQuery, Store


@pytest.fixture
def old(tmp_path):
    shutil.copyfile(Path(__file__).with_name("format-1.db"), tmp_path / "store.db")
    with Store() as store:
        yield store


def test_its_results_are_read(old):
    result = old.load(1)
    total = result.findings[2]
    assert (total.reported, total.expected) == (Decimal(27_770_000), Decimal(26_495_000))
    assert total.trail[-1].tool == "fuse"
    assert any(total.id in cause.resolves for cause in result.causes)
    assert "Balance Sheets" in [layout.title for layout in result.layouts]
    assert all(render(result, format) for format in Format)


def test_its_listings_are_read(old):
    rows = old.findings(FindingQuery(company="lantern"))
    assert [(row.rule_number, row.run) for row in rows] == [("0126", 2), ("0015", 1), ("0117", 1)]
    assert [review.state for review in old.finding(rows[1].id).reviews] == ["confirmed", "waived"]
    assert old.count(FindingQuery(rests_on="InventoryNet", rule="0126")) == 1
    [screening] = old.screenings()
    assert (screening.audited, old.failures(screening.id)[0].source) == (1, "broken.zip")


def test_it_is_ranked_and_never_passes_for_tied_out(old, example):
    result = old.load(1)
    assert {f.problem for f in result.findings} == {f.problem for f in example.findings}
    assert old.finding(result.findings[0].id).finding == result.findings[0]
    assert [(f.severity, f.impact) for f in result.findings] == [("error", None)] * 3
    assert b"No number is tied" in render(result, Format.HTML)


def test_its_waiver_holds_for_an_audit_made_today(old, example):
    result = old.load(old.save(example))
    assert [finding.is_open for finding in result.findings] == [True, True, False]
    assert old.count(FindingQuery()) == 3
