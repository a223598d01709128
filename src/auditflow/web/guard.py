"""The checks that every request passes first, and signing in."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from starlette.middleware.base import RequestResponseEndpoint

from auditflow.web.access import Access
from auditflow.web.responses import local_path, page, refusal, wants_json
from auditflow.xbrl.package import MAX_BYTES

SESSION = "auditflow_session"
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

router = APIRouter(include_in_schema=False)


async def guard(request: Request, proceed: RequestResponseEndpoint) -> Response:
    response = _refusal(request, request.app.state.access) or await proceed(request)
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
    if access.token and not _is_signed_in(request, access):
        if wants_json(request):
            return refusal(request, 401, "send the app's token, as `Authorization: Bearer TOKEN`")
        back = "/" if writes else f"{request.url.path}?{request.url.query}".rstrip("?")
        return page(request, "sign_in.html", status=401, back=back, refused=False)
    return _size_refusal(request) if writes else None


def _is_cross_site(request: Request) -> bool:
    """Browsers send at least one of these headers with a post. Scripts send neither."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers["host"]


def _is_signed_in(request: Request, access: Access) -> bool:
    path = request.scope["path"]
    if path.startswith("/static/") or (path, request.method) == ("/sign-in", "POST"):
        return True
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return access.accepts_token(token)
    return access.accepts_session(request.cookies.get(SESSION, ""))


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


@router.post("/sign-in")
def sign_in(
    request: Request, token: Annotated[str, Form()] = "", back: Annotated[str, Form()] = "/"
) -> Response:
    access: Access = request.app.state.access
    if not access.accepts_token(token):
        return page(request, "sign_in.html", status=401, back=back, refused=True)
    response = RedirectResponse(local_path(back), 303)
    secure = request.url.scheme == "https"
    response.set_cookie(SESSION, access.session, httponly=True, samesite="lax", secure=secure)
    return response
