"""The cover's dates, shares and symbols, and what a report must tag."""

from functools import partial

from support.dqc_cases import case
from support.draft import BEFORE, LAST_YEAR, NOW, PARENT_CHILD, YEAR, prefixed

END, FORM = "dei:DocumentPeriodEndDate", "dei:DocumentType"
SHARES, FLOAT, SYMBOL = (
    f"dei:{name}"
    for name in ("EntityCommonStockSharesOutstanding", "EntityPublicFloat", "TradingSymbol")
)
LATER, LAST_QUARTER = "2026-02-15", "2025-10-01/2025-12-31"
EVENT = {"SubsequentEventTypeAxis": "SubsequentEventMember"}
COMMON = {"StatementClassOfStockAxis": "CommonStockMember"}
CYBERSECURITY = "cyd:CybersecurityRiskManagementProcessesIntegratedFlag"


def restate(draft, concept, value, period=YEAR):
    """Replaces a fact of the draft's cover."""
    draft.facts = [fact for fact in draft.facts if fact[0] != prefixed(concept)]
    draft.text(concept, value, period)


def flag(draft, name):
    draft.declare(f"ex:{name}", type="xbrli:booleanItemType")
    draft.text(f"ex:{name}", "true")


def statements(draft):
    """The totals by which a 10-K's three main statements are known."""
    draft.show("CashFlows", "NetCashProvidedByUsedInOperatingActivities")
    draft.fact("NetCashProvidedByUsedInOperatingActivities", 7, YEAR)
    draft.show("Income", "NetIncomeLoss")
    draft.fact("NetIncomeLoss", 5, YEAR)


@case("0005", (17, SHARES))
def shares_before_the_year_end(draft, wrong):
    draft.fact(SHARES, 900, "2025-12-30" if wrong else NOW, unit="shares")


@case("0005", (48, END))
def an_event_within_the_year(draft, wrong):
    draft.fact("Cash", 5, NOW if wrong else "2026-01-01", EVENT)


@case("0005", (49, "Cash"))
def a_forecast_of_the_past(draft, wrong):
    forecast = {"srt:StatementScenarioAxis": "srt:ScenarioForecastMember"}
    draft.fact("Cash", 5, NOW if wrong else "2026-01-01", forecast)


@case("0005", (17, SHARES), status="not_applicable")
def a_registration_statement_is_left_out(draft, wrong):
    restate(draft, FORM, "10-Q" if wrong else "S-1")
    draft.fact(SHARES, 900, BEFORE, unit="shares")


@case("0006", (14, "SegmentReportingDisclosureTextBlock"))
def a_note_for_one_quarter(draft, wrong):
    draft.text("dei:DocumentFiscalPeriodFocus", "FY")
    draft.text("SegmentReportingDisclosureTextBlock", "Two.", LAST_QUARTER if wrong else YEAR)
    draft.text("ecd:MtrlTermsOfTrdArrTextBlock", "None.", LAST_QUARTER)


def a_short_year(excuse, draft, wrong):
    draft.text("dei:DocumentFiscalPeriodFocus", "FY")
    restate(draft, "dei:EntityRegistrantName", "Test Co", LAST_QUARTER)
    if not wrong:
        excuse(draft)


for excuse in (
    partial(flag, name="InceptionDate"),
    lambda draft: draft.text("dei:DocumentTransitionReport", "true"),
    lambda draft: restate(draft, FORM, "10-KT"),
):
    case("0006", (14, "dei:EntityRegistrantName"), status="not_applicable")(
        partial(a_short_year, excuse)
    )


@case("0033", (2, "dei:AmendmentFlag"))
def a_fact_in_last_years_context(draft, wrong):
    draft.text("dei:AmendmentFlag", "false", LAST_YEAR if wrong else YEAR)
    draft.fact(FLOAT, 5_000_000, "2025-06-30")
    draft.text("dei:EntityAddressCityOrTown", "Reno", "2026-01-01/2026-02-15", EVENT)


def a_stale_date(stale, near, draft, wrong):
    restate(draft, END, stale if wrong else near)


for days in ((BEFORE, NOW), ("2025-12-27", "2025-12-28"), ("2026-01-06", "2026-01-05")):
    case("0036", (1, END))(partial(a_stale_date, *days))


def shares_at_two_scales(counts, draft, wrong):
    draft.fact(SHARES, counts[not wrong], "2026-03-31", unit="shares")
    draft.fact("CommonStockSharesOutstanding", 1000, unit="shares")
    draft.fact("CommonStockSharesOutstanding", 1, "2025-12-30", unit="shares")  # too old


for counts in ((99_001, 99_000), (98, 99)):
    case("0095", (9528, SHARES))(partial(shares_at_two_scales, counts))


@case("0095", (9528, SHARES), status="not_applicable")
def a_split_explains_the_shares(draft, wrong):
    draft.fact(SHARES, 500_000, LATER, unit="shares")
    draft.fact("CommonStockSharesOutstanding", 1000, unit="shares")
    draft.fact("StockholdersEquityNoteStockSplitConversionRatio1", 500, YEAR, unit="pure")
    if not wrong:
        draft.fact("StockIssuedDuringPeriodSharesStockSplits", 499_000, YEAR, unit="shares")


@case("0146", (9870, "CostOfRevenue"))
def income_for_the_last_quarter(draft, wrong):
    for line, amount in {"Revenues": 9, "CostOfRevenue": 4, "GrossProfit": 5}.items():
        draft.arc(PARENT_CHILD, "Operations", "IncomeStatementAbstract", line)
        draft.fact(line, amount, LAST_QUARTER)
        if not (wrong and line == "Revenues"):
            draft.fact(line, 4 * amount, YEAR)


def a_symbol(bad, good, dims, draft, wrong):
    draft.text(SYMBOL, bad if wrong else good, dims=dims)
    preferred = {"StatementClassOfStockAxis": "ex:SeriesAMember"}
    draft.text(SYMBOL, "TSTpA", dims=preferred)
    draft.text("dei:Security12bTitle", "Series A Preferred Stock", dims=preferred)


for row in (("N/A", "TST", None), ("NA", "NAT", None), ("T$T", "T.A", None), ("t", "T", COMMON)):
    case("0162", (10084, SYMBOL))(partial(a_symbol, *row))


@case("0192", (10620, "dei:EntityFilerCategory"))
def a_balance_sheet_without_its_scale(draft, wrong):
    statements(draft)
    draft.text("dei:EntityFilerCategory", "Large Accelerated Filer")
    draft.arc(PARENT_CHILD, "BalanceSheet", "AssetsAbstract", "Assets")
    draft.fact("Assets", 999_999 if wrong else 1_000_000)


@case("0202", (10702, FORM))
def no_cybersecurity(draft, wrong):
    if not wrong:
        draft.text(CYBERSECURITY, "true")


@case("0202", (10702, FORM), status="not_applicable")
def cybersecurity_before_it_was_due(draft, wrong):
    restate(draft, END, "2024-12-15" if wrong else "2024-12-14")


def shares_issued(outstanding, remedy, draft, wrong):
    draft.fact(outstanding, 900, unit="shares")
    draft.fact(outstanding, 800, BEFORE, unit="shares")
    draft.fact("CommonStockSharesIssued", 900, dims=COMMON, unit="shares")  # which does not count
    if not wrong:
        remedy(draft)


def tagged(concept, dims=None):
    return lambda draft: draft.fact(concept, 950, dims=dims, unit="shares")


EQUITY = {"StatementEquityComponentsAxis": "CommonStockMember"}
for number, outstanding, remedy in (
    (10736, "CommonStockSharesOutstanding", tagged("CommonStockSharesIssued")),
    (10736, "CommonStockSharesOutstanding", tagged("SharesIssued", COMMON)),
    (10737, "SharesOutstanding", tagged("SharesIssued", EQUITY)),
):
    case("0212", (number, outstanding))(partial(shares_issued, outstanding, remedy))
case("0212", (10737, "SharesOutstanding"), status="not_applicable")(
    partial(shares_issued, "SharesOutstanding", partial(flag, name="SharesIssuedNotDisclosed"))
)


def shares_authorized(outstanding, remedy, draft, wrong):
    draft.text(SYMBOL, "TST")
    draft.fact(outstanding, 900, unit="shares")
    draft.fact("CommonStockSharesIssued", 900, unit="shares")
    if not wrong:
        remedy(draft)


for number, outstanding, remedy in (
    (10738, "CommonStockSharesOutstanding", tagged("CommonStockSharesAuthorized", COMMON)),
    (10738, "CommonStockSharesOutstanding", lambda d: d.text("dei:NoTradingSymbolFlag", "true")),
    (
        10739,
        "SharesOutstanding",
        lambda d: d.text("CommonStockSharesAuthorizedUnlimited", "Unlimited"),
    ),
):
    case("0212", (number, outstanding))(partial(shares_authorized, outstanding, remedy))


def a_public_float(is_small, revenue, amounts, draft, wrong):
    draft.text("dei:EntitySmallBusiness", str(is_small).lower())
    draft.fact("InterestAndFeeIncomeLoansAndLeases", revenue, YEAR)
    draft.fact(FLOAT, amounts[not wrong], "2025-06-30")


for row in (
    (False, 5, (999_999, 10**6)),
    (False, 5, (10**13 + 1, 10**13)),
    (True, 5, (999, 1000)),
    (True, 99_999_999, (700_000_000, 699_999_999)),
    (True, 100_000_000, (250_000_001, 250_000_000)),
):
    case("0222", (10750, FLOAT))(partial(a_public_float, *row))
