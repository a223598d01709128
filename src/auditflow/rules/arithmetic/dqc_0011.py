"""DQC 0011: the balance sheet's lines of equity agree with the statement of equity's columns."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.arithmetic.equivalents import Equivalent
from auditflow.rules.arithmetic.queries import EQUITY_COMPONENTS, gaap
from auditflow.rules.model import Check, Rule, dqc

_EQUITY = "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest"
_AOCI = "AccumulatedOtherComprehensiveIncome"


def _row(concept: str, member: str, weight: int = 1, line: str = _EQUITY) -> Equivalent:
    return Equivalent(gaap(concept), gaap(line), EQUITY_COMPONENTS, gaap(f"{member}Member"), weight)


_EQUIVALENTS = {
    6820: _row(f"{_AOCI}LossNetOfTax", _AOCI),
    6821: _row(
        f"{_AOCI}LossDefinedBenefitPensionAndOtherPostretirementPlansNetOfTax",
        "AccumulatedDefinedBenefitPlansAdjustment",
        -1,
    ),
    6822: _row(
        f"{_AOCI}LossForeignCurrencyTranslationAdjustmentNetOfTax",
        "AccumulatedTranslationAdjustment",
    ),
    6824: _row("CommonStockValue", "CommonStock"),
    6825: _row("AdditionalPaidInCapital", "AdditionalPaidInCapital"),
    6826: _row("MinorityInterest", "NoncontrollingInterest"),
    6827: _row("TreasuryStockValue", "TreasuryStock", -1),
    6828: _row("RetainedEarningsAccumulatedDeficit", "RetainedEarnings"),
    6829: _row("StockholdersEquity", "Parent"),
    6830: _row("RetainedEarningsUnappropriated", "RetainedEarningsUnappropriated"),
    6831: _row("NetIncomeLoss", "RetainedEarnings", line="ProfitLoss"),
    6832: _row("NetIncomeLoss", "Parent", line="ProfitLoss"),
    9292: _row("TreasuryStockCommonValue", "TreasuryStockCommon", -1),
    9293: _row("TreasuryStockPreferredValue", "TreasuryStockPreferred", -1),
}


def sweep(env: Environment) -> Iterator[Check]:
    for number, equivalent in _EQUIVALENTS.items():
        for fact, twin in equivalent.pairs(env):
            if not (fact.dimensions or fact.is_nil or twin.is_nil):
                yield equivalent.check(env, dqc("0011", number), fact, twin)


RULE = Rule(
    number="0011",
    title="Equity lines and equity components",
    description=(
        "A line of equity, such as retained earnings or treasury stock, must equal total equity on "
        "the matching member of the equity components axis, to within two units of precision. Net "
        "income must equal profit or loss on retained earnings and on the parent."
    ),
    sweep=sweep,
    idle="no line of equity is also given as a component of total equity",
)
