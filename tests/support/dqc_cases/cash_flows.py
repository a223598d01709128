from functools import partial

from support.dqc_cases import case
from support.dqc_cases.calculations import add_up, another_line, another_total
from support.draft import LAST_YEAR, PARENT_CHILD, YEAR

HEADING = "StatementOfCashFlowsAbstract"
CASH = "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"
CHANGE = f"{CASH}PeriodIncreaseDecreaseIncludingExchangeRateEffect"
EXCHANGE = f"EffectOfExchangeRateOn{CASH}"
NET = "NetCashProvidedByUsedIn"
OPERATING, INVESTING, FINANCING = (
    f"{NET}{kind}Activities" for kind in ("Operating", "Investing", "Financing")
)
LINES = {
    OPERATING: "ProceedsFromCustomers",
    INVESTING: "ProceedsFromSaleOfBuildings",
    FINANCING: "ProceedsFromIssuanceOfCommonStock",
}


def statement(draft, total, lines):
    draft.arc(PARENT_CHILD, "CashFlows", HEADING, total)
    add_up(draft, "CashFlows", total, lines)


def accrual(section, line, draft, wrong):
    draft.fact(line, 30 if wrong else 0, YEAR)
    draft.fact(line, 0, LAST_YEAR)
    statement(draft, section, [LINES[section], line])


for number, *row in [
    (6834, FINANCING, "StockIssuedDuringPeriodValueNewIssues"),
    (7503, INVESTING, "GainLossOnInvestments"),
]:
    case("0044", (number, row[1]))(partial(accrual, *row))


@case("0044", (7503, "GainLossOnInvestments"))
def nil_accrual(draft, wrong):
    draft.fact("GainLossOnInvestments", None if wrong else 0, YEAR)
    statement(draft, INVESTING, [LINES[INVESTING], "GainLossOnInvestments"])


def line_of_another_section(home, section, draft, wrong):
    lines = [LINES[home if wrong else section], "ProceedsFromFederalHomeLoanBankAdvances"]
    statement(draft, f"{section}ContinuingOperations", lines)


for number, *row in [
    (6835, OPERATING, INVESTING),
    (6836, FINANCING, INVESTING),
    (6837, INVESTING, FINANCING),
    (6838, OPERATING, FINANCING),
]:
    case("0045", (number, LINES[row[0]]))(partial(line_of_another_section, *row))

for number, total, line in [
    (6841, "ContinuingOperations", EXCHANGE),
    (7480, "DiscontinuedOperations", f"{EXCHANGE}DisposalGroupIncludingDiscontinuedOperations"),
]:
    case("0046", (number, line))(partial(another_total, NET + total, CHANGE, line, 1))

ROLLED = "GoodwillPeriodIncreaseDecrease"
case("0047", (7481, ROLLED))(partial(another_line, OPERATING, ROLLED, "GoodwillImpairmentLoss", 1))


@case("0048", (7482, HEADING))
def calculation_that_stops_short(draft, wrong):
    draft.text("dei:EntityEmergingGrowthCompany", "false")
    statement(draft, OPERATING, [LINES[OPERATING]])
    if not wrong:  # one of several statements is enough
        add_up(draft, "SubsidiaryCashFlows", CHANGE, [FINANCING])


@case("0048", (7482, HEADING))
def no_calculation(draft, wrong):
    draft.arc(PARENT_CHILD, "CashFlows", HEADING, CHANGE)
    if not wrong:
        statement(draft, f"{NET}ContinuingOperations", [f"{OPERATING}ContinuingOperations"])
        statement(draft, f"{NET}DiscontinuedOperations", ["ex:FromDisposals"])


@case("0048", (7482, HEADING), status="not_applicable")
def emerging_growth_company(draft, wrong):
    draft.text("dei:EntityEmergingGrowthCompany", "false" if wrong else "true")
    statement(draft, "ex:Change", [OPERATING])


def discontinued_beside_its_section(section, draft, wrong):
    part = section.removeprefix("Net") + "DiscontinuedOperations"
    statement(draft, CHANGE, [section, part] if wrong else [section])
    statement(draft, section, [LINES[section]] if wrong else [LINES[section], part])


for number, section in [(7498, INVESTING), (7499, OPERATING), (7500, FINANCING)]:
    case("0061", (number, section))(partial(discontinued_beside_its_section, section))


@case("0062", (7501, None))
def extension_for_the_change(draft, wrong):
    statement(draft, "ex:Change" if wrong else CHANGE, [OPERATING])


@case("0155", (10072, EXCHANGE))
def exchange_effect_left_out(draft, wrong):
    draft.fact(EXCHANGE, 3, YEAR)
    draft.show("CashFlows", EXCHANGE)
    statement(draft, CHANGE, [OPERATING] if wrong else [OPERATING, EXCHANGE])
