"""Whether a finding means a wrong number, or only bad modelling."""

from auditflow.rules import catalog
from auditflow.rules.kit.rule import Severity

__all__ = ["Severity", "severity_of", "severity_of_rule"]


def severity_of_rule(number: str) -> Severity | None:
    """None for a plug-in's rule that has no kind, or is not installed."""
    if catalog.is_tie(number):
        return "error"
    if (rule := catalog.all_rules().get(number)) is None or not (rule.severity or rule.kind):
        return None
    return rule.severity or ("warning" if rule.kind == "structure" else "error")


def severity_of(number: str, code: str, expects_a_value: bool) -> Severity:
    rule = catalog.all_rules().get(number)
    own = {rule.code(n): severity for n, severity in rule.severities.items()} if rule else {}
    return own.get(code) or severity_of_rule(number) or ("error" if expects_a_value else "warning")
