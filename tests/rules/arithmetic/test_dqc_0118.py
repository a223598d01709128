import pytest
from support.draft import BEFORE, DIMENSIONAL, NOW, PARENT_CHILD

import auditflow

CLASS, PARTY = "StatementClassOfStockAxis", "RelatedPartyTransactionsByRelatedPartyAxis"
A, B, BOTH = "ex:AMember", "ex:BMember", "ex:BothMember"


def statement(draft, axes=None, total="Assets", lines=("Cash", "InventoryNet")):
    draft.calculation("Balance", total, list(lines))
    draft.cube("Balance", [total, *lines], axes or {CLASS: [A, B]})


def column(draft, total, cash, inventory, **where):
    for concept, value in {"Assets": total, "Cash": cash, "InventoryNet": inventory}.items():
        if value is not None:
            draft.fact(concept, value, **where)


def sums(draft):
    return [(f.dimensions, f.expected) for f in draft.audit("0118").findings]


def skips(draft):
    result = draft.audit("0118")
    assert result.findings == []
    return " ".join(skip.reason for skip in result.rules[0].skipped)


def test_each_column_of_the_current_period_is_summed(draft):
    statement(draft)
    column(draft, 300, 100, 200)
    column(draft, 90, 10, 20, dims={CLASS: A})
    column(draft, 999, 1, 2, period=BEFORE)
    assert sums(draft) == [({f"us-gaap:{CLASS}": A}, 30)]


def test_an_earlier_period_can_be_asked_about(draft):
    statement(draft)
    column(draft, 999, 1, 2, period=BEFORE)
    result = auditflow.check(draft.write(), rule="0118", concept="Assets", period=BEFORE)
    assert [(f.verdict, f.expected) for f in result.findings] == [("violation", 3)]


def test_members_inside_a_subtotal_count_once(draft):
    statement(draft, {CLASS: {BOTH: [A, B]}})
    column(draft, 999, None, 200)
    for member, value in {BOTH: 100, A: 60, B: 40}.items():
        draft.fact("Cash", value, dims={CLASS: member})
    (finding,) = draft.audit("0118").findings
    assert [auditor.expected for auditor in finding.auditors] == [300, 300]


def test_a_line_given_only_on_two_axes_is_summed_over_both(draft):
    statement(draft, {CLASS: {BOTH: [A, B]}, PARTY: ["ex:XMember", "ex:YMember"]})
    column(draft, 999, None, 200)
    for member, party, value in ((BOTH, "X", 60), (A, "X", 50), (B, "Y", 40)):
        draft.fact("Cash", value, dims={CLASS: member, PARTY: f"ex:{party}Member"})
    (finding,) = draft.audit("0118").findings
    assert [auditor.expected for auditor in finding.auditors] == [300, 300]


def test_related_parties_given_one_by_one_join_the_unrelated(draft):
    names = "srt:CounterpartyNameAxis"
    statement(draft, {PARTY: ["RelatedPartyMember", "NonrelatedPartyMember"], names: [A, B]})
    column(draft, 999, None, 200)
    draft.fact("Cash", 70, dims={PARTY: "NonrelatedPartyMember"})
    for name, value in {A: 10, B: 20}.items():
        draft.fact("Cash", value, dims={PARTY: "RelatedPartyMember", names: name})
    assert sums(draft) == [({}, 300)]


def test_legal_entities_are_not_added_up(draft):
    statement(draft, {"dei:LegalEntityAxis": [A]})
    column(draft, 300, None, 200)
    draft.fact("Cash", 100, dims={"dei:LegalEntityAxis": A})
    assert sums(draft) == [({}, 200)]


@pytest.mark.parametrize(("total", "found"), [(302_000, []), (303_000, [({}, 300_000)])])
def test_two_units_of_precision_are_allowed(draft, total, found):
    statement(draft)
    column(draft, total, 100_000, 200_000, decimals=-3)
    assert sums(draft) == found


def test_a_total_at_another_precision_is_skipped(draft):
    statement(draft)
    column(draft, None, 100, 200)
    draft.fact("Assets", 9000, decimals=-3)
    assert "precision" in skips(draft)


def test_a_segments_column_is_skipped(draft):
    statement(draft, {"StatementBusinessSegmentsAxis": [A]})
    column(draft, 999, 1, 2, dims={"StatementBusinessSegmentsAxis": A})
    assert "segment" in skips(draft)


def test_a_default_that_is_labelled_as_a_column_is_no_total(draft):
    statement(draft)
    column(draft, 999, 1, 2)
    domain, label = f"ex:{CLASS}Domain", "http://www.xbrl.org/2003/role/label"
    draft.arc(PARENT_CHILD, "Balance", CLASS, domain, preferredLabel=label)
    draft.labels[domain] = "Class A [Default]"
    assert "default" in skips(draft)


def test_the_parents_column_is_skipped_when_a_note_gives_its_lines_by_entity(draft):
    entities = {"srt:ConsolidatedEntitiesAxis": [A]}
    statement(draft, entities)
    column(draft, 999, 1, 2)
    assert sums(draft) == [({}, 3)]
    draft.role("Entities", "Disclosure")
    draft.cube("Entities", ["Cash"], entities)
    draft.fact("Cash", 996, dims={"srt:ConsolidatedEntitiesAxis": A})
    assert "consolidated entities" in skips(draft)


def test_an_axis_with_no_default_must_be_on_the_total(draft):
    statement(draft)
    draft.arcs = [arc for arc in draft.arcs if arc[0] != f"{DIMENSIONAL}/dimension-default"]
    column(draft, 999, 1, 2, dims={CLASS: A})
    column(draft, 999, 1, 2)
    assert sums(draft) == [({f"us-gaap:{CLASS}": A}, 3)]


@pytest.mark.parametrize(("total", "found"), [(250, []), (350, [({}, 300)])])
def test_a_banks_fees_may_overlap_its_contract_revenue(draft, total, found):
    lines = {"RevenueFromContractWithCustomerExcludingAssessedTax": 100, "ex:Fees": 200}
    statement(draft, total="NoninterestIncome", lines=lines)
    for concept, value in {"NoninterestIncome": total, **lines}.items():
        draft.fact(concept, value, NOW)
    assert sums(draft) == found


def test_without_a_period_on_the_cover_nothing_passes(draft):
    statement(draft)
    column(draft, 300, 100, 200)
    draft.facts = [fact for fact in draft.facts if fact[0] != "dei:DocumentPeriodEndDate"]
    assert draft.audit("0118").rules[0].status == "undecided"
