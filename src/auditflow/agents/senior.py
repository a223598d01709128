"""The senior auditor's review of one junior's work."""

from decimal import Decimal

from auditflow.agents.desk import Desk
from auditflow.agents.opinions import Opinion, opinion
from auditflow.tools.base import Shape
from auditflow.tools.cases import CaseName
from auditflow.tools.checkers import CheckResult
from auditflow.tools.numerical import Corroboration, Recomputation

MAX_ROUNDS = 3

_REQUIRED: dict[str, dict[str, type[Shape]]] = {
    "compliance": {"check_rule": CheckResult},
    "forensic": {
        "recompute": Recomputation,
        "corroborate": Corroboration,
        "check_rule": CheckResult,
    },
}


def objections(desk: Desk) -> list[str]:
    """What the junior must mend. None of it reveals the other junior's work."""
    found = [
        objection
        for tool, kind in _REQUIRED[desk.role].items()
        if (objection := _lacking(desk, tool, kind))
    ]
    if desk.report is None:
        return found or ["you gave no report that passed the gate; report what you have found"]
    supported = opinion(desk, cited=True)
    if found or supported is None:
        return found
    if desk.report.verdict != supported.mass.verdict:
        verdicts = desk.report.verdict, supported.mass.verdict
        found.append("you report {}, but your evidence says {}".format(*verdicts))
    for field in ("reported", "expected"):
        stated, shown = getattr(desk.report, field), getattr(supported, field)
        if stated and shown and Decimal(stated) != Decimal(shown):
            found.append(f"you give {stated} as {field}, but your evidence has {shown}")
    return found


def accepted(desk: Desk) -> Opinion:
    """Work that is still faulty after the last round counts for nothing."""
    faults = objections(desk)
    supported = None if faults else opinion(desk, cited=True)
    return supported or Opinion(f"No acceptable report: {'; '.join(faults)}.")


def _lacking(desk: Desk, tool: str, kind: type[Shape]) -> str | None:
    if desk.evidence(kind, cited=desk.report is not None):
        return None
    for result in desk.results(kind, cited=desk.report is not None).values():
        return _difference(getattr(result, "case", desk.case), desk.case)
    return f"cite your {tool} step" if desk.evidence(kind) else f"run {tool} on the case"


def _difference(checked: CaseName, case: CaseName) -> str:
    def shown(name: CaseName, field: str) -> str:
        if field == "dimensions":
            return ", ".join(f"{d.axis}={d.member}" for d in name.dimensions) or "no dimension"
        return str(getattr(name, field) or f"no {field}")

    fields = [f for f in CaseName.model_fields if getattr(checked, f) != getattr(case, f)]
    theirs, ours = (", ".join(shown(name, field) for field in fields) for name in (checked, case))
    return f"you checked {theirs}; the case is {ours}"
