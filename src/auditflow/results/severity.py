"""Whether a finding means a wrong number, or only bad modelling."""

from auditflow.rules import catalog
from auditflow.rules.kit.rule import Severity

__all__ = ["Severity", "severities_by_code", "severity_of", "severity_of_rule"]


def severity_of_rule(number: str) -> Severity | None:
    """None for a plug-in's rule that has no kind, or is not installed."""
    if catalog.is_tie(number):
        return "error"
    if (rule := catalog.all_rules().get(number)) is None or not (rule.severity or rule.kind):
        return None
    return rule.severity or ("warning" if rule.kind == "structure" else "error")


def severities_by_code() -> dict[str, Severity]:
    """Of the assertions that differ from their rule."""
    rules = catalog.all_rules().values()
    return {rule.code(n): severity for rule in rules for n, severity in rule.severities.items()}


def severity_of(number: str, code: str, expects_a_value: bool) -> Severity:
    known = severities_by_code().get(code) or severity_of_rule(number)
    return known or ("error" if expects_a_value else "warning")
