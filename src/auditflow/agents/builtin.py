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
        done = [entry.observation.call for entry in state.entries]
        lookups = (_specification if state.role == "compliance" else _surroundings)(
            state.case, named
        )
        spare = max(0, state.steps_left - len(missing) - 1)
        lookups = [call for call in lookups if call not in done][:spare]
        return lookups + [ToolCall(tool, named) for tool in missing]
    cites = [entry.id for entry in state.entries if entry.on_case]
    if (supported := opinion(state, cited=False)) is None:
        return Report(verdict="undecided", cites=cites)
    values = {"reported": supported.reported, "expected": supported.expected}
    return Report(verdict=supported.mass.verdict, cites=cites, **values)


def _specification(case: CaseName, named: dict[str, Any]) -> list[ToolCall]:
    """Where the compliance auditor starts: the rule and the taxonomy, then the fact."""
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


def _surroundings(case: CaseName, named: dict[str, Any]) -> list[ToolCall]:
    """Where the forensic auditor starts: the facts around this one."""
    around = {"concept": case.concept, "dimensions": named.get("dimensions", [])}
    return [ToolCall("find_facts", around)] if case.period else []
