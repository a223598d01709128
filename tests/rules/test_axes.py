"""The rules on axes, where they depend on the year or the form, or go beyond the reference."""

import pytest
from support.dqc_cases.axes import PRODUCTS, STATUTORY
from support.dqc_cases.retirement_plans import ASSETS, EMPLOYERS, STOCKS, TECH, WITHIN, by_category
from support.draft import YEAR, Draft

from auditflow.taxonomy import addresses

pytestmark = pytest.mark.usefixtures("shared")

REPOS = (
    "FinancialAssetsSoldUnderAgreementsToRepurchaseGrossIncluding"
    "NotSubjectToMasterNettingArrangement"
)
RETURNED = "DefinedBenefitPlanAssetsExpectedToBeReturnedToEmployerAmount"


def codes(draft, rule):
    return [finding.rule.removeprefix("DQC.US.") for finding in draft.audit(rule).findings]


@pytest.fixture
def in_year(monkeypatch):
    """The mirror has no taxonomy for 2026."""
    return lambda year: monkeypatch.setattr(addresses, "us_gaap_year", lambda documents: year)


@pytest.mark.parametrize(("year", "wrong"), [(2025, True), (2026, True), (2026, False)])
@pytest.mark.parametrize(
    ("code", "concept", "dims"),
    [
        ("0073.7648", RETURNED, STOCKS),
        ("0235.10931", REPOS, {"CollateralAxis": "USTreasurySecuritiesMember"}),
        ("0235.10932", REPOS, {"PledgedStatusAxis": "AssetPledgedAsCollateralMember"}),
        ("0241.10942", REPOS, {"TransactionTypeAxis": "OverTheCounterMember"}),
    ],
)
def test_what_is_barred_from_2026(draft, in_year, year, wrong, code, concept, dims):
    in_year(year)
    draft.fact(concept, 5, dims=dims if wrong else {"TransactionTypeAxis": "ex:RepoMember"})
    assert codes(draft, code[:4]) == [code] * (wrong and year == 2026)


@pytest.mark.parametrize(
    ("form", "year", "findings"),
    [("DEF 14A", 2025, 0), ("485BPOS", 2025, 1), ("485BPOS", 2026, 0), ("10-K", 2026, 1)],
)
def test_some_forms_need_no_tables(tmp_path, in_year, form, year, findings):
    in_year(year)
    draft = Draft(tmp_path, cover=False)
    draft.text("dei:DocumentType", form)
    draft.fact("Goodwill", 5, dims={PRODUCTS: "ProductMember"})
    assert len(codes(draft, "0166")) == findings


@pytest.mark.parametrize(
    ("end", "is_emerging", "findings"),
    [
        ("2025-12-14", "false", 0),
        ("2025-12-15", "false", 1),
        ("2026-12-14", "true", 0),
        ("2026-12-15", "true", 1),
    ],
)
def test_when_the_domicile_must_be_named(tmp_path, end, is_emerging, findings):
    draft = Draft(tmp_path, cover=False)
    draft.text("dei:DocumentPeriodEndDate", end)
    draft.text("dei:EntityEmergingGrowthCompany", is_emerging)
    draft.fact(STATUTORY, 21, YEAR)
    assert len(codes(draft, "0234")) == findings


@pytest.mark.parametrize("value", [60, 61])
@pytest.mark.parametrize(("number", "concept"), [(7642, f"{WITHIN}Amount"), (7643, EMPLOYERS)])
def test_an_investment_cannot_exceed_its_category(draft, number, concept, value):
    by_category(draft, "Assets", concept)
    draft.fact(ASSETS, 60, dims=STOCKS)
    draft.fact(concept, value, dims=TECH)
    findings = draft.audit("0069").findings
    assert [(f.rule, f.expected) for f in findings] == [(f"DQC.US.0069.{number}", 60)] * (
        value > 60
    )


@pytest.mark.parametrize(
    ("rule", "form", "year", "is_exempt"),
    [
        ("0135", "10-Q", 2026, True),
        ("0135", "10-K/A", 2026, False),
        ("0013", "S-1", 2026, True),
        ("0013", "S-1", 2025, False),
        ("0013", "10-K405", 2026, False),
        ("0221", "11-K", 2025, True),
        ("0015", "DEF 14A", 2026, False),
    ],
)
def test_the_dqcs_table_of_forms(draft, in_year, rule, form, year, is_exempt):
    in_year(year)
    draft.facts.clear()
    draft.text("dei:DocumentType", form)
    [result] = draft.audit(rule).rules
    assert (result.reason == f"the DQC does not apply the rule to form {form}") == is_exempt
