"""One filing's audit."""

from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from auditflow.results.base import Result
from auditflow.results.causes import Cause, CauseGroup
from auditflow.results.coverage import Coverage, Workpaper
from auditflow.results.finding import Finding, Observation
from auditflow.results.history import EarlierSource
from auditflow.results.layout import Layout
from auditflow.results.numbers import Numbers
from auditflow.results.problems import by_importance, with_problem
from auditflow.results.question import Question
from auditflow.results.sign_off import SignOff
from auditflow.results.usage import ModelUsage
from auditflow.results.validators import Acceptance, ValidatorResult
from auditflow.rules.sweep import Status

MAX_SUBJECTS = 10  # that a skip lists


class FilingSummary(Result):
    source: str
    sha256: str
    entity: str | None
    cik: str | None
    form: str | None
    period_end: str | None
    facts: int


class Versions(Result):
    auditflow: str
    rules: str
    taxonomy: str
    lists: dict[str, str] = Field(default_factory=dict)  # the DQC's release, by file name


class Skip(Result):
    reason: str
    count: int
    subjects: list[str]  # the first few statements or lines
    periods: list[str] = Field(default_factory=list)  # empty where the skip may be of any period


class RuleResult(Result):
    rule: str
    title: str
    status: Status
    checked: int
    reason: str | None
    skipped: list[Skip]
    lacks_taxonomy: bool = False  # so a later audit of the same filing may decide more
    missing_files: list[str] = Field(default_factory=list)  # the addresses of what it lacked
    observed: int = 0  # ties that fail, and that the team made observations of

    @property
    def is_incomplete(self) -> bool:
        """Whether something that it should check was not checked."""
        return bool(self.reason) and self.status != "not_applicable"


class AuditResult(Result):
    schema_version: Literal[1] = 1
    filing: FilingSummary
    versions: Versions
    acceptance: Acceptance | None = None  # of an audit, unless an earlier release made it
    from_edgar: bool = False  # we fetched the filing there, and so skipped its validity
    validators: list[ValidatorResult] = Field(default_factory=list)
    previous: list[EarlierSource] = Field(default_factory=list)
    warnings: list[str]
    rules: list[RuleResult]
    findings: list[Finding]
    observations: list[Observation] = Field(default_factory=list)
    coverage: Coverage | None = None  # an earlier release's result has none
    causes: list[Cause] = Field(default_factory=list)  # every group's first, then the seconds ...
    cause_groups: list[CauseGroup] = Field(default_factory=list)
    usage: ModelUsage | None = None
    question: Question | None = None  # of `ask`, whose rules and findings are only those it meant
    # Of the statements that have findings, for the HTML report. No part of the JSON.
    layouts: list[Layout] = Field(default_factory=list, exclude=True, repr=False)
    # For it too, where a tie-out was made.
    workpaper: Workpaper | None = Field(default=None, exclude=True, repr=False)
    # For comparing drafts.
    numbers: Numbers | None = Field(default=None, exclude=True, repr=False)
    # Of a stored run's draft, newest first. They can become void, so no saved result has them.
    sign_offs: list[SignOff] = Field(default_factory=list, exclude=True, repr=False)

    @field_validator("findings")
    @classmethod
    def _most_important_first(cls, findings: list[Finding], info: ValidationInfo) -> list[Finding]:
        cik = info.data["filing"].cik if "filing" in info.data else None
        return by_importance(with_problem(finding, cik) for finding in findings)

    @property
    def exit_status(self) -> int:
        """0 clean; 1 findings; 3 none, but something that should be checked was not."""
        if any(finding.is_open for finding in self.findings):
            return 1
        unchecked = any(rule.is_incomplete for rule in self.rules)
        return 3 if unchecked else 0
