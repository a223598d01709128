"""The checks that every request passes first."""

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.middleware.base import RequestResponseEndpoint

from auditflow.store import Store, StoreError, accounts
from auditflow.web import sign_in
from auditflow.web.access import Access
from auditflow.web.people import OWN_SIGN_OUT, Person
from auditflow.web.responses import refusal, wants_json
from auditflow.xbrl.package import MAX_BYTES

_FOR_ANYONE = ("/sign-in", OWN_SIGN_OUT)
_MAX_FORM_BYTES = 500_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache, private",
}


async def guard(request: Request, proceed: RequestResponseEndpoint) -> Response:
    try:
        refused = await run_in_threadpool(_refusal, request, request.app.state.access)
    except StoreError:  # its message names the database, and this may be a stranger
        remedy = "try again, or check it with `auditflow accounts`"
        refused = refusal(request, 503, f"the store cannot be read to see who you are; {remedy}")
    response = refused or await proceed(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)  # a route may have a policy of its own
    return response


def _refusal(request: Request, access: Access) -> Response | None:
    if not access.accepts_host(request.headers.get("host", "")):
        remedy = "open it as localhost, or start it with --allow-host NAME"
        return refusal(request, 400, f"the app does not answer under this name; {remedy}")
    writes = request.method not in ("GET", "HEAD")
    if writes and _is_cross_site(request):
        return refusal(request, 403, "this request came from another site; use the app's own pages")
    path = request.scope["path"]
    if not (path.startswith("/static/") or _admit(request, access) or path in _FOR_ANYONE):
        return _sign_in_first(request, access, writes)
    return _size_refusal(request) if writes else None


def _is_cross_site(request: Request) -> bool:
    """Browsers send at least one of these headers with a post. Scripts send neither."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers["host"]


def _admit(request: Request, access: Access) -> bool:
    """Whether the request may go on. Notes whose it is, where a proxy or an account says so."""
    store: Store = request.app.state.store
    state = request.state
    if access.proxy and (name := access.proxy.name_in(request.headers)):
        state.person, state.sign_out = Person(name, "proxy"), access.proxy.sign_out
        return True
    cookie = request.cookies.get(sign_in.SESSION, "")
    if access.accepts_session(cookie):
        state.sign_out = OWN_SIGN_OUT
    elif cookie and (name := accounts.of_session(store, cookie)):
        state.person, state.sign_out = Person(name, "account"), OWN_SIGN_OUT
        access.has_accounts = True
        return True
    if not access.has_accounts and accounts.names(store):
        access.has_accounts = True
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    has_token = scheme.lower() == "bearer" and access.accepts_token(token)
    return access.is_open or has_token or access.accepts_session(cookie)


def _sign_in_first(request: Request, access: Access, writes: bool) -> Response:
    if wants_json(request):
        remedy = "send the app's token, as `Authorization: Bearer TOKEN`"
        if not access.token:
            remedy = "you are not signed in; sign in at /sign-in"
        return refusal(request, 401, remedy)
    if writes:
        error = "You are signed out, so nothing was saved. Sign in, go back, and send it again."
        return sign_in.form(request, 401, "/", error)
    return sign_in.form(request, 401, f"{request.url.path}?{request.url.query}".rstrip("?"))


def _size_refusal(request: Request) -> Response | None:
    """Before any of the body is read."""
    if "transfer-encoding" in request.headers:
        return refusal(request, 411, "the request does not say its size; send a Content-Length")
    is_upload = request.scope["path"] in ("/uploads", "/api/uploads")
    limit = MAX_BYTES if is_upload else _MAX_FORM_BYTES
    if int(request.headers.get("content-length", 0)) > limit:
        return refusal(
            request, 413, f"more than the limit of {limit / 1e6:g} MB at once; send less"
        )
    return None
