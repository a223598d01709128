"""Ordinary mistakes in real quarterly reports, one at a time and twenty at once."""

from typing import NamedTuple

import pytest
from support.mistakes import FilingCopy

import auditflow

INLINE, XML = "aapl-q2-2025", "sedg-q1-2024"
AWARD = "ShareBasedCompensationArrangementByShareBasedPaymentAward"
VESTED = f"{AWARD}EquityInstrumentsOtherThanOptionsVestedInPeriod"
HEDGES = "OtherComprehensiveIncomeLossCashFlowHedgeGainLoss"
RSU = ("RestrictedStockUnitsRSUMember",)


class Figure(NamedTuple):
    concept: str
    period: str
    members: tuple[str, ...] = ()


def each_tag(change, *arguments):
    """A mistake is a function that makes it, and returns where a finding must point."""

    def make(filing, figure):
        for tag in filing.tags(*figure):
            change(filing, tag, *arguments)
        return figure

    return make


swapped, flipped = each_tag(FilingCopy.swap_digits), each_tag(FilingCopy.flip_sign)
too_large, too_small = each_tag(FilingCopy.rescale, 3), each_tag(FilingCopy.rescale, -3)
untagged = each_tag(FilingCopy.untag)


def as_percent(filing, figure):
    filing.rescale(filing.tags(*figure)[0], 2)
    return figure


def moved_to_receivables(filing, figure):
    """The statement still foots. The note that breaks the line down does not."""
    each_tag(FilingCopy.add, -25_000_000)(filing, figure)
    receivables = figure._replace(concept="AccountsReceivableNetCurrent")
    each_tag(FilingCopy.add, 25_000_000)(filing, receivables)
    return figure


def second_value(filing, figure):
    tags = filing.tags(*figure)
    filing.swap_digits(tags[-1] if tags[1:] else filing.repeat(tags[0]))
    return figure


def context_a_year_early(filing, figure):
    tag = filing.tags(*figure)[0]
    filing.shift_context(tag.get("contextRef"), -1)
    return Figure("", filing.period(tag))


def fact_a_year_late(filing, figure):
    [tag] = filing.tags(*figure)
    filing.shift_fact(tag, 1)
    return figure._replace(period=filing.period(tag))


# Apple's periods, and then SolarEdge's.
END, START = "2025-03-29", "2024-09-28"
QUARTER, HALF, LAST_QUARTER = f"2024-12-29/{END}", f"2024-09-29/{END}", "2023-12-31/2024-03-30"
MARCH, DECEMBER = "2024-03-31", "2023-12-31"
Q1, LAST_Q1 = f"2024-01-01/{MARCH}", "2023-01-01/2023-03-31"
CASH = "CashCashEquivalentsRestrictedCashAndRestrictedCashEquivalents"
DILUTED_SHARES = "WeightedAverageNumberOfDilutedSharesOutstanding"

MISTAKES = {
    "a comparative that still foots": (
        moved_to_receivables,
        Figure("InventoryNet", START),
        Figure("InventoryNet", DECEMBER),
    ),
    "a fact a year off": (
        fact_a_year_late,
        Figure("OtherLiabilitiesNoncurrent", END),
        Figure("Goodwill", MARCH),
    ),
    "scale in a note": (
        too_small,
        Figure("PropertyPlantAndEquipmentGross", END),
        Figure("InventoryWorkInProcessNetOfReserves", MARCH),
    ),
    "scale in weighted shares": (
        too_small,
        Figure(DILUTED_SHARES, HALF),
        Figure(DILUTED_SHARES, Q1),
    ),
    "scale in a percentage": (
        as_percent,
        Figure("RevenueRemainingPerformanceObligationPercentage", END),
        Figure("EffectiveIncomeTaxRateReconciliationAtFederalStatutoryIncomeTaxRate", Q1),
    ),
    "scale on the cover": (
        too_large,
        Figure("EntityCommonStockSharesOutstanding", "2025-04-18"),
        Figure("EntityCommonStockSharesOutstanding", "2024-05-01"),
    ),
    "scale on a statement": (
        too_large,
        Figure("PaymentsToAcquirePropertyPlantAndEquipment", HALF),
        Figure("PaymentsToAcquirePropertyPlantAndEquipment", Q1),
    ),
    "net income with two values": (
        second_value,
        Figure("NetIncomeLoss", QUARTER),
        Figure("NetIncomeLoss", Q1),
    ),
    "total assets untagged": (untagged, Figure("Assets", START), Figure("Assets", DECEMBER)),
    "diluted EPS untagged": (
        untagged,
        Figure("EarningsPerShareDiluted", QUARTER),
        Figure("EarningsPerShareDiluted", Q1),
    ),
    "an EPS that does not follow": (
        swapped,
        Figure("EarningsPerShareBasic", HALF),
        Figure("EarningsPerShareBasic", Q1),
    ),
    "the equity roll-forward": (
        swapped,
        Figure(
            "AdjustmentsRelatedToTaxWithholdingForShareBasedCompensation",
            QUARTER,
            ("CommonStockIncludingAdditionalPaidInCapitalMember",),
        ),
        Figure("StockRepurchasedDuringPeriodValue", Q1),
    ),
    "the cash roll-forward": (swapped, Figure(CASH, START), Figure(CASH, DECEMBER)),
    "the award roll-forward": (
        swapped,
        Figure(VESTED, HALF, RSU),
        Figure(VESTED, Q1, RSU),
    ),
    "a note that does not foot": (
        swapped,
        Figure("InventoryFinishedGoodsNetOfReserves", END),
        Figure("GovernmentAuthoritiesReceivableCurrent", MARCH),
    ),
    "a note's roll-forward or members": (
        swapped,
        Figure("RevenueFromContractWithCustomerExcludingAssessedTax", QUARTER, ("IPhoneMember",)),
        Figure("ProductWarrantyAccrualPayments", Q1),
    ),
    "swapped digits on a statement": (
        swapped,
        Figure("AccountsPayableCurrent", END),
        Figure("AccountsPayableCurrent", MARCH),
    ),
    "a sign on a statement": (
        flipped,
        Figure("IncreaseDecreaseInInventories", HALF),
        Figure("IncreaseDecreaseInInventories", Q1),
    ),
    "a sign in other comprehensive income": (
        flipped,
        Figure(f"{HEDGES}ReclassificationAfterTax", HALF),
        Figure(f"{HEDGES}AfterReclassificationAndTaxParent", Q1),
    ),
    "a context a year off": (
        context_a_year_early,
        Figure("GrossProfit", LAST_QUARTER),
        Figure("GrossProfit", LAST_Q1),
    ),
}
CASES = [(name, mistake) for name in (INLINE, XML) for mistake in MISTAKES]


def audit_with(mistakes, name, shared, folder):
    """The findings' figures, and for each mistake the one that it must give."""
    filing, wrong = FilingCopy(shared / "filings" / f"{name}.zip"), {}
    for mistake in mistakes:
        make, *figures = MISTAKES[mistake]
        wrong[mistake] = make(filing, figures[name == XML])
    result = auditflow.audit(filing.save(folder / "draft.zip"), rules="tieout", offline=True)
    return [finding.focus or finding for finding in result.findings], wrong


def points_at(found, figure):
    """A number with no tag has no period. Any figure of a mistyped context will do."""
    named = (member for member in (found.dimensions or {}).values() if ":" in member)
    members = sorted(member.rpartition(":")[2] for member in named)
    if not figure.concept:
        return found.period == figure.period
    return (found.concept or "").endswith(f":{figure.concept}") and (
        found.period is None or (found.period, members) == (figure.period, sorted(figure.members))
    )


@pytest.mark.parametrize("name", [INLINE, XML])
def test_the_untouched_filings_have_no_finding_on_these_figures(shared, tmp_path, name):
    found, _ = audit_with([], name, shared, tmp_path)
    figures = [each[1 + (name == XML)] for each in MISTAKES.values()]
    assert not [figure for figure in figures if any(points_at(each, figure) for each in found)]


@pytest.mark.parametrize("name, mistake", CASES)
def test_one_mistake(shared, tmp_path, name, mistake):
    found, wrong = audit_with([mistake], name, shared, tmp_path)
    assert any(points_at(each, wrong[mistake]) for each in found)


@pytest.fixture(scope="module")
def audits():
    return {}


@pytest.mark.parametrize("name, mistake", CASES)
def test_twenty_at_once(shared, tmp_path, audits, name, mistake):
    if name not in audits:
        audits[name] = audit_with(MISTAKES, name, shared, tmp_path)
    found, wrong = audits[name]
    assert any(points_at(each, wrong[mistake]) for each in found)
