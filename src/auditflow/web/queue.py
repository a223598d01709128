"""The queue of findings, and a finding's page."""

import math
from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import APIRouter, Cookie, Form, Query, Request, Response
from fastapi.responses import RedirectResponse

from auditflow.errors import UsageError
from auditflow.report.html import entry
from auditflow.rules import catalog
from auditflow.store import FindingQuery, Store, browsing
from auditflow.web.dependencies import PAGE_SIZE, Filters, PageNumber, StoreDep, offset
from auditflow.web.responses import link, page

_A_YEAR = 365 * 24 * 3600
Position = Annotated[int | None, Query(ge=0, lt=2**31)]

router = APIRouter(include_in_schema=False)


def parameters(view: FindingQuery) -> dict[str, Any]:
    return view.model_dump(exclude_defaults=True)


def rule_titles() -> dict[str, str]:
    return {number: rule.title for number, rule in (catalog.all_rules() | catalog.OFFICIAL).items()}


@router.get("/findings")
def queue(request: Request, store: StoreDep, view: Filters, number: PageNumber = 1) -> Response:
    found: dict[str, Any] = {"problems": [], "total": 0, "error": None, "status": 200}
    try:
        found |= _page_of(store, view, number)
    except UsageError as error:
        found |= {"error": str(error), "status": 400}
    titles, chosen = rule_titles(), parameters(view)
    return page(request, "queue.html", view=chosen, size=PAGE_SIZE, titles=titles, **found)


def _page_of(store: Store, view: FindingQuery, number: int) -> dict[str, Any]:
    problems = store.problems(view, PAGE_SIZE + 1, offset(number))
    if number == 1 and len(problems) <= PAGE_SIZE:  # the only page gives the total for free
        total = sum(problem.findings for problem in problems)
    else:
        total = store.count(view)
    if not problems and number > 1:  # reviews have emptied this page, so show the last one
        number = max(1, math.ceil(browsing.entries(store, view) / PAGE_SIZE))
        problems = store.problems(view, PAGE_SIZE, offset(number))
    more = len(problems) > PAGE_SIZE
    return {"problems": problems[:PAGE_SIZE], "more": more, "total": total, "number": number}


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
    """Links to the previous and next finding, through each problem's repeats in turn.

    `at` is the place of its problem in the queue. A review may have filtered this finding out.
    """
    first = max(at - 1, 0)
    problems = enumerate(browsing.queue(store, view, 3, first), first)
    near = [(place, other) for place, ids in problems for other in ids]
    ids = [other for _, other in near]
    here = ids.index(id) if id in ids else sum(place < at for place, _ in near)
    positions = {"previous": here - 1, "next": here + (id in ids)}
    return {
        name: link(f"/findings/{near[n][1]}", parameters(view), at=near[n][0])
        for name, n in positions.items()
        if 0 <= n < len(near)
    }
