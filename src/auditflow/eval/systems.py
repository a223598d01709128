"""The systems that are compared: the team, the team less one part, the rules, a model."""

from dataclasses import dataclass, replace
from typing import Any

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.conclusion import answer_of
from auditflow.agents.desk import Policy
from auditflow.agents.team import Team
from auditflow.errors import UsageError
from auditflow.eval.answers import UNDECIDED, Answer
from auditflow.eval.cases import Posed
from auditflow.eval.choices import System
from auditflow.eval.log import Outcome
from auditflow.eval.scripted import ErrorProne
from auditflow.results import Finding
from auditflow.tools.trail import FAILURE, REPLY

_SWITCHES: dict[System, dict[str, Any]] = {
    System.NO_CHECKERS: {"checkers": False},
    System.NO_GATES: {"gates": False},
    System.NO_FUSION: {"fusion": False},
    System.ONE_JUNIOR: {"juniors": ("compliance",)},
    System.ONE_ROUND: {"rounds": 1},
}


@dataclass(frozen=True)
class Solver:
    system: System
    model: str | None = None
    error_rate: float = 0
    seed: int = 0

    def __post_init__(self) -> None:
        if self.model and self.error_rate:
            raise UsageError("--error-rate puts a script in a model's place; leave out one of them")
        if self.system is System.MODEL_ALONE and not self.model:
            raise UsageError("the system model-alone needs a model; name one with --model")

    def team(self, case: str) -> Team:
        """Nothing takes over from a model that fails, or every model would score the same."""
        policy: Policy = builtin_policy
        if self.error_rate:
            policy = ErrorProne(self.error_rate, f"{self.seed} {case}")
        team = Team(compliance=policy, forensic=policy, takeover=False)
        return replace(team, **_SWITCHES.get(self.system, {}))

    def solve(self, posed: Posed, case: str) -> Outcome:
        if self.system is System.RULES:
            outcome = _by_the_rules(posed)
        else:
            outcome = outcome_of(self.team(case).investigate(posed.env, [posed.check])[0])
        return outcome.model_copy(update={"whole_filing": posed.whole, "notes": posed.notes})

    def solve_alone(self, query: str) -> Outcome:
        raise NotImplementedError


def _by_the_rules(posed: Posed) -> Outcome:
    check = posed.check
    answer = Answer(
        extracted=check.fact.value if check.fact else None,
        calculated=check.expected,
        verdict="violation" if check.outcome == "violation" else "consistent",
    )
    return Outcome(answer=answer)


def outcome_of(finding: Finding) -> Outcome:
    verdict, reported, expected = answer_of(finding)
    decided = verdict != "undecided"
    answer = Answer(extracted=reported, calculated=expected, verdict=verdict)
    replies = [step.result for step in finding.trail if step.tool == REPLY and step.result]
    failures = (step.arguments["reason"] for step in finding.trail if step.tool == FAILURE)
    return Outcome(
        answer=answer if decided else UNDECIDED,
        probability=round(finding.masses.violation + finding.masses.unknown / 2, 5),
        trust=finding.trust,
        conflict=finding.conflict,
        reason=None if decided else "no junior gave an opinion that the senior could accept",
        failure=next(failures, None),
        input_tokens=sum(reply["prompt_tokens"] for reply in replies),
        output_tokens=sum(reply["completion_tokens"] for reply in replies),
    )
