"""Putting the app together."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from auditflow.errors import AuditError, UsageError
from auditflow.store import NotStoredError, Store
from auditflow.web import (
    api,
    corrections,
    drafts,
    guard,
    pages,
    queue,
    reference,
    sign_in,
    sign_offs,
    upload_routes,
    viewer,
)
from auditflow.web.access import Access
from auditflow.web.responses import refusal
from auditflow.web.uploads import Uploads


def create_app(store: Store, uploads: Uploads, access: Access) -> FastAPI:
    app = FastAPI(
        title="AuditFlow API",
        version=version("auditflow-xbrl"),
        description=(
            "The review app's data. Amounts are decimal strings. "
            "If the app has a token, send it as `Authorization: Bearer TOKEN`."
        ),
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.store, app.state.uploads, app.state.access = store, uploads, access
    app.middleware("http")(guard.guard)
    for module in (pages, queue, api, reference, sign_in):
        app.include_router(module.router)
    for module in (drafts, upload_routes, viewer, corrections, sign_offs):
        app.include_router(module.router)
        app.include_router(module.api)
    folders = [("auditflow.web", "static"), ("auditflow.report", "static")]
    app.mount("/static", StaticFiles(packages=[*folders]))
    for kind in (AuditError, HTTPException, RequestValidationError, ValidationError):
        app.add_exception_handler(kind, _refuse)
    return app


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        unknown = "there is nothing at this address; check it"
        message = unknown if error.status_code == 404 else error.detail
        return refusal(request, error.status_code, message)
    if isinstance(error, RequestValidationError | ValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors()[:5])
        return refusal(request, 422, "; ".join(faults))
    status = 404 if isinstance(error, NotStoredError) else 400
    return refusal(request, status if isinstance(error, UsageError) else 503, str(error))
