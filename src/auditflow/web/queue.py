"""The queue of findings."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from auditflow.errors import UsageError
from auditflow.rules import catalog
from auditflow.store import FindingQuery, Store, assignments, problems, walking
from auditflow.store.draft_places import draft_places
from auditflow.store.query import NOBODY, with_queue_defaults
from auditflow.web import finding_page, selection
from auditflow.web.dependencies import PAGE_SIZE, Filters, PageNumber, StoreDep, offset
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
    found: dict[str, Any] = {"problems": [], "total": 0, "error": None, "status": 200}
    try:
        if near is not None:
            found |= _page_near(store, query, near)
        elif after is not None:
            found |= _page(
                store, query, walking.entries_before(store, query, after, inclusive=True)
            )
        elif before is not None and (end := walking.entries_before(store, query, before)):
            found |= _page(store, query, max(end - PAGE_SIZE, 0), min(end, PAGE_SIZE))
        else:
            found |= _page(store, query, offset(number))
    except UsageError as error:
        found |= {"error": str(error), "status": 400}
    return page(
        request,
        "queue.html",
        view=parameters(view),
        applied=parameters(query),
        titles=rule_titles(),
        assignees=_assignees(store, own_name(request)),
        decided=decided,
        assigned=assigned,
        **found,
    )


def _page(store: Store, query: FindingQuery, start: int, size: int = PAGE_SIZE) -> dict[str, Any]:
    with store.database.reading() as connection:
        entries = problems.members(connection, query, size + 1, start)
        listed = problems.described(connection, query, entries[:size])
    if start and not entries:  # decisions have emptied this page, so show the last one
        last = max(walking.entries_before(store, query, None) - 1, 0)
        return _page(store, query, min(last, start - 1) // PAGE_SIZE * PAGE_SIZE)
    is_whole = not start and len(entries) <= size  # the only page gives the total for free
    rows = (row for problem in listed for row in (problem.first, *problem.others))
    return {
        "problems": listed,
        "total": sum(map(len, entries)) if is_whole else store.count(query),
        "drafts": draft_places(store, {row.sha256 for row in rows}),
        "start": start,
        "first_place": entries[0][0].serial if entries else None,
        "after": entries[size - 1][0].serial if len(entries) > size else None,
        "focus": None,
    }


def _page_near(store: Store, query: FindingQuery, place: int) -> dict[str, Any]:
    """With the focus on that row, or on the one that has taken its place."""
    position = walking.entries_before(store, query, place)
    found = _page(store, query, position // PAGE_SIZE * PAGE_SIZE)
    names = [] if query.problem else [problem.name for problem in found["problems"]]
    if (own := walking.problem_at(store, place)) in names:
        return found | {"focus": names.index(own)}
    return found | {"focus": min(position - found["start"], len(found["problems"]) - 1)}


def _assignees(store: Store, own: str) -> dict[str, str]:
    mine = {own: f"Me ({own})"} if own else {}
    others = {name: name for name in assignments.assignees(store) if name != own}
    return {"": "Anyone", **mine, NOBODY: "Nobody", **others}
