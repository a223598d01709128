"""Wording that every format of the report shares."""

import re
from collections.abc import Mapping

from auditflow.results import AuditResult, Finding, RuleResult
from auditflow.tools.base import Location


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def period(text: str | None) -> str:
    return (text or "").replace("/", " to ")


def place(location: Location) -> str:
    tag = f', id="{location.id}"' if location.id else ""
    return f"{location.file}, line {location.line}{tag}"


def plain_label(label: str) -> str:
    """Without the tag that XBRL adds to it."""
    return re.sub(r" ?\[(Member|Domain|Axis|Abstract|Roll Forward)\]$", "", label, flags=re.I)


def members(finding: Finding, dimensions: Mapping[str, str] | None) -> str:
    names = (finding.labels.get(member, member) for member in (dimensions or {}).values())
    return ", ".join(map(plain_label, names))


def rule_status(rule: RuleResult) -> str:
    partly = rule.status == "failed" and rule.reason
    return "failed, not fully checked" if partly else rule.status.replace("_", " ")


def outcome(result: AuditResult) -> str:
    violations = [finding for finding in result.findings if finding.verdict == "violation"]
    waived = sum(not finding.is_open for finding in violations)
    unchecked = [r.rule for r in result.rules if r.reason and r.status != "not_applicable"]
    if violations:
        text = count(len(violations), "finding") + (f", {waived} waived." if waived else ".")
    elif unchecked:
        text = "No findings, but not clean."
    elif result.findings:
        text = "Consistent."
    elif checks := sum(rule.checked for rule in result.rules):
        text = f"No findings in {count(checks, 'check')}."
    else:
        text = "Nothing was checked: none of the rules applies to this filing."
    if unchecked:
        text += f" Not fully checked: rule{'s' * (len(unchecked) > 1)} {', '.join(unchecked)}."
    return text
