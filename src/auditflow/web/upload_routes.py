"""The routes for uploads and their files."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from auditflow.web.dependencies import Files, Id, UploadsDep
from auditflow.web.responses import api_router
from auditflow.web.uploads import Upload

router = APIRouter(include_in_schema=False)
api = api_router()


@router.post("/uploads")
def upload(uploads: UploadsDep, files: Files) -> Response:
    uploads.add(files)
    return RedirectResponse("/", 303)


@api.post("/uploads", status_code=202)
def upload_filings(uploads: UploadsDep, files: Files) -> list[Upload]:
    """Start audits. Each zip is a filing, and all other files together are one."""
    return uploads.add(files)


@api.get("/uploads")
def list_uploads(uploads: UploadsDep) -> list[Upload]:
    """The uploads since the app started, newest first."""
    return uploads.all()


@api.get("/uploads/{id}")
def get_upload(uploads: UploadsDep, id: Id) -> Upload:
    """An upload's progress. Once its state is `done`, it names its run."""
    return uploads.get(id)
