"""The model policy. It rebuilds the conversation from the auditor's state, and keeps nothing."""

import json
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from auditflow.agents.binding import open_choices
from auditflow.agents.models import prompts
from auditflow.agents.models.encoding import as_text
from auditflow.agents.models.summaries import summary
from auditflow.agents.reply import Prompt, Reply, ReplySource
from auditflow.agents.state import AuditorState
from auditflow.results.case import CaseName


@dataclass(frozen=True)
class ModelPolicy:
    source: ReplySource
    model: str
    gated: bool = True  # False lets the model choose what the gate would refuse

    def __call__(self, state: AuditorState) -> Reply:
        messages = [
            {"role": "system", "content": prompts.role_prompt(state)},
            {"role": "user", "content": prompts.brief(state)},
            *_history(state),
        ]
        if reminder := prompts.reminder(state):
            messages.append({"role": "user", "content": reminder})
        who, turn = speaker(state.case, state.role), len(state.results(Reply))
        choices = open_choices(state, self.gated)
        return self.source.reply(
            Prompt(self.model, messages, prompts.tools(state), who, turn, choices, bound=True)
        )


def speaker(case: CaseName, role: str) -> Hashable:
    return case.model_dump_json(), role


def _history(state: AuditorState) -> Iterator[dict[str, Any]]:
    for round in range(1, state.round + 1):
        if round > 1:
            yield {"role": "user", "content": prompts.feedback(state, state.objections[round - 2])}
        exchanges: list[tuple[Reply, list[object]]] = []
        for step, result in zip(state.steps, state.typed_results, strict=True):
            if step.round == round and isinstance(result, Reply):
                exchanges.append((result, []))
            elif step.round == round and exchanges and (result or step.error):
                outcome = summary(result) if result else {"error": step.error}
                exchanges[-1][1].append(outcome)
        for reply, outcomes in exchanges:
            yield from _exchange(reply, outcomes)


def _exchange(reply: Reply, outcomes: Sequence[object]) -> Iterator[dict[str, Any]]:
    if reply.failure:
        return
    if not reply.requests:
        yield {"role": "assistant", "content": reply.text[:200] or "(nothing)"}
        yield {"role": "user", "content": prompts.CUT if reply.cut else prompts.NUDGE}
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
    unrun = {"error": "not run: the round had ended"}
    for sent, outcome in zip_longest(calls, outcomes, fillvalue=unrun):
        yield {"role": "tool", "tool_call_id": sent["id"], "content": as_text(outcome)}
