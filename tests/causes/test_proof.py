"""A proof holds for every rule that was run, and claims no more."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.draft import YEAR, Draft

from auditflow.audit import audit_environment, load
from auditflow.plugin import Assertion, Rule, UndecidedError
from auditflow.rules.catalog import select_rules

QUARTER = "2025-10-01/2025-12-31"


def costs(draft, quarter, year):
    draft.non_negative["us-gaap:CostOfRevenue"] = "2"
    draft.fact("CostOfRevenue", quarter, QUARTER)
    draft.fact("CostOfRevenue", year, YEAR)
    return draft


def test_a_repair_that_fails_a_rule_which_had_made_no_check_is_not_offered(draft):
    result = costs(draft, -500, 300).audit("all")
    assert {group.status for group in result.cause_groups} == {"unexplained"}


def test_a_proof_under_some_rules_says_which(draft):
    result = costs(draft, -500, 300).audit("core")
    assert [cause.proposed for cause in result.causes] == [500]
    message = result.cause_groups[0].message
    assert "under rules 0015, 0117, 0126. The other rules were not run." in message


def explained_with(draft, sweep):
    rules = [*select_rules("0015"), Rule("ACME1", "Ours", "Ours.", sweep, "nothing to check")]
    return audit_environment(load(costs(draft, -200, 300).write(), offline=True), rules)


@pytest.mark.parametrize("outcome", ["violation", "undecided"])
def test_a_rule_that_yields_only_its_failures_is_run_again(draft, outcome):
    def sweep(env):
        for fact in env.facts:
            if fact.value == 200:
                yield Assertion("ACME1", "ACME1.1").check(outcome, fact, "Not 200.")

    assert explained_with(draft, sweep).causes == []


def test_a_proof_names_a_rule_that_was_undecided(draft):
    def sweep(env):
        raise UndecidedError("its list is missing")

    [group] = explained_with(draft, sweep).cause_groups
    assert group.status == "explained"
    assert "It may break what rule ACME1 could not check." in group.message


def test_a_repair_that_closes_one_of_two_gaps_is_offered(draft):
    axis, amounts = "srt:ProductOrServiceAxis", {"ex:AMember": 400, "ex:BMember": 600}
    draft.show("Income", "Revenues")
    draft.cube("Income", ["Revenues"], {axis: ["ex:AMember"]})
    draft.fact("Revenues", 1000, YEAR)
    for member, amount in amounts.items():
        draft.fact("Revenues", amount, YEAR, {axis: member})
    draft.fact("Assets", 5, "2026-06-30")  # later than the cover's period
    result = draft.audit("0117")
    assert "has no table" in result.rules[0].reason
    assert [(c.kind, c.concept) for c in result.causes][:1] == [("missing_member", "ex:BMember")]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 900), st.integers(1, 900), st.sampled_from([-1, 1000, -1000]))
def test_a_filing_with_the_repair_made_has_no_new_finding(draft, tmp_path, quarter, year, slip):
    def audit(cost):
        written = costs(Draft(tmp_path), cost, year)
        written.calculation("Income", "Costs", ["CostOfRevenue", "Rent"])
        for period, right in ((QUARTER, quarter), (YEAR, year)):
            written.fact("Rent", 77, period)
            written.fact("Costs", right + 77, period)
        return written.audit("all")

    before = audit(quarter * slip)
    keys = {finding.id: finding.key for finding in before.findings}
    repairs = [cause for cause in before.causes if cause.period == QUARTER]
    assert repairs or quarter > year or slip != -1
    for cause in (cause for cause in repairs if len(cause.changes) == 1):
        left = {key for id, key in keys.items() if id not in cause.resolves}
        # A finding with no arithmetic may go too, though no repair claims it.
        unclaimed = {finding.key for finding in before.findings if not finding.arithmetic}
        assert left - unclaimed <= {f.key for f in audit(cause.proposed).findings} <= left


def test_a_repair_that_brings_a_finding_is_named_and_not_offered(sheet):
    def sweep(env):
        if env.graph.parents("summation-item", "us-gaap:Inventory"):
            yield Assertion("ACME1", "ACME1.1").check("violation", "us-gaap:Inventory", "No part.")

    rules = [*select_rules("0126"), Rule("ACME1", "Ours", "Ours.", sweep, "nothing to check")]
    path = sheet(current={"Cash": 1, "Receivables": 1, "Allowance": -1}).write()
    result = audit_environment(load(path, offline=True), rules)
    [group] = result.cause_groups
    assert (result.causes, group.status) == ([], "unexplained")
    assert '"Inventory" is missing from the calculation' in group.message
    assert "it brings a finding under ACME1.1" in group.message


def test_a_fault_that_a_slip_hides_is_repaired_with_it(shared):
    # The filer's own fault is in the gross margin's segments, which a huge total lets pass.
    env = load(shared / "filings" / "rcat-q3-2024.zip", offline=True)
    totals = [f for f in env.numbers_of("us-gaap:GrossProfit", ()) if f.value == 2_476_898]
    env = env.edited(fact._replace(value=fact.value * 1000) for fact in totals)
    result = audit_environment(env, select_rules("dqc"), thorough=True)
    [cause] = [cause for cause in result.causes if cause.kind == "scale"]
    assert (cause.proposed, cause.singled_out) == (2_476_898, True)
    assert '"Corporate and Other [Member]" is counted twice' in cause.message
