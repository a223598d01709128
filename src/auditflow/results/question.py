"""A question about a filing, and its answer."""

from typing import Any, Literal, TypeAlias

from pydantic import Field

from auditflow.results.base import Amount, Result
from auditflow.results.evidence import FactView

Kind: TypeAlias = Literal["check", "value", "changes", "unsupported"]
Standing: TypeAlias = Literal["finding", "observation", "tied", "untied", "earlier"]


class CitedFact(FactView):
    members: list[str]  # the labels of its dimensions' members
    standing: Standing  # `earlier`: it is of an earlier filing, and was not checked
    asked: bool  # False for one that is cited only as evidence
    filing: str | None = None  # the SHA-256 of that earlier filing, as `previous` has it


class ShownTie(Result):
    rule: str  # the assertion: `TIE-RATIOS.1`
    holds: bool
    arithmetic: str  # in which [1] is the first of the question's `facts`
    facts: list[int]  # by those numbers, the total first


class Movement(Result):
    statement: str | None
    fact: int  # numbered as in a tie
    earlier: int
    change: Amount
    percent: Amount | None  # null unless both figures are positive


class Question(Result):
    text: str
    answer: str  # written by the product, from the results
    verdict: Literal["violation", "consistent", "undecided"]
    # How it was understood. An empty list is no restriction.
    rules: list[str]
    statements: list[str]
    concepts: list[str]
    year: int | None
    reply: dict[str, Any] | None = None  # the model's reading, for a replay
    edition: int = 1  # of the way that questions are read, by which `verify` reads it again
    kind: Kind = "check"
    members: list[str] = Field(default_factory=list)
    facts: list[CitedFact] = Field(default_factory=list)
    ties: list[ShownTie] = Field(default_factory=list)
    movements: list[Movement] = Field(default_factory=list)
