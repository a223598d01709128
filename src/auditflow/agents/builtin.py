"""The built-in policy: deterministic, and needing no model."""

from typing import Any

from auditflow.agents.desk import Desk, Report
from auditflow.agents.opinions import opinion
from auditflow.results.case import CaseName
from auditflow.tools.registry import ToolCall


def builtin_policy(desk: Desk) -> list[ToolCall] | Report:
    """It can start from any desk, and looks around only as far as the budget allows."""
    if duties := desk.open_duties():
        named = desk.case.model_dump(exclude_defaults=True)
        done = [entry.observation.call for entry in desk.entries]
        looks = (_specification if desk.role == "compliance" else _surroundings)(desk.case, named)
        spare = max(0, desk.steps_left - len(duties) - 1)
        looks = [call for call in looks if call not in done][:spare]
        return looks + [ToolCall(duty, named) for duty in duties]
    cites = [entry.id for entry in desk.entries if desk.answers(entry.observation)]
    if (supported := opinion(desk, cited=False)) is None:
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
