"""The systems that are compared: the team, the team less one part, the rules, a model."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.conclusion import answer_of
from auditflow.agents.models.connection import ModelConnection, connect
from auditflow.agents.models.options import Models
from auditflow.agents.reply import Prompt
from auditflow.agents.state import Policy
from auditflow.agents.team import Team
from auditflow.errors import UsageError
from auditflow.eval.answers import UNDECIDED, Answer, read_answer
from auditflow.eval.cases import PreparedCase
from auditflow.eval.choices import System
from auditflow.eval.log import CaseOutcome
from auditflow.eval.scripted import ErrorProne
from auditflow.results import Finding
from auditflow.results.from_check import finding_of
from auditflow.results.trail import FAILURE, REPLY

if TYPE_CHECKING:
    from auditflow.agents.models.endpoint import Endpoint

_SWITCHES: dict[System, dict[str, Any]] = {
    System.NO_CHECKERS: {"checkers": False},
    System.NO_GATES: {"gates": False},
    System.NO_FUSION: {"fusion": False},
    System.ONE_JUNIOR: {"juniors": ("compliance",)},
    System.ONE_ROUND: {"rounds": 1},
}


@dataclass(frozen=True)
class Solver:
    """Each case has the model's budgets to itself, so that one case's failure costs no other."""

    system: System
    models: Models | None = None
    error_rate: float = 0
    seed: int = 0

    def __post_init__(self) -> None:
        if self.models and self.error_rate:
            raise UsageError("--error-rate puts a script in a model's place; leave out one of them")
        if self.system is System.MODEL_ALONE and not self.models:
            raise UsageError("the system model-alone needs a model; name one with --model")

    def probe(self) -> None:
        """Raises for a wrong address, key or name, so that it is not scored as the model's
        failure."""
        if self.models and self.system is System.MODEL_ALONE:
            with _endpoint(self.models) as endpoint:
                endpoint.probe(_prompt(self.models, "Reply with: OK"))
        elif self.models and self.system is not System.RULES:
            with connect(self.models):
                pass

    @contextmanager
    def team(self, case: str) -> Iterator[Team]:
        """Nothing takes over from a model that fails, or every model would score the same."""
        terms: dict[str, Any] = {"takeover": False, **_SWITCHES.get(self.system, {})}
        if self.models:
            with _endpoint(self.models) as endpoint:
                yield ModelConnection(self.models, endpoint).team(**terms)
        else:
            scripted = ErrorProne(self.error_rate, f"{self.seed} {case}")
            policy: Policy = scripted if self.error_rate else builtin_policy
            yield Team(compliance=policy, forensic=policy, **terms)

    def solve(self, posed: PreparedCase, case: str) -> CaseOutcome:
        if self.system is System.RULES:
            outcome = _by_the_rules(posed)
        else:
            finding = finding_of(posed.env, posed.check)
            with self.team(case) as team:
                outcome = _by_the_senior(team.investigate(posed.env, [finding])[0])
        return outcome.model_copy(update={"whole_filing": posed.whole, "notes": posed.notes})

    def solve_alone(self, query: str) -> CaseOutcome:
        """The model gets the case's text as it is, and nothing else."""
        assert self.models
        with _endpoint(self.models) as endpoint:
            reply = endpoint.reply(_prompt(self.models, query))
        answer = read_answer(reply.text)
        return CaseOutcome(
            answer=answer,
            failure=reply.failure or (None if answer.well_formed else "its reply was no answer"),
            reply=reply.text,
            input_tokens=reply.prompt_tokens,
            output_tokens=reply.completion_tokens,
        )


def _endpoint(models: Models) -> AbstractContextManager["Endpoint"]:
    from auditflow.agents.models.endpoint import open_endpoint  # and with it, the openai SDK

    return open_endpoint(models)


def _prompt(models: Models, text: str) -> Prompt:
    return Prompt(models.model or "", [{"role": "user", "content": text}], [])


def _by_the_rules(posed: PreparedCase) -> CaseOutcome:
    check = posed.check
    answer = Answer(
        extracted=check.fact.value if check.fact else None,
        calculated=check.expected,
        verdict="violation" if check.outcome == "violation" else "consistent",
    )
    return CaseOutcome(answer=answer)


def _by_the_senior(finding: Finding) -> CaseOutcome:
    verdict, reported, expected = answer_of(finding)
    decided = verdict != "undecided"
    answer = Answer(extracted=reported, calculated=expected, verdict=verdict)
    replies = [step.result for step in finding.trail if step.tool == REPLY and step.result]
    failures = (step.arguments["reason"] for step in finding.trail if step.tool == FAILURE)
    return CaseOutcome(
        answer=answer if decided else UNDECIDED,
        probability=round(finding.masses.violation + finding.masses.unknown / 2, 5),
        trust=finding.trust,
        conflict=finding.conflict,
        reason=None if decided else "no junior gave an opinion that the senior could accept",
        failure=next(failures, None),
        input_tokens=sum(reply["prompt_tokens"] for reply in replies),
        output_tokens=sum(reply["completion_tokens"] for reply in replies),
    )
