"""The gate, which every step of a junior must pass.

It admits a step only with a certificate that an acceptable report is still within the budget,
and a report only when the role's required tools have run and its values were observed.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from threading import Lock

from pydantic import ValidationError

from auditflow.agents.binding import bind, bound_calls
from auditflow.agents.state import AuditorState, Report
from auditflow.environment import Environment
from auditflow.results.base import Shape
from auditflow.results.trail import REPORT, Certificate
from auditflow.tools.registry import Observation, ToolCall, misuse, observe
from auditflow.verification.viability import certify
from auditflow.xbrl.amounts import plain

# A tool may have Arelle compile a taxonomy, which only one thread at a time can do.
_TOOLS = Lock()


class ValueSources(Shape):
    """The step that each value of a report came from."""

    reported: str | None
    expected: str | None


class Gate:
    """When not `enforced`, it only counts the steps."""

    def __init__(self, env: Environment, enforced: bool = True) -> None:
        self._env, self._enforced = env, enforced

    def submit(self, state: AuditorState, call: ToolCall, bound: bool = False) -> AuditorState:
        """The state with the step added. A refused step shows only why, and costs nothing."""
        call = bind(state, call) if bound else call
        if call.tool == REPORT:
            return self._report(state, call)
        # Tools change nothing, so running one is the exact way to learn if it answers the case.
        with _TOOLS:
            observation = observe(self._env, call, bound_calls(state) if bound else state.tools)
        missing = state.missing_tools()
        case = observation.result and vars(observation.result).get("case")
        tool = call.tool if case == state.case else None
        if (certificate := certify(missing, state.steps_left, tool)) or not self._enforced:
            return self._admit(state, observation, certificate)
        reason = (
            f"refused: this step would leave too few for a report; with {state.steps_left} left, "
            "these are still open, each on the case exactly as it is given: "
        )
        return state.with_step(Observation(call, error=reason + ", ".join([*missing, REPORT])))

    def _report(self, state: AuditorState, call: ToolCall) -> AuditorState:
        try:
            report = Report.model_validate(call.arguments)
        except ValidationError as error:
            return state.with_step(Observation(call, error=misuse(REPORT, Report, error)))
        certificate = certify(state.missing_tools(), state.steps_left, REPORT)
        sources = ValueSources(
            reported=_source(state, report, report.reported),
            expected=_source(state, report, report.expected),
        )
        if self._enforced and (reason := _refusal(state, report, sources, certificate)):
            return state.with_step(Observation(call, error=reason))
        return replace(self._admit(state, Observation(call, sources), certificate), report=report)

    def _admit(
        self, state: AuditorState, observation: Observation, certificate: Certificate | None
    ) -> AuditorState:
        return state.with_step(observation, certificate if self._enforced else None, cost=1)


def leaves(value: object) -> Iterator[object]:
    """The scalars in some JSON, outermost first: a report's amounts are usually near the top."""
    pending = [value]
    for item in pending:
        if isinstance(item, dict):
            pending += item.values()
        elif isinstance(item, list):
            pending += item
        else:
            yield item


def _refusal(
    state: AuditorState, report: Report, sources: ValueSources, certificate: Certificate | None
) -> str | None:
    if certificate is None:
        when = " in this round" if state.feedback else ""
        missing = ", ".join(state.missing_tools())
        return f"refused: before you report {report.verdict}, run {missing} on this case{when}"
    observed = state.observed()
    if unknown := [step for step in report.cites if step not in observed]:
        steps = ", ".join(observed)
        return f"refused: {', '.join(unknown)} is not a step with a result; cite among {steps}"
    for value, source in ((report.reported, sources.reported), (report.expected, sources.expected)):
        if value and not source:
            return (
                f"refused: {value} is in no observation that the report cites; "
                "state only what tools gave"
            )
    return None


def _source(state: AuditorState, report: Report, value: str | None) -> str | None:
    if value is None:
        return None
    wanted, observed = plain(Decimal(value)), state.observed()
    return next((step for step in report.cites if wanted in leaves(observed.get(step))), None)
