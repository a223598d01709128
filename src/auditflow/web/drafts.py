"""A report's drafts: their order, and what each changed."""

import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from auditflow.results.sign_off import SignOff
from auditflow.store import NotStoredError, Store, draft_changes, draft_lists, draft_order
from auditflow.store.draft_lists import Draft
from auditflow.store.uploads import unaudited, with_unaudited
from auditflow.web import sign_offs
from auditflow.web.api import Limit, Offset
from auditflow.web.dependencies import PAGE_SIZE, Id, StoreDep
from auditflow.web.people import signed_in_name
from auditflow.web.queue import rule_titles
from auditflow.web.responses import api_router, page

_LISTED = 200  # of each kind of change

router = APIRouter(include_in_schema=False)
api = api_router()


class DraftChange(BaseModel, extra="forbid"):
    removed: bool | None = Field(None, description="True removes it, and false restores it")
    report: str | None = Field(
        None, max_length=300, description="Another report's id; its own SHA-256 starts a new one"
    )
    number: int | Literal["last"] | None = Field(
        None, description="Its place in the order, from 1; the last is current"
    )


class Marks(NamedTuple):
    """What a list says of its drafts beside their outcomes, by SHA-256."""

    signed: dict[str, SignOff]
    with_unaudited: set[str]


def marks_of(store: Store, drafts: Sequence[Draft]) -> Marks:
    current = [draft.sha256 for draft in drafts if draft.is_current]
    return Marks(sign_offs.latest(store, drafts), with_unaudited(store, current))


@router.get("/reports/{report}")
def show_report(request: Request, store: StoreDep, report: str) -> Response:
    drafts = draft_lists.of_report(store, report)
    kept = [draft for draft in drafts if draft.number]
    named = (kept or drafts)[-1]
    others = draft_lists.of_company(store, named.cik) if named.cik else []
    return page(
        request,
        "drafts.html",
        named=named,
        marks=marks_of(store, kept),
        unaudited=unaudited(store, named.sha256),
        drafts=kept[::-1],
        removed=[draft for draft in drafts if not draft.number],
        counts={new.sha256: draft_changes.counts(store, old, new) for old, new in pairwise(kept)},
        others=[other for other in others if other.report != report],
    )


@router.get("/runs/{run}/changes")
def show_changes(request: Request, store: StoreDep, run: Id, whole: bool = False) -> Response:
    draft = draft_lists.of_run(store, run)
    before, _ = draft_lists.neighbours(store, draft)
    if before is None:
        raise NotStoredError("this filing has no draft before it to be compared with")
    changes = draft_changes.changes(store, before, draft)
    return page(
        request,
        "changes.html",
        draft=draft,
        before=before,
        changes=changes,
        removed=draft_changes.fixed_by_removal(changes),
        titles=rule_titles(),
        listed=sys.maxsize if whole else _LISTED,
    )


@router.post("/drafts/{sha256}")
def edit_draft(
    request: Request, store: StoreDep, sha256: str, change: Annotated[DraftChange, Form()]
) -> Response:
    draft = change_draft(request, store, sha256, change)
    return RedirectResponse(f"/reports/{quote(draft.report, safe='')}", 303)


@api.get("/reports")
def list_reports(
    store: StoreDep,
    company: Annotated[str, Query(max_length=500, description="A CIK, or part of a name")] = "",
    limit: Limit = PAGE_SIZE,
    offset: Offset = 0,
) -> list[Draft]:
    """The current draft of each report. A report is a company's form for a period."""
    return draft_lists.current(store, company.strip(), limit, offset)


@api.get("/reports/{report}/drafts")
def list_drafts(store: StoreDep, report: str) -> list[Draft]:
    """A report's drafts in order, with those that were removed."""
    return draft_lists.of_report(store, report)


@api.patch("/drafts/{sha256}")
def change_draft(request: Request, store: StoreDep, sha256: str, change: DraftChange) -> Draft:
    """Remove or restore a draft, move it to another report, or give it another place."""
    _apply(store, sha256, change, signed_in_name(request))
    return draft_lists.of_filing(store, sha256)


def _apply(store: Store, sha256: str, change: DraftChange, by: str | None) -> None:
    with store.database.writing() as connection:
        if change.removed is False:
            draft_order.restore(connection, sha256)
        if change.report is not None:
            draft_order.move(connection, sha256, change.report)
        if change.number is not None:
            draft_order.renumber(connection, sha256, change.number)
        if change.removed:
            draft_order.remove(connection, sha256, by)
