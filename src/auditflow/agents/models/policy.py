"""The model policy. It rebuilds the conversation from the auditor's state, and keeps nothing."""

import json
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from auditflow.agents.config import STEPS_PER_ROUND
from auditflow.agents.models import prompts
from auditflow.agents.models.encoding import as_text, tool_definition
from auditflow.agents.reply import Prompt, Reply, ReplySource
from auditflow.agents.state import AuditorState, Report
from auditflow.results.case import CaseName
from auditflow.results.trail import REPORT, Step
from auditflow.tools.registry import TOOLS


@dataclass(frozen=True)
class ModelPolicy:
    source: ReplySource
    model: str
    steps: int = STEPS_PER_ROUND

    def __call__(self, state: AuditorState) -> Reply:
        messages = [
            {"role": "system", "content": prompts.role_prompt(state, self.steps)},
            {"role": "user", "content": prompts.brief(state)},
            *_history(state),
        ]
        tools = [tool_definition(n, TOOLS[n].description, TOOLS[n].arguments) for n in state.tools]
        tools.append(tool_definition(REPORT, prompts.REPORT_DESCRIPTION, Report))
        turn = len(state.results(Reply))
        who = speaker(state.case, state.role)
        return self.source.reply(Prompt(self.model, messages, tools, who, turn))


def speaker(case: CaseName, role: str) -> Hashable:
    return case.model_dump_json(), role


def _history(state: AuditorState) -> Iterator[dict[str, Any]]:
    replies = state.results(Reply)
    for round in range(1, state.round + 1):
        if round > 1:
            yield {"role": "user", "content": prompts.feedback(state, state.objections[round - 2])}
        exchanges: list[tuple[Reply, list[Step]]] = []
        for step in (step for step in state.steps if step.round == round):
            if step.id in replies:
                exchanges.append((replies[step.id], []))
            elif exchanges:
                exchanges[-1][1].append(step)
        for reply, outcomes in exchanges:
            yield from _exchange(reply, outcomes)


def _exchange(reply: Reply, outcomes: Sequence[Step]) -> Iterator[dict[str, Any]]:
    if reply.failure:
        return
    if not reply.requests:
        yield {"role": "assistant", "content": reply.text or "(nothing)"}
        yield {"role": "user", "content": prompts.NUDGE}
        return
    # Servers parse the arguments of earlier calls, so they get them back as valid JSON.
    calls = [
        {
            "id": request.id,
            "type": "function",
            "function": {"name": call.tool, "arguments": json.dumps(call.arguments)},
        }
        for request in reply.requests
        for call in [request.call()]
    ]
    yield {"role": "assistant", "content": reply.text or None, "tool_calls": calls}
    made = [step for step in outcomes if step.result or step.error]
    for sent, step in zip_longest(calls, made):
        yield {"role": "tool", "tool_call_id": sent["id"], "content": as_text(_outcome(step))}


def _outcome(step: Step | None) -> dict[str, Any]:
    if step is None:
        return {"error": "not run: the round had ended"}
    outcome: dict[str, Any] = {"step": step.id, "result": step.result}
    outcome["error"] = step.error
    if certificate := step.certificate:
        outcome |= {"steps_left": certificate.steps_left, "still_to_do": certificate.plan}
    return outcome
