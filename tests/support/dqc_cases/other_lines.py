"""Totals, and the "other" amounts within them."""

from support.dqc_cases import case


@case("0228", (10921, "ShortTermBorrowings"))
def other_exceeds_its_total(draft, wrong):
    for dims in ({}, {"StatementBusinessSegmentsAxis": "ex:EastMember"}):
        draft.fact("ShortTermBorrowings", 100, dims=dims)
        draft.fact("OtherShortTermBorrowings", 101 if wrong or dims else 99, dims=dims)
    draft.fact("LiabilitiesCurrent", 7)
    draft.fact("OtherLiabilitiesCurrent", 7)


@case("0230", (10923, "AssetsCurrent"))
def the_other_of_another_total(draft, wrong):
    other = "OtherAssets" if wrong else "OtherAssetsCurrent"
    draft.calculation("BalanceSheet", "AssetsCurrent", ["Cash", other])
    draft.calculation("BalanceSheet", "Assets", ["AssetsCurrent", "OtherAssetsNoncurrent"])
    draft.calculation("BalanceSheet", "OperatingExpenses", ["InterestExpenseOther"])


@case("0231", (10924, "ShortTermBorrowings"))
def a_total_beside_its_other(draft, wrong):
    draft.calculation("BalanceSheet", "LiabilitiesCurrent", ["ShortTermBorrowings"])
    total = "LiabilitiesCurrent" if wrong else "ShortTermBorrowings"
    draft.calculation("BalanceSheet", total, ["OtherShortTermBorrowings"])
