"""A filing as it was filed, with its findings and ties."""

import base64
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, TypeAlias

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from markupsafe import Markup

from auditflow.errors import AuditError
from auditflow.store import NotStoredError, Store, draft_lists, kept_files, viewing
from auditflow.web.background import Background
from auditflow.web.dependencies import Id, PageNumber, StoreDep, UploadsDep
from auditflow.web.filed_pages import read_pages
from auditflow.web.folders import on_disk
from auditflow.web.marking import MarkedFiling
from auditflow.web.responses import api_router, page
from auditflow.web.uploads import Uploads

_LISTED = 200  # findings, or hidden facts, at once

Position: TypeAlias = Annotated[int | None, Query(ge=0, lt=2**31)]


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with closing(Background[MarkedFiling]()) as app.state.marked_filings:
        yield


router = APIRouter(include_in_schema=False, lifespan=_lifespan)
api = api_router()


class _Viewed:
    """The run that a request is about."""

    def __init__(self, request: Request, store: StoreDep, uploads: UploadsDep, run: Id) -> None:
        self.run, self.filing = run, viewing.filing_of(store, run)
        self.is_kept = kept_files.are_kept(store, self.filing.sha256)
        self._store, self._uploads = store, uploads
        self._background: Background[MarkedFiling] = request.app.state.marked_filings

    def marked(self, patience: float | None = 0.03) -> MarkedFiling | None:
        if not self.is_kept:
            self._background.forget(self.run)
            return None
        return self._background.get(
            self.run, lambda: _marked(self._store, self._uploads, self.run), patience
        )

    def inline(self) -> MarkedFiling:
        """For the parts of a page that is open. They wait if the app has restarted since."""
        if not ((marked := self.marked(None)) and marked.pages):
            raise NotStoredError(f"no inline page of run {self.run} is kept; upload the filing")
        return marked


Viewed: TypeAlias = Annotated[_Viewed, Depends()]


def _marked(store: Store, uploads: Uploads, run: int) -> MarkedFiling:
    result = store.load(run)
    with on_disk(kept_files.read(store, result.filing.sha256)) as path:
        filed = uploads.pool.submit(read_pages, path, uploads.options.offline).result()
    return MarkedFiling(result, filed)


@router.get("/runs/{run}/filing")
def view_filing(
    request: Request,
    store: StoreDep,
    viewed: Viewed,
    finding: str | None = None,
    fact: Position = None,
    tag: Position = None,
    document: Position = None,
    number: PageNumber = 1,
) -> Response:
    about: dict[str, Any] = {"run": viewed.run, "filing": viewed.filing}
    try:
        marked, error = viewed.marked(), None
    except AuditError as failure:
        marked, error = None, str(failure)
    if not (marked and marked.pages):
        return page(
            request,
            "viewer_absent.html",
            is_kept=viewed.is_kept,
            is_instance=marked is not None,
            error=error,
            has_tie_out=viewing.has_workpaper(store, viewed.run),
            finding=finding,
            **about,
        )
    card = _card(marked, finding, fact, [] if tag is None else [tag])
    if card["target"] is not None:
        document = marked.tags[card["target"]].page
    _check_document(marked, document or 0)
    listed = slice((number - 1) * _LISTED, number * _LISTED)
    return page(
        request,
        "viewer.html",
        marked=marked,
        document=document or 0,
        states=viewing.review_states(store, viewed.run),
        draft=draft_lists.of_run(store, viewed.run),
        findings=list(marked.findings.values())[listed],
        hidden=marked.hidden[listed],
        number=number,
        more=max(len(marked.findings), len(marked.hidden)) > listed.stop,
        card=card,
        **about,
    )


@router.get("/runs/{run}/filing/card")
def view_card(
    request: Request,
    store: StoreDep,
    viewed: Viewed,
    tag: Annotated[list[int], Query(default_factory=list, max_length=20)],
    finding: str | None = None,
    fact: Position = None,
) -> Response:
    """What is known of a number or a finding. A figure has several tags where they are nested."""
    marked = viewed.inline()
    return page(
        request,
        "viewer_card.html",
        run=viewed.run,
        marked=marked,
        states=viewing.review_states(store, viewed.run),
        card=_card(marked, finding, fact, tag),
    )


@router.get("/runs/{run}/filing/documents/{document}")
def view_document(request: Request, store: StoreDep, viewed: Viewed, document: Id) -> Response:
    marked = viewed.inline()
    _check_document(marked, document)
    response = page(
        request,
        "viewer_frame.html",
        filed=marked.pages[document],
        styles=[Markup(style) for style in marked.pages[document].styles],
        body=Markup(marked.body(document, viewing.review_states(store, viewed.run))),
        script=Markup(_script()),
    )
    response.headers["Content-Security-Policy"] = _policy()
    return response


def _card(
    marked: MarkedFiling, finding: str | None, fact: int | None, tags: list[int]
) -> dict[str, Any]:
    chosen = None
    if finding is not None:
        if (chosen := marked.findings.get(finding)) is None:
            raise NotStoredError("this audit has no such finding; choose one from the draft's page")
        tags = [] if chosen.tag is None else [chosen.tag]
    elif fact is not None:
        tags = [marked.tag_of.get(fact, -1)]
    if not all(0 <= tag < len(marked.tags) for tag in tags):
        raise NotStoredError("the filing has no such tag; choose a number on its page")
    start = tags[0] if tags else chosen.near if chosen else None
    return {"finding": chosen, "tags": tags, "target": marked.printed(start)}


def _check_document(marked: MarkedFiling, document: int) -> None:
    if document >= len(marked.pages):
        raise NotStoredError("the filing has no such document; choose one from its page")


@cache
def _script() -> str:
    return files("auditflow.web").joinpath("static/viewer_frame.js").read_text("utf-8")


@cache
def _policy() -> str:
    """Our script alone runs, in an origin of its own, and nothing is loaded, even from the app."""
    digest = base64.b64encode(hashlib.sha256(_script().encode()).digest()).decode()
    return (
        f"sandbox allow-scripts; default-src 'none'; script-src 'sha256-{digest}'; "
        "style-src 'unsafe-inline'; img-src data:; font-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    )
