"""Accepting repairs, and downloading the corrected draft."""

import io
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Annotated, Any, TypeAlias

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from auditflow.errors import AuditError, UsageError
from auditflow.results.corrections import Correction, Offers
from auditflow.store import NotStoredError, Store, corrections, draft_lists, kept_files, viewing
from auditflow.store.uploads import Upload
from auditflow.web.corrector import Corrector
from auditflow.web.dependencies import Id, PageNumber, StoreDep, UploadsDep
from auditflow.web.people import acting
from auditflow.web.responses import api_router, attachment, page
from auditflow.web.reviewer import own_name, remember
from auditflow.web.uploads import UploadedFile

_LISTED = 100  # offers at once


class Acceptance(BaseModel):
    repairs: list[str] = Field(max_length=10_000, description="The ids of repairs on offer")
    by: str = Field("", description="Who asks; ignored for someone who is signed in")


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with closing(Corrector(app.state.store, app.state.uploads)) as app.state.corrector:
        yield


def _corrector(request: Request) -> Corrector:
    corrector: Corrector = request.app.state.corrector
    return corrector


async def _form(request: Request) -> Acceptance:
    """Each group of alternatives is a field of its own. A button may name several repairs."""
    fields = [(name, str(text)) for name, text in (await request.form()).multi_items()]
    whole = dict(fields).get("all")
    chosen = (
        whole.split() if whole else [t for name, t in fields if name.startswith("repair") and t]
    )
    return Acceptance(repairs=chosen, by=dict(fields).get("by", ""))


CorrectorDep: TypeAlias = Annotated[Corrector, Depends(_corrector)]

router = APIRouter(include_in_schema=False, lifespan=_lifespan)
api = api_router()


@router.get("/runs/{run}/repairs")
def repairs_page(
    request: Request, store: StoreDep, corrector: CorrectorDep, run: Id, number: PageNumber = 1
) -> Response:
    return page(request, "repairs.html", **_repairs(request, store, corrector, run, number))


@router.get("/runs/{run}/repairs/form")
def repairs_form(request: Request, store: StoreDep, corrector: CorrectorDep, run: Id) -> Response:
    """For the viewer's panel, which asks again while the status is 202."""
    context = _repairs(request, store, corrector, run, 1)
    return page(request, "repairs_form.html", 202 if context["is_searching"] else 200, **context)


@router.post("/runs/{run}/corrections")
def accept(
    request: Request,
    store: StoreDep,
    corrector: CorrectorDep,
    run: Id,
    form: Annotated[Acceptance, Depends(_form)],
) -> Response:
    try:
        started = correct_draft(request, corrector, run, form)
    except UsageError as error:
        context = _repairs(request, store, corrector, run, 1)
        return page(request, "repairs.html", 400, refused=str(error), **context)
    onward = RedirectResponse(f"/runs/{run}/corrections/{started.id}", 303)
    return remember(request, onward, form.by)


@router.get("/runs/{run}/corrections/{id}")
def correction_page(
    request: Request, store: StoreDep, corrector: CorrectorDep, run: Id, id: Id
) -> Response:
    filing, correction = viewing.filing_of(store, run), corrector.get(id)
    if correction.sha256 != filing.sha256:
        raise NotStoredError(f"correction {id} is of another draft; choose one from the repairs")
    copy = correction.result and correction.result.sha256
    added = next(iter(store.runs(filing=copy, limit=1)), None) if copy else None
    return page(
        request,
        "correction.html",
        run=run,
        filing=filing,
        correction=correction,
        own_name=own_name(request),
        draft=draft_lists.of_run(store, run),
        added=added,
        is_added_current=added and draft_lists.of_run(store, added.id).is_current,
    )


@router.post("/corrections/{id}/draft")
def add_draft(request: Request, store: StoreDep, uploads: UploadsDep, id: Id) -> Response:
    add_corrected_draft(request, store, uploads, id)
    return RedirectResponse("/", 303)


@api.get("/runs/{run}/repairs")
def list_repairs(response: Response, corrector: CorrectorDep, run: Id) -> Offers:
    """The repairs that `fix` offers. Ask again while the state is `searching` (status 202)."""
    offers = corrector.offers(run)
    response.status_code = 202 if offers.state == "searching" else 200
    return offers


@api.post("/runs/{run}/corrections", status_code=202)
def correct_draft(
    request: Request, corrector: CorrectorDep, run: Id, accepted: Acceptance
) -> Correction:
    """Write these repairs into a copy of the draft, and audit the copy."""
    return corrector.start(run, accepted.repairs, acting(request, accepted.by).name)


@api.get("/runs/{run}/corrections")
def list_corrections(store: StoreDep, corrector: CorrectorDep, run: Id) -> list[Correction]:
    """The draft's last 50 corrections, newest first."""
    return corrector.of_filing(viewing.filing_of(store, run).sha256)


@api.get("/corrections/{id}")
def get_correction(corrector: CorrectorDep, id: Id) -> Correction:
    """A correction's progress. Once it is `done`, its result says what was fixed."""
    return corrector.get(id)


@api.get("/corrections/{id}/file")
def download_corrected_draft(store: StoreDep, id: Id) -> Response:
    """The corrected draft, as a zip."""
    name, content = corrections.file(store, id)
    return attachment(content, name, "application/zip")


@api.post("/corrections/{id}/draft", status_code=202)
def add_corrected_draft(request: Request, store: StoreDep, uploads: UploadsDep, id: Id) -> Upload:
    """Upload the corrected draft, as its report's next."""
    name, content = corrections.file(store, id)
    return uploads.add([UploadedFile(name, io.BytesIO(content))], own_name(request) or None)[0]


def _repairs(
    request: Request, store: Store, corrector: Corrector, run: int, number: int
) -> dict[str, Any]:
    filing = viewing.filing_of(store, run)
    try:
        found, error = corrector.offers(run), None
    except AuditError as failure:
        found, error = Offers(state="done"), str(failure)
    wanted = (repair for offer in found.offers if not offer.decided for repair in offer.repairs)
    return {
        "run": run,
        "filing": filing,
        "own_name": own_name(request),
        "is_kept": kept_files.are_kept(store, filing.sha256),
        "is_searching": found.state == "searching",
        "error": error,
        "offers": found.offers[(number - 1) * _LISTED : number * _LISTED],
        "singled_out": [repair for repair in wanted if repair.singled_out],
        "unrepaired": found.unrepaired,
        "number": number,
        "more": len(found.offers) > number * _LISTED,
        "draft": draft_lists.of_run(store, run),
        "corrections": corrector.of_filing(filing.sha256),
    }
