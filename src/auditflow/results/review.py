"""A person's decision on a finding."""

from datetime import datetime
from typing import Literal

from auditflow.results.base import Result


class Review(Result):
    state: Literal["confirmed", "false_positive", "waived"]
    by: str
    note: str
    at: datetime
