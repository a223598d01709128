"""The gate, which every junior's report must pass."""

from collections.abc import Iterator
from decimal import Decimal

from auditflow.agents.desk import Desk, Report
from auditflow.tools.checkers import CheckResult
from auditflow.xbrl.amounts import plain


def refusal(desk: Desk, report: Report) -> str | None:
    """Why the report cannot be accepted, if it cannot."""
    if desk.evidence(CheckResult) is None:
        return "check_rule has not returned a result for this case; run it, then report"
    results = {e.id: e.observation.result for e in desk.entries if e.observation.result}
    if unknown := [step for step in report.cites if step not in results]:
        return f"{', '.join(unknown)} is not a step with a result; cite among {', '.join(results)}"
    seen = {text for step in report.cites for text in _strings(results[step].model_dump())}
    for value in filter(None, (report.reported, report.expected)):
        if plain(Decimal(value)) not in seen:
            return f"{value} is in no observation that the report cites; state only what tools gave"
    return None


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
