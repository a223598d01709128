"""A model's reply as the trail records it, which is all that a replay needs."""

import json
from collections.abc import Collection, Hashable
from contextlib import suppress
from operator import not_
from typing import Any, NamedTuple, Protocol

from pydantic import Field
from pydantic_core import from_json

from auditflow.results.base import Shape
from auditflow.results.trail import FAILURE, FEEDBACK, FUSE, REPLY
from auditflow.tools.registry import ToolCall


class ToolRequest(Shape):
    """A tool call as the model wrote it."""

    id: str
    name: str
    arguments: str

    def call(self) -> ToolCall:
        """Unreadable arguments are passed under a name that no tool takes, to get its error."""
        # A model must not be able to write the trail's own kinds of step.
        name = (
            f"unknown_{self.name}"
            if self.name in ("", REPLY, FAILURE, FEEDBACK, FUSE)
            else self.name
        )
        with suppress(ValueError):
            arguments = from_json(self.arguments or "{}", allow_inf_nan=False)
            # An overflowing number raises here. Neither it nor a NUL would survive being saved.
            saved = json.dumps(arguments, allow_nan=False)
            if isinstance(arguments, dict) and "\\u0000" not in saved:
                return ToolCall(name, arguments)
        return ToolCall(name, {"arguments that are not a JSON object": self.arguments})


class Reply(Shape):
    model: str
    text: str = ""
    requests: list[ToolRequest] = Field(default_factory=list)
    prompt_tokens: int = 0
    completion_tokens: int = 0
    failure: str | None = None  # why there is no reply
    # Saved only when true, so that the trails of earlier releases replay as they were saved.
    cut: bool = Field(False, exclude_if=not_)  # at the limit on a reply's tokens
    bound: bool = Field(False, exclude_if=not_)  # its calls take their arguments from the case


class Prompt(NamedTuple):
    model: str
    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]]
    # Who asks, and how many replies it has had: a recording finds its reply by these.
    speaker: Hashable = None
    turn: int = 0
    choices: Collection[str] = ()  # the tools that may be called now, if not all
    bound: bool = False


class ReplySource(Protocol):
    def reply(self, prompt: Prompt) -> Reply:
        """Never raises, and returns in bounded time: a failure is a Reply that says why."""
