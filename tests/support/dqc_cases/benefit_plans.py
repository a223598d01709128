"""An employee benefit plan's report on Form 11-K."""

from functools import partial

from support.dqc_cases import case
from support.draft import NOW, Typed

PLANS, PLAN = "dei:LegalEntityAxis", "ex:EBP001Member"


def plan(name):
    return f"us-gaap-ebp:EmployeeBenefitPlan{name}"


NET_ASSETS = plan("NetAssetAvailableForBenefit")
STATEMENT = plan("StatementOfNetAssetAvailableForBenefitTable")
TRUST_AXIS = plan("NonconsolidatedMasterTrustAndPlanInterestInMasterTrustAxis")
TRUST = plan("NonconsolidatedMasterTrustMember")
FAIR, CONTRACT = plan("InvestmentFairValue"), plan("InvestmentContractValue")
OWN_FAIR = plan("InvestmentExcludingPlanInterestInMasterTrustFairValue")
OWN_CONTRACT = plan("InvestmentExcludingPlanInterestInMasterTrustContractValue")


def cover(draft, twice=("DocumentType", "AmendmentFlag", "DocumentPeriodEndDate"), member=PLAN):
    draft.facts[:2] = []
    values = {"DocumentType": "11-K", "AmendmentFlag": "false", "DocumentPeriodEndDate": NOW}
    for name, value in values.items():
        draft.text(f"dei:{name}", value)
        if name in twice:
            draft.text(f"dei:{name}", value, dims={PLANS: member})


def amount(draft, concept, dims=None, value=5):
    draft.fact(concept, value, dims={PLANS: PLAN, **(dims or {})})


def table(draft, name, items, axes=None, member=PLAN):
    axes = {PLANS: [member], **(axes or {})}
    draft.cube(name.rpartition("Plan")[2], items, axes, name, {PLANS: "dei:EntityDomain"})


@case("0190", (10600, "dei:DocumentType"))
def plan_concepts_in_a_10_k(draft, wrong):
    draft.fact(NET_ASSETS if wrong else "Assets", 5)


@case("0190", (10601, OWN_FAIR))
def the_plans_own_in_the_trusts_table(draft, wrong):
    cover(draft)
    concept = OWN_FAIR if wrong else FAIR
    table(draft, plan("MasterTrustTable"), [concept])
    amount(draft, concept)


def total_without_a_part(total, part, draft, wrong):
    cover(draft)
    table(draft, STATEMENT, [total] if wrong else [total, part])
    amount(draft, total)
    amount(draft, part)


case("0190", (10602, FAIR))(partial(total_without_a_part, FAIR, OWN_FAIR))
case("0190", (10603, CONTRACT))(partial(total_without_a_part, CONTRACT, OWN_CONTRACT))


@case("0190", (10604, NET_ASSETS))
def the_trust_in_the_plans_statement(draft, wrong):
    cover(draft)
    table(
        draft, STATEMENT if wrong else plan("MasterTrustTable"), [NET_ASSETS], {TRUST_AXIS: [TRUST]}
    )
    amount(draft, NET_ASSETS, {TRUST_AXIS: TRUST})


@case("0190", (10606, plan("InvestmentFairAndContractValue")))
def a_sum_of_two_measures_with_neither(draft, wrong):
    cover(draft)
    amount(draft, plan("InvestmentFairAndContractValue"))
    amount(draft, NET_ASSETS if wrong else OWN_CONTRACT)


@case("0190", (10607, OWN_FAIR))
def the_plans_own_on_the_trusts_axis(draft, wrong):
    cover(draft)
    amount(draft, OWN_FAIR if wrong else FAIR, {TRUST_AXIS: TRUST})


@case("0190", (10612, "ex:Units"))
def a_holding_with_more_axes(draft, wrong):
    cover(draft)
    dims = {"InvestmentIdentifierAxis": Typed("Fund A"), "InvestmentTypeAxis": "MutualFundMember"}
    draft.fact("ex:Units", 5, dims=dims | ({"ex:IssuerAxis": "ex:BankMember"} if wrong else {}))


@case("0190", (10613, NET_ASSETS))
def unallocated_and_directed(draft, wrong):
    cover(draft)
    directed = plan("ParticipantDirectedMember" if wrong else "NonparticipantDirectedMember")
    unallocated = {plan("AllocationStatusAxis"): plan("UnallocatedMember")}
    amount(draft, NET_ASSETS, unallocated | {plan("ParticipantDirectedStatusAxis"): directed})


@case("0190", (10616, NET_ASSETS))
def facts_for_no_plan(draft, wrong):
    cover(draft)
    for concept in (NET_ASSETS, plan("Asset")):
        draft.fact(concept, 5, dims=None if wrong else {PLANS: PLAN})


@case("0190", (10617, "ex:SavingsPlanMember"))
def a_plan_named_in_words(draft, wrong):
    cover(draft, member=(member := "ex:SavingsPlanMember" if wrong else PLAN))
    for each in (member, "ex:EBPFranceMember", "ex:EBP12-3456789-001Member"):
        table(draft, STATEMENT, [NET_ASSETS], member=each)


@case("0190", (10619, "dei:DocumentPeriodEndDate"))
def a_period_for_no_plan(draft, wrong):
    cover(draft, ("DocumentType", "AmendmentFlag", "" if wrong else "DocumentPeriodEndDate"))
    amount(draft, NET_ASSETS)


@case("0226", (10791, "Assets"))
def a_companys_concept_in_a_plan(draft, wrong):
    cover(draft)
    amount(draft, "Assets" if wrong else plan("Asset"), {"InvestmentTypeAxis": "MutualFundMember"})


@case("0248", (10960, "dei:AmendmentFlag"))
def a_cover_for_no_plan(draft, wrong):
    cover(draft, ("DocumentType", "" if wrong else "AmendmentFlag"))
