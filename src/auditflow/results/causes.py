"""Why findings arose, and the repairs that the evidence supports."""

from typing import Literal, TypeAlias

from pydantic import Field

from auditflow.results.base import Exact, Result
from auditflow.results.edits import Edit
from auditflow.results.evidence import Location

Kind: TypeAlias = Literal[
    "sign",
    "scale",
    "transposition",
    "digit",
    "value",
    "total",
    "period",
    "member",
    "missing_fact",
    "missing_child",
    "double_count",
    "weight",
    "missing_member",
    "concept",
    "deprecated",
    "subtotal",
    "negated_label",
]


class CausePath(Result):
    finding: str
    steps: list[str]  # from the cause to the failed check


class Cause(Result):
    """A repair with which the rules and the ties were run again: `resolves` went, and none came."""

    kind: Kind
    concept: str  # for a fault of structure, the child or member concerned
    label: str
    period: str | None  # null for a fault of structure, which is in every period
    dimensions: dict[str, str]
    unit: str | None
    reported: Exact | None
    proposed: Exact | None  # a value, or a calculation weight; null for any other change
    resolves: list[str]  # findings' ids
    group: int  # the number of its CauseGroup
    rank: int  # within its group, from 1; tied causes share one
    tied: bool  # the evidence cannot tell it from another of its group
    message: str  # what is wrong and what to change, for an accountant
    evidence: list[str]
    changes: list[str]  # the edits, in words
    location: Location | None
    paths: list[CausePath]
    # What the proof applied. A result that an earlier release stored has none.
    edits: list[Edit] = Field(default_factory=list)
    reduces: list[str] = Field(default_factory=list)  # findings that have another cause as well
    id: str = ""  # from the filing and the edits
    singled_out: bool = False  # the evidence points to this repair, and to no other
    changes_figure: bool = False  # as one of its edits does


class CauseGroup(Result):
    """Findings that have one cause. Its causes are alternatives: one of them is enough."""

    number: int  # from 1
    findings: list[str]
    status: Literal["explained", "unexplained", "timed_out"]
    message: str
    core: list[str]  # constraints that cannot all hold, though any fewer can
    slice_facts: int  # how many of the filing's facts can reach the failure
    suspects: list[str] = Field(default_factory=list)  # figures, where no repair is singled out


def findings_of(cause: Cause) -> list[str]:
    """The ids of those that it has a part in, whether it clears them or not."""
    return cause.resolves + cause.reduces
