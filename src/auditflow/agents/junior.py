"""A junior auditor's turn: investigate until a report passes the gate or the budget is spent."""

from dataclasses import replace
from functools import cache
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph

from auditflow.agents.desk import REPORT, Desk, Policy, Report
from auditflow.agents.gate import refusal
from auditflow.environment import Environment
from auditflow.tools.registry import Observation, ToolCall, observe

STEPS_PER_ROUND = 16


class Turn(TypedDict):
    env: Environment
    policy: Policy
    desk: Desk
    steps_left: int
    draft: Report | None


def take_turn(env: Environment, policy: Policy, desk: Desk) -> Desk:
    turn = Turn(
        env=env,
        policy=policy,
        desk=replace(desk, report=None),
        steps_left=STEPS_PER_ROUND,
        draft=None,
    )
    done: Turn = _graph().invoke(turn)
    return done["desk"]


def _investigate(state: Turn) -> dict[str, Any]:
    desk, choice = state["desk"], state["policy"](state["desk"])
    if isinstance(choice, Report):
        return {"draft": choice}
    calls = choice[: state["steps_left"]]
    for call in calls:
        desk = desk.noting(observe(state["env"], call))
    return {"desk": desk, "steps_left": state["steps_left"] - len(calls) if calls else 0}


def _gate(state: Turn) -> dict[str, Any]:
    desk, draft = state["desk"], state["draft"]
    assert draft
    error = refusal(desk, draft)
    desk = desk.noting(Observation(ToolCall(REPORT, draft.model_dump()), error=error))
    return {
        "desk": desk if error else replace(desk, report=draft),
        "draft": None,
        "steps_left": state["steps_left"] - 1,
    }


def _next(state: Turn) -> str:
    if state["draft"]:
        return "gate"
    return END if state["desk"].report or state["steps_left"] <= 0 else "investigate"


@cache
def _graph() -> Any:
    graph = StateGraph(Turn)
    graph.add_node("investigate", _investigate)
    graph.add_node("gate", _gate)
    graph.add_edge(START, "investigate")
    graph.add_conditional_edges("investigate", _next, ["investigate", "gate", END])
    graph.add_conditional_edges("gate", _next, ["investigate", END])
    return graph.compile()
