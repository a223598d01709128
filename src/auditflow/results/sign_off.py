"""A person's sign-off of a draft."""

from datetime import datetime

from pydantic import Field

from auditflow.results.base import Result
from auditflow.results.review import Identity


class Scope(Result):
    """How a draft stood, in counts over all of its audits."""

    open: int = Field(description="Violations that nobody has waived")
    confirmed: int = Field(description="Of the open ones")
    false_positives: int = Field(description="Of the open ones")
    waived: int
    undecided: int = Field(description="Checks that could not be decided")
    observations: int
    rules: int = Field(description="How many were run")
    incomplete_rules: int = Field(description="Of those, how many left something unchecked")
    rules_not_run: int
    checks: int
    numbers: int | None = Field(description="Null where an earlier release made the audit")
    tied: int


class SignOff(Result):
    id: int
    sha256: str
    by: str
    identity: Identity | None = Field(description="Null where the name was only typed")
    note: str
    at: datetime
    scope: Scope = Field(description="What was signed. A valid sign-off may have open findings.")
    valid: bool
    changes: list[str] = Field(description="What voided it")
    # For a report, which shows one audit.
    is_of_other_audits: bool = Field(default=False, exclude=True)
