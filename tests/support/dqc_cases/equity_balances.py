from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, NOW

AXIS, EQUITY = "StatementEquityComponentsAxis", "StockholdersEquity"


def columns(draft, *facts, role="Equity"):
    """`facts` are (concept, member, value), and may go on to the period and the unit."""
    draft.cube(role, [fact[0] for fact in facts], {AXIS: [fact[1] for fact in facts]})
    for concept, member, value, *rest in facts:
        period, unit = (*rest, *(NOW, "USD")[len(rest) :])
        draft.fact(concept, value, period, {AXIS: member}, unit=unit)


def a_balance_is_tagged_as_equity(concept, member, draft, wrong):
    columns(draft, (concept if wrong else EQUITY, member, 500), (concept, member, 0, BEFORE))


for number, *row in (
    (10628, "CommonStockValue", "CommonStockMember"),
    (10629, "PreferredStockValue", "PreferredStockMember"),
    (10630, "RetainedEarningsAccumulatedDeficit", "RetainedEarningsUnappropriatedMember"),
    (10631, "TreasuryStockCommonValue", "TreasuryStockCommonMember"),
    (10632, "AdditionalPaidInCapital", "AdditionalPaidInCapitalMember"),
    (
        10633,
        "AccumulatedOtherComprehensiveIncomeLossNetOfTax",
        "AccumulatedTranslationAdjustmentMember",
    ),
    (10635, "MinorityInterest", "AociAttributableToNoncontrollingInterestMember"),
):
    case("0196", (number, row[0]))(partial(a_balance_is_tagged_as_equity, *row))


@case("0196", (10632, "SharesIssued"))
def only_columns_of_stock_count_shares(draft, wrong):
    member = "AdditionalPaidInCapitalMember" if wrong else "CommonStockMember"
    columns(
        draft,
        ("SharesIssued", member, 500, NOW, "shares"),
        ("TreasuryStockCommonShares", "TreasuryStockCommonMember", 20, NOW, "shares"),
        ("AociTaxAttributableToParent", "AccumulatedOtherComprehensiveIncomeMember", 30),
        ("CommonStockValue", "ex:FoundersMember", 40),
    )


@case("0196", (10630, "ex:AdjustedBalance"))
def an_extension_may_stand_beside_the_balance(draft, wrong):
    member = "RetainedEarningsMember"
    columns(
        draft, ("ex:AdjustedBalance", member, 450), (EQUITY, member, 500, BEFORE if wrong else NOW)
    )
    columns(draft, (EQUITY, "AdditionalPaidInCapitalMember", 70))


@case("0196", (10629, "InvestmentOwnedAtFairValue"))
def a_note_may_have_holdings_of_stock(draft, wrong):
    columns(draft, (EQUITY, "PreferredStockMember", 500))
    draft.role("Holdings", "Statement" if wrong else "Disclosure")
    columns(draft, ("InvestmentOwnedAtFairValue", "PreferredStockMember", 90), role="Holdings")
