"""Asking for findings: the filters, and the SQL that each stands for."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from typing import Annotated, Any, Literal, TypeAlias

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field

from auditflow.errors import UsageError
from auditflow.results.problems import company_of
from auditflow.results.review import ReviewState
from auditflow.results.severity import Severity
from auditflow.rules.model import Verdict
from auditflow.store import search
from auditflow.store.columns import storable
from auditflow.store.drafts import in_current_draft
from auditflow.store.evidence import concept_name
from auditflow.store.reviews import serials_in_state
from auditflow.store.tables import (
    assignments,
    covers,
    evidence,
    filings,
    findings,
    reviews,
    runs,
    screened,
)
from auditflow.xbrl.values import Period

Condition: TypeAlias = sa.ColumnElement[bool]
Share: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Number: TypeAlias = Annotated[int, Field(ge=0, lt=2**31)]
Text: TypeAlias = Annotated[str, Field(max_length=500)]

NOBODY = "-"  # as an assignee
ASSIGNEE = (
    sa.select(assignments.c.assignee)
    .where(assignments.c.key == findings.c.key, assignments.c.assignee != "")
    .correlate(findings)
    .scalar_subquery()
    .label("assignee")
)

_DATE_PREFIX = re.compile(r"\d{4}(-\d\d){0,2}")
# A plug-in's is in capitals. Arelle's codes and XULE's are not, but have several parts.
_OWN_RULE = r"(?!(?i:DQC))([A-Z]|[a-z]\w*[.:_])[\w.:-]*"
_RULE = re.compile(r"(?:DQC[._](?:US[._])?)?(\d{1,4})(\.\w+)?", re.I)


class FindingQuery(BaseModel):
    """Every filter that is given must hold."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    company: Text | None = Field(None, description="A CIK, or part of a name")
    form: Text | None = Field(None, description="Such as 10-K")
    period: Text | None = Field(
        None, description="When the filing's period ends: 2024, 2024-12 or 2024-12-31"
    )
    period_from: Text | None = Field(None, description="The filing's period ends then or later")
    period_to: Text | None = Field(None, description="The filing's period ends then or earlier")
    fact_period: Text | None = Field(
        None, description="The fact's own: 2024-12-31, or 2024-01-01/2024-12-31"
    )
    rule: Text | None = Field(None, description="0126 or DQC.US.0126.9590; commas between several")
    concept: Text | None = Field(None, description="The concept that the finding is about")
    verdict: Verdict | None = None
    severity: Severity | None = None
    problem: Text | None = Field(None, description="Only the repeats of this problem")
    min_trust: Share | None = None
    max_trust: Share | None = None
    min_conflict: Share | None = None
    max_conflict: Share | None = None
    needs_review: bool | None = Field(None, description="Whether the auditors disagree")
    review: Literal[ReviewState, "unreviewed", "open", "unresolved", "any"] | None = Field(
        None,
        description="The review in force; open is anything but waived, and unresolved is "
        "unreviewed or confirmed",
    )
    assignee: Text | None = Field(None, description=f"A name, or {NOBODY} for the unassigned")
    search: Text | None = Field(
        None, description="Words of the company, form, file name, line or message"
    )
    rests_on: Text | None = Field(None, description="A concept anywhere in the evidence")
    rests_on_period: Text | None = Field(None, description="Only that concept's facts of a period")
    rests_on_fact: Number | None = Field(None, description="A fact's id in a filing's trails")
    filing: Text | None = Field(None, description="A filing's SHA-256, or its start")
    run: Number | None = Field(None, description="That run's findings, superseded or not")
    screening: Number | None = None
    drafts: Literal["current", "all"] | None = Field(
        None, description="Only each report's current draft, or all of them, which is the default"
    )
    order: Literal["importance", "newest", "conflict", "trust"] = Field(
        "importance",
        description="Most important, newest, most conflict or least trust first",
    )


# What the app's queue and charts show unless they are asked for more.
OPEN_PROBLEMS = FindingQuery(drafts="current", review="unresolved")


def with_queue_defaults(query: FindingQuery) -> FindingQuery:
    """A run or a filing that is named is shown whole, whichever draft it is."""
    if query.run is not None or query.filing:
        return query
    unset = (name for name in OPEN_PROBLEMS.model_fields_set if getattr(query, name) is None)
    return query.model_copy(update={name: getattr(OPEN_PROBLEMS, name) for name in unset})


def conditions(query: FindingQuery, superseded_too: bool = False) -> list[Condition]:
    asked = [*_scope(query), *_judged(query), *_about(query), *_evidence(query)]
    if query.run is None and query.screening is None and not superseded_too:
        asked.append(findings.c.standing.is_(True))  # last, since nearly all are
    return asked


def as_one_test(query: FindingQuery) -> Condition:
    """All the filters, hidden from the planner, for where a better index is known."""
    return sa.case((sa.and_(*conditions(query)), 1), else_=0) == 1


def sort_columns(query: FindingQuery) -> tuple[bool, list[sa.Column[Any]]]:
    """Whether they descend, and the columns."""
    c = findings.c
    return {
        "importance": (True, [c.importance, c.serial]),
        "newest": (True, [c.serial]),
        "conflict": (True, [c.conflict, c.serial]),
        "trust": (False, [c.trust, c.serial]),
    }[query.order]


def ordering(
    query: FindingQuery, indexed: bool = True, backwards: bool = False
) -> list[sa.UnaryExpression[Any]]:
    descends, columns = sort_columns(query)
    direction = sa.desc if descends != backwards else sa.asc
    return [direction(column if indexed else column + 0) for column in columns]


def starts_with(column: sa.ColumnElement[str], prefix: str) -> Condition:
    """For hexadecimal ids and dates. A range can use an index, in any collation; LIKE cannot."""
    return column.between(prefix, prefix + "z") & column.startswith(prefix, autoescape=True)


def of_company(company: str) -> Condition:
    """The condition on `filings` for a CIK, or for words of a company, form or file name."""
    by_cik = filings.c.company == company_of(company)
    if company.isdecimal():
        return by_cik
    return by_cik | sa.and_(sa.true(), *map(search.in_filing, company.split()))


def companies_named(name: str) -> sa.Select[Any]:
    """A row for each of their filings."""
    named = (filings.c.company == company_of(name)) | search.in_name(name)
    return sa.select(filings.c.company).where(named)


def assigned_to(name: str) -> Condition:
    keys = sa.select(assignments.c.key)
    if name == NOBODY:
        return findings.c.key.not_in(keys.where(assignments.c.assignee != ""))
    return findings.c.key.in_(
        keys.where(sa.func.lower(assignments.c.assignee) == sa.func.lower(storable(name)))
    )


def in_review_state(state: str | None, time: datetime | None = None) -> Iterator[Condition]:
    """Now, or at an earlier time."""
    c = findings.c
    if state == "unreviewed":
        made = sa.select(covers.c.finding)
        yield _not_among(made.join(reviews).where(reviews.c.reviewed_at <= time) if time else made)
    elif state == "open":
        yield _not_among(serials_in_state("waived", time=time))
    elif state == "unresolved":  # a check that agrees is stored when a user asks about it
        yield c.verdict != "consistent"
        yield _not_among(serials_in_state("waived", "false_positive", time=time))
    elif state and state != "any":
        yield c.serial.in_(serials_in_state(state, time=time))


def _not_among(covered: sa.Select[Any]) -> Condition:
    """NOT IN would be slow in PostgreSQL once the decisions outgrow its working memory."""
    return ~covered.where(covers.c.finding == findings.c.serial).correlate(findings).exists()


def _scope(query: FindingQuery) -> Iterator[Condition]:
    c = findings.c
    if query.run is not None:
        yield c.run == query.run
    if query.screening is not None:
        yield c.run.in_(sa.select(screened.c.run).filter_by(screening=query.screening))
    if query.drafts == "current":
        yield in_current_draft()
    if query.filing:
        yield c.run.in_(
            sa.select(runs.c.id).where(starts_with(runs.c.sha256, query.filing.lower()))
        )
    if query.company and query.company.isdecimal():
        yield c.company == company_of(query.company)
    elif query.company:
        yield c.company.in_(companies_named(query.company))
    if query.form:
        yield c.form == query.form.upper()
    if query.period:
        yield starts_with(c.period_end, _period_end(query.period))
    if query.period_from or query.period_to:
        first, last = (
            _period_end(query.period_from or "0001"),
            _period_end(query.period_to or "9999"),
        )
        yield c.period_end.between(first, last + "z")


def _about(query: FindingQuery) -> Iterator[Condition]:
    c = findings.c
    if query.rule:
        yield sa.or_(*map(_rule, query.rule.split(",")))
    if query.problem:
        yield c.problem == query.problem
    if query.concept:
        yield _concept(findings, query.concept)
    if query.fact_period:
        yield c.period == _period(query.fact_period)
    yield from map(search.in_finding, (query.search or "").split())


def ranges(query: FindingQuery) -> Iterator[Condition]:
    """One condition for trust and one for conflict, where they are bounded."""
    for column, low, high in (
        (findings.c.trust, query.min_trust, query.max_trust),
        (findings.c.conflict, query.min_conflict, query.max_conflict),
    ):
        bounds = [] if low is None else [column >= low]
        if bounds := bounds + ([] if high is None else [column <= high]):
            yield sa.and_(*bounds)


def _judged(query: FindingQuery) -> Iterator[Condition]:
    c = findings.c
    yield from ranges(query)
    if query.verdict:
        yield c.verdict == query.verdict
    if query.severity:
        yield c.severity == query.severity
    if query.needs_review is not None:
        yield c.needs_review == query.needs_review
    yield from in_review_state(query.review)
    if query.assignee:
        yield assigned_to(query.assignee)


def _evidence(query: FindingQuery) -> Iterator[Condition]:
    wanted = []
    if query.rests_on:
        wanted.append(_concept(evidence, query.rests_on))
    if query.rests_on_period:
        wanted.append(evidence.c.period == _period(query.rests_on_period))
    if query.rests_on_fact is not None:
        if not query.filing and query.run is None:
            raise UsageError("a fact's id holds within one filing; name the filing or the run too")
        wanted.append(evidence.c.fact == query.rests_on_fact)
    if query.rests_on and query.rests_on_fact is None:
        yield findings.c.serial.in_(sa.select(evidence.c.finding).where(*wanted))
    elif wanted:
        yield sa.exists().where(evidence.c.finding == findings.c.serial, *wanted)


def _period_end(text: str) -> str:
    if not _starts_a_date(text):
        raise UsageError(
            f"{text!r} is not the end of a filing's period; write 2024, 2024-12 or 2024-12-31"
        )
    return text


def _starts_a_date(text: str) -> bool:
    try:
        date.fromisoformat(f"{text}-01-01"[:10])
    except ValueError:
        return False
    return bool(_DATE_PREFIX.fullmatch(text))


def _period(text: str) -> str:
    try:
        return str(Period.parse(text))
    except ValueError:
        raise UsageError(
            f"{text!r} is not a fact's period; write 2024-12-31, or 2024-01-01/2024-12-31"
        ) from None


def read_rule(name: str) -> tuple[str, str | None]:
    """Its number, and its code if one is named. A plug-in's or a validator's may be either."""
    if re.fullmatch(_OWN_RULE, own := name.strip()):
        return own, own
    if not (found := _RULE.fullmatch(name.strip())):
        raise UsageError(f"{name!r} is not a rule; write 0126 or DQC.US.0126.9590")
    number = found[1].zfill(4)
    return number, found[2] and f"DQC.US.{number}{found[2]}"


def _rule(name: str) -> Condition:
    number, code = read_rule(name)
    if code == number:
        return sa.or_(findings.c.rule_number == number, findings.c.rule == code)
    return findings.c.rule == code if code else findings.c.rule_number == number


def _concept(table: sa.Table, concept: str) -> Condition:
    named = table.c.concept_name == concept_name(concept)
    if ":" not in concept:
        return named
    # Nearly always true. PostgreSQL would plan for a bare equality to be rare.
    return named & sa.func.coalesce(sa.func.lower(table.c.concept) == sa.func.lower(concept), False)
