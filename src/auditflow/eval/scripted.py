"""A policy that makes a model's kinds of mistakes at a set rate. It is a script, not a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from auditflow.agents.builtin import builtin_policy
from auditflow.agents.state import AuditorState, Report
from auditflow.tools.registry import ToolCall
from auditflow.xbrl.amounts import plain


@dataclass(frozen=True)
class ErrorProne:
    """The built-in policy, but each of its choices goes wrong with the chance `rate`."""

    rate: float
    seed: str

    def __call__(self, state: AuditorState) -> Sequence[ToolCall] | Report:
        choice = builtin_policy(state)
        dice = Random(f"{self.seed} {state.role} {state.round} {len(state.steps)}")
        if dice.random() >= self.rate:
            return choice
        if isinstance(choice, Report):
            return dice.choice(_faulty_reports(choice))
        hasty = Report(verdict=dice.choice(("violation", "consistent")), cites=[])
        mistakes: list[Sequence[ToolCall] | Report] = [
            hasty,
            list(map(_a_year_early, choice)),
            choice[:-1],
            [],  # gives up
        ]
        return dice.choice(mistakes)


def _faulty_reports(report: Report) -> list[Report]:
    miscopied = plain(Decimal(report.expected or 1) * 10)
    other = "consistent" if report.verdict == "violation" else "violation"
    changes: list[dict[str, object]] = [{"expected": miscopied}, {"verdict": other}, {"cites": []}]
    return [report.model_copy(update=change) for change in changes]


def _a_year_early(call: ToolCall) -> ToolCall:
    if not (period := call.arguments.get("period")):
        return call
    days = (f"{int(day[:4]) - 1}{day[4:]}" for day in period.split("/"))
    return call._replace(arguments={**call.arguments, "period": "/".join(days)})
