"""The gate, which every step of a junior must pass.

It admits a step only with a certificate that an acceptable report is still within the budget,
and a report only when the role's duties are done and its values were observed.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache
from threading import Lock

from pydantic import ValidationError

from auditflow.agents.desk import Desk, Report
from auditflow.environment import Environment
from auditflow.results.base import Shape
from auditflow.results.trail import REPORT, Certificate
from auditflow.tools.registry import Observation, ToolCall, misuse, observe
from auditflow.verification.viability import Move, Task, Witness
from auditflow.xbrl.amounts import plain

# A tool may have Arelle compile a taxonomy, which only one thread at a time can do.
_TOOLS = Lock()
_LOOK = Move("any other step")


class Grounds(Shape):
    """The step that each value of a report came from."""

    reported: str | None
    expected: str | None


class Gate:
    """For one junior's round. When not `enforced`, it only counts the steps."""

    def __init__(self, env: Environment, desk: Desk, enforced: bool = True) -> None:
        self._env, self._enforced = env, enforced
        self._task = _task(desk.duties)
        self._moves = {move.name: move for move in self._task.moves}
        self.start_from(desk)

    def start_from(self, desk: Desk) -> None:
        done = frozenset(desk.duties).difference(desk.open_duties())
        witness = self._task.certify(done, desk.steps_left)
        if witness is None:
            raise ValueError(f"{desk.steps_left} steps are too few for the {desk.role} auditor")
        self._witness = witness

    def submit(self, desk: Desk, call: ToolCall) -> Desk:
        """The desk with the step on it. A refused step shows only the reason, and costs nothing."""
        if call.tool == REPORT:
            return self._report(desk, call)
        # Tools change nothing, so trying one is the exact way to learn whether it does a duty.
        with _TOOLS:
            observation = observe(self._env, call, desk.tools)
        move = self._moves.get(call.tool, _LOOK) if desk.answers(observation) else _LOOK
        if witness := self._task.admit(self._witness, move):
            return self._admit(desk, observation, witness)
        if not self._enforced:
            return self._admit(desk, observation, None)
        still_open = ", ".join(move.name for move in self._witness.plan)
        reason = (
            f"refused: this step would leave too few for a report; with {desk.steps_left} left, "
            f"these are still open, each on the case exactly as it is given: {still_open}"
        )
        return desk.noting(Observation(call, error=reason))

    def _report(self, desk: Desk, call: ToolCall) -> Desk:
        try:
            report = Report.model_validate(call.arguments)
        except ValidationError as error:
            return desk.noting(Observation(call, error=misuse(REPORT, Report, error)))
        witness = self._task.admit(self._witness, self._moves[REPORT])
        grounds = Grounds(
            reported=_source(desk, report, report.reported),
            expected=_source(desk, report, report.expected),
        )
        if self._enforced and (reason := _refusal(desk, report, grounds, witness)):
            return desk.noting(Observation(call, error=reason))
        return replace(self._admit(desk, Observation(call, grounds), witness), report=report)

    def _admit(self, desk: Desk, observation: Observation, witness: Witness | None) -> Desk:
        certificate = None
        if witness and self._enforced:
            self._witness = witness
            plan = [move.name for move in witness.plan]
            certificate = Certificate(steps_left=witness.budget, plan=plan)
        return replace(desk.noting(observation, certificate), steps_left=desk.steps_left - 1)


def leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


@cache
def _task(duties: tuple[str, ...]) -> Task:
    report = Move(REPORT, needs=frozenset(duties), gives=frozenset([REPORT]))
    return Task([*(Move(duty, gives=frozenset([duty])) for duty in duties), report], [REPORT])


def _refusal(desk: Desk, report: Report, grounds: Grounds, witness: Witness | None) -> str | None:
    if witness is None:
        when = " in this round" if desk.feedback else ""
        lacking = ", ".join(desk.open_duties())
        return f"refused: before you report {report.verdict}, run {lacking} on this case{when}"
    observed = desk.observed()
    if unknown := [step for step in report.cites if step not in observed]:
        steps = ", ".join(observed)
        return f"refused: {', '.join(unknown)} is not a step with a result; cite among {steps}"
    for value, source in ((report.reported, grounds.reported), (report.expected, grounds.expected)):
        if value and not source:
            return (
                f"refused: {value} is in no observation that the report cites; "
                "state only what tools gave"
            )
    return None


def _source(desk: Desk, report: Report, value: str | None) -> str | None:
    if value is None:
        return None
    wanted, observed = plain(Decimal(value)), desk.observed()
    return next((step for step in report.cites if wanted in leaves(observed.get(step))), None)
