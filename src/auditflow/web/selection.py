"""Deciding or assigning several findings at once. The page lists each one that this covers."""

from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

from auditflow.errors import UsageError
from auditflow.store import FindingQuery, Store
from auditflow.store.assignments import assign
from auditflow.store.deciding import DecidedMeanwhileError, Seen, decide
from auditflow.store.draft_places import draft_places
from auditflow.store.query import with_queue_defaults
from auditflow.store.selecting import MAX_SELECTED, Group, select
from auditflow.web.dependencies import PAGE_SIZE, Filters, StoreDep
from auditflow.web.people import acting
from auditflow.web.responses import link, page
from auditflow.web.reviewer import Place, Typed, colleagues, own_name, parameters, remember

router = APIRouter(include_in_schema=False)


class _Asked(NamedTuple):
    view: FindingQuery
    ids: list[str]
    group: Group | None
    near: int | None  # where to return to in the queue


def _asked(
    view: Filters,
    pick: Annotated[list[str], Query(default_factory=list, max_length=PAGE_SIZE)],
    group: Group | None = None,
    near: Place = None,
) -> _Asked:
    return _Asked(view, pick, group, near)


AskedDep = Annotated[_Asked, Depends(_asked)]


class _Sent(Typed):
    near: int | None = Field(None, ge=0, lt=2**63)
    do: Literal["decide", "assign"] = "decide"
    # Each as "ID RUN", and then the time of the decision that the page showed.
    finding: list[str] = Field(default_factory=list, max_length=MAX_SELECTED)


@router.get("/selection")
def selection(request: Request, store: StoreDep, asked: AskedDep) -> Response:
    return _page(request, store, asked, _Sent(by=own_name(request), near=asked.near))


@router.post("/selection")
def decide_selection(
    request: Request, store: StoreDep, asked: AskedDep, sent: Annotated[_Sent, Form()]
) -> Response:
    seen = list(map(_seen, sent.finding))
    try:
        if not seen:
            raise UsageError("no finding is ticked; tick those that you mean")
        if sent.do == "decide":
            decide(store, seen, sent.decision(request))
        else:
            found = [(each.id, each.run) for each in seen]
            assign(store, found, sent.assignee, *acting(request, sent.by))
    except DecidedMeanwhileError:
        return _page(request, store, asked, sent, 409, seen)
    except UsageError as error:
        return _page(request, store, asked, sent, 400, seen, str(error))
    done = {"decided" if sent.do == "decide" else "assigned": len(seen)}
    back = link("/findings", parameters(asked.view) | done, near=sent.near)
    return remember(request, RedirectResponse(back, 303), sent.by)


def _seen(text: str) -> Seen:
    try:
        id, run, *time = text.split()
        return Seen(id, int(run), datetime.fromisoformat(time[0]) if time else None)
    except ValueError:
        raise UsageError(f"{text!r} names no finding; load the page again") from None


def _page(
    request: Request,
    store: Store,
    asked: _Asked,
    typed: _Sent,
    status: int = 200,
    sent: list[Seen] | None = None,
    error: str | None = None,
) -> Response:
    query = with_queue_defaults(asked.view)
    rows, left_out, place = select(store, query, asked.ids, asked.group, sent or ())
    near = typed.near or place
    shown = {Seen(row.id, row.run, row.review.at if row.review else None) for row in rows}
    # A tick does not outlive the decision that it was made beside.
    ticked = {s for s in shown if not s.decided_at} if sent is None else shown.intersection(sent)
    return page(
        request,
        "selection.html",
        status,
        rows=rows,
        left_out=left_out,
        group=asked.group,
        ticked={(each.id, each.run) for each in ticked},
        decided_meanwhile={(each.id, each.run) for each in set(sent or ()) - shown},
        drafts=draft_places(store, {row.sha256 for row in rows}),
        typed=typed,
        error=error,
        back=link("/findings", parameters(asked.view), near=near),
        near=near,
        **colleagues(request, store),
    )
