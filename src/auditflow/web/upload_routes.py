"""The routes for uploads and their files."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from auditflow.errors import UsageError
from auditflow.store import NotStoredError, kept_files, viewing
from auditflow.store import uploads as stored
from auditflow.store.uploads import Upload
from auditflow.web.dependencies import Files, Id, StoreDep, UploadsDep
from auditflow.web.folders import zipped
from auditflow.web.people import signed_in_name
from auditflow.web.responses import api_router, attachment, local_path, page

router = APIRouter(include_in_schema=False)
api = api_router()


@router.post("/uploads")
def upload(request: Request, uploads: UploadsDep, files: Files) -> Response:
    uploads.add(files, signed_in_name(request))
    return RedirectResponse("/", 303)


@router.post("/uploads/dismiss")
def dismiss(
    request: Request,
    store: StoreDep,
    id: Annotated[list[Annotated[int, Field(ge=0, lt=2**31)]], Form()],
    back: Annotated[str, Form()] = "/",
) -> Response:
    stored.dismiss(store, id, signed_in_name(request))
    return RedirectResponse(local_path(back), 303)


@router.get("/runs/{run}/files/delete")
def confirm_deletion(request: Request, store: StoreDep, run: Id) -> Response:
    filing = viewing.filing_of(store, run)
    kept = kept_files.summary(store, filing.sha256)
    return page(request, "delete_files.html", run=run, audited=filing, kept=kept)


@router.post("/runs/{run}/files/delete")
def delete(store: StoreDep, run: Id, confirmed: Annotated[bool, Form()] = False) -> Response:
    if not confirmed:
        return RedirectResponse(f"/runs/{run}/files/delete", 303)
    delete_files(store, run)
    return RedirectResponse(f"/runs/{run}#files", 303)


@api.post("/uploads", status_code=202)
def upload_filings(request: Request, uploads: UploadsDep, files: Files) -> list[Upload]:
    """Start audits. Each zip is a filing, and all other files together are one."""
    return uploads.add(files, signed_in_name(request))


@api.get("/uploads")
def list_uploads(uploads: UploadsDep) -> list[Upload]:
    """Newest first: the last 500 uploads, and any older one that is unfinished, or has failed and
    is not dismissed."""
    return uploads.all()


@api.get("/uploads/{id}")
def get_upload(store: StoreDep, id: Id) -> Upload:
    """An upload's progress. Once its state is `done`, it names its run."""
    return stored.get(store, id)


@api.post("/uploads/{id}/dismiss")
def dismiss_upload(request: Request, store: StoreDep, id: Id) -> Upload:
    """Take a failed upload off the Filings page and the list of failures."""
    if stored.get(store, id).state != "failed":
        raise UsageError(f"upload {id} has not failed; only a failed one can be dismissed")
    stored.dismiss(store, [id], signed_in_name(request))
    return stored.get(store, id)


@api.get("/runs/{run}/files", response_class=Response)
def download_files(store: StoreDep, run: Id) -> Response:
    """The filing as it was uploaded: its one file, or a zip of its loose files."""
    filing = viewing.filing_of(store, run)
    if not (files := kept_files.read(store, filing.sha256)):
        raise NotStoredError(f"the files of run {run} are not kept; upload the filing again")
    if len(files) == 1:
        [(name, content)] = files.items()
    else:
        name, content = f"{PurePath(filing.source).stem}.zip", zipped(files)
    return attachment(content, name, "application/octet-stream")


@api.delete("/runs/{run}/files", status_code=204)
def delete_files(store: StoreDep, run: Id) -> None:
    """Delete the filing's kept files and their corrected copies. Its results stay."""
    kept_files.delete(store, viewing.filing_of(store, run).sha256)
