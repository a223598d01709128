"""Faults of a calculation, and of a table's members."""

from support.draft import LAST_YEAR, SUM, YEAR

PRODUCTS = "srt:ProductOrServiceAxis"
SALES = {"ex:ToolsMember": (61_407, 58_113), "ex:PartsMember": (23_958, 20_746)}
SERVICE = {"ex:ServiceMember": (8_172, 9_534)}
ALL_ADDED = {"Cash": 1, "Receivables": 1, "Allowance": 1, "Inventory": 1}


def first(draft):
    cause = draft.audit().causes[0]
    assert not cause.tied
    return cause.kind, cause.concept.partition(":")[2], cause.proposed


def revenue(draft, members, values):
    draft.cube("Income", ["Revenues"], {PRODUCTS: members})
    for column, period in enumerate((YEAR, LAST_YEAR)):
        draft.fact("Revenues", (93_537, 88_393)[column], period)
        for member, amounts in values.items():
            if amounts[column] is not None:
                draft.fact("Revenues", amounts[column], period, {PRODUCTS: member})
    return draft


def test_a_child_that_is_on_the_statement_but_not_in_the_calculation(sheet):
    draft = sheet(current={"Cash": 1, "Receivables": 1, "Inventory": 1})
    assert first(draft) == ("missing_child", "Allowance", -1)


def test_a_child_that_is_counted_again_beside_its_subtotal(sheet):
    draft = sheet(assets={"AssetsCurrent": 1, "Plant": 1, "Goodwill": 1, "Cash": 1})
    assert first(draft) == ("double_count", "Cash", None)


def test_balances_tell_a_wrong_weight_from_a_wrong_sign(sheet, draft):
    draft.declare("AssetsCurrent", balance="debit")
    draft.declare("Allowance", balance="credit")
    assert first(sheet(current=ALL_ADDED)) == ("weight", "Allowance", -1)


def test_a_weight_that_the_balances_forbid_is_never_proposed(sheet, draft):
    draft.declare("AssetsCurrent", balance="debit")
    draft.declare("Allowance", balance="credit")
    causes = sheet(Allowance=(-3_218, -2_907)).audit().causes
    assert {cause.kind for cause in causes} == {"sign"}


def test_the_standard_calculation_tells_a_wrong_weight_from_a_wrong_sign(sheet, draft):
    draft.arc(SUM, "Standard", "AssetsCurrent", "Allowance", standard=True, weight=-1)
    cause = sheet(current=ALL_ADDED).audit().causes[0]
    assert (cause.kind, cause.proposed) == ("weight", -1)
    assert "FASB's standard calculations give it this weight." in cause.evidence


def test_a_sum_that_foots_in_the_other_period_clears_its_weights(sheet):
    assert [cause.kind for cause in sheet(Allowance=-3_218).audit().causes] == ["sign"]


def test_a_member_that_the_table_does_not_list(draft):
    revenue(draft, list(SALES), SALES | SERVICE)
    assert first(draft) == ("missing_member", "ServiceMember", None)


def test_a_member_that_has_no_value_this_year(draft):
    revenue(draft, [*SALES, *SERVICE], SALES | {"ex:ServiceMember": (None, 9_534)})
    assert first(draft) == ("missing_member", "ServiceMember", 8_172)


def test_a_subtotal_that_is_listed_beside_its_members(draft):
    values = SALES | SERVICE | {"ex:GoodsMember": (85_365, 78_859)}
    revenue(draft, list(values), values)
    assert first(draft) == ("double_count", "GoodsMember", None)


def test_a_fact_on_the_wrong_member(draft):
    values = SALES | {"ex:ServiceMember": (None, 9_534)}
    revenue(draft, list(values), values)
    draft.fact("Revenues", 8_172, YEAR)
    cause = draft.audit().causes[0]
    assert (cause.kind, cause.reported, cause.dimensions) == ("member", 8_172, {})
    assert "(Service Member)" in cause.message


def test_lines_beside_a_subtotal_that_has_no_calculation_are_moved_under_it(draft):
    lines = {"Cash": 412_733, "Inventory": 250_869, "AssetsCurrent": 663_602, "Plant": 180_411}
    draft.calculation("Balance", "Assets", list(lines))
    for line, value in (lines | {"Assets": 844_013}).items():
        draft.fact(line, value)
    cause = draft.audit().causes[0]
    assert (cause.kind, cause.label) == ("double_count", "Assets Current")
    assert 'list "Inventory" and "Cash" under "Assets Current"' in cause.message


def test_changes_in_assets_that_are_all_tagged_as_printed_are_one_mistake(draft):
    printed = [41_733, -25_869, 6_602, -18_411, 9_057, 3_148, -7_796]
    changes = {f"IncreaseDecreaseInAsset{number}": value for number, value in enumerate(printed)}
    draft.calculation("Flows", "Operating", {"Profit": 1} | dict.fromkeys(changes, -1))
    for line, value in (changes | {"Profit": 500_321, "Operating": 500_321 + sum(printed)}).items():
        draft.fact(line, value, YEAR)
    assert draft.audit().causes[0].message.startswith("7 mistakes together")


def test_a_member_of_a_line_in_a_calculation_that_the_table_does_not_list(draft):
    draft.calculation("Income", "GrossProfit", {"Revenues": 1, "CostOfRevenue": -1})
    draft.cube("Income", ["Revenues", "CostOfRevenue", "GrossProfit"], {PRODUCTS: list(SALES)})
    for member, (amount, _) in (SALES | SERVICE).items():
        draft.fact("Revenues", amount, YEAR, {PRODUCTS: member})
    draft.fact("CostOfRevenue", 40_216, YEAR)
    draft.fact("GrossProfit", 53_321, YEAR)
    cause = draft.audit("0118").causes[0]
    assert (cause.kind, cause.concept) == ("missing_member", "ex:ServiceMember")
