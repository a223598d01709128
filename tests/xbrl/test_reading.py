"""The shapes in which users have filings, and the traps in reading their values."""

import gc
import json
import shutil
from decimal import Decimal
from itertools import permutations

import pytest
from support.draft import YEAR
from support.packing import from_sec_gov, zipped

import auditflow
from auditflow.audit import load
from auditflow.xbrl.values import CALCULATION, INF


def summary(path):
    result = auditflow.audit(path, rules="core", offline=True)
    return result.filing.facts, [(f.rule, str(f.expected)) for f in result.findings]


def values(draft, concept, inline=True):
    env = load(draft.write(inline), offline=True)
    return [fact for fact in env.filing.facts if fact.concept == concept]


@pytest.mark.parametrize("inline", [False, True])
def test_a_document_its_folder_and_their_zip_give_one_result(draft, tmp_path, inline):
    draft.fact("Goodwill", -5)
    document = draft.write(inline)
    flat, nested = zipped(draft.folder, tmp_path / "a.zip"), tmp_path / "b-xbrl.ZIP"
    zipped(draft.folder, nested, "0001/")
    for path in (document, draft.folder, flat, nested, flat / document.name):
        assert summary(path) == (5, [("DQC.US.0015.1", "5")])


def test_an_inline_page_and_its_extracted_instance_count_once(draft):
    draft.fact("Goodwill", -5)
    draft.write().rename(draft.folder / "ex_htm.xml")
    draft.write(inline=True)
    result = auditflow.audit(draft.folder, rules="core", offline=True)
    assert (result.filing.facts, result.warnings) == (5, [])
    assert [finding.location.file for finding in result.findings] == ["ex.htm"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: from_sec_gov(text).encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
    ids=["from sec.gov", "on Windows", "as UTF-16"],
)
def test_a_page_as_users_save_it_gives_the_same_finding_on_the_same_line(draft, save):
    draft.fact("Goodwill", -5)
    page = draft.write(inline=True)
    text = page.read_text()
    line = next(n for n, row in enumerate(text.split("\n"), 1) if "us-gaap:Goodwill" in row)
    page.write_bytes(save(text))
    (finding,) = auditflow.audit(page, rules="core", offline=True).findings
    assert (finding.reported, finding.location.line) == (-5, line)


def test_a_set_of_pages_loads_as_one_whichever_is_named(draft, tmp_path):
    draft.fact("Goodwill", -5)
    draft.write(inline=True).unlink()
    (draft.folder / "a.htm").write_text(draft.page(draft.facts[:-1]))
    (draft.folder / "b.htm").write_text(draft.page(draft.facts[-1:], header=False))
    (draft.folder / "exhibit.htm").write_text("<html><p>untagged<br>" + "words " * 50_000)
    package = zipped(draft.folder, tmp_path / "set.zip")
    for path in (package, draft.folder / "a.htm", draft.folder / "b.htm"):
        result = auditflow.audit(path, rules="core", offline=True)
        assert result.filing.facts == 5
        assert [finding.location.file for finding in result.findings] == ["b.htm"]


def test_two_drafts_in_one_folder_are_not_merged(draft):
    draft.fact("Goodwill", -5)
    page = draft.write(inline=True)
    shutil.copy(page, draft.folder / "second.htm")
    assert summary(page)[0] == 5
    with pytest.raises(auditflow.AuditError, match=r"holds 2 filings .*name one"):
        summary(draft.folder)


def test_a_named_page_is_read_whatever_else_is_in_its_folder(draft, tmp_path):
    page = draft.write(inline=True)
    other = page.read_text().replace("example.com", "example.org")
    (draft.folder / "half-downloaded.htm").write_text(other[:-100])
    (tmp_path / "elsewhere.htm").write_text(other)
    (draft.folder / "shortcut.htm").symlink_to(tmp_path / "elsewhere.htm")
    assert summary(page) == (4, [])


def test_a_zip_within_the_zip_is_named_as_not_audited(draft, tmp_path):
    draft.write()
    (draft.folder / "other.zip").write_bytes(b"PK")
    result = auditflow.audit(zipped(draft.folder, tmp_path / "a.zip"), rules="core")
    assert result.warnings == ["other.zip is no part of the main document and was not audited."]


def test_only_the_sign_attribute_sets_the_sign_and_scales_are_exact(draft):
    draft.fact("ex:Loss", 5, scale=6, sign="-")
    draft.fact("ex:Loss", 5, period="2024-12-31", scale=6)
    draft.fact("ex:Loss", 12345, period="2023-12-31", scale=-3)
    found = [fact.value for fact in values(draft, "ex:Loss")]
    assert found == [-5_000_000, 5_000_000, Decimal("12.345")]


def test_the_secs_own_formats_are_read(draft):
    draft.text("dei:EntityAddressCountry", "Canada", format="ixt-sec:countrynameen")
    draft.fact("ex:Segments", "two", unit="pure", format="ixt-sec:numwordsen")
    assert [fact.text for fact in values(draft, "dei:EntityAddressCountry")] == ["CA"]
    assert [fact.value for fact in values(draft, "ex:Segments")] == [2]
    assert draft.audit(inline=True).warnings == []


@pytest.mark.parametrize("order", list(permutations([(748000, -3), (749000, -3), (700000, -5)])))
def test_a_coarse_duplicate_does_not_hide_a_conflict(draft, order):
    for value, decimals in order:
        draft.fact("Cash", value, decimals=decimals)
    (warning,) = draft.audit().warnings
    assert "748,000 at ex.xml:" in warning and "749,000 at ex.xml:" in warning


def test_consistent_duplicates_enter_a_sum_once(draft):
    draft.fact("Cash", 700000, decimals=-5)
    draft.fact("Cash", 748000, decimals=-3)
    draft.fact("Assets", 748000, decimals=-3)
    draft.calculation("Balance", "Assets", ["Cash"])
    result = draft.audit("0126")
    assert (result.warnings, result.rules[0].status) == ([], "passed")


def test_an_infinite_precision_survives_json(draft):
    draft.non_negative = {"CommonStockParOrStatedValuePerShare": "7"}
    draft.fact("CommonStockParOrStatedValuePerShare", "-0.00001", unit="USD/shares", decimals="INF")
    assert values(draft, "us-gaap:CommonStockParOrStatedValuePerShare")[0].decimals == INF
    text = draft.audit().model_dump_json()
    (written,) = json.loads(text)["findings"]
    assert (written["expected"], written["decimals"]) == ("0.00001", "INF")
    assert written["unit"] == "USD/shares"
    (finding,) = auditflow.AuditResult.model_validate_json(text).findings
    assert (finding.reported, finding.arithmetic.tolerance) == (Decimal("-0.00001"), "0")


def test_nil_is_neither_zero_nor_absent_and_trips_no_rule(draft):
    axis, member = "StatementClassOfStockAxis", "ex:ClassAMember"
    draft.fact("Goodwill", None)
    draft.fact("Assets", None)
    draft.fact("Cash", 60)
    draft.calculation("Balance", "Assets", ["Cash"])
    draft.fact("Revenues", 100, YEAR)
    draft.fact("Revenues", None, YEAR, {axis: member})
    draft.cube("Income", ["Revenues"], {axis: [member]})
    (nil,) = values(draft, "us-gaap:Goodwill", inline=False)
    assert nil.is_nil and nil.value is None
    assert draft.audit().findings == draft.audit(inline=True).findings == []


def test_periods_end_on_the_filed_day(draft):
    draft.fact("Goodwill", -1, "2024-03-31")
    draft.fact("ex:Sales", 1, "2024-01-01/2024-03-31")
    (sales,) = values(draft, "ex:Sales")
    assert (sales.period.days, str(sales.period.end)) == (91, "2024-03-31")
    assert [finding.period for finding in draft.audit().findings] == ["2024-03-31"]


def test_amounts_stay_exact_past_the_usual_28_digits(draft):
    big = 10**35
    draft.fact("Assets", big + 9)
    draft.fact("Cash", big + 1)
    draft.calculation("Balance", "Assets", ["Cash"])
    (finding,) = draft.audit().findings
    assert (finding.expected, finding.arithmetic.gap) == (big + 1, "8")


def test_a_precision_of_128_places_is_kept(draft):
    draft.fact("Goodwill", f"{Decimal('-4e-128'):f}", decimals=128)
    (finding,) = draft.audit().findings
    assert (finding.expected, finding.decimals) == (Decimal("4e-128"), "128")


def test_a_standard_concept_has_its_usual_name_under_any_prefix(draft):
    draft.fact("Goodwill", -5)
    instance = draft.write()
    text = instance.read_text().replace("us-gaap:", "g:").replace("xmlns:us-gaap", "xmlns:g")
    instance.write_text(text)
    assert auditflow.audit(instance, rules="core").findings[0].concept == "us-gaap:Goodwill"


def test_a_prohibited_arc_is_gone(draft):
    draft.fact("Assets", 60)
    draft.fact("Cash", 60)
    draft.fact("Land", 40)
    draft.calculation("Balance", "Assets", ["Cash"])
    arc = (*draft.arcs[0][:1], "Balance", "Assets", "Land")
    draft.arc(*arc, weight=1, order=9)
    assert draft.audit("0126").rules[0].status == "failed"
    draft.arc(*arc, weight=1, order=9, use="prohibited", priority=1)
    assert draft.audit("0126").rules[0].status == "passed"


def test_no_arelle_model_outlives_an_audit(draft):
    draft.fact("Goodwill", -5)
    results = [draft.audit() for _ in range(5)]
    alive = [o for o in gc.get_objects() if type(o).__name__ in ("ModelXbrl", "ModelFact")]
    assert alive == [] and all(result.findings for result in results)


def test_the_filing_graph_joins_the_taxonomy_graph_by_concept(draft):
    draft.fact("Cash", 60, dims={"srt:RangeAxis": "srt:MinimumMember"})
    draft.calculation("Balance", "Assets", ["Cash"])
    draft.cube("Balance", ["Cash"], {"srt:RangeAxis": ["srt:MinimumMember"]})
    draft.arc(draft.arcs[0][0], "Standard", "AssetsCurrent", "Cash", standard=True, weight=1)
    env = load(draft.write(), offline=True)
    assert env.graph.nx.has_edge("us-gaap:Assets", "us-gaap:Cash")
    assert [arc.source for arc in env.graph.parents(CALCULATION, "us-gaap:Cash")] == [
        "us-gaap:Assets"
    ]
    standard = env.taxonomy.graph.parents(CALCULATION, "us-gaap:Cash")
    assert [arc.source for arc in standard] == ["us-gaap:AssetsCurrent"]


def test_a_fact_names_its_filing(draft):
    filing = load(draft.write(), offline=True).filing
    assert {fact.filing for fact in filing.facts} == {filing.sha256}
