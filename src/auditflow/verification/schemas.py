"""What the verifier is handed: actions, each with the schema that it must satisfy.

Variables are strings. In a schema, `{step}` in one stands for the action's id.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from operator import eq
from typing import Any, Literal, NamedTuple, TypeAlias

ConstraintKind: TypeAlias = Literal[
    "given", "claim", "effect", "precondition", "invariant", "coupling", "exclusion", "domain"
]
Values: TypeAlias = Mapping[str, object]  # JSON, with Decimal for amounts


class Predicate(NamedTuple):
    kind: ConstraintKind
    reads: tuple[str, ...]  # a variable that nothing has written is None
    complaint: str  # what to say when it fails; {0}, {1} ... are the values read
    holds: Callable[..., Any] = eq  # of z3 terms or plain values, one for each variable read
    numeric: bool = False  # the terms are reals, and it holds when a value is no number

    def is_met(self, values: Values) -> bool:
        """Without the solver, which is needed only to explain a failure."""
        read = [values.get(variable) for variable in self.reads]
        if self.numeric and not all(isinstance(value, Decimal) for value in read):
            return True
        return bool(self.holds(*read))


@dataclass(frozen=True)
class Schema:
    """An action writes the values that it claims. Its effects say which the executor confirms."""

    reads: tuple[str, ...] = ()  # besides what its conditions read
    preconditions: tuple[Predicate, ...] = ()  # on the state before it
    effects: tuple[str, ...] = ()  # the variables whose true value the executor gives
    invariants: tuple[Predicate, ...] = ()  # on the state after it, across steps too


@dataclass(frozen=True)
class Action:
    id: str
    schema: Schema
    writes: Values

    def variable(self, name: str) -> str:
        return name.replace("{step}", self.id)


Executor: TypeAlias = Callable[[Action], Values]  # by the schema's names, as `writes` is


def amount(value: object) -> object:
    """A Decimal where the value is an amount, so that the solver takes it as a number."""
    try:
        number = Decimal(value) if isinstance(value, str) and "e" not in value.lower() else None
    except InvalidOperation:
        return value
    return number if number is not None and number.is_finite() else value
