"""The trail: every step of an investigation, as it is saved."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from auditflow.results.base import Shape

Junior: TypeAlias = Literal["compliance", "forensic"]
Role: TypeAlias = Literal["compliance", "forensic", "senior"]

MAX_ROUNDS = 3
CHECKER = "check_rule"  # the tool that every report needs

# The steps that are not tools.
REPORT = "report"
REPLY = "model_reply"
FAILURE = "model_failure"
FEEDBACK = "feedback"
FUSE = "fuse"

_ASPECTS = ("rule", "concept", "period", "unit", "dimensions", "statement", "axis")


class Certificate(Shape):
    """After this step, `plan` ends in an acceptable report and fits in the steps left."""

    steps_left: int
    plan: list[str]


class Step(Shape):
    id: str  # the role's initial and a count: `c1`, `f3`, `s1`
    role: Role
    round: int
    tool: str
    arguments: dict[str, Any]
    result: dict[str, Any] | None = None
    error: str | None = None
    aside: bool = False  # it is about something other than the case, so it is no evidence
    certificate: Certificate | None = None  # of a junior's step that the gate admitted
    clock: dict[str, int] | None = None  # a vector clock: how many events of each role it follows

    @property
    def on_case(self) -> bool:
        """Whether its result answers the very case that is being investigated."""
        return not self.aside and "case" in (self.result or ())


def subject_of(arguments: Mapping[str, Any], result: Mapping[str, Any] | None) -> dict[str, Any]:
    """What a tool's step is about: the case that it answers, or else what its arguments name."""
    if result and isinstance(case := result.get("case"), dict):
        return case
    return {name: arguments[name] for name in _ASPECTS if arguments.get(name) is not None}
