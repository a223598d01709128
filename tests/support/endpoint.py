"""A loopback server that speaks OpenAI's Chat Completions, with a script in the model's place."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

KEY = "test-key-1234"
PROMPT_TOKENS, COMPLETION_TOKENS = 100, 10


class Http(NamedTuple):
    """A response that is no completion. `body` is bytes, or yields them."""

    status: int
    body: object = b"{}"


def error(status, message):
    return Http(status, json.dumps({"error": {"message": message}}).encode())


class Chat:
    """A request, as a model would read it."""

    def __init__(self, body, closing):
        self.body, self.messages, self.closing = body, body["messages"], closing
        self.tools = [tool["function"]["name"] for tool in body.get("tools", ())]
        self.is_probe = len(self.messages) == 1
        self.role = (
            "forensic" if "the forensic auditor" in self.messages[0]["content"] else "compliance"
        )
        self.turn = sum(message["role"] == "assistant" for message in self.messages)

    @property
    def case(self):
        return json.loads(self.messages[1]["content"].removeprefix("The case: "))

    @property
    def feedback(self):
        said = (m["content"] for m in self.messages if m["role"] == "user")
        return [text for text in said if text.startswith("The senior")]

    def outcomes(self):
        """(tool, what it answered) for each call since the senior last spoke."""
        names, found = {}, []
        for message in self.messages:
            names |= {c["id"]: c["function"]["name"] for c in message.get("tool_calls", ())}
            if message["role"] == "tool":
                found.append((names[message["tool_call_id"]], json.loads(message["content"])))
            elif message["content"] in self.feedback:
                found = []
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
    """A script returns text, a list of (tool, arguments), or an Http."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.scripts, self.chats, self.closing = {}, [], threading.Event()
        self.probe = lambda chat: "OK"

    def answer(self, body, key):
        chat = Chat(body, self.closing)
        self.chats.append(chat)
        if key != f"Bearer {KEY}":
            return error(401, f"Incorrect API key provided: {key}")
        if body["model"] not in self.scripts:
            return error(404, f"The model `{body['model']}` does not exist")
        if not chat.is_well_formed():
            return error(400, "a tool call has no answer")
        said = (self.probe if chat.is_probe else self.scripts[body["model"]])(chat)
        return said if isinstance(said, Http) else Http(200, _completion(chat, said))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/v1/chat/completions":
            status, content = self.server.answer(body, self.headers["Authorization"])
        else:
            status, content = error(404, "Not Found")
        with suppress(OSError):  # the client may have left
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            for chunk in [content] if isinstance(content, bytes) else content:
                self.wfile.write(chunk)

    def log_message(self, *arguments):
        pass


def _completion(chat, said):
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
    return json.dumps(
        head | {"model": chat.body["model"], "choices": [choice], "usage": usage}
    ).encode()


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
