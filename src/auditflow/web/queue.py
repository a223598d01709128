"""The queue of findings."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from auditflow.errors import UsageError
from auditflow.rules import catalog
from auditflow.store import Store, assignments
from auditflow.store.draft_places import draft_places
from auditflow.store.paging import Page, Pages
from auditflow.store.query import NOBODY, with_queue_defaults
from auditflow.web import finding_page, selection
from auditflow.web.dependencies import PAGE_SIZE, Filters, PageNumber, StoreDep
from auditflow.web.responses import page
from auditflow.web.reviewer import Place, own_name, parameters

router = APIRouter(include_in_schema=False)
router.include_router(finding_page.router)
router.include_router(selection.router)


def rule_titles() -> dict[str, str]:
    return {number: rule.title for number, rule in (catalog.all_rules() | catalog.OFFICIAL).items()}


@router.get("/findings")
def queue(
    request: Request,
    store: StoreDep,
    view: Filters,
    number: PageNumber = 1,
    after: Place = None,
    before: Place = None,
    near: Place = None,
    decided: Annotated[int, Query(ge=0)] = 0,
    assigned: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """The page starts `after` a row, ends `before` one, or has the one that a reviewer left."""
    query = with_queue_defaults(view)
    found, refusal = Page([], 0, None, None), None
    try:
        with store.database.reading() as connection:
            pages = Pages(connection, query, PAGE_SIZE)
            if near is not None:
                found = pages.near(near)
            elif after is not None:
                found = pages.after(after)
            else:
                found = pages.numbered(number) if before is None else pages.before(before)
    except UsageError as error:
        refusal = str(error)
    rows = (row for problem in found.problems for row in (problem.first, *problem.others))
    return page(
        request,
        "queue.html",
        400 if refusal else 200,
        error=refusal,
        drafts=draft_places(store, {row.sha256 for row in rows}),
        view=parameters(view),
        applied=parameters(query),
        titles=rule_titles(),
        assignees=_assignees(store, own_name(request)),
        decided=decided,
        assigned=assigned,
        **found._asdict(),
    )


def _assignees(store: Store, own: str) -> dict[str, str]:
    mine = {own: f"Me ({own})"} if own else {}
    others = {name: name for name in assignments.assignees(store) if name != own}
    return {"": "Anyone", **mine, NOBODY: "Nobody", **others}
