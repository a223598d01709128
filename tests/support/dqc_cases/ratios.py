"""Percentages, banks' capital and amounts per share."""

from functools import partial

from support.dqc_cases import case
from support.dqc_cases.cover import LAST_QUARTER
from support.draft import NOW, YEAR

CONCENTRATION = "ConcentrationRiskPercentage1"
STATUTORY = "EffectiveIncomeTaxRateReconciliationAtFederalStatutoryIncomeTaxRate"
CAPITAL, RATIO = "TierOneRiskBasedCapital", "ToRiskWeightedAssets"
ADEQUATE, WELL = f"{CAPITAL}RequiredForCapitalAdequacy", f"{CAPITAL}RequiredToBeWellCapitalized"
EARNINGS, SHARES = "EarningsPerShareBasic", "WeightedAverageNumberOfSharesOutstandingBasic"
INCOME = "NetIncomeLossAvailableToCommonStockholdersBasic"


def ratio(draft, concept, value, period=NOW, dims=None, **inline):
    draft.fact(concept, value, period, dims, decimals=4, unit="pure", **inline)


def a_percentage_as_printed(concept, values, draft, wrong):
    ratio(draft, concept, values[not wrong], YEAR)
    ratio(draft, "EffectiveIncomeTaxRateContinuingOperations", 25, YEAR)
    ratio(draft, "InvestmentOwnedPercentOfNetAssets", 25)


for row in (
    (CONCENTRATION, (3700, "0.37")),
    (CONCENTRATION, ("10.01", 10)),
    (STATUTORY, (21, "0.21")),
):
    case("0091", (9376, row[0]))(partial(a_percentage_as_printed, *row))


@case("0139", (9855, CAPITAL + RATIO))
def a_capital_ratio_as_printed(draft, wrong):
    ratio(draft, CAPITAL + RATIO, "8.5" if wrong else "0.085")
    ratio(draft, CAPITAL + RATIO, 2, dims={"srt:ConsolidatedEntitiesAxis": "ex:TrustMember"})
    ratio(draft, "StockholdersEquityNoteStockSplitConversionRatio1", 3, YEAR)


def out_of_order(smaller, larger, excess, draft, wrong):
    tag = partial(ratio, draft) if RATIO in smaller else draft.fact
    limit = "0.08" if RATIO in smaller else 800
    tag(smaller, excess if wrong else limit)
    tag(larger, limit)


for number, reported, *row in (
    (9856, ADEQUATE, ADEQUATE, CAPITAL, 801),
    (9857, "Assets", "RiskWeightedAssets", "Assets", 801),
    (9858, WELL + RATIO, ADEQUATE + RATIO, WELL + RATIO, "0.085"),
    (9859, WELL, ADEQUATE, WELL, 850),
    (9860, CAPITAL + RATIO, ADEQUATE + RATIO, CAPITAL + RATIO, "0.6"),
):
    case("0139", (number, reported))(partial(out_of_order, *row))


@case("0157", (10077, CAPITAL + RATIO), inline=True)
def a_capital_ratio_scaled_twice(draft, wrong):
    ratio(draft, CAPITAL + RATIO, "0.12" if wrong else 12, scale=-2)
    ratio(draft, "SupplementaryLeverageRatio", "0.005")  # which has no scale


def per_share(draft, concepts, values, period=YEAR):
    draft.fact(concepts[0], values[0], period, decimals=2, unit="USD/shares")
    draft.fact(concepts[1], values[1], period, decimals=-3)
    draft.fact(concepts[2], values[2], period, decimals=-3, unit="shares")


def earnings_per_share(values, draft, wrong):
    draft.text("dei:DocumentFiscalPeriodFocus", "FY")
    per_share(draft, (EARNINGS, INCOME, SHARES), (values[not wrong], 2_000_000, 1_000_000))
    per_share(draft, (EARNINGS, INCOME, SHARES), ("0.60", 500_000, 1_000_000), LAST_QUARTER)


for values in (("2.02", "2.01"), ("1.98", "1.99"), ("-2.00", "2.00")):
    case("0227", (10920, EARNINGS))(partial(earnings_per_share, values))


@case("0227", (10920, EARNINGS), status="not_applicable")
def earnings_under_the_two_class_method(draft, wrong):
    per_share(draft, (EARNINGS, INCOME, SHARES), ("1.90", 2_000_000, 1_000_000))
    if not wrong:
        draft.fact("UndistributedEarningsLossAvailableToCommonShareholdersBasic", 5, YEAR)


@case("0227", (10920, "ExtinguishmentOfDebtGainLossPerShareNetOfTax"))
def a_gain_per_share(draft, wrong):
    gain = "ExtinguishmentOfDebtGainLoss{}NetOfTax"
    names = (gain.format("PerShare"), gain.format(""), SHARES)
    per_share(draft, names, ("0.50", 500_000, 1000 if wrong else 1_000_000))
