"""Where the DQC's rules differ from one year's taxonomy to the next."""

import pytest
from support.assertions import GROSS, TYPES
from support.draft import YEAR
from support.scenarios import fasb_presents

from auditflow.audit import load
from auditflow.rules.catalog import find_rule
from auditflow.rules.kit.runner import RuleRunner

RESTATED = "EffectOfModifiedRetrospectiveApplicationAccountingStandardsUpdate201812Member"


def failures(draft, rule, years=(2025, 2026)):
    """How many there are when the drafted taxonomy is taken for that of each year."""
    counts = []
    for year in years:
        env = load(draft.write(), offline=True)
        assert env.taxonomy.non_negative  # read while the year is still that of the drafted list
        env.taxonomy.year = year
        runner = RuleRunner(env, find_rule(rule)).all()
        assert runner.obstacle is None
        counts.append(sum(check.outcome == "violation" for check in runner.checks))
    return counts


@pytest.mark.parametrize(
    ("role", "title", "found"),
    [
        ("Operations", "Operations", [1, 1]),
        ("ChangeInNetAssets", "Net Assets", [1, 0]),
        ("Position", "Statement of Net Worth", [1, 0]),
    ],
)
def test_statements_of_change_and_of_net_worth_need_not_foot(draft, role, title, found):
    draft.role(role, title=title)
    draft.calculation(role, "Assets", ["Cash"])
    draft.fact("Assets", 100)
    draft.fact("Cash", 50)
    assert failures(draft, "0126") == found


def test_a_statement_of_change_with_a_table_still_must(draft):
    draft.calculation("ChangeInNetAssets", "Assets", ["Cash"])
    draft.cube("ChangeInNetAssets", ["Assets", "Cash"], {"StatementClassOfStockAxis": []})
    draft.fact("Assets", 100)
    draft.fact("Cash", 50)
    assert failures(draft, "0118") == [1, 1]


@pytest.mark.parametrize(
    "dims",
    [
        {"ex:IncomeTaxEffectChangeInLawAxis": "ex:ActMember"},
        {"ex:Axis": RESTATED},
    ],
    ids=["change in law", "retrospective effect"],
)
def test_two_more_dimensions_allow_a_negative_value(draft, dims):
    draft.fact("Goodwill", -5, dims=dims)
    assert failures(draft, "0015") == [1, 0]


def test_undistributed_earnings_need_not_add_up_over_time(draft):
    line = "UndistributedEarningsLossAllocatedToParticipatingSecuritiesBasic"
    for period in (YEAR, "2025-01-01/2025-06-30", "2025-07-01/2025-12-31"):
        draft.fact(line, 100, period)
    assert failures(draft, "0084") == [1, 0]


@pytest.mark.parametrize(("total", "found"), [(198_000, [1, 0]), (197_000, [1, 1])])
def test_types_of_property_may_exceed_the_total_by_rounding(draft, total, found):
    types = ["BuildingMember", "EquipmentMember"]
    draft.cube("Property", [GROSS], {TYPES: types})
    draft.fact(GROSS, total, decimals=-3)
    for member in types:
        draft.fact(GROSS, 100_000, dims={TYPES: member}, decimals=-3)
    assert failures(draft, "0187") == found


def test_the_rule_on_transition_concepts_ends(draft):
    fasb_presents(draft, "ASU201602TransitionAbstract", "CapitalLeaseObligations")
    draft.fact("CapitalLeaseObligations", 5)
    assert failures(draft, "0121") == [1, 0]


@pytest.mark.parametrize(("change", "found"), [(30, [0, 0]), (40, [1, 0])])
def test_the_change_in_unrestricted_cash_is_checked_up_to_2024(draft, change, found):
    total = "CashAndCashEquivalentsPeriodIncreaseDecreaseExcludingExchangeRateEffect"
    draft.fact(total, change, YEAR)
    for kind in ("Operating", "Investing", "Financing"):
        draft.fact(f"NetCashProvidedByUsedIn{kind}Activities", 10, YEAR)
    assert failures(draft, "0004", (2024, 2025)) == found
