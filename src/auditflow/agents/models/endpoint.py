"""An OpenAI-compatible endpoint, held to a run's budgets of time and tokens."""

import copy
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Lock, Semaphore
from typing import Any, Self

import anyio
import openai
from anyio.from_thread import BlockingPortal, start_blocking_portal
from pydantic import ValidationError

from auditflow.agents.models.client import new_client, variables
from auditflow.agents.models.completion import Completion
from auditflow.agents.models.dialect import Dialect
from auditflow.agents.models.encoding import ToolDefinition, tool_definition
from auditflow.agents.models.options import ModelError, Models
from auditflow.agents.reply import Prompt, Reply
from auditflow.results.base import Shape

MAX_BYTES = 1_000_000  # of a response
MAX_TIMEOUTS = 2  # in a row, after which a model is not asked again

_OVERFLOW = re.compile(r"context[ _](length|window|size)|too many tokens|too long", re.I)


class _TooLongError(Exception):
    pass


@contextmanager
def open_endpoint(models: Models) -> Iterator["Endpoint"]:
    client = new_client()
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Endpoint(client, portal, models)


class Endpoint:
    def __init__(self, client: openai.AsyncOpenAI, portal: BlockingPortal, models: Models) -> None:
        self._client, self._portal, self._models = client, portal, models
        self._dialects: dict[str, Dialect] = defaultdict(Dialect)
        self._negotiated: set[str] = set()
        self._lock, self._negotiating, self._slots = Lock(), Lock(), Semaphore(models.concurrency)
        self.concurrency = models.concurrency
        self._start_budgets()

    def _start_budgets(self) -> None:
        self._deadline = time.monotonic() + self._models.max_seconds
        self._timeouts: Counter[str] = Counter()
        self.requests = self.prompt_tokens = self.completion_tokens = self.cut_replies = 0

    def renewed(self) -> Self:
        """The same connection, with budgets and counts of its own."""
        other = copy.copy(self)
        other._start_budgets()
        return other

    def probe(self, model: str, with_tools: bool = True) -> None:
        """Learn the model's dialect, and raise ModelError if the set-up is wrong. A failure that
        may pass is left to the run."""
        url, (address, key) = self._client.base_url, variables()
        place = f"{url.scheme}://{url.netloc.decode()}"
        try:
            if with_tools:
                self._negotiate(model)
            else:
                self._request(_greeting(model))
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:
            raise ModelError(
                f"{place} refused the key (HTTP {error.status_code}); check {key}"
            ) from None
        except openai.APIStatusError as error:
            if error.status_code in (400, 404, 405, 422) and not _OVERFLOW.search(error.message):
                raise ModelError(
                    f"{place} refused the model {model!r} ({self._error_text(error)}); check "
                    f"its name, that it can call tools, and that {address} is the API's, as in /v1"
                ) from None
        except openai.APIConnectionError as error:
            if "Connect" in type(error.__cause__).__name__:
                raise ModelError(
                    f"cannot reach {place}; start the server, or check {address}"
                ) from None
        except TimeoutError:
            self._timeouts[model] = MAX_TIMEOUTS
        except Exception:  # the cases will meet it again, and report it
            return

    def _negotiate(self, model: str) -> None:
        """The prompt asks for prose, so only a server that holds to the schema gives a call."""
        prompt = _greeting(model, tool_definition("ready", "Say that you are ready.", Shape))
        self._dialects[model] = replace(self._dialects[model], schema=True)
        try:
            has_call = bool(self._request(prompt).requests)
        except openai.APIStatusError as error:
            if error.status_code not in (400, 422, 500, 501):  # how servers refuse a parameter
                raise
            has_call = False
        if not has_call:
            self._dialects[model] = replace(self._dialects[model], schema=False)
            self._request(prompt)
        self._negotiated.add(model)

    def reply(self, prompt: Prompt) -> Reply:
        with self._slots:
            try:
                with self._negotiating:  # where the opening request failed, as while a model loads
                    is_due = prompt.tools and prompt.model not in self._negotiated
                    if is_due and not self._exhausted(prompt.model):
                        self._negotiate(prompt.model)
                if not (failure := self._exhausted(prompt.model)):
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
            case openai.APIStatusError(code="content_filter"):
                return "the endpoint's content filter refused the request"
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
        """Asks again whenever the answer shows a better dialect, of which there are few."""
        dialect, cap = self._dialects[prompt.model], self._models.max_reply_tokens
        with self._lock:
            self.requests += 1
        seconds = min(self._models.timeout, self._deadline - time.monotonic())
        try:
            body = self._portal.call(self._post, dialect.request(prompt, cap), seconds)
        except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
            if _OVERFLOW.search(error.message) or not (new := dialect.after_refusal(error.message)):
                raise
            self._dialects[prompt.model] = new
            return self._request(prompt)
        completion = Completion.model_validate_json(body)
        reply = completion.as_reply(prompt)
        with self._lock:
            self.prompt_tokens += reply.prompt_tokens
            self.completion_tokens += reply.completion_tokens
            self._timeouts[prompt.model] = 0
        # Ollama queues requests, and cases that take turns there lose their cached prompts.
        if completion.system_fingerprint == "fp_ollama" and self.concurrency == Models.concurrency:
            self.concurrency = 1
        if completion.has_reasoning and not dialect.reasons:
            self._dialects[prompt.model] = replace(dialect, reasons=True)
            if reply.cut and not cap:
                return self._request(prompt)
        with self._lock:
            self.cut_replies += reply.cut
        return reply

    async def _post(self, request: dict[str, Any], seconds: float) -> bytes:
        body, completions = bytearray(), self._client.chat.completions
        with anyio.fail_after(seconds):
            async with completions.with_streaming_response.create(**request) as response:
                async for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_BYTES:
                        raise _TooLongError
        return bytes(body)


def _greeting(model: str, *tools: ToolDefinition) -> Prompt:
    return Prompt(model, [{"role": "user", "content": "Reply with: OK"}], [*tools])
