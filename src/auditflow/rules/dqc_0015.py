"""DQC 0015: concepts that cannot be negative."""

import re
from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.model import Check, Relation, Rule, dqc
from auditflow.rules.wording import quoted, reported
from auditflow.xbrl.values import Fact, local_name

_ADJUSTMENT = re.compile("adjust|basisswap|consolidat|eliminat|netting|reclass|reconcili|unfunded")
_MEMBERS = frozenset(
    f"us-gaap:{name}Member"
    for name in (
        "AboveMarketLeases",
        "AccumulatedNetGainLossFromDesignatedOrQualifyingCashFlowHedges",
        "AccumulatedNetUnrealizedInvestmentGainLoss",
        "CorporateNonSegment",
        "DeferredDerivativeGainLoss",
        "DischargeOfDebt",
        "ExchangeOfStockForStock",
        "FairValueConcentrationOfRiskMarketRiskManagementEffectsOnIncomeOrNetAssets",
        "UnallocatedFinancingReceivables",
    )
)
_AXES = frozenset(
    f"us-gaap:{name}Axis"
    for name in (
        "AdjustmentsForChangeInAccountingPrinciple",
        "AdjustmentsForNewAccountingPronouncements",
        "ChangeInAccountingEstimateByType",
        "ErrorCorrectionsAndPriorPeriodAdjustmentsRestatementByRestatementPeriodAndAmount",
        "InvestmentIdentifier",
        "PartnerCapitalComponents",
        "PartnerTypeOfPartnersCapitalAccount",
        "StatementBusinessSegments",
        "StatementEquityComponents",
    )
)
_PAIRS = frozenset(
    ("srt:ConsolidatedEntitiesAxis", f"srt:{name}Member")
    for name in (
        "GuarantorSubsidiaries",
        "NonGuarantorSubsidiaries",
        "ParentCompany",
        "Subsidiaries",
        "SubsidiaryIssuer",
    )
) | {
    (
        "us-gaap:FairValueByMeasurementBasisAxis",
        "us-gaap:ChangeDuringPeriodFairValueDisclosureMember",
    )
}


def allows_negatives(env: Environment, fact: Fact) -> bool:
    """Whether a dimension marks the fact as an adjustment, an elimination or the like."""
    return any(
        axis in _AXES
        or member in _MEMBERS
        or (axis, member) in _PAIRS
        or (member in env.filing.dts.concepts and _ADJUSTMENT.search(local_name(member).lower()))
        for axis, member in fact.dimensions
    )


def sweep(env: Environment) -> Iterator[Check]:
    numbers = [fact for fact in env.facts if fact.value is not None]
    listed = env.taxonomy.non_negative if numbers else {}
    return (_check(env, fact, listed[fact.concept]) for fact in numbers if fact.concept in listed)


def examine(env: Environment, fact: Fact) -> Iterator[Check]:
    if number := env.taxonomy.non_negative.get(fact.concept):
        check = _check(env, fact, number)
        if check.outcome == "skipped":
            message = f"{reported(env, fact)}, and a dimension allows a negative value."
            check = check._replace(outcome="consistent", message=message, expected=fact.amount)
        yield check
    else:
        message = f"{quoted(env, fact.concept)} may have either sign: it is not on the DQC's list."
        yield dqc("0015", 0).check("consistent", fact, message, expected=fact.amount)


def _check(env: Environment, fact: Fact, number: str) -> Check:
    assertion = dqc("0015", number)
    relation = Relation("sign", fact, ">=")
    if allows_negatives(env, fact):
        if fact.amount < 0:
            return assertion.check("skipped", fact, "a dimension allows a negative value")
        return assertion.check("consistent", fact, expected=fact.amount)
    if fact.amount >= 0:
        return assertion.check("consistent", fact, relation=relation, expected=fact.amount)
    message = (
        f"{reported(env, fact)}, but this concept cannot be negative. If the statement shows it "
        "in brackets, tag a positive value and give the line a negated label."
    )
    return assertion.check(
        "violation", fact, message, relation=relation, expected=fact.amount.copy_abs()
    )


RULE = Rule(
    number="0015",
    title="Negative values",
    description=(
        "A fact must not be below zero when its concept is on the DQC's list of concepts that "
        "cannot be negative. Facts on adjustment, elimination, segment and equity-component "
        "dimensions are excused."
    ),
    sweep=sweep,
    examine=examine,
    idle="no fact has a concept on the DQC's list",
)
