"""DQC 0009: one amount cannot exceed another, as shares issued cannot those authorized."""

from collections.abc import Iterator
from functools import partial

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import added, coarsest, excused, gaap, judged
from auditflow.rules.model import Check, Relation, Rule, dqc
from auditflow.rules.wording import quoted, reported
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import Fact

_PLAN = "DefinedBenefitPlan"
_UNDERFUNDED = f"{_PLAN}PensionPlansWithAccumulatedBenefitObligationsInExcessOfPlanAssetsAggregate"
_CONTRIBUTIONS = f"{_PLAN}ExpectedFutureEmployerContributions"
_UNDISTRIBUTED = "UndistributedEarningsOfForeignSubsidiaries"
_UNRECOGNIZED = "DeferredTaxLiabilityNotRecognizedAmountOfUnrecognizedDeferredTaxLiability"

# By assertion: the smaller, and the larger.
_PAIRS = {
    15: ("CommonStockSharesOutstanding", "CommonStockSharesAuthorized"),
    19: ("PreferredStockSharesOutstanding", "PreferredStockSharesIssued"),
    21: ("CommonStockSharesIssued", "CommonStockSharesAuthorized"),
    22: ("PreferredStockSharesIssued", "PreferredStockSharesAuthorized"),
    23: ("PreferredStockSharesOutstanding", "PreferredStockSharesAuthorized"),
    24: ("CommonStockSharesOutstanding", "CommonStockSharesIssued"),
    40: (f"{_UNDERFUNDED}AccumulatedBenefitObligation", f"{_PLAN}AccumulatedBenefitObligation"),
    41: (f"{_UNDERFUNDED}FairValueOfPlanAssets", f"{_PLAN}FairValueOfPlanAssets"),
    42: (f"{_UNDERFUNDED}ProjectedBenefitObligation", f"{_PLAN}BenefitObligation"),
    45: (f"{_CONTRIBUTIONS}RemainderOfFiscalYear", f"{_CONTRIBUTIONS}CurrentFiscalYear"),
    46: (f"{_PLAN}AccumulatedBenefitObligation", f"{_PLAN}BenefitObligation"),
    47: (f"{_UNRECOGNIZED}{_UNDISTRIBUTED}", _UNDISTRIBUTED),
}
_SPLITS = (
    "StockIssuedDuringPeriodSharesStockSplits",
    "StockIssuedDuringPeriodSharesReverseStockSplits",
    "StockholdersEquityNoteStockSplitConversionRatio1",
)
_SPLIT = "a stock split may restate the shares, and not the number authorized"


def sweep(env: Environment) -> Iterator[Check]:
    split = len({fact.value for name in _SPLITS for fact in env.facts_of(gaap(name))}) > 1
    for number, (smaller, larger) in _PAIRS.items():
        for fact in env.numbers_of(gaap(smaller)):
            for limit in env.aligned(fact, gaap(larger)):
                relation = Relation("identity", fact, "<=", added([limit]), coarsest(fact, limit))
                check = judged(dqc("0009", number), relation, partial(_message, env, fact, limit))
                restated = split and larger == "CommonStockSharesAuthorized"
                yield excused(check, _SPLIT) if restated else check


def _message(env: Environment, fact: Fact, limit: Fact) -> str:
    return (
        f"{reported(env, fact)}, but it cannot exceed {quoted(env, limit.concept)}, "
        f"{grouped(limit.amount)}. Check the scale of each, and that their tags are not swapped."
    )


RULE = Rule(
    number="0009",
    title="One amount cannot exceed another",
    description=(
        "Shares outstanding cannot exceed those issued, nor either of them those authorized (15 "
        "to 24); a part of a pension obligation, of plan assets or of a year's contributions "
        "cannot exceed the whole (40 to 46); and the unrecognized tax on foreign earnings cannot "
        "exceed those earnings (47). Common shares authorized are skipped after a stock split."
    ),
    sweep=sweep,
    idle="none of the rule's pairs is reported",
)
