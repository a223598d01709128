"""What a junior has before it, and what it may do next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol, TypeVar

from auditflow.rules.model import Verdict
from auditflow.tools.base import Amount, Shape
from auditflow.tools.cases import CaseName
from auditflow.tools.registry import Observation, ToolCall
from auditflow.tools.trail import Junior, Step

R = TypeVar("R", bound=Shape)

REPORT = "report"


class Report(Shape):
    """A junior's conclusion. It states no confidence: masses come from what it cites."""

    verdict: Verdict
    reported: Amount | None = None
    expected: Amount | None = None
    cites: list[str]


class Entry(NamedTuple):
    id: str
    round: int
    observation: Observation


@dataclass(frozen=True)
class Desk:
    """One junior's whole view. It holds nothing of the other's."""

    role: Junior
    case: CaseName
    round: int = 1
    entries: tuple[Entry, ...] = ()
    feedback: tuple[str, ...] = field(default=())  # the senior's latest
    report: Report | None = None  # the last that passed the gate

    def noting(self, observation: Observation) -> "Desk":
        entry = Entry(f"{self.role[0]}{len(self.entries) + 1}", self.round, observation)
        return replace(self, entries=(*self.entries, entry))

    def results(self, kind: type[R], cited: bool = False) -> dict[str, R]:
        """Results of one kind by step id: all, or only those that the report cites."""
        cites = self.report.cites if self.report else ()
        return {
            entry.id: result
            for entry in self.entries
            if isinstance(result := entry.observation.result, kind)
            and (not cited or entry.id in cites)
        }

    def evidence(self, kind: type[R], cited: bool = False) -> R | None:
        """The result of one kind that is about this very case."""
        results = self.results(kind, cited).values()
        return next((r for r in results if getattr(r, "case", None) == self.case), None)

    def steps(self) -> list[Step]:
        return [
            Step(
                id=id,
                role=self.role,
                round=round,
                tool=call.tool,
                arguments=dict(call.arguments),
                result=result.model_dump(mode="json") if result else None,
                error=error,
            )
            for id, round, (call, result, error) in self.entries
        ]


class Policy(Protocol):
    def __call__(self, desk: Desk) -> Sequence[ToolCall] | Report:
        """The next calls, run in order, or the report."""
