"""Signing off a draft. A function's docstring is its description in the OpenAPI document."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from auditflow.errors import UsageError
from auditflow.results.sign_off import Scope, SignOff
from auditflow.rules import catalog
from auditflow.store import FindingQuery, Store, draft_lists, loading, sign_off_basis, sign_offs
from auditflow.store.drafts import is_current
from auditflow.store.uploads import unaudited
from auditflow.web.dependencies import Id, StoreDep
from auditflow.web.people import acting
from auditflow.web.responses import api_router, page
from auditflow.web.reviewer import own_name, remember

_LISTED = 100  # of the open findings, and of the waived
Text = Annotated[str, Form()]

router = APIRouter(include_in_schema=False)
api = api_router()


class SignOffState(BaseModel):
    sha256: str
    is_current: bool = Field(description="Only a report's current draft can be signed")
    scope: Scope
    basis: str = Field(description="Changes with the draft's findings, decisions and coverage")
    sign_offs: list[SignOff] = Field(description="Newest first")


class Signature(BaseModel, extra="forbid"):
    basis: str = Field(description="As it was when the signer looked")
    by: str = Field("", description="Who signs; ignored for someone who is signed in")
    note: str = Field(description="On what grounds")


def latest(store: Store, drafts: Iterable[draft_lists.Draft]) -> dict[str, SignOff]:
    """By SHA-256, the last sign-off of each that has one."""
    with store.database.reading() as connection:
        return sign_offs.latest(connection, (draft.sha256 for draft in drafts))


@api.get("/runs/{run}/sign-off")
def get_sign_off(store: StoreDep, run: Id) -> SignOffState:
    """What a sign-off of this audit's draft would cover, and its sign-offs so far."""
    with store.database.reading() as connection:
        sha256 = sign_offs.draft_of(connection, run)
        basis = sign_off_basis.read(connection, [sha256])[sha256]
        return SignOffState(
            sha256=sha256,
            is_current=is_current(connection, sha256),
            scope=basis.scope(),
            basis=basis.digest,
            sign_offs=sign_offs.of_draft(connection, sha256),
        )


@api.post("/runs/{run}/sign-off", status_code=201)
def sign_off(request: Request, store: StoreDep, run: Id, signature: Signature) -> SignOff:
    """Sign off the draft. Refused with 409 if it has changed since `basis`, or is not current."""
    try:
        return _sign(request, store, run, signature)
    except sign_offs.CannotSignError as error:
        raise HTTPException(409, str(error)) from None


@router.get("/runs/{run}/sign-off")
def sign_off_page(request: Request, store: StoreDep, run: Id) -> Response:
    return _page(request, store, run, 200, by=own_name(request), note="", error=None)


@router.post("/runs/{run}/sign-off")
def sign_off_form(
    request: Request, store: StoreDep, run: Id, basis: Text = "", by: Text = "", note: Text = ""
) -> Response:
    try:
        _sign(request, store, run, Signature(basis=basis, by=by, note=note))
    except UsageError as error:
        status = 409 if isinstance(error, sign_offs.CannotSignError) else 400
        return _page(request, store, run, status, by=by, note=note, error=str(error))
    return remember(request, RedirectResponse(f"/runs/{run}/sign-off", 303), by)


def _sign(request: Request, store: Store, run: int, signature: Signature) -> SignOff:
    by, identity = acting(request, signature.by)
    with store.database.writing() as connection:
        sha256 = sign_offs.draft_of(connection, run)
        return sign_offs.sign(connection, sha256, signature.basis, by, identity, signature.note)


def _page(request: Request, store: Store, run: int, status: int, **form: Any) -> Response:
    # First, so that a change while the rest is read leaves a page that cannot sign.
    state = get_sign_off(store, run)
    draft = draft_lists.of_filing(store, state.sha256)
    results = {id: store.load(id, with_findings=False) for id in draft.standing_runs}
    with store.database.reading() as connection:
        standing = {id: loading.standing_rules(connection, id) for id in results}
    rules = {r.rule: r for id in results for r in results[id].rules if r.rule in standing[id]}
    fullest = results.get(draft.id)
    views = (FindingQuery(filing=state.sha256, review=which) for which in ("open", "waived"))
    open, waived = (store.findings(view, _LISTED + 1) for view in views)
    return page(
        request,
        "sign_off_page.html",
        status,
        state=state,
        unaudited=unaudited(store, state.sha256),
        draft=draft,
        current=draft_lists.neighbours(store, draft)[1],
        open=open,
        waived=waived,
        listed=_LISTED,
        rules=rules,
        not_run=[rule for number, rule in catalog.all_rules().items() if number not in rules],
        not_checked=fullest.coverage.not_checked if fullest and fullest.coverage else [],
        form=form,
    )
