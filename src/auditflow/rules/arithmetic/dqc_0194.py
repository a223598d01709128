"""DQC 0194: changes in a component of equity that cannot be negative."""

from collections.abc import Iterator

from auditflow.environment import Environment
from auditflow.rules.arithmetic.queries import EQUITY_COMPONENTS, gaap, without
from auditflow.rules.arithmetic.signs import not_negative
from auditflow.rules.dqc_0015 import allows_negatives
from auditflow.rules.model import Check, Rule, dqc
from auditflow.rules.wording import quoted
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.values import PRESENTATION, Fact

_ISSUES = (
    "Acquisitions",
    "ConversionOfUnits",
    "DividendReinvestmentPlan",
    "EmployeeBenefitPlan",
    "EmployeeStockOwnershipPlan",
    "IssuedForServices",
    "NewIssues",
    "Other",
    "PurchaseOfAssets",
    "RestrictedStockAwardGross",
    "ShareBasedCompensation",
    "ShareBasedCompensationForfeited",
    "ShareBasedCompensationGross",
    "StockOptionsExercised",
)
_OF_ANY_STOCK = (
    *(f"StockIssuedDuringPeriod{unit}{kind}" for kind in _ISSUES for unit in ("Value", "Shares")),
    "AmortizationOfESOPAward",
    "ShareBasedCompensationArrangementByShareBasedPaymentAwardOptionsForfeituresInPeriod",
    "ShareBasedCompensationArrangementByShareBasedPaymentAwardOptionsGrantsInPeriod",
    "ShareBasedCompensationArrangementByShareBasedPaymentAwardOptionsGrantsInPeriodGross",
    "SharesOutstanding",
    "StockDividendsShares",
    "StockGrantedDuringPeriodValueSharebasedCompensation",
    "StockGrantedDuringPeriodValueSharebasedCompensationForfeited",
    "StockGrantedDuringPeriodValueSharebasedCompensationGross",
    "StockIssuedDuringPeriodSharesEmployeeStockPurchasePlans",
    "StockIssuedDuringPeriodSharesRestrictedStockAwardForfeited",
    "StockIssuedDuringPeriodSharesReverseStockSplits",
    "StockIssuedDuringPeriodSharesStockSplits",
    "StockIssuedDuringPeriodValueEmployeeStockPurchasePlan",
    "StockIssuedDuringPeriodValueRestrictedStockAwardForfeitures",
    "StockIssuedDuringPeriodValueStockDividend",
    "StockRedeemedOrCalledDuringPeriodShares",
    "StockRedeemedOrCalledDuringPeriodValue",
    "StockRepurchasedAndRetiredDuringPeriodShares",
    "StockRepurchasedAndRetiredDuringPeriodValue",
    "StockRepurchasedDuringPeriodShares",
    "StockRepurchasedDuringPeriodValue",
    "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest",
    "TreasuryStockRetiredCostMethodAmount",
    "TreasuryStockRetiredParValueMethodAmount",
    "TreasuryStockSharesRetired",
)
_OF_MINORITY = (
    "MinorityInterestDecreaseFromDistributionsToNoncontrollingInterestHolders",
    "MinorityInterestDecreaseFromRedemptions",
    "NoncontrollingInterestDecreaseFromDeconsolidation",
    "NoncontrollingInterestIncreaseFromBusinessCombination",
    "NoncontrollingInterestIncreaseFromSaleOfParentEquityInterest",
    "NoncontrollingInterestIncreaseFromSubsidiaryEquityIssuance",
)
_MINORITY = (
    "us-gaap:NoncontrollingInterestMember",
    "us-gaap:AociIncludingPortionAttributableToNoncontrollingInterestMember",
)


def sweep(env: Environment) -> Iterator[Check]:
    for number, stock in ((10621, "CommonStock"), (10636, "PreferredStock")):
        for name in (*_OF_ANY_STOCK, f"{stock}SharesOutstanding", f"{stock}DividendsShares"):
            for fact in env.numbers_of(gaap(name)):
                if fact.member(EQUITY_COMPONENTS) == gaap(f"{stock}Member"):
                    yield _check(env, number, fact)
    facts = [fact for name in _OF_MINORITY for fact in env.numbers_of(gaap(name))]
    yield from (_check(env, 10637, f) for f in facts if f.member(EQUITY_COMPONENTS) in _MINORITY)
    # Last, and only where they could make a finding: FASB's relationships may be missing.
    for fact in facts:
        member = fact.member(EQUITY_COMPONENTS) or ""
        doubtful = fact.amount < 0 and member.startswith("us-gaap:") and member not in _MINORITY
        if doubtful and member in env.taxonomy.derived(_minority_members):
            yield _check(env, 10637, fact)


def _minority_members(standard: Dts) -> frozenset[str]:
    graph = standard.graph
    return frozenset(m for root in _MINORITY for m in graph.descendants(PRESENTATION, root))


def _check(env: Environment, number: int, fact: Fact) -> Check:
    others = fact._replace(dimensions=without(fact.dimensions, EQUITY_COMPONENTS))
    allowed = allows_negatives(env, others) or bool(fact.member(gaap("StatementClassOfStockAxis")))
    when = f"on {quoted(env, fact.member(EQUITY_COMPONENTS) or '')}" if fact.amount < 0 else ""
    return not_negative(env, dqc("0194", number), fact, when, allowed)


RULE = Rule(
    number="0194",
    title="Negative values on equity components",
    description=(
        "Balances, issues, forfeitures and repurchases must not be below zero on the common stock "
        "member (10621) or the preferred stock member (10636), nor increases and decreases on a "
        "member for noncontrolling interests (10637). A class of stock excuses a fact, and so do "
        "the other dimensions that excuse rule 0015."
    ),
    sweep=sweep,
    idle="none of the rule's concepts is reported on a component of equity that it covers",
)
