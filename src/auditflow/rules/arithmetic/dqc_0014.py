"""DQC 0014: concepts that may be negative on a member, but not in total."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import gaap, undimensioned
from auditflow.rules.arithmetic.signs import not_negative
from auditflow.rules.model import Check, Rule, dqc

_LEVEL_3 = "FairValueMeasurementWithUnobservableInputsReconciliation"

# The DQC's choice, by assertion.
CONCEPTS = {
    2695: "CostOfGoodsAndServicesSold",
    2697: "CostOfRevenue",
    2786: "DerivativeFairValueOfDerivativeLiability",
    2787: "DerivativeLiabilities",
    2788: f"{_LEVEL_3}RecurringBasisAssetValue",
    2789: f"{_LEVEL_3}sRecurringBasisLiabilityValue",
    2790: "LiabilitiesFairValueDisclosure",
    2791: "AmortizationOfIntangibleAssets",
    2792: "DerivativeFairValueOfDerivativeLiabilityAmountNotOffsetAgainstCollateral",
    2793: "DerivativeAssets",
    2794: f"{_LEVEL_3}RecurringBasisAssetTransfersOutOfLevel3",
    2795: "DerivativeFairValueOfDerivativeAssetAmountOffsetAgainstCollateral",
    2796: "DerivativeFairValueOfDerivativeLiabilityAmountOffsetAgainstCollateral",
    2797: "DerivativeFairValueOfDerivativeAssetAmountNotOffsetAgainstCollateral",
    2798: "DerivativeLiabilityFairValueGrossAsset",
    2799: "FinancialInstrumentsOwnedAtFairValue",
    2800: "DerivativeAssetFairValueGrossLiability",
    2801: "CashDividendsPaidToParentCompany",
    2802: "DerivativeFairValueOfDerivativeAsset",
    2803: "DerivativeLiabilitiesCurrent",
    2804: "InvestmentsFairValueDisclosure",
    2805: "CashDividendsPaidToParentCompanyByConsolidatedSubsidiaries",
    2806: "DerivativeCollateralObligationToReturnCash",
    2807: "Goodwill",
    2808: "LoansAndLeasesReceivableAllowance",
    2809: f"{_LEVEL_3}RecurringBasisAssetTransfersIntoLevel3",
    3003: "PriceRiskDerivativeLiabilitiesAtFairValue",
    3004: "DerivativeAssetsNoncurrent",
    3005: "ConversionOfStockSharesConverted1",
    3006: "ConversionOfStockAmountConverted1",
    3007: "OtherLiabilitiesNoncurrent",
    3009: "ConversionOfStockSharesIssued1",
    3096: f"{_LEVEL_3}LiabilityTransfersOutOfLevel3",
    7651: "RevenueFromContractWithCustomerIncludingAssessedTax",
    7652: "RevenueFromContractWithCustomerExcludingAssessedTax",
    9093: "CostOfGoodsAndServiceExcludingDepreciationDepletionAndAmortization",
}


def sweep(env: Environment) -> Iterator[Check]:
    for number, name in CONCEPTS.items():
        for fact in undimensioned(env, gaap(name)):
            yield not_negative(env, dqc("0014", number), fact, "without a dimension")


RULE = Rule(
    number="0014",
    title="Negative values without dimensions",
    description=(
        "Some concepts, such as revenue, cost of revenue, goodwill and derivative assets, may be "
        "negative on a member, but must not be below zero in a fact with no dimension."
    ),
    sweep=sweep,
    idle="none of the rule's concepts is reported without a dimension",
)
