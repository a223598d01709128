"""Faults of the tagging: concepts, members, duplicates and labels."""

import pytest
from support.draft import BEFORE, LAST_YEAR, NOW, YEAR

SEGMENTS = "StatementBusinessSegmentsAxis"
PARTS = {"ex:NorthMember": (52_713, 48_296), "ex:SouthMember": (31_468, 29_574)}


def segments(draft, rows):
    draft.role("Segments", "Disclosure")
    draft.cube("Segments", ["Revenues"], {SEGMENTS: [member for member in rows if member]})
    for member, values in rows.items():
        for period, value in zip((YEAR, LAST_YEAR), values, strict=True):
            if value is not None:
                draft.fact("Revenues", value, period, member and {SEGMENTS: member})
    return draft


def test_a_member_that_repeats_the_total_is_taken_off(draft):
    whole = (84_181, 77_870)
    [cause] = segments(draft, PARTS | {None: whole, "ex:AllMember": whole}).audit("0150").causes
    assert (cause.kind, cause.concept, cause.singled_out) == ("subtotal", "ex:AllMember", True)
    assert [(edit.kind, edit.after.dimensions) for edit in cause.edits] == [("context", {})] * 2
    assert not cause.changes_figure


def test_a_subtotal_gets_the_members_that_it_adds_up_in_every_period(draft):
    rows = PARTS | {"ex:HomeMember": (84_181, 77_870), "ex:AbroadMember": (19_352, 16_843)}
    [cause] = segments(draft, rows | {None: (103_533, 94_713)}).audit("0150").causes
    assert (cause.kind, cause.concept) == ("double_count", "ex:HomeMember")
    assert {edit.after.target for edit in cause.edits} == set(PARTS)


def test_a_total_below_its_member_may_lack_a_member_itself(draft):
    axis = "DebtInstrumentAxis"
    draft.non_negative["us-gaap:Debt"] = "2"
    draft.cube("Debt", ["Debt"], {axis: ["ex:NotesMember", "ex:LoanMember"]})
    draft.fact("Debt", 30_418, NOW, {axis: "ex:NotesMember"})
    draft.fact("Debt", 31_007, BEFORE, {axis: "ex:NotesMember"})
    draft.fact("Debt", 2_260, BEFORE, {axis: "ex:LoanMember"})
    draft.fact("Debt", 2_140, NOW)
    [cause] = draft.audit("0128").causes
    assert (cause.kind, cause.reported, cause.singled_out) == ("member", 2_140, False)
    assert "lacks a member: it belongs to 2025-12-31 (Loan Member)" in cause.message


def test_a_sum_with_two_values_for_a_part_shows_the_gap_of_the_wrong_one(sheet):
    draft = sheet()
    draft.fact("Plant", 1_840_112)
    result = draft.audit()
    [finding] = result.findings
    assert (finding.reported, finding.expected) == (2_638_387, 2_638_387 + 36_000)
    assert "tagged with two values" in finding.message
    [cause] = result.causes
    assert (cause.reported, cause.proposed, cause.singled_out) == (1_840_112, 1_804_112, True)
    assert len(cause.edits) == 1 and cause.changes_figure


def test_a_tag_with_its_neighbours_concept_gets_its_own(sheet):
    draft = sheet(Inventory=None)
    draft.fact("Cash", 250_869)
    cause = draft.audit("all").causes[0]
    assert (cause.kind, cause.reported, cause.singled_out) == ("concept", 250_869, True)
    assert [(e.kind, e.after.concept) for e in cause.edits] == [("concept", "us-gaap:Inventory")]


def test_a_total_whose_concept_has_the_wrong_balance_gets_the_one_that_its_label_names(draft):
    for concept in ("NetIncomeLoss", "ex:Other", "ComprehensiveIncomeNetOfTax"):
        draft.declare(concept, balance="credit", periodType="duration")
    draft.declare("OtherComprehensiveIncomeLossTax", balance="debit")
    total = "OtherComprehensiveIncomeLossTax"
    draft.labels[total] = "Total comprehensive income"
    draft.calculation("Income", total, {"NetIncomeLoss": -1, "ex:Other": -1})
    for period, income, other in ((YEAR, 14_557, -50), (LAST_YEAR, 9_450, -77)):
        for concept, value in (("NetIncomeLoss", income), ("ex:Other", other)):
            draft.fact(concept, value, period)
        draft.fact(total, income + other, period)
    [cause] = draft.audit().causes
    assert (cause.kind, cause.singled_out) == ("concept", False)
    *weights, replacement = cause.edits
    assert [edit.after.weight for edit in weights] == [1, 1]
    assert replacement.after == "us-gaap:ComprehensiveIncomeNetOfTax"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("TemporaryEquityAccretionOfInterest", ["TemporaryEquityAccretionToRedemptionValue"]),
        ("TreasuryStockShares", []),  # FASB names two
        ("ContractReceivableRetainage", []),  # and none
    ],
)
def test_a_deprecated_concept_is_replaced_only_by_its_one_successor(draft, shared, old, new):
    draft.show("Balances", old)
    causes = draft.audit("0018").causes
    assert [(c.kind, c.singled_out, c.edits[0].after) for c in causes] == [
        ("deprecated", True, f"us-gaap:{name}") for name in new
    ]


def test_brackets_that_were_tagged_as_a_minus_go_into_a_negated_label(sheet):
    assets = {"AssetsCurrent": 1, "Plant": 1, "Goodwill": -1}
    [cause] = sheet(assets=assets, Goodwill=(-77_350, -79_016)).audit().causes
    assert cause.edits[-1].after.preferred_label == "negatedLabel"
    assert cause.message.endswith("Its brackets belong in a negated label.")


def test_one_wrong_sign_leaves_the_label_alone(sheet):
    [cause] = sheet(Goodwill=-77_350).audit().causes
    assert [edit.kind for edit in cause.edits] == ["sign"]


def test_a_scale_takes_its_decimals_back_with_it(sheet):
    draft = sheet(Cash=None)
    draft.fact("Cash", 412_733_000, decimals=-3)
    [edit] = draft.audit().causes[0].edits
    assert (edit.kind, edit.after.value, edit.after.decimals) == ("scale", 412_733, "0")


def test_a_slip_is_found_in_a_sum_that_has_a_wrong_weight_too(sheet):
    added = {"Cash": 1, "Receivables": 1, "Allowance": 1, "Inventory": 1}
    draft = sheet(current=added, Inventory=205_869)
    draft.declare("AssetsCurrent")
    first = [cause for cause in draft.audit().causes if cause.rank == 1]
    assert {(c.kind, c.concept, c.proposed) for c in first} == {
        ("transposition", "us-gaap:Inventory", 250_869)
    }
    assert all('"Allowance"' in cause.message and cause.resolves for cause in first)


def test_a_slip_that_another_sum_shows_is_named_though_its_own_sum_stays_wrong(sheet):
    draft = sheet(Inventory=205_869, Cash=(398_516, 388_120))
    draft.role("Stock", "Disclosure")
    draft.calculation("Stock", "Inventory", ["ex:Raw", "ex:Finished"])
    for concept, value in (("ex:Raw", 100_412), ("ex:Finished", 150_457)):
        draft.fact(concept, value)
    result = draft.audit()
    [cause], [finding] = result.causes, result.findings
    assert (cause.proposed, cause.resolves, cause.reduces) == (250_869, [], [finding.id])
    assert "another fault too" in result.cause_groups[0].message


def test_a_fact_that_lost_its_member_and_so_doubles_the_total_gets_it_back(draft):
    rows = {None: (84_181, 77_870), "ex:NorthMember": (52_713, 48_296)}
    segments(draft, rows | {"ex:SouthMember": (None, 29_574)}).fact("Revenues", 31_468, YEAR)
    cause = draft.audit("all").causes[0]
    assert (cause.kind, cause.reported, cause.singled_out) == ("member", 31_468, True)
    assert list(cause.edits[0].after.dimensions.values()) == ["ex:SouthMember"]
