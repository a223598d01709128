"""The JSON API. A function's docstring is its description in the OpenAPI document."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import HTTPException, Query, Request, Response
from pydantic import AwareDatetime, BaseModel, Field

from auditflow.report.formats import Format, render
from auditflow.results import AuditResult
from auditflow.results.review import Review, ReviewState
from auditflow.store import (
    Count,
    Failure,
    FindingQuery,
    FindingRow,
    RunRow,
    Screening,
    Store,
    StoredFinding,
    assignments,
    deciding,
    reviews,
)
from auditflow.store.draft_places import draft_places
from auditflow.store.listing import Grouping
from auditflow.store.query import Number
from auditflow.store.selecting import MAX_SELECTED
from auditflow.web import exports
from auditflow.web.dependencies import (
    PAGE_SIZE,
    Id,
    ReportFormat,
    StoreDep,
    TableFormat,
)
from auditflow.web.people import acting, signed_in
from auditflow.web.responses import api_router, download

Limit = Annotated[int, Field(ge=1, le=1000, description="How many to return, up to 1,000")]
Offset = Annotated[int, Field(ge=0, lt=2**31, description="How many to skip")]


class PagedQuery(FindingQuery):
    limit: Limit = PAGE_SIZE
    offset: Offset = 0


class RunQuery(BaseModel, extra="forbid"):
    company: str | None = Field(None, max_length=500, description="A CIK, or part of a name")
    filing: str | None = Field(None, max_length=64, description="A SHA-256, or its start")
    screening: int | None = Field(None, ge=0, lt=2**31, description="Only this screening's")
    latest: bool = Field(True, description="Leave out runs that later ones have superseded")
    limit: Limit = PAGE_SIZE
    offset: Offset = 0


class FindingPage(BaseModel):
    total: int
    items: list[FindingRow]


Name = Annotated[str, Field(description="Who did it. Whoever is signed in is named instead.")]
_REPLACES = "The `at` of the decision in force that you saw, or null for none. Another is a 409."


class _Decided(BaseModel, extra="forbid"):
    state: ReviewState
    by: Name = ""
    note: str = Field(description="Why")


class Decision(_Decided):
    replaces: AwareDatetime | None = Field(None, description=f"{_REPLACES} Left out, any will do.")


class SeenFinding(BaseModel, extra="forbid"):
    id: str
    run: Number | None = Field(None, description="The audit in which you saw it")
    replaces: AwareDatetime | None = Field(None, description=_REPLACES)


class GroupDecision(_Decided):
    findings: list[SeenFinding] = Field(min_length=1, max_length=MAX_SELECTED)


class Assignment(BaseModel, extra="forbid"):
    findings: list[str] = Field(min_length=1, max_length=MAX_SELECTED, description="Their ids")
    assignee: str | None = Field(description="An account, if there are any; null for nobody")
    by: Name = ""


_SUPERSEDED = "When this was downloaded, the filing was not its report's current draft."

router = api_router()


@router.get("/findings")
def list_findings(store: StoreDep, query: Annotated[PagedQuery, Query()]) -> FindingPage:
    """A page of findings, without their evidence. Every filter that is given must hold."""
    items = store.findings(query, query.limit, query.offset)
    return FindingPage(total=store.count(query), items=items)


@router.get("/findings.{format}", response_class=Response)
def export_findings(
    store: StoreDep, format: TableFormat, query: Annotated[FindingQuery, Query()]
) -> Response:
    """Every finding that passes the filters, as a spreadsheet."""
    return download(exports.export(store, query, format), "findings", format)


@router.get("/findings/{id}")
def get_finding(store: StoreDep, id: str) -> StoredFinding:
    """A finding with its arithmetic, its trail and every review of it."""
    return store.finding(id)


@router.post("/findings/{id}/reviews", status_code=201)
def review_finding(request: Request, store: StoreDep, id: str, decision: Decision) -> Review:
    """Confirm a finding, call it a false positive or waive it, for as long as it is unchanged."""
    seen = [deciding.Seen(id, None, decision.replaces)]
    return _decide(request, store, seen, decision, "replaces" not in decision.model_fields_set)[0]


@router.post("/reviews", status_code=201)
def review_findings(request: Request, store: StoreDep, decision: GroupDecision) -> list[Review]:
    """One decision on several findings: on all, or on none if any was decided meanwhile."""
    seen = [deciding.Seen(each.id, each.run, each.replaces) for each in decision.findings]
    return _decide(request, store, seen, decision, overriding=False)


def _decide(
    request: Request, store: Store, seen: Sequence[deciding.Seen], sent: _Decided, overriding: bool
) -> list[Review]:
    if "by" not in sent.model_fields_set and not signed_in(request):
        raise HTTPException(422, "by: Field required")
    name, identity = acting(request, sent.by)
    decision = reviews.Decision(sent.state, name, sent.note, identity)
    try:
        return deciding.decide(store, seen, decision, overriding)
    except deciding.DecidedMeanwhileError as error:
        raise HTTPException(409, str(error)) from None


@router.post("/assignments", status_code=204)
def assign_findings(request: Request, store: StoreDep, assignment: Assignment) -> None:
    """Assign findings, in this draft and later ones."""
    found = [(id, None) for id in assignment.findings]
    assignments.assign(store, found, assignment.assignee, *acting(request, assignment.by))


@router.get("/counts/{by}")
def count_findings(
    store: StoreDep, by: Grouping, query: Annotated[FindingQuery, Query()]
) -> list[Count]:
    """The findings that pass the filters, counted by rule, company or form."""
    return store.counts(query, by)


@router.get("/runs")
def list_runs(store: StoreDep, query: Annotated[RunQuery, Query()]) -> list[RunRow]:
    """Audits: newest first, a company's by period, a screening's by their findings."""
    return store.runs(**query.model_dump())


@router.get("/runs/{run}")
def get_run(store: StoreDep, run: Id) -> AuditResult:
    """An audit as `auditflow audit --format json` prints it, with the reviews now in force."""
    return store.load(run)


@router.get("/runs/{run}/report.{format}", response_class=Response)
def get_report(store: StoreDep, run: Id, format: ReportFormat) -> Response:
    """An audit's report, as a file."""
    result = store.load(run)
    name = list(filter(None, (result.filing.entity, result.filing.form, result.filing.period_end)))
    place = draft_places(store, [result.filing.sha256]).get(result.filing.sha256)
    if format != "json" and place and not place.is_current:
        name.append("superseded")
        result = result.model_copy(update={"warnings": [_SUPERSEDED, *result.warnings]})
    return download(render(result, Format(format)), " ".join([*name, "review"]), format)


@router.get("/screenings")
def list_screenings(store: StoreDep) -> list[Screening]:
    """The latest runs of `auditflow screen`."""
    return store.screenings()


@router.get("/screenings/{id}")
def get_screening(store: StoreDep, id: Id) -> Screening:
    """One run of `auditflow screen`. Its id is a filter for runs, findings, counts and failures."""
    return store.screening(id)


@router.get("/failures")
def list_failures(
    store: StoreDep, screening: Annotated[int | None, Query(ge=0, lt=2**31)] = None
) -> list[Failure]:
    """The filings that could not be audited, each with its cause."""
    return store.failures(screening)
