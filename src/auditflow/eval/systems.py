"""The systems that are compared: the team, the team less one part, the rules, a model, an agent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Self

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.conclusion import answer_of
from auditflow.agents.models.connection import ModelConnection
from auditflow.agents.models.encoding import tool_definition
from auditflow.agents.models.options import Models
from auditflow.agents.reply import Prompt
from auditflow.agents.state import Policy
from auditflow.agents.team import Team
from auditflow.environment import Environment
from auditflow.errors import UsageError
from auditflow.eval.agents import Agent
from auditflow.eval.answers import UNDECIDED, Answer
from auditflow.eval.cases import CaseReader, PreparedCase
from auditflow.eval.choices import System
from auditflow.eval.dataset import Example
from auditflow.eval.log import CaseOutcome
from auditflow.eval.planted.posing import Lead, by_the_rules, lead_in
from auditflow.eval.scripted import ErrorProne
from auditflow.eval.statement import WITHOUT_A_FIGURE, PlantedStatement
from auditflow.eval.watch.events import trails_of
from auditflow.results import Finding
from auditflow.results.base import Shape
from auditflow.results.from_check import finding_of
from auditflow.results.trail import FAILURE, REPLY
from auditflow.rules.model import Check

if TYPE_CHECKING:
    from auditflow.agents.models.endpoint import Endpoint

_SWITCHES: dict[System | Agent, dict[str, Any]] = {
    System.NO_CHECKERS: {"checkers": False},
    System.NO_GATES: {"gates": False},
    System.NO_FUSION: {"fusion": False},
    System.ONE_JUNIOR: {"juniors": ("compliance",)},
    System.ONE_ROUND: {"rounds": 1},
}
_LONGEST_TOKEN = 8  # characters, on average over a text


class _StatementAnswer(Shape):
    verdict: Literal["violation", "consistent"]
    cell: str | None
    calculated_value: str | None


@dataclass(frozen=True)
class Solver:
    """Each case has the model's budgets to itself, so that one case's failure costs no other."""

    system: System | Agent
    models: Models | None = None
    error_rate: float = 0
    seed: int = 0
    endpoint: "Endpoint | None" = None

    def __post_init__(self) -> None:
        if self.models and self.error_rate:
            raise UsageError("--error-rate puts a script in a model's place; leave out one of them")
        if self.system is System.MODEL_ALONE and not self.models:
            raise UsageError("the system model-alone needs a model; name one with --model")

    @property
    def has_policy(self) -> bool:
        """Whether a model or a script bears on it."""
        return isinstance(self.system, System) and self.system is not System.RULES

    @contextmanager
    def connected(self, is_planted: bool) -> Iterator[Self]:
        """Raises for a wrong address, key or name, so that it is not scored as the model's
        failure."""
        if not (self.models and self.has_policy):
            yield self
            return
        from auditflow.agents.models.endpoint import open_endpoint  # and with it, the openai SDK

        with open_endpoint(self.models) as endpoint:
            with_tools = is_planted or self.system is not System.MODEL_ALONE
            endpoint.probe(self.models.model or "", with_tools)
            yield replace(self, endpoint=endpoint)

    def prepared(self, example: Example, cases: CaseReader, key: str) -> Callable[[], CaseOutcome]:
        """Reads the case, and returns a function that solves it. May raise NoEvidenceError."""
        if isinstance(self.system, Agent):
            blind = example._replace(gold=None, slip=None)
            return partial(self.system.solve, blind, partial(cases.environment, blind))
        if self.system is System.MODEL_ALONE:
            return partial(self._alone, example)
        if not (planted := example.planted):
            return partial(self._on_a_fact, cases.pose(example.rule, example.query), key)
        env = cases.environment(example)
        if self.system is System.RULES:
            return partial(CaseOutcome, answer=by_the_rules(env, planted))
        return partial(self._on_a_statement, env, lead_in(env, planted), planted, key)

    def _by_the_team(self, env: Environment, check: Check, key: str) -> CaseOutcome:
        """Nothing takes over from a model that fails, or every model would score the same."""
        config: dict[str, Any] = {"takeover": False, **_SWITCHES.get(self.system, {})}
        if self.models and (endpoint := self.endpoint):
            connection = ModelConnection(
                self.models, endpoint.renewed(), None, endpoint.concurrency
            )
            team = connection.team(**config)
        else:
            scripted = ErrorProne(self.error_rate, f"{self.seed} {key}")
            policy: Policy = scripted if self.error_rate else builtin_policy
            team = Team(compliance=policy, forensic=policy, **config)
        return _by_the_senior(team.investigate(env, [finding_of(env, check)])[0])

    def _on_a_fact(self, posed: PreparedCase, key: str) -> CaseOutcome:
        if self.system is System.RULES:
            outcome = _by_the_checker(posed.check)
        else:
            outcome = self._by_the_team(posed.env, posed.check, key)
        return outcome.model_copy(update={"whole_filing": posed.whole, "notes": posed.notes})

    def _on_a_statement(
        self, env: Environment, lead: Lead, case: PlantedStatement, key: str
    ) -> CaseOutcome:
        outcome = self._by_the_team(env, lead.check, key)
        said = outcome.answer
        if said.verdict != "violation":
            answer = WITHOUT_A_FIGURE[said.verdict or "undecided"]
        elif self.system is System.NO_CHECKERS:  # the audit's suspect is the checkers' work
            cells = (cell for cell, figure in case.cells.items() if figure.value == said.extracted)
            answer = case.wrong(next(cells, None), said.calculated)
        else:
            answer = lead.if_wrong
        return outcome.model_copy(update={"answer": answer})

    def _alone(self, example: Example) -> CaseOutcome:
        """The model gets the case's text as it is, and no tool that looks or computes."""
        assert self.models and self.endpoint
        messages = [{"role": "user", "content": example.query}]
        prompt, endpoint = Prompt(self.models.model or "", messages, []), self.endpoint.renewed()
        if example.planted:
            tool = tool_definition("answer", "Give your answer.", _StatementAnswer)
            role = {"role": "system", "content": "You audit financial statements."}
            prompt = prompt._replace(messages=[role, *messages], tools=[tool])
        reply = endpoint.reply(prompt)
        text = reply.requests[0].arguments if reply.requests else reply.text
        answer = example.read_answer(text)
        lack = "its reply was cut off" if reply.cut else "its reply was no answer"
        is_unread = 0 < reply.prompt_tokens * _LONGEST_TOKEN < len(example.query)
        return CaseOutcome(
            answer=answer,
            failure=reply.failure or (None if answer.well_formed else lack),
            reply=text,
            notes=("the server counted too few tokens to have read all the text",) * is_unread,
            input_tokens=reply.prompt_tokens,
            output_tokens=reply.completion_tokens,
        )


def _by_the_checker(check: Check) -> CaseOutcome:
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
        trails=trails_of(finding),
    )
