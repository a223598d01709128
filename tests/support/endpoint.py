"""A loopback server that speaks OpenAI's Chat Completions, with a script in the model's place."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from typing import NamedTuple

KEY = "test-key-1234"
PROMPT_TOKENS, COMPLETION_TOKENS = 100, 10


class Http(NamedTuple):
    """A response that is no completion. `body` is bytes, or yields them."""

    status: int
    body: object = b"{}"


def error(status, message, **fields):
    return Http(status, json.dumps({"error": {"message": message, **fields}}).encode())


class Chat:
    """A request, as a model would read it, whether its tools are native or in a schema."""

    def __init__(self, body, closing):
        self.body, self.messages, self.closing = body, body["messages"], closing
        self.schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
        self.tools = [tool["function"]["name"] for tool in body.get("tools", ())]
        if self.schema:
            calls = self.schema["properties"]["call"]["anyOf"]
            self.tools = [call["properties"]["tool"]["enum"][0] for call in calls]
        self.is_probe = len(self.messages) == 1
        self.role = (
            "forensic" if "the forensic auditor" in self.messages[0]["content"] else "compliance"
        )
        self.turn = sum(message["role"] == "assistant" for message in self.messages)

    @property
    def case(self):
        return json.loads(self.messages[1]["content"].removeprefix("The case: "))

    @property
    def name(self):
        """Of its place in a run."""
        return (
            "opening" if self.is_probe else f"{self.messages[1]['content']} {self.role} {self.turn}"
        )

    @property
    def feedback(self):
        said = (m["content"] for m in self.messages if m["role"] == "user")
        return [text for text in said if "The senior auditor objects" in text]

    def outcomes(self):
        """(tool, what it answered) for each call."""
        names, found = {}, []
        for before, message in pairwise(self.messages):
            names |= {c["id"]: c["function"]["name"] for c in message.get("tool_calls", ())}
            if message["role"] == "tool":
                found.append((names[message["tool_call_id"]], json.loads(message["content"])))
            elif self.schema and re.fullmatch(r'{"call":.*}}', before["content"]):
                tool = json.loads(before["content"])["call"]["tool"]
                found.append((tool, json.loads(message["content"].partition("\n")[0])))
        return found

    def is_well_formed(self):
        """As real servers demand: each call is JSON, and is answered before anything else."""
        due = []
        for message in self.messages:
            if message.get("tool_call_id") != (due.pop(0) if due else None):
                return False
            for call in message.get("tool_calls", ()):
                json.loads(call["function"]["arguments"])
                due.append(call["id"])
        return not due


class Server(ThreadingHTTPServer):
    """A script returns text, a list of (tool, arguments), or an Http.

    By default it takes tools and ignores a schema. `support.servers` has the real ones' ways.
    """

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.scripts, self.chats, self.closing = {}, [], threading.Event()
        self.probe = lambda chat: "OK"
        self.route, self.refusal, self.completion = _route, lambda body: None, completion

    def answer(self, body):
        chat = Chat(body, self.closing)
        self.chats.append(chat)
        if body["model"] not in self.scripts:
            return error(404, f"The model `{body['model']}` does not exist")
        if not chat.is_well_formed():
            return error(400, "a tool call has no answer")
        if refusal := self.refusal(body):
            return refusal
        said = (self.probe if chat.is_probe else self.scripts[body["model"]])(chat)
        if isinstance(said, Http):
            return said
        return Http(200, json.dumps(self.completion(chat, said)).encode())


def _route(path, headers):
    if path != "/v1/chat/completions":
        return error(404, "Not Found")
    if (key := headers["Authorization"]) != f"Bearer {KEY}":
        return error(401, f"Incorrect API key provided: {key}")
    return None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, content = self.server.route(self.path, self.headers) or self.server.answer(body)
        with suppress(OSError):  # the client may have left
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            for chunk in [content] if isinstance(content, bytes) else content:
                self.wfile.write(chunk)

    def log_message(self, *arguments):
        pass


def completion(chat, said):
    calls = [
        {
            "id": f"call_{chat.turn}_{number}",
            "type": "function",
            "function": {"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)},
        }
        for number, (name, a) in enumerate([] if isinstance(said, str) else said)
    ]
    message = (
        {"role": "assistant", "content": None, "tool_calls": calls}
        if calls
        else {"role": "assistant", "content": said}
    )
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    usage = {"prompt_tokens": PROMPT_TOKENS, "completion_tokens": COMPLETION_TOKENS}
    head = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0}
    return head | {"model": chat.body["model"], "choices": [choice], "usage": usage}


@contextmanager
def serving(monkeypatch):
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
