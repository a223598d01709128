"""The pages about filings, companies and screenings."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from auditflow.report import phrases, ticking
from auditflow.report.focus import shown
from auditflow.results.problems import folded
from auditflow.settings import Settings
from auditflow.store import (
    FindingQuery,
    NotStoredError,
    RunRow,
    Store,
    browsing,
    draft_changes,
    draft_lists,
    fault_history,
    kept_files,
)
from auditflow.store.charts import charts
from auditflow.store.query import with_queue_defaults
from auditflow.store.uploads import unaudited
from auditflow.web.dependencies import (
    PAGE_SIZE,
    Id,
    PageNumber,
    StoreDep,
    UploadsDep,
    offset,
)
from auditflow.web.drafts import marks_of
from auditflow.web.queue import rule_titles
from auditflow.web.responses import page
from auditflow.xbrl.package import MAX_BYTES

_LEADING = 10  # problems
_FAULTS = 25  # of each kind, that a history lists for a report

router = APIRouter(include_in_schema=False)


@router.get("/")
def filings(
    request: Request,
    store: StoreDep,
    uploads: UploadsDep,
    company: Annotated[str, Query(max_length=500)] = "",
    removed: bool = False,
    number: PageNumber = 1,
) -> Response:
    listed = draft_lists.removed if removed else draft_lists.current
    found = listed(store, company.strip(), PAGE_SIZE + 1, offset(number))
    return page(
        request,
        "filings.html",
        uploads=uploads.all(),
        max_bytes=MAX_BYTES,
        keeps_files=Settings().keep_files,
        company=company,
        drafts=found[:PAGE_SIZE],
        number=number,
        more=len(found) > PAGE_SIZE,
        marks=marks_of(store, found),
        removed=removed,
        removed_count=draft_lists.count_removed(store),
    )


@router.get("/runs/{run}")
def filing(request: Request, store: StoreDep, run: Id, number: PageNumber = 1) -> Response:
    result, view = store.load(run, with_findings=False), FindingQuery(run=run)
    audits = store.runs(filing=result.filing.sha256)
    audit = next(row for row in audits if row.id == run)
    problems = store.problems(view, PAGE_SIZE + 1, offset(number))
    paper = browsing.workpaper(store, run)
    draft = draft_lists.of_filing(store, audit.sha256)
    before, current = draft_lists.neighbours(store, draft)
    return page(
        request,
        "run.html",
        result=result,
        audit=audit,
        kept=kept_files.summary(store, audit.sha256),
        unaudited=unaudited(store, audit.sha256),
        others=[row for row in audits if row.id != run and row.id in draft.standing_runs],
        draft=draft,
        current=current,
        counts=before and draft_changes.counts(store, before, draft),
        sentence=phrases.tally(result, audit.violations, audit.waived),
        titles={rule.rule: rule.title for rule in result.rules},
        problems=problems[:PAGE_SIZE],
        more=len(problems) > PAGE_SIZE,
        anchors=ticking.anchors(paper) if paper else {},
        number=number,
    )


@router.get("/runs/{run}/statements")
def statements(request: Request, store: StoreDep, run: Id) -> Response:
    result = store.load(run)
    problems = enumerate(folded(result.findings), 1)
    ticked = ticking.tick(result, ((n, shown(f)) for n, problem in problems for f in problem))
    if ticked is None:
        raise NotStoredError(f"run {run} made no tie-out; audit the filing again with all rules")
    draft = draft_lists.of_run(store, run)
    current = draft_lists.neighbours(store, draft)[1]
    return page(
        request,
        "statements.html",
        draft=draft,
        current=current,
        run=run,
        result=result,
        ticked=ticked,
    )


@router.get("/companies/{cik}")
def company(request: Request, store: StoreDep, cik: str, number: PageNumber = 1) -> Response:
    history = draft_lists.of_company(store, cik)
    if not (reports := history[offset(number) :][:PAGE_SIZE]):
        raise NotStoredError(
            f"company {cik} has no current draft; upload one, or restore a removed one"
        )
    view = with_queue_defaults(FindingQuery(company=history[0].cik))
    return page(
        request,
        "company.html",
        cik=history[0].cik,
        reports=reports,
        marks=marks_of(store, reports),
        number=number,
        more=len(history) > offset(number + 1),
        by_rule=store.counts(view, "rule"),
        exported=view.model_dump(exclude_defaults=True),
        titles=rule_titles(),
        changes=fault_history.changes(store, history),
        listed=_FAULTS,
    )


@router.get("/overview")
def overview(request: Request, store: StoreDep) -> Response:
    return page(
        request,
        "overview.html",
        screenings=store.screenings(),
        failures=store.failures(),
        **_summary(store, FindingQuery()),
    )


@router.get("/screenings/{id}")
def screening(request: Request, store: StoreDep, id: Id, number: PageNumber = 1) -> Response:
    return page(
        request,
        "screening.html",
        screening=store.screening(id),
        outcomes=browsing.outcomes(store, id),
        failures=store.failures(id),
        identical=browsing.identical_files(store, id),
        **_summary(store, FindingQuery(screening=id)),
        **_runs(store, number, screening=id),
    )


def _runs(store: Store, number: int, **which: Any) -> dict[str, Any]:
    runs: list[RunRow] = store.runs(limit=PAGE_SIZE + 1, offset=offset(number), **which)
    return {"runs": runs[:PAGE_SIZE], "number": number, "more": len(runs) > PAGE_SIZE}


def _summary(store: Store, query: FindingQuery) -> dict[str, Any]:
    """Of what the queue shows for this query, so that a chart and its links agree."""
    view, titles = with_queue_defaults(query), rule_titles()
    return {
        "problems": store.problems(view, _LEADING),
        "titles": titles,
        "charts": charts(store, view, titles),
        "exported": view.model_dump(exclude_defaults=True),
    }
