"""Wrong numbers, and numbers in the wrong place."""

import decimal

import pytest
from support.draft import BEFORE, NOW

import auditflow


def named(result):
    return [(c.kind, c.concept.removeprefix("us-gaap:"), c.proposed) for c in result.causes]


def test_a_clean_filing_has_no_causes(sheet):
    result = sheet().audit()
    assert (result.findings, result.causes, result.cause_groups) == ([], [], [])


@pytest.mark.parametrize(
    ("wrong", "kind"),
    [
        (-96_541, "sign"),
        (96_541_000, "scale"),
        (96_541_000_000, "scale"),
        (69_541, "transposition"),
    ],
)
def test_a_slip_is_named_with_the_right_value(sheet, wrong, kind):
    result = sheet(Receivables=wrong).audit()
    assert named(result)[0] == (kind, "Receivables", 96_541)
    cause = result.causes[0]
    assert (cause.period, cause.reported, cause.tied) == (NOW, wrong, False)
    assert cause.resolves == [finding.id for finding in result.findings]


def test_two_wrong_signs_in_one_sum_do_not_absorb_each_other(draft):
    draft.non_negative = {"Cash": "1", "RestrictedCash": "2"}
    draft.fact("Cash", -106_005, BEFORE)
    draft.fact("RestrictedCash", -605, BEFORE)
    for role, total in (("Balance", "ex:AllCash"), ("Flows", "ex:ClosingCash")):
        draft.fact(total, 106_610, BEFORE)
        draft.calculation(role, total, ["Cash", "RestrictedCash"])
    assert sorted(set(named(draft.audit()))) == [
        ("sign", "Cash", 106_005),
        ("sign", "RestrictedCash", 605),
    ]


def test_one_cause_accounts_for_the_findings_of_several_rules(sheet):
    result = sheet(Goodwill=-77_350).audit()
    assert sorted(finding.case.rule for finding in result.findings) == ["0015", "0126"]
    (group,) = result.cause_groups
    assert sorted(group.findings) == sorted(finding.id for finding in result.findings)
    assert named(result) == [("sign", "Goodwill", 77_350)]
    assert "-77,350 should be 77,350" in result.causes[0].message


def test_separate_mistakes_are_separate_groups(sheet):
    result = sheet(Cash=-412_733, Plant=1_804_112_000).audit()
    first = {(c.kind, c.label, len(c.resolves)) for c in result.causes if c.rank == 1}
    assert first == {("sign", "Cash", 1), ("scale", "Plant", 1)}
    assert len(result.cause_groups) == 2


def test_a_mistake_in_every_period_is_repaired_in_every_period(sheet):
    result = sheet(Inventory=(250_869_000, 231_445_000)).audit()
    assert named(result)[0] == ("scale", "Inventory", 250_869)
    assert "from 231,445,000 to 231,445" in result.causes[0].changes[1]


def test_a_lone_mistyped_digit_is_a_tie_that_spares_the_cleared_subtotal(sheet):
    result = sheet(Goodwill=77_450).audit()
    assert sorted(named(result)) == [
        ("digit", "Assets", 2_638_487),
        ("digit", "Goodwill", 77_350),
        ("digit", "Plant", 1_804_012),
    ]
    assert all(cause.tied and cause.rank == 1 for cause in result.causes)
    assert "cannot tell 3 causes apart" in result.cause_groups[0].message


def test_a_duplicate_settles_a_mistyped_digit(sheet):
    draft = sheet(Goodwill=77_450)
    draft.fact("Goodwill", 77_350)
    result = draft.audit()
    assert named(result)[0] == ("digit", "Goodwill", 77_350)
    assert not result.causes[0].tied


def test_a_repair_changes_every_copy_of_a_fact(sheet):
    draft = sheet(Cash=-412_733)
    draft.fact("Cash", -413_000, decimals=-3)
    changes = draft.audit().causes[0].changes
    assert "to 412,733" in changes[0]
    assert "to 413,000" in changes[1]


def test_the_total_is_not_blamed_for_a_gap_that_nothing_explains(sheet):
    result = sheet(Plant=1_751_689).audit()
    (group,) = result.cause_groups
    assert (result.causes, group.status) == ([], "unexplained")
    assert '"Plant"' in group.message
    assert '"Assets Current"' not in group.message  # its own sum clears it


def test_the_total_is_blamed_when_two_sums_ask_for_the_same_value(sheet):
    result = sheet(AssetsCurrent=702_178).audit()
    assert named(result) == [("total", "AssetsCurrent", 756_925)]
    assert len(result.causes[0].resolves) == 2


def test_negative_goodwill_is_not_offered_whatever_the_rules(sheet):
    draft = sheet(Assets=2_638_387 - 2 * 77_350)
    for rules in ("0126", "core"):
        assert ("sign", "Goodwill", -77_350) not in named(draft.audit(rules))


def test_a_negative_value_is_repaired_with_the_weight_that_makes_up_for_it(sheet):
    assets = {"AssetsCurrent": 1, "Plant": 1, "Goodwill": -1}
    result = sheet(assets=assets, Goodwill=(-77_350, -79_016)).audit()
    assert named(result) == [("sign", "Goodwill", 77_350)]
    assert "weights reversed" in result.causes[0].message
    assert len(result.causes[0].resolves) == 2


def test_several_wrong_signs_in_one_sum_are_one_repair(sheet):
    cause = sheet(Cash=-412_733, Inventory=-250_869).audit().causes[0]
    assert cause.message.startswith("2 mistakes together")
    assert [change.split()[1] for change in cause.changes] == ["us-gaap:Cash", "us-gaap:Inventory"]


def test_a_fact_on_the_wrong_period_is_moved(sheet):
    draft = sheet(Inventory=None)
    draft.fact("Inventory", 250_869, BEFORE)
    cause = draft.audit().causes[0]
    assert (cause.kind, cause.period, cause.reported) == ("period", BEFORE, 250_869)
    assert f"it belongs to {NOW}" in cause.message


def test_a_fact_that_strayed_into_the_period_is_sent_back(sheet):
    draft = sheet(Inventory=(250_869, None))
    draft.fact("Inventory", 231_445, NOW)
    cause = draft.audit().causes[0]
    assert (cause.kind, cause.period, cause.reported) == ("period", NOW, 231_445)
    assert f"it belongs to {BEFORE}" in cause.message


def test_swapped_periods_are_swapped_back(sheet):
    assert named(sheet(Cash=(388_120, 412_733)).audit())[0] == ("period", "Cash", 412_733)


def test_a_line_that_is_not_tagged_this_year_is_named(sheet):
    assert named(sheet(Inventory=None).audit()) == [("missing_fact", "Inventory", 250_869)]


def test_the_explanation_is_the_same_whatever_the_decimal_context(sheet):
    path = sheet(Goodwill=77_450, Cash=-412_733).write()
    usual = auditflow.audit(path, rules="core", offline=True)
    with decimal.localcontext(prec=3):
        again = auditflow.audit(path, rules="core", offline=True)
    assert usual.causes
    assert (again.causes, again.cause_groups) == (usual.causes, usual.cause_groups)
