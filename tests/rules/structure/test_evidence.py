"""What the structure rules show, whom they excuse, and what they do without their data."""

import pytest
from support.draft import NOW, YEAR, Draft
from support.scenarios import fasb_axis, fasb_presents, present

import auditflow
from auditflow.taxonomy import addresses

FINANCING = "us-gaap:NetCashProvidedByUsedInFinancingActivitiesAbstract"
INVESTING = "us-gaap:NetCashProvidedByUsedInInvestingActivitiesAbstract"
REPAID, OPERATING = "us-gaap:RepaymentsOfDebt", "NetCashProvidedByUsedInOperatingActivities"


def test_the_path_runs_through_the_filing_and_then_the_taxonomy(draft):
    fasb_presents(draft, FINANCING, REPAID)
    present(draft, "CashFlows", INVESTING, "ex:LoansAbstract")
    present(draft, "CashFlows", "ex:LoansAbstract", REPAID)
    [finding] = draft.audit("0145").findings
    assert [(arc.source, arc.target) for arc in finding.path] == [
        (INVESTING, "ex:LoansAbstract"),
        ("ex:LoansAbstract", REPAID),
        (FINANCING, REPAID),
    ]
    assert (finding.statement, finding.location.file) == ("CashFlows", "ex.xsd")


def test_a_list_follows_the_taxonomy_and_not_a_cached_copy(tmp_path, monkeypatch):
    for heading, status in {FINANCING: "failed", INVESTING: "passed"}.items():
        draft = Draft(tmp_path / status)
        monkeypatch.setenv("AUDITFLOW_TAXONOMY_DIR", str(draft.taxonomy))
        fasb_presents(draft, heading, REPAID)
        present(draft, "CashFlows", INVESTING, REPAID)
        assert draft.audit("0145").rules[0].status == status


def test_without_fasbs_linkbases_a_rule_decides_what_it_can_and_never_passes(draft):
    axes = {"SubsequentEventTypeAxis": ["ex:FireMember"]}
    domains = {"SubsequentEventTypeAxis": "SubsequentEventTypeDomain"}
    fasb_axis(draft, "SubsequentEventTypeAxis", "SubsequentEventTypeDomain")
    draft.cube("Events", ["Revenues"], axes, domains=domains)
    present(draft, "CashFlows", INVESTING, REPAID)
    draft.calculation("Income", "GrossProfit", ["Revenues"])
    filing = draft.write()
    (draft.taxonomy / addresses.relative_paths(addresses.entry_point(2025))[0]).unlink()
    audit = auditflow.audit(filing, rules="0001,0085,0145", offline=True)
    assert [(f.rule, f.concept) for f in audit.findings] == [("DQC.US.0001.74", "ex:FireMember")]
    assert [(r.status, "entryPoint" in (r.reason or "")) for r in audit.rules] == [
        ("failed", True),
        ("passed", False),
        ("undecided", True),
    ]


def test_a_circular_calculation_leaves_the_weights_undecided(draft):
    draft.calculation("CashFlows", OPERATING, ["ex:A"])
    draft.calculation("CashFlows", "ex:A", [OPERATING])
    [result] = draft.audit("0043").rules
    assert result.status == "undecided"
    assert "circle" in result.reason


def test_a_line_that_is_both_added_and_deducted_fails(draft):
    draft.declare("Depreciation", balance="debit")
    draft.calculation("CashFlows", OPERATING, {"Depreciation": 1, "ex:Other": -1})
    draft.calculation("CashFlows", "ex:Other", ["Depreciation"])
    draft.fact(OPERATING, 5, YEAR)
    [finding] = draft.audit("0043").findings
    assert 'both adds and deducts "Depreciation"' in finding.message


@pytest.mark.parametrize(
    ("form", "failed", "undecided"),
    [
        ("10-K", ["0085", "0121", "0167", "0168"], []),
        ("10-Q", ["0085", "0121", "0167"], []),
        ("8-K", ["0167"], []),
        ("S-1/A", ["0085"], []),
        (None, ["0085", "0167"], ["0121", "0168"]),
    ],
)
def test_the_form_decides_which_rules_bind(draft, form, failed, undecided):
    draft.facts.clear()
    if form:
        draft.text("dei:DocumentType", form)
    fasb_presents(draft, "ASU201602TransitionAbstract", "CapitalLeaseObligations")
    draft.fact("CapitalLeaseObligations", 5, NOW)
    present(draft, "BalanceSheet", "StatementOfFinancialPositionAbstract", "DeferredTaxAssetsNet")
    statutory = "IncomeTaxReconciliationIncomeTaxExpenseBenefitAtFederalStatutoryIncomeTaxRate"
    for concept in (statutory, "IncomeTaxExpenseBenefit"):
        draft.fact(concept, 21, YEAR)
    results = draft.audit("0085,0121,0167,0168").rules
    assert [r.rule for r in results if r.status == "failed"] == failed
    assert [r.rule for r in results if r.status == "undecided"] == undecided
