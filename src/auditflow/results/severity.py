"""Whether a finding means a wrong number, or only bad modelling."""

import re

from auditflow.rules import catalog
from auditflow.rules.kit.rule import Severity
from auditflow.xbrl.messages import Message

__all__ = [
    "Severity",
    "severities_by_code",
    "severity_of",
    "severity_of_message",
    "severity_of_rule",
]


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


def severity_of_message(message: Message) -> Severity:
    """EDGAR only warns of a wrong number, so a DQC rule's severity is ours where we know it."""
    found = re.match(r"DQC\.US\.(\d{4})\.", message.code)
    known = severities_by_code().get(message.code) or (found and severity_of_rule(found[1]))
    return known or ("error" if message.level == "error" else "warning")


def severity_of(number: str, code: str, expects_a_value: bool) -> Severity:
    known = severities_by_code().get(code) or severity_of_rule(number)
    return known or ("error" if expects_a_value else "warning")
