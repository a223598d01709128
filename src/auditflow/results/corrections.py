"""The repairs that the review app offers, and what came of those that were accepted."""

from datetime import datetime
from typing import Literal, Self, TypeAlias

from pydantic import Field

from auditflow.results.base import Result
from auditflow.results.changes import Change
from auditflow.results.finding import Finding
from auditflow.results.fixes import RepairOutcome

CorrectionState: TypeAlias = Literal["running", "done", "failed", "interrupted"]


class FindingBrief(Result):
    id: str
    rule: str
    message: str

    @classmethod
    def of(cls, finding: Finding) -> Self:
        return cls(id=finding.id, rule=finding.rule, message=finding.message)


class OfferedRepair(Result):
    id: str
    message: str
    singled_out: bool = Field(description="The evidence points to this repair, and to no other")
    changes_figure: bool = Field(description="It changes what the company reports")
    changes: list[Change]
    evidence: list[str]
    fact: int | None = Field(description="The first that it edits on an inline page")


class Offer(Result):
    findings: list[FindingBrief]
    repairs: list[OfferedRepair] = Field(description="Alternatives: take one at most")
    message: str
    decided: bool = Field(False, description="Each finding is waived or a false positive")


class Offers(Result):
    state: Literal["searching", "done"]
    offers: list[Offer] = Field(default_factory=list)
    unrepaired: list[FindingBrief] = Field(default_factory=list, description="In no offer")


class CorrectionOutcome(Result):
    repairs: list[RepairOutcome]
    fixed: list[FindingBrief]
    not_rechecked: list[FindingBrief] = Field(description="Gone, but not shown to be fixed")
    remaining: list[FindingBrief] = Field(description="The copy's, waived or not")
    warnings: list[str]
    summary: str = Field(description="Of the copy's audit")
    sha256: str | None = Field(description="Of the corrected draft; null if nothing was applied")


class Correction(Result):
    id: int
    sha256: str = Field(description="Of the draft that it corrects")
    repairs: list[str]
    state: CorrectionState
    requested_at: datetime
    requested_by: str | None
    error: str | None
    name: str | None = Field(description="The corrected draft's, if there is one")
    result: CorrectionOutcome | None = Field(None, description="Left out of lists")
