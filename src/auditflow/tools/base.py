"""What a tool is, and the shapes that tools share."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, Self, TypeAlias, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, Field

from auditflow.environment import Environment
from auditflow.xbrl.amounts import decimals_text, plain
from auditflow.xbrl.values import Fact

T = TypeVar("T")

PAGE_SIZE = 25
Family: TypeAlias = Literal["facts", "taxonomy", "arithmetic", "rules"]
Amount: TypeAlias = Annotated[str, Field(pattern=r"^-?\d{1,450}(\.\d{1,450})?$")]
Offset: TypeAlias = Annotated[int, Field(ge=0, description="A page's next_offset, to go on")]


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


@dataclass(frozen=True)
class Tool:
    name: str
    family: Family
    description: str
    arguments: type[Shape]
    result: type[Shape]
    run: Callable[[Environment, Any], Shape]

    @classmethod
    def of(cls, family: Family, run: Callable[[Environment, Any], Shape]) -> Self:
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


class Dimension(Shape):
    axis: str
    member: str


class Location(Shape):
    file: str
    line: int
    id: str | None = None  # of the tag


class FactView(Shape):
    fact: int
    concept: str
    label: str
    period: str
    dimensions: dict[str, str]
    unit: str | None
    value: Amount | None  # null for text and for a nil fact
    decimals: str | None
    text: str | None
    location: Location

    @classmethod
    def of(cls, env: Environment, fact: Fact, role: str | None = None) -> Self:
        """Made once: each finding on a line lists the line's other facts."""
        return env.remember(("view", fact, role), lambda: cls._of(env, fact, role))

    @classmethod
    def _of(cls, env: Environment, fact: Fact, role: str | None) -> Self:
        return cls(
            fact=fact.id,
            concept=fact.concept,
            label=env.label(fact.concept, role)[:300],
            period=str(fact.period),
            dimensions=dict(fact.dimensions),
            unit=fact.unit,
            value=None if fact.value is None else plain(fact.value),
            decimals=None if fact.value is None else decimals_text(fact.decimals),
            text=None if fact.text is None else fact.text[:200],
            location=Location(file=fact.file, line=fact.line, id=fact.anchor),
        )


class Part(Shape):
    weight: Amount
    fact: FactView
