"""A person's decision on a finding."""

from datetime import datetime
from typing import Literal, TypeAlias

from auditflow.results.base import Result

ReviewState: TypeAlias = Literal["confirmed", "false_positive", "waived"]


class Review(Result):
    state: ReviewState
    by: str
    note: str
    at: datetime
