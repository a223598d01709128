from functools import cache

import pytest
from support.cases import on_case, steps_of, wrong_total
from support.draft import BEFORE

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.gate import Gate
from auditflow.agents.state import AuditorState
from auditflow.agents.team import Team
from auditflow.tools.registry import ToolCall

DUTIES = {"compliance": {"check_rule"}, "forensic": {"recompute", "corroborate", "check_rule"}}


@pytest.mark.parametrize(
    ("role", "budget"), [("compliance", 2), ("compliance", 4), ("forensic", 4), ("forensic", 5)]
)
def test_the_gate_admits_exactly_the_steps_after_which_a_report_is_in_reach(draft, role, budget):
    """Every sequence of real calls, against a search that knows only what a report needs."""
    env, [finding] = wrong_total(draft)
    start = AuditorState(role, finding.case, steps_left=budget)
    calls = {tool: on_case(tool, start) for tool in DUTIES["forensic"]} | {
        "wrong period": on_case("check_rule", start, period=BEFORE),
        "malformed": ToolCall("check_rule", {}),
        "look": ToolCall("list_periods", {}),
        "report": ToolCall("report", {"verdict": "violation", "cites": []}),
    }

    @cache
    def viable(done, name, left):
        if left == 0 or name == "report":
            return left > 0 and done >= DUTIES[role]
        return any(viable(done | {name}, following, left - 1) for following in calls)

    pending, reports = [()], 0
    while pending:
        path = pending.pop()
        for name, call in calls.items():
            gate, state = Gate(env), start
            for earlier in path:
                state = gate.submit(state, calls[earlier])
            after = gate.submit(state, call)
            admitted = after.steps[-1].certificate is not None
            assert admitted == viable(frozenset(path), name, budget - len(path)), (path, name)
            assert after.steps_left == state.steps_left - admitted
            reports += after.report is not None
            pending += [(*path, name)] if admitted and name != "report" else []
    assert reports > 0


def test_a_refusal_names_the_open_steps_and_the_report_is_still_made(draft):
    def dawdles(state):
        refused = any(step.error for step in state.steps)
        return builtin_policy(state) if refused else [ToolCall("list_periods", {})]

    [finding] = Team(forensic=dawdles, steps=6).investigate(*wrong_total(draft))
    steps = steps_of(finding, "forensic")
    assert "with 4 left" in steps[2].error
    assert steps[2].error.endswith("recompute, corroborate, check_rule, report")
    assert (steps[2].result, steps[2].certificate) == (None, None)
    certificates = [step.certificate for step in steps if step.certificate]
    assert [(c.steps_left, len(c.plan)) for c in certificates] == [
        (5, 4),
        (4, 4),
        (3, 3),
        (2, 2),
        (1, 1),
        (0, 0),
    ]
    assert (finding.rounds, finding.auditors[1].verdict) == (1, "violation")
