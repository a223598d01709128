"""A repair as data: what changes, where, from what and to what."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from auditflow.results.base import Exact, Result
from auditflow.results.evidence import Location


class FactState(Result):
    concept: str
    entity: str
    period: str
    dimensions: dict[str, str]
    unit: str | None
    decimals: str
    value: Exact | None  # with the tag's scale and sign applied; null for a nil


class Tag(Result):
    """How a fact is written in its file."""

    index: int | None  # among the file's elements that have a contextRef, from 0
    scale: int | None
    sign: str | None
    format: str | None
    printed: str | None


class FactEdit(Result):
    """An edit of one tag. What does not exist yet is null, where the fact is added."""

    kind: Literal["value", "scale", "sign", "context", "concept", "add_fact"]
    fact: int | None  # its id
    location: Location | None
    tag: Tag | None
    before: FactState | None
    after: FactState
    # The digits change, and so what the company reports. Otherwise only the tagging does.
    changes_figure: bool = False


class ArcState(Result):
    arcrole: str
    role: str
    source: str
    target: str
    order: str  # not an amount: it may have any exponent
    weight: Exact | None  # null outside a calculation
    preferred_label: str | None = None  # the last segment of its role: `negatedLabel`


class ArcEdit(Result):
    """An edit of one relationship. The kind `arc` changes its weight, source or label."""

    kind: Literal["arc", "add_arc", "remove_arc"]
    location: Location | None
    before: ArcState | None
    after: ArcState | None


class ConceptEdit(Result):
    """One concept for another in every tag, context and relationship. It is made last."""

    kind: Literal["replace_concept"]
    location: Location | None  # of its first use
    before: str
    after: str


Edit: TypeAlias = Annotated[FactEdit | ArcEdit | ConceptEdit, Field(discriminator="kind")]
