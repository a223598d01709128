"""What the table of cases cannot show: messages, later years, and a cover with no form."""

import pytest
from support.dqc_cases.benefit_plans import NET_ASSETS, amount, cover
from support.dqc_cases.investments import KEYS, OWNED, OWNED_COST, holding
from support.dqc_cases.superseded import labelled_tax_item

from auditflow.audit import load
from auditflow.rules.catalog import find_rule
from auditflow.rules.dqc import data
from auditflow.rules.kit.runner import RuleRunner
from auditflow.xbrl.values import concepts

pytestmark = pytest.mark.usefixtures("real_taxonomy")


@pytest.fixture
def real_taxonomy(draft, shared):
    """In this order, so that the mirror takes the place of the draft's own taxonomy."""


def failures_in_2025_and_2026(draft, rule):
    counts = []
    for year in (2025, 2026):
        env = load(draft.write(), offline=True)
        env.taxonomy.year = year
        runner = RuleRunner(env, find_rule(rule)).all()
        assert runner.obstacle is None
        counts.append(sum(check.outcome == "violation" for check in runner.checks))
    return counts


@pytest.mark.parametrize(
    ("rule", "concept", "advice"),
    [
        (
            "0171",
            "LoansAndLeasesReceivableAllowance",
            "FinancingReceivableAllowanceForCreditLosses",
        ),
        ("0171", "CertainLoansAcquiredInTransferAccretableYield", "PurchasedWithCreditDeterior"),
        ("0067", "CustomerAdvancesNoncurrent", "us-gaap:ContractWithCustomerLiabilityNoncurrent"),
        ("0067", "OtherDeferredCreditsCurrent", "us-gaap:RevenueFromContractWithCustomerAbstract"),
    ],
)
def test_a_superseded_concept_is_told_what_to_use(draft, rule, concept, advice):
    draft.fact("ContractWithCustomerLiability", 9)
    draft.fact(concept, 5)
    (finding,) = draft.audit(rule).findings
    assert advice in finding.message


def test_every_suggestion_is_in_the_taxonomy(draft):
    env = load(draft.write(), offline=True)
    tables = [data(rule)[kind] for rule in ("0067", "0171") for kind in ("successors", "headings")]
    names = [name for table in tables for row in table.values() for name in concepts(row)]
    assert [name for name in names if not env.concept(name)] == []


def test_an_other_amount_that_is_the_whole_total(draft):
    draft.fact("ShortTermBorrowings", 100)
    draft.fact("OtherShortTermBorrowings", 100)
    (finding,) = draft.audit("0228").findings
    assert finding.verdict == "violation"
    assert "tag it as us-gaap:ShortTermBorrowings throughout" in finding.message


def test_a_wrong_key_is_given_the_nearest_value(draft):
    draft.fact(OWNED_COST, 5, dims=holding(f"Bond|{KEYS.replace('MaturitiesMember', 'Maturity')}"))
    (finding,) = draft.audit("0246").findings
    assert finding.message.endswith("such as FixedMaturitiesMember.")


@pytest.mark.parametrize(("label", "found"), [("NCTI", [0, 1]), ("Sanctions", [0, 0])])
def test_the_new_name_of_gilti_counts_from_2026(draft, label, found):
    labelled_tax_item(label, None, draft, True)
    assert failures_in_2025_and_2026(draft, "0154") == found


@pytest.mark.parametrize(
    "parts",
    [
        {("dei:LegalEntityAxis", "ex:FundMember"): 120},
        {("ex:LienAxis", "ex:FirstMember"): 120, ("ex:LienAxis", "ex:UnfundedMember"): -20},
    ],
)
def test_other_entities_and_netted_parts_are_excused_from_2026(draft, parts):
    group = {"InvestmentIssuerAffiliationAxis": "InvestmentUnaffiliatedIssuerMember"}
    draft.fact(OWNED, 100, dims=group)
    for (axis, member), value in parts.items():
        draft.fact(OWNED, value, dims=group | {axis: member})
    assert failures_in_2025_and_2026(draft, "0207") == [1, 0]


@pytest.mark.parametrize("rule", ["0190", "0226", "0248"])
def test_a_plans_report_with_no_form_is_undecided(draft, rule):
    cover(draft)
    amount(draft, NET_ASSETS)
    draft.facts = [fact for fact in draft.facts if fact[0] != "dei:DocumentType"]
    assert draft.audit(rule).rules[0].status == "undecided"
