"""A junior auditor's state on one case, and the policy that chooses its next steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from pydantic import ConfigDict, Field

from auditflow.agents.config import STEPS_PER_ROUND
from auditflow.agents.reply import Reply
from auditflow.results.base import Amount, Shape
from auditflow.results.case import CaseName
from auditflow.results.trail import CHECKER, FAILURE, Certificate, Junior, Step, subject_of
from auditflow.rules.catalog import is_tie
from auditflow.rules.model import Verdict
from auditflow.tools.registry import TOOLS, Observation, ToolCall

R = TypeVar("R", bound=Shape)

_REQUIRED_TOOLS = {"compliance": (CHECKER,), "forensic": ("recompute", "corroborate", CHECKER)}
_REQUIRED_FOR_TIES = {
    "compliance": ("weigh_structure", CHECKER),
    "forensic": ("weigh_numbers", CHECKER),
}


class Report(Shape):
    """A junior's conclusion. It states no confidence: masses come from what it cites."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    verdict: Verdict
    reported: Amount | None = Field(None, description="The filing's value, as a tool gave it")
    expected: Amount | None = Field(None, description="What it should be, as a tool gave it")
    cites: list[str] = Field(description="The ids of the steps that are the evidence")
    account: str | None = Field(None, description="Two or three plain sentences for an accountant")


@dataclass(frozen=True)
class AuditorState:
    """All that one junior knows. It holds nothing of the other junior's work."""

    role: Junior
    case: CaseName
    steps: tuple[Step, ...] = ()
    typed_results: tuple[Shape | None, ...] = ()  # of each step, which has its result as JSON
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
    def weighs(self) -> bool:
        """Whether its evidence is a weighing. That gives a verdict, so it counts as a checker."""
        return self.has_checker and is_tie(self.case.rule)

    @property
    def tools(self) -> list[str]:
        withheld = () if self.weighs else ("weigh_structure", "weigh_numbers")
        return [t for t in TOOLS if t not in withheld and (self.has_checker or t != CHECKER)]

    @property
    def required_tools(self) -> tuple[str, ...]:
        """Those that must have answered this very case before the role may report."""
        required = _REQUIRED_FOR_TIES if self.weighs else _REQUIRED_TOOLS
        return tuple(t for t in required[self.role] if self.has_checker or t != CHECKER)

    def missing_tools(self) -> list[str]:
        """The required ones that are still to run. After feedback, the checker is due again."""
        current = (step for step in self.steps if step.tool != CHECKER or step.round == self.round)
        done = {step.tool for step in current if step.on_case}
        return [tool for tool in self.required_tools if tool not in done]

    def with_step(
        self, observation: Observation, certificate: Certificate | None = None, cost: int = 0
    ) -> "AuditorState":
        call, typed, error = observation
        result, case = typed.model_dump(mode="json") if typed else None, self.case.model_dump()
        subject = subject_of(call.arguments, result) if call.tool in TOOLS else {}
        step = Step(
            id=f"{self.role[0]}{len(self.steps) + 1}",
            role=self.role,
            round=self.round,
            tool=call.tool,
            arguments=dict(call.arguments),
            result=result,
            error=error,
            aside=any(case.get(aspect) != value for aspect, value in subject.items()),
            certificate=certificate,
        )
        steps, results = (*self.steps, step), (*self.typed_results, typed)
        return replace(self, steps=steps, typed_results=results, steps_left=self.steps_left - cost)

    def model_failure(self) -> str | None:
        """The reason for the latest one."""
        failures = (step for step in reversed(self.steps) if step.tool == FAILURE)
        return next((step.arguments["reason"] for step in failures), None)

    def observed(self) -> dict[str, dict[str, Any]]:
        """What the tools gave, by step id. Errors are left out: they repeat what was asked."""
        return {s.id: s.result for s in self.steps if s.result is not None and s.tool in TOOLS}

    def results(self, kind: type[R]) -> dict[str, R]:
        """Those of one kind, by step id."""
        pairs = zip(self.steps, self.typed_results, strict=True)
        return {step.id: result for step, result in pairs if type(result) is kind}

    def evidence(self, kind: type[R], cited: bool) -> R | None:
        """The result of one kind that is about this very case, and if `cited`, in the report."""
        results, cites = self.results(kind), self.report.cites if self.report else ()
        ids = (s.id for s in self.steps if s.id in results and s.on_case)
        return next((results[id] for id in ids if not cited or id in cites), None)


class Policy(Protocol):
    def __call__(self, state: AuditorState) -> Sequence[ToolCall] | Report | Reply:
        """The next calls, run in order; or the report; or a model's reply. No calls gives up."""
