"""The options for language models. Every run imports this, so it stays light."""

import os
from dataclasses import dataclass

from auditflow.agents.config import FEWEST_STEPS, MOST_STEPS, STEPS_PER_ROUND
from auditflow.errors import AuditError, UsageError


class ModelError(AuditError):
    """The endpoint, the key or a model's name is wrong."""


@dataclass(frozen=True)
class Models:
    """Which models drive the juniors, and their budgets. OPENAI_BASE_URL names the endpoint."""

    model: str | None = None  # for each junior that has none of its own
    compliance: str | None = None
    forensic: str | None = None
    max_steps: int = STEPS_PER_ROUND  # for each junior in each round
    max_tokens: int = 2_000_000  # for the whole run
    max_seconds: float = 600  # for the whole run
    timeout: float = 60  # seconds for one reply, retries included
    concurrency: int = 4  # requests at once; on Ollama, this default means one
    replay: str | os.PathLike[str] | None = None  # a JSON report whose replies stand in for them
    max_reply_tokens: int | None = None  # by default, as few as the model's kind allows

    def __post_init__(self) -> None:
        names = [name for name in (self.model, self.compliance, self.forensic) if name is not None]
        if self.replay is not None and names:
            raise UsageError("a replay takes its models from the report; name none")
        if self.replay is None and not (names and all(name.strip() for name in names)):
            raise UsageError("no model was named; give one as the endpoint calls it")
        if not FEWEST_STEPS <= self.max_steps <= MOST_STEPS:
            raise UsageError(f"allow from {FEWEST_STEPS} to {MOST_STEPS} steps in a round")
        for name in ("max_tokens", "max_seconds", "timeout", "concurrency", "max_reply_tokens"):
            if (limit := getattr(self, name)) is not None and not limit > 0:
                raise UsageError(f"{name.replace('_', ' ')} must be above zero")

    @property
    def by_role(self) -> dict[str, str]:
        named = {"compliance": self.compliance, "forensic": self.forensic}
        return {role: name for role, own in named.items() if (name := own or self.model)}
