"""The built-in policy: deterministic, and needing no model."""

from typing import Any

from auditflow.agents.opinions import opinion
from auditflow.agents.state import AuditorState, Report
from auditflow.results.case import CaseName
from auditflow.tools.registry import ToolCall


def builtin_policy(state: AuditorState) -> list[ToolCall] | Report:
    """It can take over in any state, and makes optional look-ups only with steps to spare."""
    if missing := state.missing_tools():
        named = state.case.model_dump(exclude_defaults=True)
        done = [ToolCall(step.tool, step.arguments) for step in state.steps]
        spare = max(0, state.steps_left - len(missing) - 1)
        lookups = [call for call in planned_lookups(state) if call not in done][:spare]
        return lookups + [ToolCall(tool, named) for tool in missing]
    return evident_report(state)


def evident_report(state: AuditorState) -> Report:
    """The one that the evidence so far supports."""
    cites = [step.id for step in state.steps if step.on_case]
    if (supported := opinion(state, cited=False)) is None:
        return Report(verdict="undecided", cites=cites)
    values = {"reported": supported.reported, "expected": supported.expected}
    return Report(verdict=supported.mass.verdict, cites=cites, **values)


def planned_lookups(state: AuditorState) -> list[ToolCall]:
    if state.weighs:
        return []  # its weighing makes every look-up
    plan = _compliance_lookups if state.role == "compliance" else _forensic_lookups
    return plan(state.case, state.case.model_dump(exclude_defaults=True))


def _compliance_lookups(case: CaseName, named: dict[str, Any]) -> list[ToolCall]:
    """The rule and the taxonomy, then the fact."""
    plan = [ToolCall("describe_rule", {"rule": case.rule})]
    if case.concept:
        plan.append(ToolCall("describe_concept", {"concept": case.concept}))
    if case.statement and case.period and case.axis:
        plan.append(ToolCall("axis_members", {"axis": case.axis, "statement": case.statement}))
    elif case.statement and case.period:
        where = {"concept": case.concept, "statement": case.statement}
        plan.append(ToolCall("calculation_children", where))
    if case.period:
        query = {"concept": case.concept, "period": case.period}
        plan.append(ToolCall("find_facts", query | {"dimensions": named.get("dimensions", [])}))
    return plan


def _forensic_lookups(case: CaseName, named: dict[str, Any]) -> list[ToolCall]:
    """The same line in every period."""
    around = {"concept": case.concept, "dimensions": named.get("dimensions", [])}
    return [ToolCall("find_facts", around)] if case.period else []
