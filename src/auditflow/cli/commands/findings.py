"""`auditflow findings`, `trail`, `review` and `runs`: querying the evidence store."""

import getpass
import sys
from typing import Annotated, Any, Literal

import typer

from auditflow.cli.options import TextOrJson
from auditflow.errors import UsageError
from auditflow.report.formats import as_json

_ID = "A finding's id, or a prefix of it."
_PAGE = 50
_PAGING = ("format", "limit", "offset")


def _text(help: str, metavar: str = "TEXT") -> Any:
    return typer.Option(help=help, metavar=metavar)


ZeroToOne = Annotated[float | None, typer.Option(metavar="0..1")]
Company = Annotated[str | None, _text("A CIK, or part of a name.")]
Hash = Annotated[str | None, _text("A filing's SHA-256, or a prefix of it.", "HASH")]
RunNumber = Annotated[int | None, _text("One run's findings, even if superseded.", "NUMBER")]
Limit = Annotated[int | None, typer.Option(min=1, max=10**9, metavar="N", help="Show at most N.")]
Offset = Annotated[int, typer.Option(min=0, max=10**9, metavar="N", help="Skip the first N.")]


def findings(
    context: typer.Context,
    company: Company = None,
    form: Annotated[str | None, _text("Such as 10-K.")] = None,
    period: Annotated[
        str | None, _text("When the filing's period ends: 2024, 2024-12 or 2024-12-31.", "DATE")
    ] = None,
    fact_period: Annotated[
        str | None, _text("The fact's period: 2024-12-31, or 2024-01-01/2024-12-31.", "PERIOD")
    ] = None,
    rule: Annotated[str | None, _text("0126, 0015,0126 or DQC.US.0126.9590.")] = None,
    concept: Annotated[str | None, _text("Such as us-gaap:Assets, or Assets.")] = None,
    rests_on: Annotated[str | None, _text("A concept anywhere in the evidence.", "CONCEPT")] = None,
    min_trust: ZeroToOne = None,
    max_trust: ZeroToOne = None,
    min_conflict: ZeroToOne = None,
    max_conflict: ZeroToOne = None,
    needs_review: Annotated[
        bool, typer.Option("--needs-review", help="Only where the auditors disagree.")
    ] = False,
    review: Annotated[
        str | None,
        _text(
            "confirmed, false-positive, waived, unreviewed, open (not waived), or unresolved "
            "(unreviewed or confirmed).",
            "STATE",
        ),
    ] = None,
    verdict: Annotated[Literal["violation", "undecided"] | None, typer.Option()] = None,
    severity: Annotated[Literal["error", "warning"] | None, typer.Option()] = None,
    problem: Annotated[str | None, _text("List each repeat of this problem.", "NAME")] = None,
    search: Annotated[
        str | None, _text("Words of the company, form, file, line or message.")
    ] = None,
    assignee: Annotated[str | None, _text("A name, or - for the unassigned.", "NAME")] = None,
    filing: Hash = None,
    run: RunNumber = None,
    current: Annotated[
        bool, typer.Option("--current", help="Only each report's current draft.")
    ] = False,
    order: Annotated[
        Literal["importance", "newest", "conflict", "trust"],
        typer.Option(help="Most important, newest run, highest conflict or lowest trust first."),
    ] = "importance",
    limit: Limit = None,
    offset: Offset = 0,
    format: Annotated[
        Literal["table", "text", "json", "csv"],
        typer.Option(help=f"A table shows {_PAGE} problems; JSON and CSV show every finding."),
    ] = "table",
) -> None:
    """List stored findings."""
    # Each filter has the name of its field in FindingQuery.
    filters = {name: value for name, value in context.params.items() if name not in _PAGING}
    filters |= {"needs_review": needs_review or None, "review": review and _state(review)}
    filters["drafts"] = "current" if filters.pop("current") else None
    _list(format, limit, offset, **filters)


def trail(
    id: Annotated[str | None, typer.Argument(metavar="[ID]", help=_ID)] = None,
    concept: Annotated[str | None, _text("List the findings that rest on this concept.")] = None,
    period: Annotated[str | None, _text("Only on its facts of this period.", "PERIOD")] = None,
    fact: Annotated[
        int | None, _text("List those that rest on this fact of a --run or --filing.", "NUMBER")
    ] = None,
    company: Company = None,
    filing: Hash = None,
    run: RunNumber = None,
    limit: Limit = None,
    offset: Offset = 0,
    format: TextOrJson = "text",
) -> None:
    """Show how a finding was reached, or which findings rest on a fact or a concept."""
    if (id is None) == (not concept and fact is None) or (id and (period or company or filing)):
        raise UsageError("name a finding's id, or else a --concept or a --fact with any filters")
    if id is None:
        evidence = {"rests_on": concept, "rests_on_period": period, "rests_on_fact": fact}
        _list(format, limit, offset, company=company, filing=filing, run=run, **evidence)
        return
    from auditflow.cli.trails import print_trail
    from auditflow.report.terminal import console
    from auditflow.store import Store

    with Store() as store:
        stored = store.finding(id, run)
    if format == "json":
        sys.stdout.write(as_json({"schema_version": 1, **stored.model_dump(mode="json")}, 2))
    else:
        print_trail(stored, console())


def review(
    id: Annotated[str, typer.Argument(metavar="ID", help=_ID)],
    state: Annotated[
        str | None,
        typer.Argument(
            metavar="[STATE]",
            help="confirmed, false-positive or waived. Without it, earlier reviews are shown.",
        ),
    ] = None,
    note: Annotated[str | None, _text("The reason. A decision needs one.")] = None,
    by: Annotated[str | None, _text("Who decided; by default your login name.", "NAME")] = None,
) -> None:
    """Record a decision on a finding. A waived one fails no audit until it changes."""
    from auditflow.cli.listings import print_decision, print_reviews, title
    from auditflow.report.terminal import console, styled
    from auditflow.store import Store

    if state is None and (note or by):
        raise UsageError("name the decision after the id: confirmed, false-positive or waived")
    if state is not None and not note:
        raise UsageError("say why, with --note")
    with Store() as store:
        if state is not None:
            store.review(id, _state(state), by=by or _login(), note=note or "")
        stored = store.finding(id)
    out = console()
    out.print(styled(title(stored.filing), "bold"))
    out.print(styled(f"{stored.finding.rule}: {stored.finding.message}"), end="\n\n")
    if stored.reviews:
        print_reviews(stored.reviews, out)
        print_decision(stored.finding, out)
    else:
        out.print("Not reviewed yet.")


def runs(
    company: Company = None,
    filing: Hash = None,
    failed: Annotated[
        bool, typer.Option("--failed", help="List the filings that could not be audited instead.")
    ] = False,
    limit: Limit = _PAGE,
    offset: Offset = 0,
    format: TextOrJson = "text",
) -> None:
    """List stored audits."""
    from auditflow.cli.listings import print_runs, table
    from auditflow.report.terminal import console
    from auditflow.store import Store

    with Store() as store:
        failures = store.failures() if failed else []
        found = (
            [] if failed else store.runs(company=company, filing=filing, limit=limit, offset=offset)
        )
    if format == "json":
        rows = [row.model_dump(mode="json") for row in (*failures, *found)]
        sys.stdout.write(as_json({"schema_version": 1, "failures" if failed else "runs": rows}, 2))
    elif failures:
        console().print(table(("Source", "Cause"), ((f.source, f.error) for f in failures)))
    elif found:
        print_runs(found, console())
    else:
        print("No failures are stored." if failed else "No stored audit matches.")


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user often has no name
        raise UsageError("say who decided, with --by") from None


def _state(text: str) -> str:
    return text.lower().replace("-", "_").replace(" ", "_")


def _list(format: str, limit: int | None, offset: int, **filters: Any) -> None:
    from pydantic import ValidationError

    from auditflow.cli import exports, listings
    from auditflow.report.terminal import console
    from auditflow.store import FindingQuery, Store
    from auditflow.store.exporting import exported

    try:
        query = FindingQuery(**filters)
    except ValidationError as error:
        fault = error.errors()[0]
        flag = str(fault["loc"][0]).removeprefix("rests_on_").replace("_", "-")
        raise UsageError(f"--{flag}: {fault['msg'].lower()}") from None
    with Store() as store:
        store.refuse_unknown(query)
        if format in ("json", "csv"):
            rows = (
                store.findings(query, limit, offset) if limit else store.all_findings(query, offset)
            )
            if format == "json":
                exports.write_json(rows)
            else:
                exports.write_csv(exported(store, rows))
            return
        limit = limit or _PAGE
        page = store.problems(query, limit + 1, offset)
        is_empty = not page and not store.runs(limit=1)
    listings.print_problems(page[:limit], console())
    if len(page) > limit:
        print(f"\nThere are more: add --offset {offset + limit}.")
    elif is_empty:
        print("Nothing has been audited into this store yet.")
    elif not page:
        print("No stored finding matches.")
