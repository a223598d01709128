"""One check, and what the auditors made of it."""

from auditflow.results.base import Exact, Result
from auditflow.results.case import CaseName
from auditflow.results.evidence import ArcView, Arithmetic, FactView, Location
from auditflow.results.review import EarlierReview, Review
from auditflow.results.trail import Junior, Step
from auditflow.rules.model import Verdict


class Masses(Result):
    violation: float
    consistent: float
    unknown: float


class AuditorOpinion(Result):
    role: Junior
    verdict: Verdict
    expected: Exact | None
    masses: Masses
    summary: str  # written by the product, from the evidence
    cites: list[str]  # ids of the trail's steps
    account: str | None = None  # a language model's own words
    model: str | None = None
    model_failure: str | None = None  # why the model did not finish the case


class Finding(Result):
    id: str  # the same on every run of one filing
    key: str  # the same across a company's drafts and amendments
    rule: str
    statement: str | None
    statement_role: str | None
    concept: str | None
    label: str | None
    period: str | None
    dimensions: dict[str, str] | None
    unit: str | None
    reported: Exact | None
    decimals: str | None
    expected: Exact | None
    verdict: Verdict  # the rule's
    fused_verdict: Verdict  # the senior's
    trust: float
    conflict: float
    needs_review: bool
    message: str
    location: Location | None
    fact: int | None  # the id by which the trail knows it
    labels: dict[str, str]  # of the axes, members and other concepts named here
    arithmetic: Arithmetic | None
    path: list[ArcView]
    related: list[FactView]
    case: CaseName
    auditors: list[AuditorOpinion]
    masses: Masses
    rounds: int
    trail: list[Step]
    review: Review | None = None
    earlier_review: EarlierReview | None = None  # only where no review is in force

    @property
    def is_open(self) -> bool:
        """A violation that nobody has waived."""
        return self.verdict == "violation" and not (self.review and self.review.state == "waived")


class Observation(Finding):
    """A tie that fails, which the team explained or could not settle. It is no finding."""

    reason: str

    @property
    def is_open(self) -> bool:
        return False
