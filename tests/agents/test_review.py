import itertools
from dataclasses import replace

import pytest
from support.cases import checkers_report, on_case, steps_of, wrong_total
from support.draft import BEFORE

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.conclusion import answer_of
from auditflow.agents.gate import Gate
from auditflow.agents.opinions import work_of
from auditflow.agents.state import AuditorState, Report
from auditflow.agents.team import Team
from auditflow.tools.registry import ToolCall
from auditflow.verification.review import is_sound, objections


def test_feedback_is_made_from_a_minimal_core(draft):
    def a_year_behind(state):
        if state.feedback:
            return builtin_policy(state)
        calls = [ToolCall("list_periods", {}), on_case("check_rule", state, period=BEFORE)]
        return [] if state.steps else calls

    [finding] = Team(compliance=a_year_behind).investigate(*wrong_total(draft))
    [conflict] = steps_of(finding, "senior", "feedback")[0].result["conflicts"]
    assert conflict["slice"] == ["given", "c2", "review of compliance"]
    assert conflict["core"] == [
        'c2: claim c2.about.period = "2024-12-31"',
        'given: case.period = "2025-12-31"',
        "review of compliance: coupling on c2.about.period and case.period",
    ]


def test_whatever_the_quick_test_rejects_the_solver_can_explain(draft):
    env, [finding] = wrong_total(draft)
    start = AuditorState("compliance", finding.case)
    gate = Gate(env, enforced=False)
    start = gate.submit(start, on_case("check_rule", start))
    start = gate.submit(start, on_case("check_rule", start, period=BEFORE))
    said = {}
    for verdict, expected, cites in itertools.product(
        ("violation", "consistent"), ("900", "750", None), ([], ["c1"], ["c2"], ["c1", "c2"])
    ):
        report = {"verdict": verdict, "expected": expected, "cites": cites}
        state = gate.submit(start, ToolCall("report", report))
        sound = verdict == "violation" and expected != "750" and "c1" in cites
        assert is_sound(work_of(state)) == sound
        assert all(objection.conflict for objection in objections(work_of(state)))
        said |= dict.fromkeys(objection.text for objection in objections(work_of(state)))
    assert set(said) == {
        "cite your check_rule step, c1",
        "you checked 2024-12-31; the case is 2025-12-31",
        "you give 750 as expected, but your evidence has 900",
        "you report consistent, but your evidence says violation",
    }
    assert [o.text for o in objections(work_of(replace(start, steps=(), typed_results=())))] == [
        "run check_rule on the case"
    ]


def test_the_senior_sees_that_the_checker_was_not_run_since_its_feedback(draft):
    def reuses_its_check(state):
        if not state.steps:
            return [on_case("check_rule", state)]
        return checkers_report(state, verdict="violation" if state.feedback else "consistent")

    [finding] = Team(compliance=reuses_its_check, gates=False).investigate(*wrong_total(draft))
    stale = steps_of(finding, "senior", "feedback")[1]
    assert "not run check_rule since my last feedback" in stale.arguments["objections"][0]


def hasty(state):
    return builtin_policy(state) if state.feedback else Report(verdict="consistent", cites=[])


@pytest.mark.parametrize(
    ("config", "holds"),
    [
        ({"checkers": False}, lambda f: "check_rule" not in [step.tool for step in f.trail]),
        ({"gates": False, "compliance": hasty}, lambda f: f.trail[0].error is None),
        ({"fusion": False}, lambda f: f.masses == f.auditors[0].masses),
        ({"juniors": ("forensic",)}, lambda f: not steps_of(f, "compliance")),
        ({"rounds": 1, "compliance": hasty}, lambda f: f.auditors[0].verdict == "undecided"),
    ],
    ids=["checkers", "gates", "fusion", "one junior", "one round"],
)
def test_each_part_of_the_design_can_be_switched_off(draft, config, holds):
    env, findings = wrong_total(draft)
    [whole] = Team(compliance=config.get("compliance", builtin_policy)).investigate(env, findings)
    [ablated] = Team(**config).investigate(env, findings)
    assert (holds(whole), holds(ablated)) == (False, True)
    assert answer_of(ablated) == ("violation", 1000, 900)
