"""A question about a filing, and its answer."""

from typing import Any, Literal

from auditflow.results.base import Result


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
