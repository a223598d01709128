"""The built-in policy: deterministic, and needing no model."""

from auditflow.agents.desk import Desk, Report
from auditflow.agents.opinions import opinion
from auditflow.tools.checkers import CheckResult
from auditflow.tools.registry import ToolCall


def builtin_policy(desk: Desk) -> list[ToolCall] | Report:
    supported = opinion(desk, cited=False)
    if supported is None or desk.evidence(CheckResult) is None:
        done = [entry.observation.call for entry in desk.entries]
        plan = _compliance_plan(desk) if desk.role == "compliance" else _forensic_plan(desk)
        return [call for call in plan if call not in done]
    return Report(
        verdict=supported.mass.verdict,
        reported=supported.reported,
        expected=supported.expected,
        cites=[
            entry.id
            for entry in desk.entries
            if getattr(entry.observation.result, "case", None) == desk.case
        ],
    )


def _compliance_plan(desk: Desk) -> list[ToolCall]:
    """From the specification: the rule and the taxonomy, then the fact, then the checker."""
    case, named = desk.case, desk.case.model_dump(exclude_defaults=True)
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
    return [*plan, ToolCall("check_rule", named)]


def _forensic_plan(desk: Desk) -> list[ToolCall]:
    """From the evidence: the facts around this one, its own arithmetic, and the checker last."""
    case, named = desk.case, desk.case.model_dump(exclude_defaults=True)
    around = {"concept": case.concept, "dimensions": named.get("dimensions", [])}
    plan = [ToolCall("find_facts", around)] if case.period else []
    return plan + [ToolCall(tool, named) for tool in ("recompute", "corroborate", "check_rule")]
