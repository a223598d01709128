"""A message names the concept, member or section to use."""

import pytest
from support.draft import NOW, YEAR
from support.scenarios import fasb_axis, fasb_presents, present

from auditflow.audit import load
from auditflow.environment.lists import Under, standard_paths
from auditflow.report.html import render_report
from auditflow.rules.dqc import data
from auditflow.rules.wording import readable
from auditflow.xbrl.values import concepts, gaap

LEASES = "ASU201602TransitionAbstract"
SECTION = "NetCashProvidedByUsedIn{}ActivitiesAbstract".format
COMPONENTS = "StatementEquityComponentsAxis"


def message(draft, rule):
    [finding] = draft.audit(rule).findings
    return finding.message


@pytest.mark.parametrize(
    ("concept", "remedy"),
    [
        ("CapitalLeaseObligationsCurrent", "Tag it as us-gaap:FinanceLeaseLiabilityCurrent."),
        ("GroundLeasesGross", "under us-gaap:LesseeDisclosureAbstract or us-gaap:Lessor"),
    ],
)
def test_0121_names_the_successor_or_the_heading_to_choose_from(draft, concept, remedy):
    fasb_presents(draft, LEASES, concept)
    draft.fact(concept, 5)
    assert "ASU 2016-02" in (text := message(draft, "0121"))
    assert remedy in text


def test_every_successor_is_a_current_concept_like_the_one_that_it_replaces(draft, shared):
    draft.fact("Cash", 5)
    env, table = load(draft.write(), offline=True), data("0121")
    known, retired = env.taxonomy.concepts, standard_paths(env, Under(f"{LEASES} DeprecatedItems"))
    for update in (table["instruments"] | table["leases"]).values():
        assert all(known[heading].abstract for heading in concepts(update["choices"]))
    for name, successors in table["successors"].items():
        old = known.get(gaap(name))  # those of the earlier updates have left the taxonomy
        for new in map(known.__getitem__, concepts(successors)):
            assert not new.abstract and new.name not in retired, new.name
            if old:
                assert old.name in retired, name
                assert new.is_monetary == old.is_monetary, name


def test_a_text_block_is_never_shown_as_markup(draft):
    block = "LeasesOfLesseeDisclosureTextBlock"
    fasb_presents(draft, LEASES, block)
    draft.show("Leases", block)
    draft.text(block, '<div style="margin: 0"><p>We lease our offices.</p></div>')
    audit = draft.audit("0121")
    assert "<" not in audit.findings[0].message
    cells = [line for line in render_report(audit).splitlines() if '<td class="words' in line]
    assert cells and all("(text block)" in cell for cell in cells)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<table>", "(text block)"),
        ("Note 5 <br/>Leases", "(text block)"),
        ("<1% of sales, where a < b", "<1% of sales, where a < b"),
        ("http://fasb.org/us-gaap/2025#OtherAssets", "OtherAssets"),
    ],
)
def test_text_is_shown_without_markup_or_namespaces(text, shown):
    assert readable(text) == shown


@pytest.mark.parametrize(
    ("concept", "home"),
    [
        ("PaymentsToAcquirePropertyPlantAndEquipment", "under investing activities"),
        ("Depreciation", "under operating activities"),
        ("InterestPaidNet", "in the supplemental information"),
        (
            "EffectOfExchangeRateOnCashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents",
            "as an effect of exchange rates",
        ),
    ],
)
def test_0145_names_the_section_that_a_line_belongs_in(draft, shared, concept, home):
    present(draft, "CashFlows", SECTION("Financing"), concept)
    assert home in message(draft, "0145")


def test_0001_names_the_members_own_axis_and_those_that_the_closed_axis_takes(draft):
    fasb_axis(draft, "srt:RangeAxis", "srt:RangeMember", "srt:MaximumMember")
    fasb_axis(draft, "PositionAxis", "PositionDomain", "LongMember")
    axes, domains = {"srt:RangeAxis": ["LongMember"]}, {"srt:RangeAxis": "srt:RangeMember"}
    draft.cube("Ranges", ["Revenues"], axes, domains=domains)
    remedy = "Move it to us-gaap:PositionAxis, or replace it with srt:MaximumMember."
    assert message(draft, "0001").endswith(remedy)


@pytest.mark.parametrize(
    ("name", "unit", "basic"),
    [
        ("LossPerShareBasicAndDiluted", "USD/shares", "EarningsPerShareBasic"),
        ("LossPerShareBasicAndDiluted", "USD", "EarningsPerShareBasic"),
        (
            "DiscontinuedBasicAndDiluted",
            "USD/shares",
            "DiscontinuedOperationsNetOfTaxPerBasicShare",
        ),
        ("SharesBasicAndDiluted", "shares", "WeightedAverageNumberOfSharesOutstandingBasic"),
        ("LossBasicAndDiluted", "USD", "NetIncomeLossAvailableToCommonStockholdersBasic"),
    ],
)
def test_0156_names_the_pair_of_concepts(draft, name, unit, basic):
    draft.fact(f"ex:{name}", 2, YEAR, unit=unit)
    assert f"{basic} and us-gaap:" in message(draft, "0156")


@pytest.mark.parametrize(
    ("concept", "column", "home"),
    [
        ("OtherComprehensiveIncomeLossNetOfTax", "CommonStock", "AccumulatedOtherComprehensive"),
        ("MinorityInterestDecreaseFromRedemptions", "CommonStock", "NoncontrollingInterest"),
        ("StockRepurchasedDuringPeriodValue", "RetainedEarnings", "TreasuryStockCommon"),
        ("StockIssuedDuringPeriodValueNewIssues", "RetainedEarnings", "CommonStock"),
    ],
)
def test_0195_names_the_column_that_a_line_belongs_in(draft, concept, column, home):
    draft.fact(concept, 5, YEAR, {COMPONENTS: f"{column}Member"})
    assert f"Move it to us-gaap:{home}" in message(draft, "0195")


def test_0085_and_0099_name_the_statement(draft):
    draft.role("Position", title="Balance Sheets")
    draft.fact("DeferredTaxAssetsNet", 5, NOW)
    draft.show("Position", "DeferredTaxAssetsNet")
    assert all('"Balance Sheets"' in message(draft, rule) for rule in ("0085", "0099"))
