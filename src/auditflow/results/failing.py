"""The exit status under `--fail-on`."""

from auditflow.results.audit import AuditResult
from auditflow.results.severity import Severity


def exit_status(result: AuditResult, fail_on: Severity) -> int:
    """A lesser finding gives no 1, but what was not checked still gives 3."""
    counted = [f for f in result.findings if fail_on == "warning" or f.severity == "error"]
    return result.model_copy(update={"findings": counted}).exit_status
