from functools import partial

from support.dqc_cases import case
from support.draft import LAST_YEAR, NOW, PARENT_CHILD, YEAR

RETAINED, PAID_IN = "RetainedEarningsMember", "AdditionalPaidInCapitalMember"
CASH, IN_STOCK = "DividendsCommonStockCash", "DividendsCommonStockStock"
EXCESS = "AdjustmentsToAdditionalPaidInCapitalDividendsInExcessOfRetainedEarnings"
STOCK_ISSUED = "StockIssuedDuringPeriodValueStockDividend"
DECLARED, PAYABLE = "CommonStockDividendsPerShareDeclared", "DividendsPayableAmountPerShare"
DECLARED_ON = "DividendsPayableDateDeclaredDayMonthAndYear"
RECORDED_ON = "DividendsPayableDateOfRecordDayMonthAndYear"
PAID_ON = "DividendPayableDateToBePaidDayMonthAndYear"
FIRST, SECOND = ({"DividendsAxis": f"ex:O2025Q{n}DividendsMember"} for n in (1, 2))
Q1, Q2 = "2025-01-01/2025-03-31", "2025-04-01/2025-06-30"


def per_share(draft, concept=DECLARED, period=YEAR, dims=None, **inline):
    draft.fact(concept, "0.25", period, dims, 2, "USD/shares", **inline)


def a_row_of_equity(concept, wrong_row, right_row, draft, wrong):
    for member, value in (wrong_row if wrong else right_row).items():
        draft.fact(concept, value, YEAR, member and {"StatementEquityComponentsAxis": member})


for number, *row in (
    (10134, CASH, {RETAINED: -90}, {RETAINED: 90}),
    (10135, CASH, {PAID_IN: 90}, {PAID_IN: 60, RETAINED: 30}),
    (10136, CASH, {PAID_IN: -90}, {PAID_IN: 0, RETAINED: 90}),
    (10137, IN_STOCK, {RETAINED: 90, None: 90}, {RETAINED: 90, PAID_IN: -5, None: 90}),
    (10138, CASH, {"CommonStockMember": 90}, {"CommonStockMember": 0, RETAINED: 90}),
    (10145, EXCESS, {PAID_IN: -90}, {PAID_IN: 90, RETAINED: -90}),
    (10146, EXCESS, {None: -90}, {None: 90}),
    (10152, STOCK_ISSUED, {RETAINED: 90}, {RETAINED: -90, PAID_IN: 90}),
):
    case("0178", (number, row[0]))(partial(a_row_of_equity, *row))


@case("0178", (10150, DECLARED))
def the_class_says_more_than_the_concept(draft, wrong):
    member = "CommonStockMember" if wrong else "CommonClassAMember"
    per_share(draft, dims={"StatementClassOfStockAxis": member})


@case("0179", (10139, DECLARED), (10139, DECLARED))
def dividends_are_told_apart_on_their_axis(draft, wrong):
    per_share(draft, dims={"ex:DividendDeclaredAxis": "ex:MarchMember"} if wrong else FIRST)
    highest = {"srt:RangeAxis": "srt:MaximumMember"}
    per_share(draft, dims=highest | ({} if wrong else {"dei:LegalEntityAxis": "ex:BankMember"}))


@case("0179", (10140, DECLARED_ON))
def a_dividend_is_declared_before_it_is_recorded(draft, wrong):
    draft.text(DECLARED_ON, "2025-03-16" if wrong else "2025-03-15", Q1, FIRST)
    draft.text(RECORDED_ON, "2025-03-15", YEAR, FIRST)
    draft.text(PAID_ON, "2025-03-31", YEAR, FIRST)
    draft.text(DECLARED_ON, "2025-06-01", YEAR, SECOND)


@case("0179", (10141, DECLARED), inline=True)
def a_dividend_per_share_is_not_scaled(draft, wrong):
    per_share(draft, scale=3 if wrong else 0)


@case("0179", (10142, DECLARED))
def a_dividend_is_declared_for_a_reporting_period(draft, wrong):
    per_share(draft, period="2025-12-30/2025-12-30" if wrong else "2025-12-31/2025-12-31")
    per_share(draft, period=Q1)
    per_share(draft, period=LAST_YEAR)


@case("0179", (10143, DECLARED))
def each_dividend_has_its_member(draft, wrong):
    per_share(draft, period=Q1, dims=FIRST)
    per_share(draft, period=Q2, dims=FIRST if wrong else SECOND)
    for period in (Q1, Q2):
        per_share(draft, period=period, dims=FIRST | {"StatementClassOfStockAxis": "ex:BMember"})


def payable_until_paid(concept, paid, too_late, in_time, draft, wrong):
    draft.text(concept, paid, YEAR, FIRST)
    per_share(draft, PAYABLE, too_late if wrong else in_time, FIRST)
    per_share(draft, PAYABLE, NOW, SECOND)


for row in (
    (PAID_ON, "2025-03-30", "2025-03-31", "2025-03-30"),
    ("DividendsPayableDateToBePaidMonthAndYear", "2025-02", "2025-03-04", "2025-03-03"),
):
    case("0179", (10144, PAYABLE))(partial(payable_until_paid, *row))


@case("0179", (10151, RECORDED_ON))
def a_date_names_its_dividend(draft, wrong):
    draft.text(RECORDED_ON, "2025-03-15", YEAR, {} if wrong else FIRST)


def statements_show_what_is_declared(role, heading, draft, wrong):
    draft.arc(PARENT_CHILD, role, heading, DECLARED)
    per_share(draft)
    draft.role("Dividends", "Disclosure")
    draft.arc(PARENT_CHILD, role if wrong else "Dividends", heading, PAYABLE)
    per_share(draft, PAYABLE, NOW)


for number, *row in (
    (10147, "Income", "IncomeStatementAbstract"),
    (10154, "EquityParenthetical", "StatementOfStockholdersEquityAbstract"),
):
    case("0180", (number, PAYABLE))(partial(statements_show_what_is_declared, *row))


def what_is_not_paid_is_declared(paid, charged, declared, draft, wrong):
    draft.declare("ex:DividendsPerShareNotDisclosed", type="xbrli:booleanItemType")
    draft.text("ex:DividendsPerShareNotDisclosed", "false")
    draft.fact(paid, 80, YEAR)
    draft.fact(charged, 90, YEAR)
    for concept in (paid, charged):
        draft.fact(concept, 70, LAST_YEAR)
    if not wrong:
        per_share(draft, declared)


for number, *row in (
    (10148, "PaymentsOfDividendsCommonStock", CASH, DECLARED),
    (
        10149,
        "PaymentsOfDividendsPreferredStockAndPreferenceStock",
        "DividendsPreferredStock",
        "PreferredStockDividendsPerShareDeclared",
    ),
):
    case("0180", (number, row[0]))(partial(what_is_not_paid_is_declared, *row))


@case("0193", (10153, DECLARED))
def a_member_names_its_dividend(draft, wrong):
    for name in ("O2025" if wrong else "O2025A", "S2025", "O2025M13Partial"):
        per_share(draft, dims={"DividendsAxis": f"ex:{name}DividendsMember"})
