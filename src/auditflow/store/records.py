"""What the store answers with."""

from datetime import datetime

from auditflow.results import Cause, FilingSummary, Finding
from auditflow.results.base import Exact, Result
from auditflow.results.evidence import FocusView
from auditflow.results.nothing_checked import is_nothing_checked
from auditflow.results.review import EarlierReview, Review
from auditflow.results.severity import Severity
from auditflow.rules.model import Verdict


class FindingRow(Result):
    """A finding in a list: without its evidence, and with its filing."""

    id: str
    key: str
    run: int
    entity: str | None
    cik: str | None
    form: str | None
    period_end: str | None
    source: str
    sha256: str
    rule: str
    rule_number: str
    statement: str | None
    concept: str | None
    label: str | None
    period: str | None
    dimensions: dict[str, str] | None
    members: str | None  # the dimensions' labels
    unit: str | None
    reported: Exact | None
    decimals: str | None
    expected: Exact | None
    verdict: Verdict
    fused_verdict: Verdict
    trust: float
    conflict: float
    needs_review: bool
    message: str
    review: Review | None
    earlier_review: EarlierReview | None = None
    severity: Severity
    impact: float | None
    problem: str
    focus: FocusView | None
    focus_members: str | None
    assignee: str | None = None


class ExportedRow(FindingRow):
    rule_title: str | None
    best_cause: Cause | None
    draft: int | None  # its number among its report's drafts; null once it is removed
    draft_is_current: bool | None


class Problem(Result):
    """The findings that pass a query's filters and are repeats of one another."""

    name: str
    states: dict[str, int]  # how many are open, confirmed, waived and so on
    filings: int
    first: FindingRow  # the first that nobody has decided on, if there is one
    others: list[FindingRow]  # the next few

    @property
    def findings(self) -> int:
        return sum(self.states.values())


class StoredFinding(Result):
    run: int
    standing: bool  # false once a later audit of the filing no longer finds it
    filing: FilingSummary
    finding: Finding
    reviews: list[Review]  # of its key, oldest first, whether or not they cover it
    assignee: str | None = None


class RunRow(Result):
    id: int
    source: str
    sha256: str
    entity: str | None
    cik: str | None
    form: str | None
    period_end: str | None
    facts: int
    audited_at: datetime
    auditflow_version: str
    rules_version: str
    taxonomy_version: str
    rule_set: str
    model: str | None
    violations: int
    waived: int
    unchecked_rules: int
    numbers: int | None = None  # null, with the next two, where an earlier release made the run
    tied: int | None = None
    observations: int | None = None
    checks: int = 0  # that its rules made

    @property
    def checked_nothing(self) -> bool:
        return is_nothing_checked(self.checks, self.numbers)

    @property
    def exit_status(self) -> int:
        return 1 if self.violations > self.waived else 3 if self.unchecked_rules else 0


class Failure(Result):
    source: str
    error: str


class Screening(Result):
    id: int
    title: str
    rule_set: str
    total: int
    audited: int
    failed: int
    started_at: datetime
    finished_at: datetime | None  # null while it runs, and if it was cut short


class Count(Result):
    value: str  # as the filter of the same name takes it
    label: str  # a company's name, a rule's title
    findings: int
