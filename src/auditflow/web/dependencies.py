"""The routes' FastAPI dependencies and parameter types."""

from typing import Annotated, Literal, TypeAlias

from fastapi import Depends, Path, Query, Request, UploadFile

from auditflow.store import FindingQuery, Store
from auditflow.web.uploads import UploadedFile, Uploads

PAGE_SIZE = 50


def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def _uploads(request: Request) -> Uploads:
    uploads: Uploads = request.app.state.uploads
    return uploads


def _files(files: list[UploadFile]) -> list[UploadedFile]:
    return [UploadedFile(file.filename or "", file.file) for file in files]


def _filters(request: Request) -> FindingQuery:
    """A form sends its empty fields too."""
    given = request.query_params.items()
    return FindingQuery.model_validate(
        {name: text for name, text in given if name in FindingQuery.model_fields and text.strip()}
    )


StoreDep: TypeAlias = Annotated[Store, Depends(_store)]
UploadsDep: TypeAlias = Annotated[Uploads, Depends(_uploads)]
Files: TypeAlias = Annotated[list[UploadedFile], Depends(_files)]
Filters: TypeAlias = Annotated[FindingQuery, Depends(_filters)]
Id: TypeAlias = Annotated[int, Path(ge=0, lt=2**31)]
PageNumber: TypeAlias = Annotated[int, Query(alias="page", ge=1, le=10**7)]
TableFormat: TypeAlias = Literal["csv", "xlsx"]
ReportFormat: TypeAlias = Literal["html", "csv", "xlsx", "json"]


def offset(page: int) -> int:
    return (page - 1) * PAGE_SIZE
