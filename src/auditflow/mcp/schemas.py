"""Requests and answers of the server's own tools. Answers are paged, to fit a model's context."""

from typing import Annotated, Self

from pydantic import Field

from auditflow.report import phrases
from auditflow.results import AuditResult, Cause, CauseGroup, FilingSummary, Finding, RuleResult
from auditflow.results.base import Exact, Result, Shape
from auditflow.results.case import CaseName
from auditflow.results.evidence import FocusView, Location
from auditflow.results.fixes import FixResult, RepairOutcome
from auditflow.results.review import EarlierReview, Review
from auditflow.results.severity import Severity
from auditflow.results.validators import Acceptance
from auditflow.rules.model import Verdict
from auditflow.store import FindingQuery
from auditflow.tools.base import Offset, Page


class FilingRequest(Shape):
    filing: str = Field(min_length=1, max_length=4096, description="A path, from list_filings")


class FilingsRequest(Shape):
    text: str = Field("", max_length=200, description="Part of the path")
    offset: Offset = 0


class RulesRequest(FilingRequest):
    rules: str = Field(
        "all",
        max_length=1000,
        description="all, core, dqc, tieout, validity, or such as 0015,TIE-REPEATS",
    )


class AuditRequest(RulesRequest):
    offset: Offset = 0


class FixRequest(RulesRequest):
    output: str | None = Field(
        None,
        min_length=1,
        max_length=4096,
        description="A new path for the copy: a .zip for a zip, else a folder. Null writes nothing",
    )
    only: list[Annotated[str, Field(max_length=100)]] | None = Field(
        None,
        max_length=200,
        description="Ids of causes, from explain, or of findings. Null takes those singled out",
    )


class FindingsRequest(FindingQuery, Shape):
    offset: int = Field(0, ge=0, le=10**9, description="A page's next_offset, to go on")


class FindingRequest(Shape):
    id: str = Field(max_length=100, description="From audit or stored_findings")


class FindingSummary(Result):
    id: str
    rule: str
    severity: Severity
    impact: float | None
    focus: FocusView | None
    statement: str | None
    label: str | None
    reported: Exact | None
    expected: Exact | None
    verdict: Verdict
    fused_verdict: Verdict
    trust: float
    conflict: float
    needs_review: bool
    message: str
    location: Location | None
    review: Review | None
    earlier_review: EarlierReview | None
    case: CaseName  # as check_rule, recompute and corroborate take it

    @classmethod
    def of(cls, finding: Finding) -> Self:
        return cls.model_validate(finding, from_attributes=True)


class ObservationSummary(FindingSummary):
    reason: str  # why the tie's failure is no finding


class FilingAnswer(Result):
    """Each page says what was not checked, so that no empty page passes for a clean filing."""

    filing: FilingSummary
    outcome: str
    warnings: list[str]


class AuditAnswer(FilingAnswer):
    acceptance: Acceptance | None
    rules: list[RuleResult]
    findings: Page[FindingSummary]
    observations: Page[ObservationSummary]

    @classmethod
    def of(cls, result: AuditResult, offset: int) -> Self:
        return cls(
            filing=result.filing,
            outcome=phrases.outcome(result),
            acceptance=result.acceptance,
            warnings=result.warnings,
            rules=result.rules,
            findings=Page[FindingSummary].of(result.findings, offset, FindingSummary.of),
            observations=Page[ObservationSummary].of(
                result.observations, offset, ObservationSummary.of
            ),
        )


class ExplainAnswer(FilingAnswer):
    causes: Page[Cause]
    unexplained: Page[CauseGroup]

    @classmethod
    def of(cls, result: AuditResult, offset: int) -> Self:
        unexplained = [group for group in result.cause_groups if group.status != "explained"]
        return cls(
            filing=result.filing,
            outcome=phrases.outcome(result),
            warnings=result.warnings,
            causes=Page[Cause].of(result.causes, offset, lambda cause: cause),
            unexplained=Page[CauseGroup].of(unexplained, offset, lambda group: group),
        )


class FixAnswer(FilingAnswer):
    """`filing` and `outcome` are the copy's. Of a list of findings it has only the first page."""

    output: str | None
    acceptance: Acceptance | None
    repairs: list[RepairOutcome]
    fixed: Page[FindingSummary]
    not_rechecked: Page[FindingSummary]
    remaining: Page[FindingSummary]

    @classmethod
    def of(cls, result: FixResult) -> Self:
        def first_page(findings: list[Finding]) -> Page[FindingSummary]:
            page = Page[FindingSummary].of(findings, 0, FindingSummary.of)
            return page.model_copy(update={"next_offset": None})

        return cls(
            filing=result.audit.filing,
            outcome=phrases.outcome(result.audit),
            warnings=[*result.warnings, *result.audit.warnings],
            output=result.output,
            acceptance=result.audit.acceptance,
            repairs=result.repairs,
            fixed=first_page(result.fixed),
            not_rechecked=first_page(result.not_rechecked),
            remaining=first_page(result.audit.findings),
        )
