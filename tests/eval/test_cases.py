"""From a case's text to the check that it asks about."""

import zipfile
from decimal import Decimal

import pytest
from support.finmr import (
    AXIS,
    BEFORE,
    assets,
    calculation,
    definition,
    fact,
    instance,
    presentation,
    query,
    shares,
)

from auditflow.audit import load
from auditflow.eval.cases import CaseReader, NoEvidenceError
from auditflow.eval.query import HEADINGS, CaseQuestion, join
from auditflow.eval.slices import read_slice
from auditflow.settings import Settings
from auditflow.taxonomy.library import open_library
from auditflow.xbrl.values import CALCULATION, DOMAIN_MEMBER, PRESENTATION, Period

pytestmark = pytest.mark.usefixtures("lists")


def pose(rule, text):
    return CaseReader(open_library(Settings(), True)).pose(rule, text)


def answer(rule, text):
    try:
        check = pose(rule, text).check
    except NoEvidenceError:
        return None
    return check.outcome, check.fact.value, check.expected


def cut_before(text, words):
    return text[: text.index(words)]


SUM = calculation("Assets", "Cash", "ex:Stock")


def test_each_rule_is_answered_from_the_text():
    assert answer("0015", query("Goodwill", [fact("Goodwill", -5)])) == ("violation", -5, 5)
    assert answer("0117", shares(45)) == ("violation", 45, 30)
    assert answer("0117", shares(32)) == ("consistent", 32, 30)
    assert answer("0126", assets(904)) == ("violation", 904, 900)
    assert answer("0126", assets(903)) == ("consistent", 903, 900)


def test_no_cut_of_the_instance_gives_a_wrong_answer():
    whole = instance([fact("Assets", 100_000), fact("Cash", 40_000), fact("ex:Stock", 50_000)])
    answers = {
        answer("0126", query("Assets", whole[:length], calculation=SUM))
        for length in [*range(0, len(whole), 17), *range(len(whole) - 200, len(whole))]
    }
    assert answers == {None, ("violation", 100_000, 90_000)}


def test_no_cut_of_the_calculation_gives_a_wrong_answer():
    facts = [fact("Cash", 400), fact("ex:Stock", 500), fact("Assets", 900)]
    answers = {
        answer("0126", query("Assets", facts, calculation=SUM[:length]))
        for length in range(0, len(SUM), 7)
    }
    assert answers == {None, ("consistent", 900, 900)}


def test_a_line_that_is_blank_is_told_from_one_that_was_cut():
    sums = calculation("Assets", "Cash", "Land", "ex:Stock", "Goodwill")
    lines = {"Cash": 400, "ex:Stock": 500, "Goodwill": 1, "Assets": 1000, "Liabilities": 5}
    rows = [
        fact(name, value, day) for name, value in lines.items() for day in (BEFORE, "2025-12-31")
    ]

    def cut(facts):
        return query("Assets", cut_before(instance(facts), "</xbrl>"), calculation=sums)

    assert answer("0126", cut(rows)) == ("violation", 1000, 901)
    assert answer("0126", cut(rows[::2] + rows[1::2])) is None


def test_an_unreadable_part_leaves_even_an_exact_sum_undecided():
    def asked(goodwill, total=900):
        facts = [fact("Assets", total), fact("Cash", 900), goodwill]
        return query("Assets", facts, calculation=calculation("Assets", "Cash", "Goodwill"))

    for total in (900, 950):
        with pytest.raises(NoEvidenceError, match="us-gaap:Goodwill cannot be read"):
            pose("0126", asked(fact("Goodwill", "abc"), total))
    undated = fact("Goodwill", 50, "2025-13-45")
    assert answer("0126", asked(undated)) is None
    for elsewhere in (fact("Goodwill", "abc", BEFORE), fact("Land", "abc")):
        assert answer("0126", asked(elsewhere)) == ("consistent", 900, 900)


def test_an_unreadable_member_leaves_even_an_exact_sum_undecided():
    members = {None: 30, "ex:AMember": 10, "ex:BMember": 20, "ex:CMember": "abc"}
    facts = [fact("CommonStockValue", value, member=member) for member, value in members.items()]
    table = definition("CommonStockValue", *filter(None, members))
    assert answer("0117", query("CommonStockValue", facts, definition=table)) is None


def test_a_cut_is_on_record_in_the_filing():
    text = cut_before(instance([fact("Goodwill", -5)]), "</xbrl>")
    assert pose("0015", query("Goodwill", text)).env.filing.unread
    label_cut = query("Goodwill", [fact("Goodwill", -5)], label="<linkbase><labelLi")
    assert not pose("0015", label_cut).env.filing.unread


def test_a_member_beyond_the_cut_leaves_the_sum_undecided():
    members = {None: 30, "ex:AMember": 10, "ex:BMember": 20}
    text = instance([fact("CommonStockValue", v, member=m) for m, v in members.items()])
    table = definition("CommonStockValue", "ex:AMember", "ex:BMember")
    assert (
        answer("0117", query("CommonStockValue", cut_before(text, ">20<"), definition=table))
        is None
    )


def test_the_presentation_makes_up_for_a_cut_definition():
    members = {"ex:AMember": 10, "ex:BMember": 20, "ex:PartOfBMember": 15, None: 45}
    facts = [fact("CommonStockValue", value, member=member) for member, value in members.items()]
    table = cut_before(definition("CommonStockValue", "ex:AMember", "ex:BMember"), "ex_BMember")
    shown = presentation(
        ("StatementTable", AXIS),
        (AXIS, "ClassOfStockDomain"),
        ("ClassOfStockDomain", "ex:AMember"),
        ("ClassOfStockDomain", "ex:BMember"),
        ("ex:BMember", "ex:PartOfBMember"),
    )
    assert answer("0117", query("CommonStockValue", facts, definition=table)) is None
    mended = query("CommonStockValue", facts, definition=table, presentation=shown)
    assert answer("0117", mended) == ("violation", 45, 30)


def test_the_question_means_the_fact_at_fault():
    facts = [fact("Goodwill", 9), fact("Goodwill", -5, member="ex:AMember")]
    assert answer("0015", query("Goodwill", facts)) == ("violation", -5, 5)
    facts.append(fact("Goodwill", -6, member="ex:BMember"))
    assert "several facts" in pose("0015", query("Goodwill", facts)).notes[0]


def test_a_positive_fact_is_not_called_clean_when_its_members_are_cut():
    facts = [fact("Goodwill", 9), fact("Goodwill", 1, member="ex:AMember")]
    text = instance([*facts, fact("Goodwill", -5, member="ex:BMember")])
    assert answer("0015", query("Goodwill", cut_before(text, ">-5"))) is None


def test_a_negative_value_may_be_allowed():
    assert answer("0015", query("Cash", [fact("Cash", -5)])) == ("consistent", -5, -5)
    eliminated = [fact("Goodwill", -5, member="ex:EliminationMember")]
    assert answer("0015", query("Goodwill", eliminated)) == ("consistent", -5, -5)


def test_another_years_list_can_condemn_but_not_excuse():
    listed, unlisted = (query(c, instance([fact(c, -5)], year=2021)) for c in ("Goodwill", "Cash"))
    assert answer("0015", listed) == ("violation", -5, 5)
    assert "list for 2025" in pose("0015", listed).notes[0]
    assert answer("0015", unlisted) is None


def test_without_any_list_rule_0015_is_undecided(monkeypatch, tmp_path):
    monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(tmp_path / "filing"))
    with pytest.raises(NoEvidenceError, match="dqc_15"):
        pose("0015", query("Goodwill", [fact("Goodwill", -5)]))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("## ", "##"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(
            "<xbrl ", '\ufeff<?xml version="1.0" encoding="us-ascii"?><xbrl '
        ),
        lambda text: text.replace('xmlns:ex="http://example.com/2025"', ""),
        lambda text: (
            text.replace("xmlns:us-gaap", "xmlns:g")
            .replace("<us-gaap:", "<g:")
            .replace("</us-gaap:", "</g:")
        ),
        lambda text: text.replace("#ex_Stock", "#other_Stock"),
        lambda text: text.replace("#ex_Stock", "#Concept_8").replace('"b1"', '"ns3_Stock"'),
        lambda text: text.replace("2025-12-31<", "2026-01-01T00:00:00<"),
    ],
)
def test_the_same_case_written_another_way(change):
    assert answer("0126", change(assets(1000))) == ("violation", 1000, 900)


@pytest.mark.parametrize("value", ["n/a", "NaN", "1e999", "&secret;"])
def test_a_part_that_is_no_number_is_not_taken_as_zero(value):
    assert answer("0126", assets(1000).replace(">400<", f">{value}<")) is None


def test_a_section_cannot_read_a_file(tmp_path):
    (secret := tmp_path / "secret").write_text("400")
    doctype = f'<!DOCTYPE xbrl [<!ENTITY e SYSTEM "{secret.as_uri()}">]><xbrl '
    assert answer("0126", assets(900).replace("<xbrl ", doctype).replace(">400<", ">&e;<")) is None


def test_real_documents_read_as_arelle_reads_them(shared):
    path = shared / "filings" / "aapl-fy-2023.zip"
    endings = ("xsd", "_pre.xml", "_cal.xml", "_def.xml", "_lab.xml", "_htm.xml", "none")
    with zipfile.ZipFile(path) as package:
        sections = {
            section: "".join(
                package.read(n).decode() for n in package.namelist() if n.endswith(end)
            )
            for section, end in zip(HEADINGS, endings, strict=True)
        }
    ours = read_slice(
        join(sections, CaseQuestion("us-gaap:Assets", Period.parse("2023-09-30")))
    ).filing
    theirs = load(path, offline=True).filing

    def numbers(filing):
        return [fact[1:8] for fact in filing.facts if isinstance(fact.value, Decimal)]

    def arcs(filing):
        kinds = (CALCULATION, PRESENTATION, DOMAIN_MEMBER)
        own = (
            arc for arc in filing.dts.graph.arcs if arc.arcrole in kinds and "://" not in arc.file
        )
        return {arc[:7] for arc in own}

    assert len(numbers(ours)) > 900
    assert numbers(ours) == numbers(theirs)
    assert arcs(ours) == arcs(theirs)
    assert ours.dts.labels["us-gaap:Assets"] == theirs.dts.labels["us-gaap:Assets"]
    assert not ours.unread
