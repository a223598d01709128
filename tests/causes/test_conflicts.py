"""Cores, slices, paths, limits, and the forensic auditor's tool."""

from functools import partial

from support.draft import NOW

from auditflow.audit import audit_environment, load
from auditflow.causes import explaining
from auditflow.rules.catalog import select_rules
from auditflow.tools.registry import ToolCall, observe


def core_of(draft, concept, rule="0126"):
    call = ToolCall("conflict_core", {"rule": rule, "concept": concept, "period": NOW})
    return observe(load(draft.write(), offline=True), call)


def test_the_core_is_the_failed_sum_and_its_own_numbers(sheet):
    (group,) = sheet(Plant=-1_804_112).audit().cause_groups
    assert group.core == [
        f'The calculation of "Assets" for {NOW}',
        f'"Assets" for {NOW} is 2,638,387, to within 0.5',
        f'"Assets Current" for {NOW} is 756,925, to within 0.5',
        f'"Plant" for {NOW} is -1,804,112, to within 0.5',
        f'"Goodwill" for {NOW} is 77,350, to within 0.5',
    ]
    assert group.slice_facts == 8  # the subtotal's lines reach the failure; last year's do not


def test_a_path_leads_from_the_cause_to_each_check_that_it_fails(sheet):
    result = sheet(Goodwill=-77_350).audit()
    paths = {path.finding: path.steps for path in result.causes[0].paths}
    value = f'"Goodwill" for {NOW} is -77,350'
    assert {finding.case.rule: paths[finding.id] for finding in result.findings} == {
        "0015": [value, f'The requirement that "Goodwill" for {NOW} be at least 0'],
        "0126": [value, f'The calculation of "Assets" for {NOW}'],
    }


def test_a_time_out_is_reported_as_one_and_keeps_the_proved_repair(sheet, monkeypatch):
    monkeypatch.setattr(explaining, "FailureSlice", partial(explaining.FailureSlice, seconds=0))
    result = sheet(Plant=-1_804_112).audit()
    (group,) = result.cause_groups
    assert (group.status, group.core) == ("timed_out", [])
    assert group.message.startswith("Timed out")
    assert result.causes[0].proposed == 1_804_112


def test_an_audit_says_where_it_left_off_and_explain_goes_on(draft):
    for number in range(150):
        draft.non_negative[f"Line{number}"] = str(number + 2)
        draft.fact(f"Line{number}", -1000 - number)
    env, rules = load(draft.write(), offline=True), select_rules("0015")
    brief = audit_environment(env, rules)
    assert sum(len(group.findings) for group in brief.cause_groups) == 150
    assert 0 < len(brief.causes) < 150
    assert "explain the filing to search further" in brief.cause_groups[-1].message
    assert len(explaining.with_causes(brief, env, rules, thorough=True).causes) == 150


def test_the_tool_names_the_facts_that_no_passing_sum_clears(sheet):
    result = core_of(sheet(Plant=1_751_689), "Assets").result
    assert len(result.core) == 5
    assert [fact.label for fact in result.suspects] == ["Assets", "Plant", "Goodwill"]


def test_the_tool_finds_no_core_in_a_sum_that_foots_through_rounding(sheet):
    result = core_of(sheet(Assets=2_638_388), "Assets").result
    assert (result.core, result.suspects) == ([], [])


def test_the_tool_refuses_a_case_with_no_arithmetic(sheet):
    assert "no arithmetic" in core_of(sheet(), "Cash", rule="0015").error
