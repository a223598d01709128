"""What the cases cannot show: other years' rules, missing data, and where the reference differs."""

import pytest
from support.dqc_cases import dividends, equity_balances, statement_tables
from support.draft import YEAR

from auditflow.audit import load
from auditflow.rules.catalog import find_rule
from auditflow.rules.sweep import sweep
from auditflow.taxonomy import addresses


def status_in(year, draft, rule):
    env = load(draft.write(), True)
    env.taxonomy.year = year
    return sweep(env, find_rule(rule)).status


@pytest.mark.parametrize(
    ("member", "codes", "status"),
    [
        ("AccumulatedTranslationAdjustmentMember", ["DQC.US.0196.10633"], "failed"),
        ("AociAttributableToNoncontrollingInterestMember", ["DQC.US.0196.10635"], "failed"),
        ("AccumulatedDistributionsInExcessOfNetIncomeMember", [], "undecided"),
    ],
)
def test_without_the_taxonomy_only_a_name_settles_a_component(draft, member, codes, status):
    equity_balances.columns(draft, ("OtherAdditionalCapital", member, 500))
    entry = draft.write()
    (draft.taxonomy / addresses.relative_paths(addresses.entry_point(2025))[0]).unlink()
    swept = sweep(load(entry, True), find_rule("0196"))
    assert ([case.code for case in swept.checks], swept.status) == (codes, status)


@pytest.mark.parametrize(
    ("year", "assets", "status"),
    [(2025, 1999, "passed"), (2025, 2000, "failed"), (2023, 1999, "failed")],
)
def test_a_shell_needs_no_headings(draft, year, assets, status):
    statement_tables.head_statements(draft, statement_tables.INCOME, assets=assets)
    assert status_in(year, draft, "0159") == status


@pytest.mark.parametrize(("year", "status"), [(2025, "passed"), (2026, "failed")])
def test_any_amount_at_level_3_counts_from_2026(draft, year, status):
    statement_tables.a_liquid_fund_needs_no_cash_flows(draft, False)
    assert status_in(year, draft, "0159") == status


def test_a_value_without_the_rate_excuses_the_single_rate(draft):
    statement_tables.one_rate_is_not_a_breakdown(draft, True)
    draft.fact(statement_tables.SPREAD, "0.01", YEAR, None, 2, "pure")
    assert status_in(2025, draft, "0189") == "passed"


def test_a_regular_dividend_may_begin_with_r(draft):
    dividends.per_share(draft, dims={"DividendsAxis": "ex:R2025Q1DividendsMember"})
    assert status_in(2025, draft, "0193") == "passed"


@pytest.mark.parametrize("flag", [None, "true"])
def test_dividends_per_share_are_demanded_only_under_a_false_flag(draft, flag):
    draft.fact("PaymentsOfDividendsCommonStock", 80, YEAR)
    draft.fact("DividendsCommonStock", 90, YEAR)
    if flag:
        draft.text("ex:DividendsPerShareNotDisclosed", flag)
    assert status_in(2025, draft, "0180") == "not_applicable"


@pytest.mark.parametrize(
    ("form", "status"),
    [
        ("10-K", "failed"),
        ("S-1", "failed"),
        ("11-K", "not_applicable"),
        ("DEF 14A", "not_applicable"),
    ],
)
def test_headings_are_asked_of_forms_with_statements(draft, form, status):
    draft.facts = [fact for fact in draft.facts if fact[0] != "dei:DocumentType"]
    draft.text("dei:DocumentType", form)
    statement_tables.head_statements(draft, statement_tables.INCOME)
    assert status_in(2025, draft, "0159") == status
