"""A name from a company's sign-on proxy.

The proxy proves itself with a secret. Its address would not do: on loopback, where a proxy mostly
is, every user of the machine has that address too.
"""

import base64
import hmac
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from starlette.datastructures import Headers

from auditflow.errors import UsageError
from auditflow.store.reviews import MAX_NAME

SECRET_HEADER = "X-AuditFlow-Proxy-Secret"
_MIN_SECRET = 16


@dataclass(frozen=True)
class Proxy:
    header: str  # that holds the user's name
    secret: str = field(repr=False)
    sign_out: str | None = None  # the proxy's own address for it

    @classmethod
    def from_options(
        cls, header: str | None, secret: str | None, sign_out: str | None
    ) -> Self | None:
        if header is None:
            if sign_out:
                raise UsageError("--proxy-sign-out is for a sign-on proxy; add --proxy-header")
            return None
        if not re.fullmatch(r"[\w-]+", header, re.ASCII):
            raise UsageError(f"{header!r} is no header's name; give one such as X-Forwarded-Email")
        if len(secret := (secret or "").strip()) < _MIN_SECRET or not secret.isascii():
            raise UsageError(
                f"anyone could send {header}, so the proxy needs a secret; set "
                f"AUDITFLOW_PROXY_SECRET to {_MIN_SECRET} or more random letters and digits"
            )
        return cls(header, secret, sign_out)

    def name_in(self, headers: Headers) -> str | None:
        """None unless the proxy sent the request, and named one person in it."""
        secret = self.secret.encode()
        if not any(hmac.compare_digest(given, secret) for given in _secrets(headers)):
            return None
        # A proxy that adds the header, and does not replace it, passes on the browser's too.
        if len(names := headers.getlist(self.header)) != 1:
            return None
        name = names[0]
        with suppress(UnicodeDecodeError):  # proxies send UTF-8, which servers read as Latin-1
            name = name.encode("latin-1").decode()
        name = " ".join(name.split())
        return name if 0 < len(name) <= MAX_NAME else None


def _secrets(headers: Headers) -> list[bytes]:
    """nginx can set any header. oauth2-proxy's flags set only a password for Basic."""
    found = [headers.get(SECRET_HEADER, "").encode("latin-1")]
    scheme, _, credentials = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            found.append(base64.b64decode(credentials).partition(b":")[2])
    return found
