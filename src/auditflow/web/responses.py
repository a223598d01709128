"""Pages, downloads and refusals."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, Field

from auditflow.report.terminal import safe
from auditflow.web.people import sign_out_address, signed_in
from auditflow.web.remedies import page_templates

_MEDIA_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "json": "application/json",
    "zip": "application/zip",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Refusal(BaseModel):
    error: str = Field(description="The cause and the remedy")


def api_router() -> APIRouter:
    return APIRouter(prefix="/api", responses={"4XX": {"model": Refusal}})


def page(request: Request, name: str, status: int = 200, **context: Any) -> Response:
    template = page_templates().get_template(name)
    html = template.render(
        path=request.scope["path"],
        link=link,
        person=signed_in(request),
        sign_out=sign_out_address(request),
        **context,
    )
    return HTMLResponse(html, status, _challenge(status))


def download(data: bytes, name: str, format: str) -> Response:
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:100]
    disposition = {"Content-Disposition": f'attachment; filename="{stem}.{format}"'}
    return Response(data, media_type=_MEDIA_TYPES[format], headers=disposition)


def attachment(data: bytes, name: str, media_type: str) -> Response:
    """Under a name that is kept as it is."""
    disposition = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}"}
    return Response(data, media_type=media_type, headers=disposition)


def refusal(request: Request, status: int, message: str) -> Response:
    if wants_json(request):
        return JSONResponse({"error": safe(message)}, status, _challenge(status))
    title = HTTPStatus(status).phrase.capitalize()
    return page(request, "refusal.html", status, title=title, message=message)


def wants_json(request: Request) -> bool:
    return bool(request.scope["path"].startswith(("/api/", "/openapi.json")))


def link(path: str, view: Mapping[str, Any] | None = None, **changes: Any) -> str:
    """A URL with the query parameters of `view`, some of them changed. None removes one."""
    kept = {name: value for name, value in {**(view or {}), **changes}.items() if value is not None}
    return f"{path}?{urlencode(kept)}" if kept else path


def local_path(address: str) -> str:
    """Prevents an open redirect: an address on another site becomes "/"."""
    return address if re.fullmatch(r"/(?!/)[^\\\s]*", address) else "/"


def _challenge(status: int) -> dict[str, str]:
    return {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
