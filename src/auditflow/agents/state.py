"""A junior auditor's state on one case, and the policy that chooses its next steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

from pydantic import ConfigDict, Field

from auditflow.agents.config import STEPS_PER_ROUND
from auditflow.agents.reply import Reply
from auditflow.results.base import Amount, Shape
from auditflow.results.case import CaseName
from auditflow.results.trail import CHECKER, FAILURE, Certificate, Junior, Step, subject_of
from auditflow.rules.model import Verdict
from auditflow.tools.registry import TOOLS, Observation, ToolCall

R = TypeVar("R", bound=Shape)

_REQUIRED_TOOLS = {"compliance": (CHECKER,), "forensic": ("recompute", "corroborate", CHECKER)}


class Report(Shape):
    """A junior's conclusion. It states no confidence: masses come from what it cites."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    verdict: Verdict
    reported: Amount | None = Field(None, description="The filing's value, as a tool gave it")
    expected: Amount | None = Field(None, description="What it should be, as a tool gave it")
    cites: list[str] = Field(description="The ids of the steps that are the evidence")
    account: str | None = Field(None, description="Two or three plain sentences for an accountant")


class RecordedStep(NamedTuple):
    id: str
    round: int
    observation: Observation
    result: dict[str, Any] | None  # the observation's, as JSON
    on_case: bool  # the result is about this very case
    certificate: Certificate | None = None
    clock: dict[str, int] | None = None

    @property
    def tool(self) -> str:
        return self.observation.call.tool


@dataclass(frozen=True)
class AuditorState:
    """All that one junior knows. It holds nothing of the other junior's work."""

    role: Junior
    case: CaseName
    entries: tuple[RecordedStep, ...] = ()
    objections: tuple[tuple[str, ...], ...] = ()  # the senior's, from each past round
    report: Report | None = None  # this round's, once it has passed the gate
    steps_left: int = STEPS_PER_ROUND
    has_checker: bool = True

    @property
    def round(self) -> int:
        return len(self.objections) + 1

    @property
    def feedback(self) -> tuple[str, ...]:
        """The senior's latest objections."""
        return self.objections[-1] if self.objections else ()

    @property
    def tools(self) -> list[str]:
        return [tool for tool in TOOLS if self.has_checker or tool != CHECKER]

    @property
    def required_tools(self) -> tuple[str, ...]:
        """Those that must have answered this very case before the role may report."""
        return tuple(t for t in _REQUIRED_TOOLS[self.role] if self.has_checker or t != CHECKER)

    def missing_tools(self) -> list[str]:
        """The required ones that are still to run. After feedback, the checker is due again."""
        on_case = (entry for entry in self.entries if entry.on_case)
        done = {e.tool for e in on_case if e.round == self.round or e.tool != CHECKER}
        return [tool for tool in self.required_tools if tool not in done]

    def is_on_case(self, observation: Observation) -> bool:
        return observation.result is not None and vars(observation.result).get("case") == self.case

    def with_step(
        self, observation: Observation, certificate: Certificate | None = None, cost: int = 0
    ) -> "AuditorState":
        id, on_case = f"{self.role[0]}{len(self.entries) + 1}", self.is_on_case(observation)
        result = observation.result.model_dump(mode="json") if observation.result else None
        entry = RecordedStep(id, self.round, observation, result, on_case, certificate)
        return replace(self, entries=(*self.entries, entry), steps_left=self.steps_left - cost)

    def model_failure(self) -> str | None:
        """The reason for the latest one."""
        notes = (e.observation.call for e in reversed(self.entries) if e.tool == FAILURE)
        return next((note.arguments["reason"] for note in notes), None)

    def observed(self) -> dict[str, dict[str, Any]]:
        """What the tools gave, by step id. Errors are left out: they repeat what was asked."""
        return {e.id: e.result for e in self.entries if e.result is not None and e.tool in TOOLS}

    def results(self, kind: type[R], cited: bool = False) -> dict[str, R]:
        """Results of one kind by step id: all, or only those that the report cites."""
        cites = self.report.cites if self.report else ()
        return {
            entry.id: result
            for entry in self.entries
            if type(result := entry.observation.result) is kind and (not cited or entry.id in cites)
        }

    def evidence(self, kind: type[R], cited: bool = False) -> R | None:
        """The result of one kind that is about this very case."""
        results = self.results(kind, cited).values()
        return next((r for r in results if getattr(r, "case", None) == self.case), None)

    @cached_property
    def steps(self) -> list[Step]:
        """As the trail saves them."""
        case = self.case.model_dump(mode="json")
        return [
            Step(
                id=id,
                role=self.role,
                round=round,
                tool=call.tool,
                arguments=dict(call.arguments),
                result=result,
                error=error,
                aside=call.tool in TOOLS
                and any(case.get(k) != v for k, v in subject_of(call.arguments, result).items()),
                certificate=certificate,
                clock=clock,
            )
            for id, round, (call, _, error), result, _, certificate, clock in self.entries
        ]


class Policy(Protocol):
    def __call__(self, state: AuditorState) -> Sequence[ToolCall] | Report | Reply:
        """The next calls, run in order; or the report; or a model's reply. No calls gives up."""
