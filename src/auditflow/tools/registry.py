"""The tools by name, and the one way to call them."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from auditflow.environment import Environment
from auditflow.errors import TaxonomyError, UsageError
from auditflow.results.base import Shape
from auditflow.tools import checkers, conflicts, numerical, retrieval, traversal, weighing

TOOLS = {
    tool.name: tool
    for module in (retrieval, traversal, numerical, conflicts, checkers, weighing)
    for tool in module.TOOLS
}


class ToolCall(NamedTuple):
    tool: str
    arguments: Mapping[str, Any]  # as JSON


class Observation(NamedTuple):
    """Has a result, or else an error that says how to correct the call."""

    call: ToolCall
    result: Shape | None = None
    error: str | None = None


def observe(env: Environment, call: ToolCall, offered: Collection[str] = TOOLS) -> Observation:
    if call.tool not in offered:
        return Observation(call, error=f"there is no such tool; use one of {', '.join(offered)}")
    tool = TOOLS[call.tool]
    try:
        arguments = tool.arguments.model_validate(call.arguments)
    except ValidationError as error:
        return Observation(call, error=misuse(tool.name, tool.arguments, error))
    try:
        return Observation(call, tool.run(env, arguments))
    except (UsageError, TaxonomyError) as error:
        return Observation(call, error=str(error))


def misuse(tool: str, arguments: type[Shape], error: ValidationError) -> str:
    faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5]]
    return f"{'; '.join(faults)}. {tool} takes {', '.join(arguments.model_fields)}"
