"""A finding's page, on which it is decided and assigned."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import AwareDatetime

from auditflow.errors import UsageError
from auditflow.report.html import entry
from auditflow.store import FindingQuery, Store, StoredFinding, selecting, walking
from auditflow.store.assignments import assign
from auditflow.store.columns import now
from auditflow.store.deciding import DecidedMeanwhileError, Seen, decide
from auditflow.store.draft_places import draft_places
from auditflow.store.drafts import position_at
from auditflow.store.query import Number, with_queue_defaults
from auditflow.web.dependencies import Filters, StoreDep
from auditflow.web.people import acting
from auditflow.web.responses import link, page
from auditflow.web.reviewer import Place, Typed, colleagues, own_name, parameters, remember

router = APIRouter(include_in_schema=False)


class _Walk(NamedTuple):
    """Where a reviewer is in the queue. Every link and form of the page carries it."""

    view: FindingQuery
    began: int  # in microseconds
    place: int | None

    def address(self, id: str, suffix: str = "") -> str:
        path = f"/findings/{quote(id, safe='')}{suffix}"
        return link(path, parameters(self.view), began=self.began, place=self.place)

    def to(self, step: walking.Step | None) -> str | None:
        return self._replace(place=step.place).address(step.id) if step else None


def _walk(
    view: Filters, began: Annotated[int | None, Query(ge=0, lt=2**56)] = None, place: Place = None
) -> _Walk:
    return _Walk(view, began or position_at(now()), place)


WalkDep = Annotated[_Walk, Depends(_walk)]


class _Sent(Typed):
    seen: Number | None = None  # the run that the page showed
    replaces: AwareDatetime | None = None  # the time of the decision that it showed


@router.get("/findings/{id}")
def finding(request: Request, store: StoreDep, id: str, walk: WalkDep) -> Response:
    return _page(request, store, id, walk, Typed(by=own_name(request)))


@router.post("/findings/{id}")
def decide_finding(
    request: Request, store: StoreDep, id: str, walk: WalkDep, sent: Annotated[_Sent, Form()]
) -> Response:
    seen = Seen(id, sent.seen or walk.view.run, sent.replaces)
    try:
        decide(store, [seen], sent.decision(request))
    except DecidedMeanwhileError:
        return _page(request, store, id, walk, sent, 409)
    except UsageError as error:
        return _page(request, store, id, walk, sent, 400, str(error), seen)
    return remember(request, RedirectResponse(walk.address(id), 303), sent.by)


@router.post("/findings/{id}/assignee")
def assign_finding(
    request: Request, store: StoreDep, id: str, walk: WalkDep, sent: Annotated[Typed, Form()]
) -> Response:
    name = own_name(request)
    try:
        assign(store, [(id, walk.view.run)], sent.assignee, *acting(request, name))
    except UsageError as error:
        return _page(request, store, id, walk, Typed(by=name), 400, str(error))
    return RedirectResponse(walk.address(id), 303)


def _page(
    request: Request,
    store: Store,
    id: str,
    walk: _Walk,
    typed: Typed,
    status: int = 200,
    error: str | None = None,
    seen: Seen | None = None,  # kept, so that mending a mistake overrides nobody unwarned
) -> Response:
    stored, query = store.finding(id, walk.view.run), with_queue_defaults(walk.view)
    own, result = stored.finding, store.load(stored.run, with_findings=False)
    began = datetime.fromtimestamp(0, UTC) + timedelta(microseconds=walk.began)
    near = walking.neighbours(store, query, began, own.id, walk.place)
    view = parameters(walk.view)
    return page(
        request,
        "review.html",
        status,
        stored=stored,
        entry=entry(result, own),
        typed=typed,
        error=error,
        is_conflict=status == 409,
        replaces=seen.decided_at if seen else own.review and own.review.at,
        action=walk.address(own.id),
        assigning=walk.address(own.id, "/assignee"),
        back=link("/findings", view, near=near.entry),
        top=link("/findings", view),
        previous=walk.to(near.previous),
        next=walk.to(near.next),
        has_arrivals=near.has_arrivals,
        together=view | {"pick": own.id, "near": near.entry},
        repeats=selecting.count_repeats(store, query, own.problem),
        of_its_cause=len(selecting.with_the_same_cause(result, own.id)),
        **_draft(store, stored),
        **colleagues(request, store),
    )


def _draft(store: Store, stored: StoredFinding) -> dict[str, Any]:
    """Its draft, and the same finding in the current one if that is another."""
    own, key = stored.filing.sha256, stored.finding.key
    draft = draft_places(store, [own])[own]
    current = None if draft.is_current else draft.current
    return {"draft": draft, "same": current and walking.same_in(store, key, current)}
