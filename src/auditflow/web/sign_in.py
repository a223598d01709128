"""Signing in and out, with an account or the token."""

import math
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from auditflow.report.phrases import count
from auditflow.store import Store, accounts
from auditflow.web.access import Access
from auditflow.web.dependencies import StoreDep
from auditflow.web.people import signed_in
from auditflow.web.responses import local_path, page

SESSION = "auditflow_session"
Field = Annotated[str, Form()]

router = APIRouter(include_in_schema=False)


def form(
    request: Request, status: int, back: str, error: str | None = None, name: str = ""
) -> Response:
    access: Access = request.app.state.access
    return page(
        request,
        "sign_in.html",
        status,
        back=back,
        error=error,
        typed=name,
        by_account=access.has_accounts,
        by_token=bool(access.token),
        by_proxy=bool(access.proxy),
    )


@router.get("/sign-in")
def sign_in_page(request: Request, back: str = "/") -> Response:
    if signed_in(request) or request.app.state.access.is_open:
        return RedirectResponse(local_path(back), 303)
    return form(request, 200, back)


@router.post("/sign-in")
def sign_in(
    request: Request,
    store: StoreDep,
    name: Field = "",
    password: Field = "",
    token: Field = "",
    back: Field = "/",
) -> Response:
    access: Access = request.app.state.access
    if access.is_open:
        return RedirectResponse(local_path(back), 303)
    if wait := access.throttle.attempt(request.client.host if request.client else "", name):
        error = f"Too many attempts. Try again in {count(math.ceil(wait / 60), 'minute')}."
        response = form(request, 429, back, error, name)
        response.headers["Retry-After"] = str(wait)
        return response
    if not name:
        if not access.accepts_token(token):
            return form(request, 401, back, "That is not the token.")
        return _with_session(request, store, back, access.session, None)
    if not (secret := accounts.sign_in(store, name, password)):
        return form(request, 401, back, "The name or the password is wrong.", name)
    access.throttle.forgive(name)
    return _with_session(request, store, back, secret, int(accounts.SESSION_LIFE.total_seconds()))


@router.post("/sign-out")
def sign_out(request: Request, store: StoreDep) -> Response:
    response = _with_session(request, store, "/sign-in", "", 0)
    response.headers["Clear-Site-Data"] = '"cache"'  # or the Back button would show the pages
    return response


@router.get("/sign-out")
def sign_out_page() -> Response:
    """Any site can link here, so only a post signs out."""
    return RedirectResponse("/", 303)


def _with_session(
    request: Request, store: Store, back: str, secret: str, seconds: int | None
) -> Response:
    """Ends the session that the browser had."""
    accounts.sign_out(store, request.cookies.get(SESSION, ""))
    # uvicorn believes X-Forwarded-Proto only from loopback. The browser knows what it used.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response = RedirectResponse(local_path(back), 303)
    response.set_cookie(SESSION, secret, seconds, httponly=True, samesite="lax", secure=secure)
    return response
