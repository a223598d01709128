"""What the forms that decide and assign findings have in common."""

from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import Query, Request, Response
from pydantic import BaseModel

from auditflow.store import FindingQuery, Store, accounts, assignments
from auditflow.store.reviews import Decision
from auditflow.web.people import acting, signed_in

_COOKIE = "auditflow_reviewer"
_A_YEAR = 365 * 24 * 3600

Place = Annotated[int | None, Query(ge=0, lt=2**63)]


class Typed(BaseModel):
    """What was filled in. A page that refuses it shows it again."""

    state: str = ""
    by: str = ""
    note: str = ""
    assignee: str = ""

    def decision(self, request: Request) -> Decision:
        name, identity = acting(request, self.by)
        return Decision(self.state, name, self.note, identity)


def parameters(view: FindingQuery) -> dict[str, Any]:
    return view.model_dump(exclude_defaults=True)


def own_name(request: Request) -> str:
    """Of whoever is signed in, or else the name that this browser last decided under."""
    return acting(request, unquote(request.cookies.get(_COOKIE, ""))).name


def remember(request: Request, response: Response, name: str) -> Response:
    if name.strip() and not signed_in(request):
        response.set_cookie(_COOKIE, quote(name.strip()), max_age=_A_YEAR, httponly=True)
    return response


def colleagues(request: Request, store: Store) -> dict[str, Any]:
    """For the field that assigns: where there are accounts it takes no other name."""
    names = accounts.names(store)
    known = {*(names or assignments.assignees(store)), own_name(request)}
    if names and not signed_in(request):
        known = set(names)
    return {"colleagues": sorted(filter(None, known)), "has_accounts": bool(names)}
