"""A person's decision on a finding."""

from datetime import datetime
from typing import Literal, TypeAlias

from auditflow.results.base import Result

ReviewState: TypeAlias = Literal["confirmed", "false_positive", "waived"]

Identity: TypeAlias = Literal["account", "proxy"]  # what vouches for a name

# Starts the warning that a finding is no longer what was reviewed.
OUTDATED = "Changed since its review: "


class Review(Result):
    state: ReviewState
    by: str
    note: str
    at: datetime
    identity: Identity | None = None  # null where the name was only typed


class EarlierReview(Review):
    """A decision that does not hold, because the finding has changed since."""

    change: str  # what differs from what the reviewer saw, in sentences
