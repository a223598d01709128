"""The report as HTML, CSV and XLSX."""

import csv
import io
import json
from decimal import Decimal

import lxml.html
import openpyxl
import pytest
from support import hostile

import auditflow
from auditflow.audit import EXAMPLE
from auditflow.report.formats import Format, render
from auditflow.report.spreadsheets import Sheet, to_xlsx
from auditflow.store import Store


def html(result):
    return lxml.html.fromstring(render(result, Format.HTML).decode())


def table(result):
    return list(csv.DictReader(io.StringIO(render(result, Format.CSV).decode("utf-8-sig"))))


def sheets(data):
    return openpyxl.load_workbook(io.BytesIO(data))


@pytest.fixture
def example():
    return auditflow.audit(EXAMPLE, rules="core")


@pytest.fixture
def reviewed(draft):
    with Store() as store:
        result = hostile.fill(draft).audit()
        run = store.save(result)
        store.review(result.findings[0].id, "waived", by="+1", note=hostile.NOTE)
        return store.load(run)


def test_the_report_is_one_file_whose_links_all_stay_in_it(example):
    page = html(example)
    assert not page.xpath("//script | //link | //*[@src]")
    assert "url(" not in page.findtext(".//style")
    links = page.xpath("//@href")
    assert links and {link.removeprefix("#") for link in links} <= set(page.xpath("//@id"))


def test_a_finding_has_its_arithmetic_masses_and_a_folded_trail(example):
    finding = next(f for f in example.findings if f.case.rule == "0126")
    article = html(example).get_element_by_id(f"finding-{finding.id}")
    text = " ".join(" ".join(article.itertext()).split())
    assert "Computed 26,495,000" in text and "Absolute difference 1,275,000" in text
    masses = finding.masses
    assert f"Combined {masses.violation:.2f} {masses.unknown:.2f} {masses.consistent:.2f}" in text
    [trail] = article.find_class("trail")
    assert trail.get("open") is None and len(trail.findall("ol/li")) == len(finding.trail)


def test_a_cause_is_marked_on_the_statement_and_drawn_beside_it(example):
    finding = next(f for f in example.findings if f.case.rule == "0117")
    article = html(example).get_element_by_id(f"finding-{finding.id}")
    [line] = article.xpath(".//figure//th[span[contains(@class, 'cause')]]")
    assert "Products" in line.text
    [cause] = article.xpath(".//section[@class='cause']")
    assert "should be 48,150,000" in cause.text_content()
    assert [step.findtext(".//b") for step in cause.find_class("path")[0]] == ["Cause:", "Fails:"]
    assert "48,150,000" in next(row for row in table(example) if row["id"] == finding.id)["cause"]


def test_a_filing_that_was_not_fully_checked_is_not_called_clean(draft, run, tmp_path):
    draft.facts = [fact for fact in draft.facts if fact[0] != "dei:DocumentPeriodEndDate"]
    draft.calculation("Balance", "Assets", ["Cash"])
    draft.fact("Assets", 1)
    result = draft.audit()
    acceptance, top = html(result).find_class("outcome")
    assert "validity was not checked" in acceptance.text_content()
    assert "undecided" in top.classes and "dei:DocumentPeriodEndDate" in top.text_content()
    coverage = {row[0]: row[2] for row in sheets(render(result, Format.XLSX))["Coverage"].values}
    assert coverage["0126"] == "undecided"
    done = run("audit", draft.write(), "--rules", "core", "--offline", "--format", "csv")
    assert (done.returncode, len(done.stdout.splitlines())) == (3, 1)
    assert "Not fully checked" in done.stderr


def test_spreadsheets_hold_numbers(example):
    row = next(row for row in table(example) if "0015" in row["rule"])
    assert (row["reported"], row["expected"], row["decimals"]) == ("-310000", "310000", "-3")
    book = sheets(render(example, Format.XLSX))
    header, *rows = book["Findings"].values
    assert [row[header.index("Reported")] for row in rows] == [64500000, 27770000, -310000]
    assert [row[3] for row in book["Coverage"].values][1:] == [r.checked for r in example.rules]


def test_a_workbook_changes_no_amount_and_takes_no_markup():
    long, rich = Decimal("1234567890123456.78"), "<r><t>x</t><oops></r>"
    data = to_xlsx([Sheet("A", ["a", "b", "c"], [[long, Decimal("-0.07"), rich]])])
    exact, cents, text = list(sheets(data)["A"].values)[1]
    assert (exact, cents, text.strip()) == (str(long), -0.07, rich)


def test_markup_stays_text_in_the_report(reviewed):
    page = html(reviewed)
    assert not page.xpath("//script | //img")
    assert page.findtext(".//h1") == hostile.MARKUP
    assert hostile.MARKUP in page.findtext(".//q") and "{{ 7 * 7 }}" in page.text_content()
    assert not {"\x1b", "\u202e"} & set(render(reviewed, Format.HTML).decode())


def test_formulas_stay_text_in_spreadsheets(reviewed):
    [row] = table(reviewed)
    assert (row["label"], row["reviewed_by"]) == (f"'{hostile.FORMULA}", "'+1")
    assert {text for text in row.values() if text.startswith(tuple("=+-@"))} == {"-900", "-1200"}
    assert "\x1b" not in row["review_note"]
    book = sheets(render(reviewed, Format.XLSX))
    cells = [cell for sheet in book for line in sheet for cell in line]
    assert hostile.FORMULA in [cell.value for cell in cells]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


@pytest.mark.parametrize("format", [Format.HTML, Format.CSV, Format.XLSX])
def test_the_store_gives_the_same_report_as_the_filing(example, format, run, tmp_path):
    with Store() as store:
        number = store.save(example)
    done = run("report", number, "--format", format, "--output", tmp_path / "out")
    assert done.returncode == 1
    assert (tmp_path / "out").read_bytes() == render(example, format)


def test_an_unknown_run_is_refused(run):
    done = run("report", "7")
    assert done.returncode == 2 and "no run 7" in done.stderr


def test_layouts_stay_out_of_the_json(example):
    assert example.layouts and "layouts" not in json.loads(render(example, Format.JSON))
