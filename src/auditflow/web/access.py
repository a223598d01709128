"""Who may use the app. Filings may be unpublished, and any web page can send it requests."""

import hmac
import ipaddress
import socket
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

from auditflow.errors import UsageError
from auditflow.web.proxy import Proxy
from auditflow.web.throttle import Throttle


@dataclass
class Access:
    names: frozenset[str] = frozenset()  # accepted in the Host header, besides loopback
    token: str | None = None
    proxy: Proxy | None = None
    # Stays true once it is: removing the last account must not let everyone in.
    has_accounts: bool = False
    throttle: Throttle = field(default_factory=Throttle)

    @classmethod
    def for_host(
        cls,
        host: str,
        names: Iterable[str] = (),
        token: str | None = None,
        proxy: Proxy | None = None,
        has_accounts: bool = False,
    ) -> Self:
        """`names` are further host names of the app, such as a proxy's."""
        known = {name.lower() for name in names}
        if not is_loopback(host):
            known |= {host.lower(), socket.gethostname().lower()}
        access = cls(frozenset(known), (token or "").strip() or None, proxy, has_accounts)
        if known and access.is_open:
            raise UsageError(
                "other machines could reach the app, so it needs a sign-in; run `auditflow "
                "accounts add NAME`, set AUDITFLOW_TOKEN to a long random text, or leave out "
                "--host and --allow-host"
            )
        if proxy and proxy.secret == access.token:
            raise UsageError(
                "whoever has the token could pass for anyone; give AUDITFLOW_PROXY_SECRET a text "
                "of its own"
            )
        return access

    @property
    def is_open(self) -> bool:
        """Whether nobody is asked to sign in."""
        return not (self.token or self.proxy or self.has_accounts)

    def accepts_host(self, header: str) -> bool:
        """Refuses unknown names, which prevents DNS rebinding."""
        try:
            name = "" if "@" in header else urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        return is_loopback(name) or name in self.names or bool(self.names and _address(name))

    def accepts_token(self, token: str) -> bool:
        return bool(self.token) and _same(token.strip(), self.token or "")

    def accepts_session(self, cookie: str) -> bool:
        return bool(self.token) and _same(cookie, self.session)

    @property
    def session(self) -> str:
        """What a browser keeps after signing in with the token, in its place."""
        return hmac.new((self.token or "").encode(), b"session", "sha256").hexdigest()


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _same(given: str, known: str) -> bool:
    return hmac.compare_digest(given.encode(), known.encode())
