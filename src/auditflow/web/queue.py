"""The queue of findings, and a finding's page."""

import math
from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import APIRouter, Cookie, Form, Query, Request, Response
from fastapi.responses import RedirectResponse

from auditflow.errors import UsageError
from auditflow.report.html import entry
from auditflow.rules import catalog
from auditflow.store import FindingQuery, FindingRow, Store
from auditflow.web.dependencies import PAGE_SIZE, Filters, PageNumber, StoreDep, offset
from auditflow.web.responses import link, page

_A_YEAR = 365 * 24 * 3600
Position = Annotated[int | None, Query(ge=0, lt=2**31)]

router = APIRouter(include_in_schema=False)


def parameters(view: FindingQuery) -> dict[str, Any]:
    return view.model_dump(exclude_defaults=True)


def rule_titles() -> dict[str, str]:
    return {number: rule.title for number, rule in catalog.all_rules().items()}


@router.get("/findings")
def queue(request: Request, store: StoreDep, view: Filters, number: PageNumber = 1) -> Response:
    found: dict[str, Any] = {"rows": [], "total": 0, "error": None, "status": 200}
    try:
        rows, total, number = _page_of(store, view, number)
        found |= {"rows": rows, "total": total}
    except UsageError as error:
        found |= {"error": str(error), "status": 400}
    titles, chosen = rule_titles(), parameters(view)
    return page(
        request, "queue.html", view=chosen, number=number, size=PAGE_SIZE, titles=titles, **found
    )


def _page_of(store: Store, view: FindingQuery, number: int) -> tuple[list[FindingRow], int, int]:
    """The page's rows, the number of all matches, and the page's number."""
    rows = store.findings(view, PAGE_SIZE, offset(number))
    if len(rows) < PAGE_SIZE and (rows or number == 1):
        return rows, offset(number) + len(rows), number  # the last page gives the total for free
    total = store.count(view)
    if not rows:  # reviews have emptied this page, so show the last one
        number = max(1, math.ceil(total / PAGE_SIZE))
        rows = store.findings(view, PAGE_SIZE, offset(number))
    return rows, total, number


@router.get("/findings/{id}")
def finding(
    request: Request,
    store: StoreDep,
    id: str,
    view: Filters,
    at: Position = None,
    reviewer: Annotated[str, Cookie(alias="auditflow_reviewer")] = "",
) -> Response:
    draft = {"state": "", "note": "", "by": unquote(reviewer), "error": None}
    return _finding_page(request, store, id, view, at, draft)


@router.post("/findings/{id}")
def decide(
    request: Request,
    store: StoreDep,
    id: str,
    view: Filters,
    at: Position = None,
    state: Annotated[str, Form()] = "",
    by: Annotated[str, Form()] = "",
    note: Annotated[str, Form()] = "",
    seen: Annotated[int | None, Form()] = None,  # the run that the page showed
) -> Response:
    try:
        review = store.review(id, state, by=by, note=note, run=seen or view.run)
    except UsageError as error:
        draft = {"state": state, "note": note, "by": by, "error": str(error)}
        return _finding_page(request, store, id, view, at, draft, status=400)
    response = RedirectResponse(link(f"/findings/{quote(id)}", parameters(view), at=at), 303)
    response.set_cookie("auditflow_reviewer", quote(review.by), max_age=_A_YEAR, httponly=True)
    return response


def _finding_page(
    request: Request,
    store: Store,
    id: str,
    view: FindingQuery,
    at: int | None,
    draft: dict[str, Any],
    status: int = 200,
) -> Response:
    stored = store.finding(id, view.run)
    chosen = parameters(view)
    back = link("/findings", chosen, page=(at or 0) // PAGE_SIZE + 1)
    return page(
        request,
        "review.html",
        status,
        stored=stored,
        entry=entry(store.load(stored.run, with_findings=False), stored.finding),
        draft=draft,
        back=back,
        action=link(f"/findings/{stored.finding.id}", chosen, at=at),
        neighbours={} if at is None else _neighbours(store, view, stored.finding.id, at),
    )


def _neighbours(store: Store, view: FindingQuery, id: str, at: int) -> dict[str, str]:
    """Links to the previous and next finding. A review may have filtered this one out."""
    first = max(at - 1, 0)
    near = {n: row.id for n, row in enumerate(store.findings(view, 3, first), first)}
    places = {"previous": at - 1, "next": at + 1 if near.get(at) == id else at}
    return {
        name: link(f"/findings/{near[place]}", parameters(view), at=place)
        for name, place in places.items()
        if near.get(place, id) != id
    }
