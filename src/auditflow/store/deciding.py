"""Deciding findings as their reviewer saw them, while colleagues are at work on the same ones."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from auditflow.errors import UsageError
from auditflow.results.review import Review
from auditflow.store import covering, loading, reviews
from auditflow.store.store import Store


class Seen(NamedTuple):
    """A finding as it was shown."""

    id: str
    run: int | None
    decided_at: datetime | None  # the time of the decision that was then in force


class DecidedMeanwhileError(UsageError):
    def __init__(self, newer: Mapping[str, Review]) -> None:
        self.ids = set(newer)
        id, review = next(iter(newer.items()))
        more = f", and {len(newer) - 1:,} more were decided" if len(newer) > 1 else ""
        super().__init__(
            f"nothing was saved, because {review.by} marked {id} "
            f"{review.state.replace('_', ' ')} meanwhile{more}; read the decision, and to replace "
            f"it send its time ({review.at.isoformat()}) as `replaces`"
        )


def decide(
    store: Store, seen: Sequence[Seen], decision: reviews.Decision, overriding: bool = False
) -> list[Review]:
    """Decides all or none. Unless `overriding`, replaces only the decisions that were seen."""
    decision = decision.checked()
    with store.database.writing() as connection:
        covering.take_turn(connection, alone=True)
        serials = [loading.locate(connection, each.id, each.run).serial for each in seen]
        standing = reviews.in_force(connection, serials)
        newer = {
            each.id: review
            for each, serial in zip(seen, serials, strict=True)
            if (review := standing.get(serial))
            and review.at != each.decided_at
            and not decision.repeats(review)
        }
        if newer and not overriding:
            raise DecidedMeanwhileError(newer)
        return reviews.add_all(connection, serials, decision)
