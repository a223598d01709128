"""Replaying a saved report for `verify`: its choices, through the real tools, gate and senior."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from pydantic import ValidationError

from auditflow.agents.config import FEWEST_STEPS, JUNIORS, MOST_STEPS, STEPS_PER_ROUND
from auditflow.agents.models.policy import ModelPolicy
from auditflow.agents.models.recording import Recording
from auditflow.agents.opinions import work_of
from auditflow.agents.questions.first_edition import FirstEdition
from auditflow.agents.questions.inquiry import Inquiry
from auditflow.agents.reply import Reply
from auditflow.agents.state import AuditorState, Policy
from auditflow.agents.team import Team
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.results import AuditResult, Finding
from auditflow.results.question import Question
from auditflow.results.trail import REPLY, Step
from auditflow.rules.sweep import Sweep
from auditflow.tools.registry import ToolCall
from auditflow.verification.review import Work


@dataclass(frozen=True)
class TeamReplay:
    steps: int = STEPS_PER_ROUND

    @classmethod
    def of(cls, report: AuditResult) -> Self:
        steps = report.usage.max_steps if report.usage else STEPS_PER_ROUND
        return cls(min(max(steps, FEWEST_STEPS), MOST_STEPS))

    def trail(self, env: Environment, fresh: Finding, saved: Finding) -> tuple[Finding, list[Work]]:
        policies: dict[str, Any] = {role: _policy(saved, role) for role in JUNIORS}
        [senior] = Team(steps=self.steps, **policies).play(env, [fresh])
        return senior.finding, [work_of(state) for state in senior.submissions]

    def question(
        self, env: Environment, report: AuditResult, saved: Question
    ) -> tuple[list[Sweep], Question] | None:
        try:
            reply = Reply.model_validate(saved.reply) if saved.reply else None
            inquiry = (
                FirstEdition(env, saved.text, reply, with_ties=report.coverage is not None)
                if saved.edition == 1
                else Inquiry(env, saved.text, reply)
            )
        except (UsageError, ValidationError):
            return None
        return inquiry.plan()[0], inquiry.answer(report)


@dataclass(frozen=True)
class _Script:
    """Makes each round's recorded calls, once."""

    steps: Sequence[Step]

    def __call__(self, state: AuditorState) -> list[ToolCall]:
        if any(step.round == state.round for step in state.steps):
            return []
        return [ToolCall(s.tool, s.arguments) for s in self.steps if s.round == state.round]


def _policy(finding: Finding, role: str) -> Policy:
    own = [step for step in finding.trail if step.role == role]
    model = next((opinion.model for opinion in finding.auditors if opinion.role == role), None)
    if model or (own and own[0].tool == REPLY):
        return ModelPolicy(Recording([finding]), model or "")
    return _Script(own)
