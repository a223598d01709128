"""Reading a chat completion. The SDK's own types take any JSON unchecked."""

import json
from typing import Any

from pydantic import BaseModel, Field

from auditflow.agents.models.schema_form import read_call
from auditflow.agents.reply import Prompt, Reply, ToolRequest

MAX_TEXT = 8000  # characters kept of a reply's text, and of a call's arguments
MAX_CALLS = 16  # kept of one reply


class _Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] | None = None  # some servers send the object itself


class _Call(BaseModel):
    id: str | None = None
    function: _Function


class _Message(BaseModel):
    content: str | list[Any] | None = None
    tool_calls: list[_Call] | None = None
    reasoning: Any = None  # Ollama's name
    reasoning_content: Any = None  # llama.cpp's and DeepSeek's


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Details(BaseModel):
    reasoning_tokens: int | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, lt=2**31)
    completion_tokens: int | None = Field(None, ge=0, lt=2**31)
    completion_tokens_details: _Details | None = None


class Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None
    system_fingerprint: str | None = None

    @property
    def has_reasoning(self) -> bool:
        message = self.choices[0].message
        details = self.usage and self.usage.completion_tokens_details
        counted = details and details.reasoning_tokens
        return bool(counted or message.reasoning or message.reasoning_content)

    def as_reply(self, prompt: Prompt) -> Reply:
        choice, usage = self.choices[0], self.usage or _Usage()
        text, cut = _truncated(choice.message.content, MAX_TEXT), choice.finish_reason == "length"
        calls = [
            (c.id, c.function.name, c.function.arguments) for c in choice.message.tool_calls or ()
        ]
        if prompt.tools and not calls and (call := read_call(text)):
            text, calls = "", [(None, *call)]
        elif cut:
            calls = []  # the last may lack its end
        requests = [
            ToolRequest(
                id=_truncated(id, 100) or f"call{prompt.turn}x{number}",
                name=_truncated(name, 64),
                arguments=_truncated(arguments, MAX_TEXT),
            )
            for number, (id, name, arguments) in enumerate(calls[:MAX_CALLS])
        ]
        is_filtered = choice.finish_reason == "content_filter"
        # An endpoint that counts nothing must not escape the budget: take four characters a token.
        sent = json.dumps([prompt.messages, prompt.tools])
        return Reply(
            model=prompt.model,
            text=text,
            requests=[] if is_filtered else requests,
            prompt_tokens=usage.prompt_tokens or len(sent) // 4,
            completion_tokens=usage.completion_tokens or len(choice.model_dump_json()) // 4,
            failure="the endpoint's content filter stopped the reply" if is_filtered else None,
            cut=cut,
            bound=prompt.bound,
        )


def _truncated(value: object, limit: int) -> str:
    text = value if isinstance(value, str) else json.dumps(value) if value else ""
    return text[:limit].replace("\0", "")
