"""The trail: every step of an investigation, as it is saved."""

from typing import Any, Literal, TypeAlias

from auditflow.tools.base import Shape

Junior: TypeAlias = Literal["compliance", "forensic"]
Role: TypeAlias = Literal["compliance", "forensic", "senior"]


class Step(Shape):
    id: str  # the role's initial and a count: `c1`, `f3`, `s1`
    role: Role
    round: int
    tool: str  # a tool's name, or `report`, `feedback` or `fuse`
    arguments: dict[str, Any]
    result: dict[str, Any] | None = None
    error: str | None = None
