"""What the verifier is handed: actions, each with the schema that it must satisfy.

Variables are strings. In a schema, `{step}` in one stands for the action's id.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import eq
from typing import Any, Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    "given", "claim", "effect", "precondition", "invariant", "coupling", "exclusion", "domain"
]
Values: TypeAlias = Mapping[str, object]  # JSON, with Decimal for amounts


class Condition(NamedTuple):
    kind: Kind
    reads: tuple[str, ...]  # a variable that nothing has written is None
    complaint: str  # what to say when it fails; {0}, {1} ... are the values read
    holds: Callable[..., Any] = eq  # of z3 terms, one for each variable read
    numeric: bool = False  # the terms are reals, and it holds when a value is no number


@dataclass(frozen=True)
class Schema:
    """An action writes the values that it claims. Its effects say which the executor confirms."""

    reads: tuple[str, ...] = ()  # besides what its conditions read
    preconditions: tuple[Condition, ...] = ()  # on the state before it
    effects: tuple[str, ...] = ()  # the variables whose true value the executor gives
    invariants: tuple[Condition, ...] = ()  # on the state after it, across steps too


@dataclass(frozen=True)
class Action:
    id: str
    schema: Schema
    writes: Values

    def variable(self, name: str) -> str:
        return name.replace("{step}", self.id)


Executor: TypeAlias = Callable[[Action], Values]  # by the schema's names, as `writes` is
