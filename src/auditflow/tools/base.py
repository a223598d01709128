"""What a tool is, and how it pages a long result."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, Self, TypeAlias, TypeVar, get_type_hints

from pydantic import Field

from auditflow.environment import Environment
from auditflow.results.base import Shape

T = TypeVar("T")

PAGE_SIZE = 25
ToolFamily: TypeAlias = Literal["facts", "taxonomy", "arithmetic", "rules"]
Offset: TypeAlias = Annotated[int, Field(ge=0, description="A page's next_offset, to go on")]


@dataclass(frozen=True)
class Tool:
    name: str
    family: ToolFamily
    description: str
    arguments: type[Shape]
    result: type[Shape]
    run: Callable[[Environment, Any], Shape]

    @classmethod
    def of(cls, family: ToolFamily, run: Callable[[Environment, Any], Shape]) -> Self:
        """A tool is a function `(env, arguments) -> result`. A misuse raises UsageError."""
        hints = get_type_hints(run)
        description = " ".join((inspect.getdoc(run) or "").split())
        return cls(run.__name__, family, description, hints["arguments"], hints["return"], run)


class Page(Shape, Generic[T]):
    items: list[T]
    total: int
    next_offset: int | None = None

    @classmethod
    def of(cls, found: Sequence[Any], offset: int, view: Callable[[Any], T]) -> Self:
        end = offset + PAGE_SIZE
        items = [view(item) for item in found[offset:end]]
        return cls(items=items, total=len(found), next_offset=end if end < len(found) else None)
