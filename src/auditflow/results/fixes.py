"""What `fix` did to a filing, and what the audit of the copy found."""

from typing import Literal

from pydantic import Field

from auditflow.results.audit import AuditResult, FilingSummary
from auditflow.results.base import Result
from auditflow.results.changes import Change
from auditflow.results.finding import Finding


class RepairOutcome(Result):
    id: str  # its cause's
    message: str
    applied: bool
    reason: str | None  # why nothing of it was kept
    changes_figure: bool
    changes: list[Change]


class FixResult(Result):
    schema_version: Literal[1] = 1
    filing: FilingSummary  # the original
    output: str | None  # null for a dry run
    repairs: list[RepairOutcome]  # all that were chosen
    fixed: list[Finding]  # the original's
    not_rechecked: list[Finding]  # the original's that are gone, though no check shows them mended
    warnings: list[str]
    audit: AuditResult  # of the copy: its findings are those that remain
    # In the documents' own encodings, so no part of the JSON.
    diff: bytes = Field(b"", exclude=True, repr=False)

    @property
    def exit_status(self) -> int:
        """That of the copy's audit, but never 0 while a finding may only be hidden."""
        return self.audit.exit_status or (3 if self.not_rechecked else 0)
