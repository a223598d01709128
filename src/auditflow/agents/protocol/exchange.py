"""The exchange between the senior and the juniors. This is its only statement."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from auditflow.agents.protocol.chart import Act, Chart, Message, Parallel, While
from auditflow.agents.protocol.guards import At, Formula, Not, Or, Previously, Since, Was
from auditflow.agents.state import AuditorState
from auditflow.results.case import CaseName
from auditflow.results.trail import CHECKER, MAX_ROUNDS, REPORT

SENIOR = "senior"


class Brief(NamedTuple):
    case: CaseName


class Feedback(NamedTuple):
    objections: tuple[str, ...]


class Submission(NamedTuple):
    state: AuditorState


def faulty(junior: str) -> str:
    """The tag of a review that objects to a junior's report."""
    return f"faulty {junior}"


def must_rework(junior: str, checker: bool = True) -> Formula:
    """As the senior sees it. A junior's latest visible event is the sending of its Submission."""
    reported = At(junior, Previously(Was(REPORT)))
    checked_since_feedback = At(junior, Since(Not(Was(Feedback.__name__)), Was(CHECKER)))
    faulted_at_last_review = Since(Not(Was("review")), Was(faulty(junior)))
    guard = Or(Not(reported), faulted_at_last_review)
    return Or(guard, Not(checked_since_feedback)) if checker else guard


def exchange(juniors: Sequence[str], rounds: int = MAX_ROUNDS, checker: bool = True) -> Chart:
    def assignment(junior: str, kind: type) -> Chart:
        return (
            Message(SENIOR, junior, kind),
            Act(junior, "investigate"),
            Message(junior, SENIOR, Submission),
        )

    guards = {junior: must_rework(junior, checker) for junior in juniors}
    reworks = tuple(
        (While(SENIOR, guard, f"{junior} must rework", 1, assignment(junior, Feedback)),)
        for junior, guard in guards.items()
    )
    return (
        Parallel(tuple(assignment(junior, Brief) for junior in juniors)),
        Act(SENIOR, "review"),
        While(
            SENIOR,
            reduce(Or, guards.values()),
            "while a junior must rework",
            rounds - 1,
            (Parallel(reworks), Act(SENIOR, "review")),
        ),
        Act(SENIOR, "fuse"),
    )
