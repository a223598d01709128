"""An OpenAI-compatible endpoint, held to a run's budgets of time and tokens."""

import json
import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

import anyio
import openai
from anyio.from_thread import BlockingPortal, start_blocking_portal
from pydantic import BaseModel, Field, ValidationError

from auditflow.agents.models.options import ModelError, Models
from auditflow.agents.reply import Prompt, Reply, ToolRequest

MAX_COMPLETION_TOKENS = 4096
MAX_BYTES = 1_000_000  # of a response
MAX_TEXT = 8000  # characters kept of a reply's text, and of a call's arguments
MAX_CALLS = 16  # kept of one reply
MAX_TIMEOUTS = 2  # in a row, after which a model is not asked again

_ADDRESS = re.compile(r"https?://(\S+@)?([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?([/?]\S*)?", re.I)
_OVERFLOW = re.compile(r"context[ _](length|window|size)|too many tokens|too long", re.I)


class _Function(BaseModel):
    name: str
    arguments: str | dict[str, Any] | None = None  # some servers send the object itself


class _Call(BaseModel):
    id: str | None = None
    function: _Function


class _Message(BaseModel):
    content: str | list[Any] | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Message


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, lt=2**31)
    completion_tokens: int | None = Field(None, ge=0, lt=2**31)


class _Completion(BaseModel):
    """What is used of a chat completion. The SDK's own types take any JSON unchecked."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class _TooLongError(Exception):
    pass


@contextmanager
def open_endpoint(models: Models) -> Iterator["Endpoint"]:
    address, key = (
        os.environ.get(f"OPENAI_{name}", "").strip() for name in ("BASE_URL", "API_KEY")
    )
    if not (address or key):
        raise ModelError("set OPENAI_API_KEY, or OPENAI_BASE_URL for another endpoint")
    if address and not _ADDRESS.fullmatch(address):
        raise ModelError("OPENAI_BASE_URL is not an address; write it as http://HOST:PORT/v1")
    if not (key.isascii() and key.isprintable()):
        raise ModelError("OPENAI_API_KEY has a character that no key has; copy it again")
    # Only a cancellable request has a deadline: a socket's time-out restarts with every byte.
    client = openai.AsyncOpenAI(
        base_url=address or "https://api.openai.com/v1", api_key=key or "none", timeout=None
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Endpoint(client, portal, models)


class Endpoint:
    def __init__(self, client: openai.AsyncOpenAI, portal: BlockingPortal, models: Models) -> None:
        self._client, self._portal, self._models = client, portal, models
        self._deadline = time.monotonic() + models.max_seconds
        self._timeouts: Counter[str] = Counter()
        self._lock = Lock()
        self.requests = self.prompt_tokens = self.completion_tokens = 0

    def probe(self, prompt: Prompt) -> None:
        """Raise ModelError if the set-up is wrong. A failure that may pass is left to the run."""
        place = f"{self._client.base_url.scheme}://{self._client.base_url.netloc.decode()}"
        try:
            self._request(prompt)
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
            raise ModelError(
                f"{place} refused the key (HTTP {error.status_code}); check OPENAI_API_KEY"
            ) from None
        except openai.APIStatusError as error:
            if error.status_code in (400, 404, 405, 422) and not _OVERFLOW.search(error.message):
                raise ModelError(
                    f"{place} refused the model {prompt.model!r} ({self._error_text(error)}); "
                    "check its name, that it can call tools, and that OPENAI_BASE_URL ends "
                    "as in /v1"
                ) from None
        except openai.APIConnectionError as error:
            if "Connect" in type(error.__cause__).__name__:
                raise ModelError(
                    f"cannot reach {place}; start the server, or check OPENAI_BASE_URL"
                ) from None
        except TimeoutError:
            self._timeouts[prompt.model] = MAX_TIMEOUTS
        except Exception:  # the cases will meet it again, and report it
            return

    def reply(self, prompt: Prompt) -> Reply:
        if not (failure := self._exhausted(prompt.model)):
            try:
                return self._request(prompt)
            except Exception as error:  # whatever the endpoint does, the audit goes on
                failure = self._reason(prompt.model, error)
        return Reply(model=prompt.model, failure=failure)

    def _exhausted(self, model: str) -> str | None:
        if self.prompt_tokens + self.completion_tokens >= self._models.max_tokens:
            return f"the budget of {self._models.max_tokens:,} tokens was spent"
        if time.monotonic() >= self._deadline:
            return f"the budget of {self._models.max_seconds:g} s was spent"
        return self._timed_out if self._timeouts[model] >= MAX_TIMEOUTS else None

    @property
    def _timed_out(self) -> str:
        return f"the endpoint gave no reply within {self._models.timeout:g} s"

    def _reason(self, model: str, error: Exception) -> str:
        match error:
            case TimeoutError():
                with self._lock:
                    self._timeouts[model] += 1
                return self._exhausted(model) or self._timed_out
            case openai.APIStatusError() if _OVERFLOW.search(error.message):
                return "the conversation outgrew the model's context"
            case openai.APIStatusError():
                return f"the endpoint answered HTTP {error.status_code}"
            case ValidationError():
                return "the endpoint's answer was not a chat completion"
            case _TooLongError():
                return f"the endpoint's answer was longer than {MAX_BYTES:,} bytes"
        return "the connection to the endpoint failed"

    def _error_text(self, error: openai.APIStatusError) -> str:
        body = error.body.get("message", "") if isinstance(error.body, dict) else error.body
        text = " ".join(str(body or "").split())
        if len(key := self._client.api_key) > 8:
            text = text.replace(key, "the key")
        return f"HTTP {error.status_code}: {text[:200]}".rstrip(": .")

    def _request(self, prompt: Prompt) -> Reply:
        with self._lock:
            self.requests += 1
        seconds = min(self._models.timeout, self._deadline - time.monotonic())
        reply = _read(prompt, self._portal.call(self._post, prompt, seconds))
        with self._lock:
            self.prompt_tokens += reply.prompt_tokens
            self.completion_tokens += reply.completion_tokens
            self._timeouts[prompt.model] = 0
        return reply

    async def _post(self, prompt: Prompt, seconds: float) -> bytes:
        wire: dict[str, Any] = {"messages": prompt.messages, "tools": prompt.tools or openai.omit}
        body = bytearray()
        with anyio.fail_after(seconds):
            async with self._client.chat.completions.with_streaming_response.create(
                model=prompt.model, max_completion_tokens=MAX_COMPLETION_TOKENS, **wire
            ) as response:
                async for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_BYTES:
                        raise _TooLongError
        return bytes(body)


def _read(prompt: Prompt, body: bytes) -> Reply:
    completion = _Completion.model_validate_json(body)
    message, usage = completion.choices[0].message, completion.usage or _Usage()
    requests = [
        ToolRequest(
            id=_truncated(call.id, 100) or f"call{prompt.turn}x{number}",
            name=_truncated(call.function.name, 64),
            arguments=_truncated(call.function.arguments, MAX_TEXT),
        )
        for number, call in enumerate((message.tool_calls or [])[:MAX_CALLS])
    ]
    # An endpoint that counts nothing must not escape the budget: take four characters a token.
    return Reply(
        model=prompt.model,
        text=_truncated(message.content, MAX_TEXT),
        requests=requests,
        prompt_tokens=usage.prompt_tokens or len(json.dumps([prompt.messages, prompt.tools])) // 4,
        completion_tokens=usage.completion_tokens or len(body) // 4,
    )


def _truncated(value: object, limit: int) -> str:
    text = value if isinstance(value, str) else json.dumps(value) if value else ""
    return text[:limit].replace("\0", "")
