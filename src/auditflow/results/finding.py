"""One check, and what the auditors made of it."""

from decimal import Decimal
from typing import Any

from pydantic import Field, model_validator

from auditflow.results.base import Exact, Result
from auditflow.results.case import CaseName
from auditflow.results.evidence import ArcView, Arithmetic, FactView, FocusView, Location
from auditflow.results.focus import REPORTED_ELSEWHERE, tested_value
from auditflow.results.review import EarlierReview, Review
from auditflow.results.severity import Severity, severity_of
from auditflow.results.trail import Junior, Step
from auditflow.results.validators import ValidatorOpinion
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
    # Its repeats share it: the same rule on the same line or cause, in a company's filings.
    problem: str = ""
    rule: str
    severity: Severity
    impact: float | None = None  # the amount in doubt, as a share of assets or revenue
    focus: FocusView | None = None  # the figure to look at; the fields below are the rule's fact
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
    validators: list[ValidatorOpinion] = Field(default_factory=list)
    review: Review | None = None
    earlier_review: EarlierReview | None = None  # only where no review is in force

    @model_validator(mode="before")
    @classmethod
    def _of_an_earlier_release(cls, data: Any) -> Any:
        """What it saved has no severity or focus, which follow from the rest."""
        if not isinstance(data, dict) or "severity" in data:
            return data
        try:
            number, sums = data["case"]["rule"], data["arithmetic"]
            severity = severity_of(number, data["rule"], data["expected"] is not None)
            is_elsewhere = number in REPORTED_ELSEWHERE and data["verdict"] == "violation"
            focus = _tested(Arithmetic(**sums)) if is_elsewhere and sums else None
        except (KeyError, TypeError, ValueError):
            return data | {"severity": "error"}  # validation names the field that is at fault
        return data | {"severity": severity, "focus": focus}

    @property
    def probability(self) -> float:
        """Of a violation, by the auditors' fused evidence."""
        return self.masses.violation + self.masses.unknown / 2

    @property
    def is_open(self) -> bool:
        """A violation that nobody has waived."""
        return self.verdict == "violation" and not (self.review and self.review.state == "waived")


def _tested(sums: Arithmetic) -> FocusView:
    reported, computed = Decimal(sums.total.value or 0), Decimal(sums.computed)
    return FocusView.on(sums.total, tested_value(sums.basis, reported, computed))


class Observation(Finding):
    """A tie that fails, which the team explained or could not settle. It is no finding."""

    reason: str

    @property
    def is_open(self) -> bool:
        return False
