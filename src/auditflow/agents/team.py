"""The team's graph: the senior briefs both juniors, reviews, sends feedback, and fuses."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langsmith import tracing_context

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.conclusion import conclude
from auditflow.agents.desk import Desk, Policy
from auditflow.agents.junior import take_turn
from auditflow.agents.senior import MAX_ROUNDS, objections
from auditflow.environment import Environment
from auditflow.results import Finding
from auditflow.rules.model import Check
from auditflow.tools.cases import CaseName
from auditflow.tools.trail import Junior, Step

JUNIORS: tuple[Junior, ...] = ("compliance", "forensic")


@dataclass(frozen=True)
class Team:
    compliance: Policy = builtin_policy
    forensic: Policy = builtin_policy

    def investigate(self, env: Environment, checks: Sequence[Check]) -> list[Finding]:
        for retired in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
            os.environ.pop(retired, None)  # all that they still do is make LangChain raise
        # LangSmith would otherwise switch itself on from the environment and upload the filing.
        with tracing_context(enabled=False):
            cases = ({"team": self, "env": env, "check": check} for check in checks)
            return [_graph().invoke(case)["finding"] for case in cases]


class Engagement(TypedDict):
    team: Team
    env: Environment
    check: Check
    round: int
    compliance: Desk
    forensic: Desk
    feedback: list[Step]
    finding: Finding


def _brief(state: Engagement) -> dict[str, Any]:
    case = CaseName.of(state["check"].case)
    desks: dict[str, Any] = {role: Desk(role, case) for role in JUNIORS}
    return {"round": 1, "feedback": [], **desks}


def _junior(role: Junior) -> Callable[..., dict[str, Any]]:
    def work(state: Engagement) -> dict[str, Any]:
        if state[role].round < state["round"]:
            return {}  # the senior had no objection
        return {role: take_turn(state["env"], getattr(state["team"], role), state[role])}

    return work


def _review(state: Engagement) -> dict[str, Any]:
    faults = {role: found for role in JUNIORS if (found := objections(state[role]))}
    if not faults or state["round"] == MAX_ROUNDS:
        desks = [state[role] for role in JUNIORS]
        return {"finding": conclude(state["env"], state["check"], desks, state["feedback"])}
    feedback = list(state["feedback"])
    changes: dict[str, Desk] = {}
    for role, found in faults.items():
        changes[role] = replace(state[role], round=state["round"] + 1, feedback=tuple(found))
        feedback.append(
            Step(
                id=f"s{len(feedback) + 1}",
                role="senior",
                round=state["round"],
                tool="feedback",
                arguments={"to": role, "objections": found},
            )
        )
    return {"round": state["round"] + 1, "feedback": feedback, **changes}


@cache
def _graph() -> Any:
    graph = StateGraph(Engagement)
    graph.add_node("brief", _brief)
    graph.add_node("review", _review)
    graph.add_edge(START, "brief")
    nodes = [f"{role}_auditor" for role in JUNIORS]
    for role, node in zip(JUNIORS, nodes, strict=True):
        graph.add_node(node, _junior(role))
        graph.add_edge("brief", node)
    graph.add_edge(nodes, "review")
    graph.add_conditional_edges("review", lambda s: END if "finding" in s else nodes, [*nodes, END])
    return graph.compile()
