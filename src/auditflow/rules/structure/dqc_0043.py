"""DQC 0043: the lines of operating cash flow are added or deducted as their nature demands."""

from collections.abc import Iterator, Sequence
from datetime import date

from auditflow.environment import Environment
from auditflow.rules.model import Assertion, Check, Outcome, Rule, dqc
from auditflow.rules.structure.checks import as_far_as_possible, fault
from auditflow.rules.structure.lists import gaap
from auditflow.rules.structure.paths import below, net_weights
from auditflow.rules.wording import quoted
from auditflow.xbrl.amounts import grouped
from auditflow.xbrl.values import CALCULATION, Concept, Fact, local_name

_INCOME_WEIGHT, _SAME_SIGN = dqc("0043", 9873), dqc("0043", 9875)
_OPERATING = "us-gaap:NetCashProvidedByUsedInOperatingActivities"
_CONTINUING = f"{_OPERATING}ContinuingOperations"
_DISCONTINUED = "us-gaap:IncomeLossFromDiscontinuedOperationsNetOfTax"
_PARENT_SHARE = f"{_DISCONTINUED}AttributableToReportingEntity"
_MINORITY_SHARE = f"{_DISCONTINUED}AttributableToNoncontrollingInterest"
_DISCONTINUED_INCOME = frozenset(
    (
        _DISCONTINUED,
        _PARENT_SHARE,
        _MINORITY_SHARE,
        "us-gaap:DiscontinuedOperationIncomeLossFromDiscontinuedOperationBeforeIncomeTax",
    )
)
_INCOME = _DISCONTINUED_INCOME.union(
    gaap(
        """ComprehensiveIncomeNetOfTax
        ComprehensiveIncomeNetOfTaxIncludingPortionAttributableToNoncontrollingInterest
        IncomeLossAttributableToNoncontrollingInterest IncomeLossAttributableToParent
        IncomeLossFromContinuingOperations
        IncomeLossFromContinuingOperationsAttributableToNoncontrollingEntity
        IncomeLossFromContinuingOperationsBeforeIncomeTaxesDomestic
        IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest
        IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterestAndIncomeLossFromEquityMethodInvestments
        IncomeLossFromContinuingOperationsBeforeInterestExpenseInterestIncomeIncomeTaxesExtraordinaryItemsNoncontrollingInterestsNet
        IncomeLossFromContinuingOperationsIncludingPortionAttributableToNoncontrollingInterest
        IncomeLossIncludingPortionAttributableToNoncontrollingInterest
        InvestmentCompanyNetAssetsFromOperationsIncreaseDecrease NetIncomeLoss
        NetIncomeLossAllocatedToGeneralPartners NetIncomeLossAllocatedToLimitedPartners
        NetIncomeLossAttributableToNoncontrollingInterest
        NetIncomeLossAttributableToParentNetOfFederalHomeLoanBankAssessments
        NetIncomeLossAvailableToCommonStockholdersBasic
        NetIncomeLossIncludingPortionAttributableToNonredeemableNoncontrollingInterest ProfitLoss"""
    )
)
# Either a part of the income that the reconciliation starts from, or an adjustment to it.
_EITHER_WAY = gaap(
    "DiscontinuedOperationGainLossOnDisposalOfDiscontinuedOperationNetOfTax "
    "IncomeLossFromSubsidiariesNetOfTax"
)


def sweep(env: Environment) -> Iterator[Check]:
    own = [c for c in env.filing.dts.concepts.values() if not c.standard and c.balance == "credit"]
    income = _INCOME | {concept.name for concept in own if _is_named_income(concept)}
    parts = [_discontinued_signs(env), _income_weights(env, _CONTINUING, _DISCONTINUED_INCOME, -1)]
    if _CONTINUING not in below(env.graph, CALCULATION, [_OPERATING]):
        parts.append(_income_weights(env, _OPERATING, income, 1))
    starts = income.union(_EITHER_WAY)
    if totals := env.facts_of(_OPERATING):
        named = (c.name for c in own if c.is_monetary and "netincome" in local_name(c.name).lower())
        parts.append(_adjustments(env, dqc("0043", 7488), _latest(totals), starts.union(named)))
    elif totals := env.facts_of(_CONTINUING):
        parts.append(_adjustments(env, dqc("0043", 6833), _latest(totals), starts))
    return as_far_as_possible(parts)


def _is_named_income(concept: Concept) -> bool:
    name = local_name(concept.name).lower()
    return "incomeloss" in name and "equitymethod" not in name and "equityincomeloss" not in name


def _latest(totals: Sequence[Fact]) -> Fact:
    """A wrong weight affects every period, and is reported once."""
    return max(totals, key=lambda f: (-len(f.dimensions), f.period.end or date.min, f.period.days))


def _roles(env: Environment, total: str) -> list[str]:
    return list(dict.fromkeys(arc.role for arc in env.graph.children(CALCULATION, total)))


def _adjustments(
    env: Environment, assertion: Assertion, total: Fact, income: frozenset[str]
) -> Iterator[Check]:
    """Going from income to cash, debits are added back and credits are deducted."""
    for role in _roles(env, total.concept):
        weights = net_weights(env.graph, total.concept, role)
        for line, path in below(env.graph, CALCULATION, [total.concept], role, income).items():
            balance = env.filing.dts.concepts[line].balance
            if line in income or balance is None:
                continue
            right = 1 if balance == "debit" else -1
            if weights[line] * right > 0:
                yield assertion.check("consistent", total, statement=role, detail=line, path=path)
                continue
            done = "adds" if weights[line] > 0 else "deducts"
            message = (
                f"The calculation of {quoted(env, total.concept, role)} "
                f"{done if weights[line] else 'both adds and deducts'} {quoted(env, line, role)}, "
                f"a {balance}. Going from income to cash, a {balance} is "
                f"{'added back' if right > 0 else 'deducted'}: make it count once, as "
                f"{right:+}, and check the sign of its values."
            )
            yield assertion.check(
                "violation", total, message, statement=role, detail=line, path=path
            )


def _income_weights(
    env: Environment, total: str, income: frozenset[str], right: int
) -> Iterator[Check]:
    problem = (
        "is deducted in operating cash flow, which starts from income. Give it a weight of +1 and "
        "tag a loss as a negative value; or, if discontinued operations are being taken out, tag "
        f"the total as {_CONTINUING}."
        if right > 0
        else "is added into the operating cash flow of continuing operations, which excludes it. "
        f"Deduct it, or tag the total as {_OPERATING}."
    )
    for role in _roles(env, total):
        weights = net_weights(env.graph, total, role)
        for line, path in below(env.graph, CALCULATION, [total], role).items():
            if line in income:
                wrong = weights[line] * right < 0
                message = f"{quoted(env, line, role)} {problem}" if wrong else ""
                outcome: Outcome = "violation" if wrong else "consistent"
                yield _INCOME_WEIGHT.check(
                    outcome, line, message, statement=role, detail=total, path=path
                )


def _discontinued_signs(env: Environment) -> Iterator[Check]:
    for share in env.numbers_of(_PARENT_SHARE):
        if any(fact.amount for fact in env.aligned(share, _MINORITY_SHARE)):
            continue
        for whole in env.aligned(share, _DISCONTINUED):
            if share.amount * whole.amount >= 0:
                yield _SAME_SIGN.check("consistent", share, related=[whole])
                continue
            problem = (
                f", but {quoted(env, _DISCONTINUED)} is {grouped(whole.amount)}, and no "
                "noncontrolling interest explains the opposite signs. Correct one sign, or tag "
                "the noncontrolling interest's share."
            )
            yield fault(env, _SAME_SIGN, share, problem, related=[whole])


RULE = Rule(
    number="0043",
    title="Incorrect calculation weights in operating cash flows",
    description=(
        "In the calculation of operating cash flow, income and debit adjustments must be added "
        "and credit adjustments deducted, counting weights through every subtotal. Income from "
        "discontinued operations must not be added into the cash flow of continuing operations, "
        "and the parent's share of it must have the sign of the whole unless a noncontrolling "
        "interest is reported."
    ),
    sweep=sweep,
    idle="the filing has no calculation of operating cash flow",
    relies_on=("calculations",),
)
