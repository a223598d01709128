"""The model replies in a saved report, played again in the endpoint's place."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from contextlib import suppress

from pydantic import ValidationError

from auditflow.agents.models.policy import speaker
from auditflow.agents.reply import Prompt, Reply
from auditflow.results import Finding
from auditflow.results.trail import REPLY


class Recording:
    def __init__(self, findings: Iterable[Finding]) -> None:
        self._replies: dict[Hashable, list[Reply]] = defaultdict(list)
        for finding in findings:
            for step in (step for step in finding.trail if step.tool == REPLY and step.result):
                self.add(speaker(finding.case, step.role), step.result)

    def add(self, who: Hashable, saved: object) -> None:
        with suppress(ValidationError):  # then it is no reply, and the replay will lack it
            self._replies[who].append(Reply.model_validate(saved))

    def reply(self, prompt: Prompt) -> Reply:
        replies = self._replies.get(prompt.speaker, [])
        if prompt.turn < len(replies):
            return replies[prompt.turn]
        return Reply(model=prompt.model, failure="the recording has no reply for this step")
