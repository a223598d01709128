"""Each tool's action schema: what it reads and writes, and what must hold before and after.

Every tool's effect is that its result is what running it gives, so a new tool is checked without
being listed here. `{step}` stands for the step that calls it.
"""

from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from functools import cache
from operator import le
from typing import Any

from auditflow.results.case import CaseName
from auditflow.results.trail import Step, bindings
from auditflow.verification.schemas import Condition, Schema


def _invariant(fields: str, complaint: str, holds: Any) -> Condition:
    reads = tuple(f"{{step}}.amount.{field}" for field in fields.split())
    return Condition("invariant", reads, complaint, holds, numeric=True)


_INTERVAL = (
    _invariant("low value", "its range starts at {0}, above its value of {1}", le),
    _invariant("value high", "its range ends at {1}, below its value of {0}", le),
)
_INVARIANTS = {
    "rounding_interval": _INTERVAL,
    "weighted_sum": _INTERVAL,
    "recompute": (
        _invariant(
            "reported computed gap",
            "{0} and {1} are not {2} apart",
            lambda left, right, gap: gap * (gap - left + right) * (gap + left - right) == 0,
        ),
    ),
    "check_rule": (
        _invariant(
            "arithmetic.gap arithmetic.tolerance",
            "a gap of {0} or a tolerance of {1} is below zero",
            lambda gap, tolerance: (gap >= 0) & (tolerance >= 0),
        ),
    ),
}


@cache
def action_schema(tool: str) -> Schema:
    """For a call that gave a result. No tool changes the filing: it writes only its own step."""
    return Schema(
        reads=("filing",),
        effects=("{step}.result",),
        invariants=_INVARIANTS.get(tool, ()),
    )


def coupling(step: str, aspect: str, complaint: str) -> Condition:
    return Condition("coupling", (f"{step}.about.{aspect}", f"case.{aspect}"), complaint)


def case_values(case: CaseName) -> dict[str, object]:
    return {f"case.{aspect}": value for aspect, value in case.model_dump(mode="json").items()}


def written(step: Step) -> dict[str, object]:
    """The variables that a tool's step writes."""
    result, about = step.result or {}, bindings(step.arguments, step.result)
    values: dict[str, object] = {"{step}.result": step.result}
    values |= {f"{{step}}.about.{aspect}": value for aspect, value in about.items()}
    for condition in _INVARIANTS.get(step.tool, ()):
        values |= {name: amount(_at(result, name.split(".")[2:])) for name in condition.reads}
    return values


def amount(value: object) -> object:
    """A Decimal where the value is an amount, so that the solver takes it as a number."""
    try:
        number = Decimal(value) if isinstance(value, str) and "e" not in value.lower() else None
    except InvalidOperation:
        return value
    return number if number is not None and number.is_finite() else value


def _at(value: object, path: list[str]) -> object:
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value
