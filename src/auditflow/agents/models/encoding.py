"""Tools and data as a model sees them."""

import json
from functools import lru_cache
from typing import Any, TypeAlias

from auditflow.results.base import Shape

ToolDefinition: TypeAlias = dict[str, Any]  # as Chat Completions takes it

_MAX_ITEMS = 6
_MAX_CHARACTERS = 300


@lru_cache(maxsize=256)
def tool_definition(name: str, description: str, arguments: type[Shape]) -> ToolDefinition:
    """A tool's definition, from its types. Not every server follows `$ref`, so none is left."""
    schema = arguments.model_json_schema()
    parameters = _inlined(schema, schema.pop("$defs", {}))
    parameters.pop("description", None)
    definition = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": definition}


def as_text(value: object) -> str:
    """JSON, in which a filing's words stay inside their quotes. Long lists and texts are cut."""
    text = json.dumps(_shortened(value), ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", r"\u003c")  # a local server reads <|im_end|> as the end of a message


def _inlined(node: Any, definitions: dict[str, Any]) -> Any:
    if isinstance(node, list):
        return [_inlined(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    node = definitions.get(node.get("$ref", "").rpartition("/")[2], {}) | node
    return {
        key: _inlined(value, definitions)
        for key, value in node.items()
        if not (key in ("title", "$ref") and isinstance(value, str))
    }


def _shortened(value: object) -> object:
    if isinstance(value, dict):
        return {key: _shortened(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        more = ["and more"] if len(value) > _MAX_ITEMS else []
        return [*map(_shortened, value[:_MAX_ITEMS]), *more]
    if isinstance(value, str) and len(value) > _MAX_CHARACTERS:
        # At a space, so that no amount is shown in part.
        return f"{value[:_MAX_CHARACTERS].rpartition(' ')[0]} ..."
    return value
