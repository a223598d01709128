from auditflow.environment import Environment
from auditflow.environment.facts import grouped_by
from auditflow.rules.dqc import dqc_rule
from auditflow.rules.dqc.plans import PLAN_FORMS, PREFIX, may_be_a_plan, plan
from auditflow.rules.kit import Conditions, fail, require
from auditflow.xbrl.values import local_name

RULE = dqc_rule(
    "0226",
    "US-GAAP concepts in a benefit plan's report",
    kind="structure",
    idle="the filing is not an 11-K, or the taxonomy is older than 2024",
)

_CHANGE = "ChangeInNetAssetAvailableForBenefit"
# Where the plans' taxonomy does not simply put its own words before the same name.
_EQUIVALENTS = {
    "AssetsNet": "NetAssetAvailableForBenefit",
    "Assets": "Asset",
    "Liabilities": "Liability",
    "OtherAssets": "OtherAsset",
    "OtherLiabilities": "OtherLiability",
    "OtherReceivables": "OtherReceivable",
    "InvestmentsFairValueDisclosure": "InvestmentExcludingPlanInterestInMasterTrustFairValue",
    "InvestmentOwnedAtFairValue": "InvestmentExcludingPlanInterestInMasterTrustFairValue",
    "InvestmentOwnedAtCost": "InvestmentExcludingPlanInterestInMasterTrustCost",
    "InvestmentOwnedBalanceShares": "InvestmentNumberOfShares",
    "InvestmentIncomeInterest": f"{_CHANGE}IncreaseForInterestIncomeOnInvestment",
    "InvestmentIncomeDividend": f"{_CHANGE}IncreaseForDividendIncomeOnInvestment",
    "GeneralAndAdministrativeExpense": f"{_CHANGE}DecreaseForAdministrativeExpense",
}


@RULE.assertion(10791, forms=PLAN_FORMS, since=2024)
def no_us_gaap_lines(env: Environment) -> Conditions:
    """An 11-K must tag its facts with FASB's taxonomy for employee benefit plans, not with the
    concepts of us-gaap. It may use the axes and members of us-gaap. Applies from the 2024
    taxonomy."""
    if not may_be_a_plan(env):
        return
    yield require(True, None)
    facts = (fact for fact in env.facts if fact.concept.startswith("us-gaap:"))
    for concept, (first, *rest) in grouped_by(facts, lambda fact: fact.concept).items():
        name = local_name(concept)
        choices = (plan(_EQUIVALENTS.get(name, name)), f"{PREFIX}:{name}")
        is_known = name in _EQUIVALENTS
        right = choices[0] if is_known else next(filter(env.concept, choices), None)
        yield fail(
            first,
            "{reported} with {concept}, but a plan's report takes no lines from us-gaap. Use "
            + ("{right}." if right else "a concept of {prefix}, or else an extension."),
            concept=concept,
            right=right,
            prefix=f"the taxonomy for employee benefit plans ({PREFIX})",
        ).citing(related=rest)
