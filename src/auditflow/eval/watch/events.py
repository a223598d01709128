"""A junior's trail as a sequence of events."""

from collections.abc import Iterator

from auditflow.results import Finding
from auditflow.results.trail import FAILURE, FEEDBACK, REPLY
from auditflow.rules.catalog import is_tie


def event_of(tool: str, error: str | None) -> str:
    return f"{tool} (refused)" if error else tool


def trails_of(finding: Finding) -> dict[str, list[str]]:
    """By role and kind of case, since each has its own tools."""
    kind = "tie" if is_tie(finding.case.rule) else "rule"
    return {f"{o.role} on a {kind}": list(_events(finding, o.role)) for o in finding.auditors}


def _events(finding: Finding, role: str) -> Iterator[str]:
    """Up to a model's failure: what follows is the built-in policy's."""
    for step in finding.trail:
        if step.tool == FEEDBACK and step.arguments.get("to") == role:
            yield FEEDBACK
        elif step.role != role:
            continue
        elif step.tool == FAILURE:
            return
        elif step.tool != REPLY:
            yield event_of(step.tool, step.error)
        elif not (reply := step.result or {}).get("requests"):
            yield "no reply" if reply.get("failure") else "no call"
