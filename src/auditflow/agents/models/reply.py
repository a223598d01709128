"""A model's reply as the trail records it, which is all that a replay needs."""

import json
from contextlib import suppress

from pydantic import Field
from pydantic_core import from_json

from auditflow.tools.base import Shape
from auditflow.tools.registry import ToolCall


class Request(Shape):
    """A tool call as the model wrote it."""

    id: str
    name: str
    arguments: str

    def call(self) -> ToolCall:
        """Arguments that cannot be read become one that no tool takes, so the tool says so."""
        with suppress(ValueError):
            arguments = from_json(self.arguments or "{}", allow_inf_nan=False)
            # An overflowing number raises here. Neither it nor a NUL would survive being saved.
            saved = json.dumps(arguments, allow_nan=False)
            if isinstance(arguments, dict) and "\\u0000" not in saved:
                return ToolCall(self.name, arguments)
        return ToolCall(self.name, {"arguments that are not a JSON object": self.arguments})


class Reply(Shape):
    model: str
    text: str = ""
    requests: list[Request] = Field(default_factory=list)
    prompt_tokens: int = 0
    completion_tokens: int = 0
    failure: str | None = None  # why there is no reply
