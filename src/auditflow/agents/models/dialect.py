"""The form of request that a server takes for a model. Its refusals say what to change."""

from dataclasses import dataclass, replace
from typing import Any, Self

from auditflow.agents.models import schema_form
from auditflow.agents.reply import Prompt

SHORT_REPLY = 300  # tokens: enough for any one call, and under a minute on two cores
LONG_REPLY = 4096  # where the model may reason or write prose first


@dataclass(frozen=True)
class Dialect:
    schema: bool = False  # calls come as JSON under `response_format`, and not as tool calls
    # Ollama ignores max_completion_tokens, and OpenAI's reasoning models refuse max_tokens.
    cap_name: str = "max_tokens"
    temperature: bool = True
    required_call: bool = True
    effort_none: bool = False  # some reasoning models take tools only so
    reasons: bool = False  # its reasoning counts towards the cap

    def request(self, prompt: Prompt, cap: int | None) -> dict[str, Any]:
        body: dict[str, Any] = {"model": prompt.model, "messages": prompt.messages}
        names = prompt.choices
        tools = [tool for tool in prompt.tools if not names or tool["function"]["name"] in names]
        if tools and self.schema:
            body["messages"] = schema_form.messages(prompt)
            body["response_format"] = schema_form.response_format(tools)
        elif tools:
            body["tools"] = tools
            body |= {"tool_choice": "required"} if self.required_call else {}
            body |= {"reasoning_effort": "none"} if self.effort_none else {}
        is_short = tools and self.schema and not self.reasons
        body[self.cap_name] = cap or (SHORT_REPLY if is_short else LONG_REPLY)
        return body | ({"temperature": 0} if self.temperature else {})

    def after_refusal(self, message: str) -> Self | None:
        """None where the refusal names nothing that is left to change."""
        changes: dict[str, dict[str, Any]] = {
            "max_tokens": {"cap_name": "max_completion_tokens", "reasons": True},
            "temperature": {"temperature": False},
            "reasoning_effort": {"effort_none": True},
            "tool_choice": {"required_call": False},
            "response_format": {"schema": False},
        }
        changed = (replace(self, **change) for name, change in changes.items() if name in message)
        return next((dialect for dialect in changed if dialect != self), None)
