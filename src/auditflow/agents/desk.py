"""What a junior has before it, and what it may do next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol, TypeVar

from pydantic import ConfigDict, Field

from auditflow.agents.models.reply import Reply
from auditflow.results.base import Amount, Shape
from auditflow.results.case import CaseName
from auditflow.results.trail import FAILURE, Certificate, Junior, Step, bindings
from auditflow.rules.model import Verdict
from auditflow.tools.registry import TOOLS, Observation, ToolCall

R = TypeVar("R", bound=Shape)

CHECKER = "check_rule"
STEPS_PER_ROUND = 16

_DUTIES = {"compliance": (CHECKER,), "forensic": ("recompute", "corroborate", CHECKER)}


class Report(Shape):
    """A junior's conclusion. It states no confidence: masses come from what it cites."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    verdict: Verdict
    reported: Amount | None = Field(None, description="The filing's value, as a tool gave it")
    expected: Amount | None = Field(None, description="What it should be, as a tool gave it")
    cites: list[str] = Field(description="The ids of the steps that are the evidence")
    account: str | None = Field(None, description="Two or three plain sentences for an accountant")


class Entry(NamedTuple):
    id: str
    round: int
    observation: Observation
    shown: dict[str, Any] | None = None  # the result as JSON
    certificate: Certificate | None = None
    clock: dict[str, int] | None = None

    @property
    def tool(self) -> str:
        return self.observation.call.tool


@dataclass(frozen=True)
class Desk:
    """One junior's whole view. It holds nothing of the other's."""

    role: Junior
    case: CaseName
    entries: tuple[Entry, ...] = ()
    objections: tuple[tuple[str, ...], ...] = ()  # the senior's, one lot for each past round
    report: Report | None = None  # this round's, once it has passed the gate
    steps_left: int = STEPS_PER_ROUND
    has_checker: bool = True

    @property
    def round(self) -> int:
        return len(self.objections) + 1

    @property
    def feedback(self) -> tuple[str, ...]:
        """The senior's latest."""
        return self.objections[-1] if self.objections else ()

    @property
    def tools(self) -> list[str]:
        return [tool for tool in TOOLS if self.has_checker or tool != CHECKER]

    @property
    def duties(self) -> tuple[str, ...]:
        """The tools that must have answered this very case before the role may report."""
        return tuple(tool for tool in _DUTIES[self.role] if self.has_checker or tool != CHECKER)

    def open_duties(self) -> list[str]:
        """After feedback, the checker is due again."""
        done = {
            entry.tool
            for entry in self.entries
            if (entry.round == self.round or entry.tool != CHECKER)
            and self.answers(entry.observation)
        }
        return [duty for duty in self.duties if duty not in done]

    def answers(self, observation: Observation) -> bool:
        """Whether it has a result that is about this very case."""
        return observation.result is not None and vars(observation.result).get("case") == self.case

    def noting(self, observation: Observation, certificate: Certificate | None = None) -> "Desk":
        shown = observation.result.model_dump(mode="json") if observation.result else None
        id = f"{self.role[0]}{len(self.entries) + 1}"
        entry = Entry(id, self.round, observation, shown, certificate)
        return replace(self, entries=(*self.entries, entry))

    def model_failure(self) -> str | None:
        """The latest."""
        notes = (e.observation.call for e in reversed(self.entries) if e.tool == FAILURE)
        return next((note.arguments["reason"] for note in notes), None)

    def observed(self) -> dict[str, dict[str, Any]]:
        """What the tools gave, by step id. Errors are left out: they repeat what was asked."""
        return {e.id: e.shown for e in self.entries if e.shown is not None and e.tool in TOOLS}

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

    def steps(self) -> list[Step]:
        case = self.case.model_dump(mode="json")
        return [
            Step(
                id=id,
                role=self.role,
                round=round,
                tool=call.tool,
                arguments=dict(call.arguments),
                result=shown,
                error=error,
                aside=call.tool in TOOLS
                and any(case.get(k) != v for k, v in bindings(call.arguments, shown).items()),
                certificate=certificate,
                clock=clock,
            )
            for id, round, (call, _, error), shown, certificate, clock in self.entries
        ]


class Policy(Protocol):
    def __call__(self, desk: Desk) -> Sequence[ToolCall] | Report | Reply:
        """The next calls, run in order; or the report; or a model's reply. No calls gives up."""
