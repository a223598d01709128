"""A person's decision on a finding."""

from datetime import datetime
from typing import Literal, TypeAlias

from auditflow.results.base import Result

ReviewState: TypeAlias = Literal["confirmed", "false_positive", "waived"]

# Starts the warning that a finding's amounts are no longer those that were reviewed.
OUTDATED = "Changed since its review: "


class Review(Result):
    state: ReviewState
    by: str
    note: str
    at: datetime
