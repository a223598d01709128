"""The tools by name, and the one way to call them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from auditflow.environment import Environment
from auditflow.errors import TaxonomyError, UsageError
from auditflow.tools import checkers, numerical, retrieval, traversal
from auditflow.tools.base import Shape

TOOLS = {
    tool.name: tool
    for module in (retrieval, traversal, numerical, checkers)
    for tool in module.TOOLS
}


class ToolCall(NamedTuple):
    tool: str
    arguments: Mapping[str, Any]  # as JSON


class Observation(NamedTuple):
    """Has a result, or else an error that says how to mend the call."""

    call: ToolCall
    result: Shape | None = None
    error: str | None = None


def observe(env: Environment, call: ToolCall) -> Observation:
    if (tool := TOOLS.get(call.tool)) is None:
        return Observation(call, error=f"there is no such tool; use one of {', '.join(TOOLS)}")
    try:
        arguments = tool.arguments.model_validate(call.arguments)
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5]]
        fields = ", ".join(tool.arguments.model_fields)
        return Observation(call, error=f"{'; '.join(faults)}. {tool.name} takes {fields}")
    try:
        return Observation(call, tool.run(env, arguments))
    except (UsageError, TaxonomyError) as error:
        return Observation(call, error=str(error))
