"""Tool calls as JSON under a schema, which servers enforce where they ignore `tool_choice`."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from auditflow.agents.models.encoding import ToolDefinition
from auditflow.agents.reply import Prompt

# Those that every server's strict mode takes. The tool's own types check the rest.
_KEYWORDS = ("type", "enum", "const")


class _Call(BaseModel):
    model_config = ConfigDict(extra="allow")  # its arguments

    tool: str


class _Answer(BaseModel):
    call: _Call


def response_format(tools: Sequence[ToolDefinition]) -> dict[str, Any]:
    """The choice is inside an object, since OpenAI allows none at the root."""
    calls = [
        _object({"tool": {"type": "string", "enum": [tool["function"]["name"]]}} | _arguments(tool))
        for tool in tools
    ]
    schema = _strict(_object({"call": {"anyOf": calls}}))
    return {
        "type": "json_schema",
        "json_schema": {"name": "call", "strict": True, "schema": schema},
    }


def messages(prompt: Prompt) -> list[dict[str, Any]]:
    """In plain text, with the tools listed. Some chat templates need the roles to alternate."""
    turns = [_plain(message) for message in prompt.messages]
    if turns[0][0] == "system":
        turns.insert(1, ("system", "\n".join(_listing(prompt.tools))))
    return [
        {"role": role, "content": "\n".join(text for _, text in group)}
        for role, group in groupby(turns, key=lambda turn: turn[0])
    ]


def read_call(text: str) -> tuple[str, str] | None:
    """The tool and its arguments, unless the text is something else."""
    try:
        call = _Answer.model_validate_json(text).call
    except ValidationError:
        return None
    return call.tool, json.dumps(call.model_extra)


def _listing(tools: Sequence[ToolDefinition]) -> Iterator[str]:
    yield "Tools:"
    for tool in tools:
        arguments = _arguments(tool)
        signature = f"({', '.join(arguments)})" if arguments else ""
        yield f"{tool['function']['name']}{signature}: {tool['function']['description']}"
        yield from (f" {n}: {a['description']}" for n, a in arguments.items() if "description" in a)
    yield f"Answer in one line of JSON: {_written('NAME', '{}')}"


def _plain(message: dict[str, Any]) -> tuple[str, str]:
    if calls := [call["function"] for call in message.get("tool_calls", ())]:
        return "assistant", "\n".join(_written(call["name"], call["arguments"]) for call in calls)
    return "user" if message["role"] == "tool" else message["role"], message["content"]


def _written(tool: str, arguments: str) -> str:
    call = {"tool": tool} | json.loads(arguments)
    return json.dumps({"call": call}, ensure_ascii=False, separators=(",", ":"))


def _arguments(tool: ToolDefinition) -> dict[str, Any]:
    return dict(tool["function"]["parameters"].get("properties", {}))


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties}


def _strict(node: dict[str, Any]) -> dict[str, Any]:
    strict = {key: node[key] for key in _KEYWORDS if key in node}
    if "anyOf" in node:
        strict["anyOf"] = list(map(_strict, node["anyOf"]))
    if "items" in node:
        strict["items"] = _strict(node["items"])
    if "properties" in node:
        properties = {name: _strict(value) for name, value in node["properties"].items()}
        strict |= {"properties": properties, "required": [*properties]}
        strict["additionalProperties"] = False
    return strict
