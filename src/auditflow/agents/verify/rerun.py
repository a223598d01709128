"""The executor: a trail's choices, made again through the real tools, gate and senior."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from auditflow.agents.desk import Desk, Policy
from auditflow.agents.models.policy import ModelPolicy
from auditflow.agents.models.recording import Recording
from auditflow.agents.senior import SeniorAuditor
from auditflow.agents.team import Team
from auditflow.agents.terms import JUNIORS
from auditflow.environment import Environment
from auditflow.results import Finding
from auditflow.results.trail import REPLY, Step
from auditflow.rules.model import Check
from auditflow.tools.registry import ToolCall


@dataclass(frozen=True)
class _Script:
    """Makes each round's recorded calls, once."""

    steps: Sequence[Step]

    def __call__(self, desk: Desk) -> list[ToolCall]:
        if any(entry.round == desk.round for entry in desk.entries):
            return []
        return [ToolCall(s.tool, s.arguments) for s in self.steps if s.round == desk.round]


def rerun(env: Environment, check: Check, finding: Finding, steps: int) -> SeniorAuditor:
    policies: dict[str, Any] = {role: _policy(finding, role) for role in JUNIORS}
    return Team(steps=steps, **policies).engage(env, [check])[0]


def _policy(finding: Finding, role: str) -> Policy:
    own = [step for step in finding.trail if step.role == role]
    model = next((opinion.model for opinion in finding.auditors if opinion.role == role), None)
    if model or (own and own[0].tool == REPLY):
        return ModelPolicy(Recording([finding]), model or "")
    return _Script(own)
