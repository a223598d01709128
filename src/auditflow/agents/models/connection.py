"""One run's models: the team that they drive, and their usage."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from auditflow.agents.models.options import Models
from auditflow.agents.models.policy import ModelPolicy
from auditflow.agents.models.recording import Recording
from auditflow.agents.reply import ReplySource
from auditflow.agents.team import Team
from auditflow.errors import UsageError
from auditflow.results import AuditResult
from auditflow.results.saved import read_report
from auditflow.results.usage import ModelUsage


@dataclass(frozen=True)
class ModelConnection:
    models: Models
    source: ReplySource
    recorded: AuditResult | None = None
    concurrency: int | None = None

    def team(self, **config: Any) -> Team:
        """`config` has fields of TeamConfig."""
        models = self.models
        policies: dict[str, Any] = {
            role: ModelPolicy(self.source, name, config.get("gates", True))
            for role, name in models.by_role.items()
        }
        return Team(steps=models.max_steps, concurrency=self.concurrency, **policies, **config)

    def with_usage(self, result: AuditResult) -> AuditResult:
        """The result with the tokens used, and a warning for each way in which a model failed."""
        if self.recorded and self.recorded.filing.sha256 != result.filing.sha256:
            raise UsageError(
                f"the report to replay is on another filing, "
                f"{self.recorded.filing.source}; replay it on that one"
            )
        cases = [*result.findings, *result.observations]
        opinions = [opinion for case in cases for opinion in case.auditors]
        failures = Counter((o.role, o.model, o.model_failure) for o in opinions if o.model_failure)
        warnings = [
            f"The {role} auditor's model, {model}, failed on {count} of {len(cases)} "
            f"cases: {reason}. The built-in policy finished {'it' if count == 1 else 'them'}."
            for (role, model, reason), count in failures.items()
        ]
        spent: Any = self.recorded.usage if self.recorded else self.source
        if cut := spent.cut_replies:
            warnings.append(
                f"{cut} of {spent.requests} replies were cut off at the limit on their length; "
                "--max-reply-tokens raises it."
            )
        usage = ModelUsage(
            models=self.models.by_role,
            requests=spent.requests,
            prompt_tokens=spent.prompt_tokens,
            completion_tokens=spent.completion_tokens,
            cut_replies=spent.cut_replies,
            fallbacks=failures.total(),
            max_steps=self.models.max_steps,
            replayed=self.recorded is not None,
        )
        return result.model_copy(update={"usage": usage, "warnings": warnings + result.warnings})


@contextmanager
def connect(models: Models) -> Iterator[ModelConnection]:
    """Raises ModelError at once if the address, the key or a model's name is wrong."""
    if models.replay is not None:
        yield _replaying(models, read_report(models.replay))
        return
    from auditflow.agents.models.endpoint import open_endpoint

    with open_endpoint(models) as endpoint:
        for name in dict.fromkeys(filter(None, (*models.by_role.values(), models.model))):
            endpoint.probe(name)
        yield ModelConnection(models, endpoint, concurrency=endpoint.concurrency)


def _replaying(models: Models, report: AuditResult) -> ModelConnection:
    if report.usage is None or not report.usage.models:
        raise UsageError(f"{models.replay} was made without a model; there is nothing to replay")
    names = report.usage.models
    named = Models(None, names.get("compliance"), names.get("forensic"), report.usage.max_steps)
    recording = Recording([*report.findings, *report.observations])
    if report.question and report.question.reply:
        recording.add(None, report.question.reply)
    return ModelConnection(named, recording, report)
