"""A junior's tools, bound to its case, so that a model chooses a tool and copies nothing."""

from auditflow.agents.builtin import evident_report, planned_lookups
from auditflow.agents.opinions import opinion
from auditflow.agents.state import AuditorState
from auditflow.results.trail import REPORT
from auditflow.tools.registry import ToolCall

_REPEATED_BY_CHECKER = ("axis_members", "calculation_children", "find_facts")
_FIELDS = {"explanation": "account"}  # of a report, by the name that a model is given


def bound_calls(state: AuditorState) -> dict[str, ToolCall]:
    """By tool. They are the same throughout a case."""
    repeated = _REPEATED_BY_CHECKER if state.role == "compliance" and state.has_checker else ()
    lookups = [call for call in planned_lookups(state) if call.tool not in repeated]
    named = state.case.model_dump(exclude_defaults=True)
    required = [ToolCall(tool, named) for tool in state.required_tools]
    return {call.tool: call for call in (*lookups, *required)}


def open_choices(state: AuditorState, gated: bool) -> list[str]:
    """What is still worth calling. Behind the gate, only what it would admit."""
    missing, tried = state.missing_tools(), {step.tool for step in state.steps}
    has_spare_step = not gated or state.steps_left > len(missing) + 1
    tools = [
        tool
        for tool in bound_calls(state)
        if tool in missing or (has_spare_step and tool not in tried)
    ]
    return tools if gated and missing else [*tools, REPORT]


def bind(state: AuditorState, call: ToolCall) -> ToolCall:
    """A tool's arguments are the case's, whatever was written. A report gets the citations and
    amounts of its evidence; any that it states itself are left for the gate to judge."""
    if call.tool != REPORT:
        return bound_calls(state).get(call.tool, call)
    if opinion(state, cited=False):
        evidence = evident_report(state).model_dump(include={"reported", "expected", "cites"})
    else:
        evidence = {"cites": list(state.observed())}
    stated = {_FIELDS.get(name, name): value for name, value in call.arguments.items()}
    return ToolCall(REPORT, evidence | stated)
