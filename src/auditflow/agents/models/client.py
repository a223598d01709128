"""The SDK's client for the endpoint that the environment names."""

import os
import re
from urllib.parse import parse_qsl, urlsplit

import openai

from auditflow.agents.models.options import ModelError

_ADDRESS = re.compile(r"https?://(\S+@)?([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?([/?]\S*)?", re.I)
_OPENAI = "OPENAI_BASE_URL", "OPENAI_API_KEY"
_AZURE = "AZURE_OPENAI_ENDPOINT", "AZURE_OPENAI_API_KEY"


def variables() -> tuple[str, str]:
    """The names of those that give the address and the key."""
    return _AZURE if _setting(_AZURE[0]) and not any(map(_setting, _OPENAI)) else _OPENAI


def new_client() -> openai.AsyncOpenAI:
    names = variables()
    address, key = map(_setting, names)
    if not (address or key):
        raise ModelError(
            f"set OPENAI_API_KEY, or OPENAI_BASE_URL or {_AZURE[0]} for another server"
        )
    if address and not _ADDRESS.fullmatch(address):
        raise ModelError(f"{names[0]} is not an address; write it as http://HOST:PORT/v1")
    if not (key.isascii() and key.isprintable()):
        raise ModelError(f"{names[1]} has a character that no key has; copy it again")
    url = urlsplit(address or "https://api.openai.com/v1")
    # Azure's portal shows a resource's bare address, and a deployment's whole one.
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    if not path and (names == _AZURE or (url.hostname or "").endswith(".azure.com")):
        path = "/openai/v1"
    return openai.AsyncOpenAI(
        base_url=url._replace(path=path, query="").geturl(),
        api_key=key or "none",
        default_headers={"api-key": key} if key and "/openai/deployments/" in path else None,
        default_query=dict(parse_qsl(url.query)),
        # Only a cancellable request has a deadline: a socket's time-out restarts with every byte.
        timeout=None,
    )


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()
