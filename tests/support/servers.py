"""The ways of real servers, from their documentation and their replies, for the loopback one."""

import json

import jsonschema

from support.endpoint import KEY, completion, error

_STRICT_KEYWORDS = {"type", "enum", "const", "anyOf", "items", "properties", "required"}


def as_ollama(server, reasoning=0):
    """It holds to a schema, heeds only max_tokens, and may reason for so many tokens first."""

    def complete(chat, said):
        body = _under_schema(chat, said) | {"system_fingerprint": "fp_ollama"}
        [choice] = body["choices"]
        room = max(0, chat.body.get("max_tokens", 10**6) - reasoning)
        choice["message"] |= {"reasoning": "Hm. " * reasoning} if reasoning else {}
        if len(text := choice["message"]["content"]) > 4 * room:
            choice["message"]["content"], choice["finish_reason"] = text[: 4 * room], "length"
            body["usage"]["completion_tokens"] = chat.body["max_tokens"]
        return body

    server.completion = complete


def as_reasoning_model(server, schemas=True):
    """OpenAI's or Azure's. Without `schemas`, as behind a gateway that refuses them."""

    def refusal(body):
        if "max_tokens" in body:
            text = "Unsupported parameter: 'max_tokens' is not supported with this model."
            return _invalid(f"{text} Use 'max_completion_tokens' instead.", "max_tokens")
        if body.get("temperature", 1) != 1:
            text = "'temperature' does not support 0 with this model."
            return _invalid(f"Unsupported value: {text}", "temperature")
        if "tools" in body and body.get("reasoning_effort") != "none":
            text = "Function tools with reasoning_effort are not supported in /v1/chat/completions."
            return _invalid(text, "reasoning_effort")
        schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
        if schema and not (schemas and schema["type"] == "object" and _is_strict(schema)):
            return _invalid("Invalid schema for response_format 'call'.", "response_format")
        return None

    server.refusal, server.completion = refusal, _under_schema


def as_azure(server):
    def route(path, headers):
        if path == "/openai/v1/chat/completions":
            key = headers["api-key"] or headers["Authorization"].removeprefix("Bearer ")
        elif path == "/openai/deployments/m/chat/completions?api-version=2025-01-01-preview":
            key = headers["api-key"]
        else:
            return error(404, "Resource not found", code="404")
        return None if key == KEY else error(401, "Access denied", code="401")

    as_reasoning_model(server)
    server.route = route


def _invalid(message, parameter):
    return error(400, message, type="invalid_request_error", param=parameter)


def _under_schema(chat, said):
    if not chat.schema:
        return completion(chat, said)
    tool, arguments = ("ready", {}) if chat.is_probe else said[0]
    jsonschema.validate(answer := {"call": {"tool": tool, **arguments}}, chat.schema)
    return completion(chat, json.dumps(answer))


def _is_strict(node):
    properties = node.get("properties", {})
    is_closed = node.get("additionalProperties") is False and node.get("required") == [*properties]
    inner = [*properties.values(), *node.get("anyOf", ()), *filter(None, [node.get("items")])]
    is_plain = node.keys() - {"additionalProperties"} <= _STRICT_KEYWORDS
    return is_plain and (node.get("type") != "object" or is_closed) and all(map(_is_strict, inner))
