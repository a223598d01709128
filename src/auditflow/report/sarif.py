"""A result as a SARIF 2.1.0 log, in the subset that GitHub's code scanning reads."""

import hashlib
import os
import textwrap
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote

from auditflow.report import phrases
from auditflow.report.ci import Annotation, annotations, from_here
from auditflow.report.terminal import safe
from auditflow.results import AuditResult
from auditflow.results.nothing_checked import checked_nothing
from auditflow.rules.catalog import OFFICIAL, all_rules

Json: TypeAlias = dict[str, Any]

MAX_RESULTS = 25_000  # GitHub refuses a run with more
_MAX_DESCRIPTION = 1024  # GitHub's limit too
_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_NOT_CHECKED = "NOT-CHECKED"
_NOT_CHECKED_MEANS = "The audit could not check all that it should, so a fault may be unreported."


def log(result: AuditResult) -> Json:
    gaps = list(_gaps(result))
    found = [each for each in annotations(result) if each.finding.verdict != "consistent"]
    listed = found[: MAX_RESULTS - len(gaps)]
    rules = {each.finding.rule: _rule_of(each) for each in reversed(listed)}
    if gaps:
        rules[_NOT_CHECKED] = _rule(_NOT_CHECKED, "Not fully checked", _NOT_CHECKED_MEANS)
    notes = [("warning", warning) for warning in result.warnings]
    if left_out := len(found) - len(listed):
        notes.append(("warning", f"{phrases.count(left_out, 'lesser finding')} left out."))
    notes += [("note", text) for text in (result.coverage.not_checked if result.coverage else ())]
    return _log(
        _tool(result.versions.auditflow, [rules[code] for code in sorted(rules)]),
        _invocation(True, notes),
        results=[*gaps, *map(_finding, listed)],
        properties={"outcome": phrases.outcome(result), "sha256": result.filing.sha256},
    )


def failure_log(source: str, error: str) -> Json:
    """It has no `results`: an empty list would say that all earlier alerts are fixed."""
    notes = [("error", f"{source} was not audited: {error}")]
    return _log(_tool(version("auditflow-xbrl"), []), _invocation(False, notes))


def _log(tool: Json, invocation: Json, **rest: Any) -> Json:
    run = {"tool": tool, "invocations": [invocation], **rest}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _tool(release: str, rules: list[Json]) -> Json:
    return {"driver": {"name": "AuditFlow", "version": release, "rules": rules}}


def _invocation(succeeded: bool, notes: Iterable[tuple[str, str]]) -> Json:
    notifications = [{"level": level, "message": _message(text)} for level, text in notes]
    return {"executionSuccessful": succeeded, "toolExecutionNotifications": notifications}


def _rule_of(annotation: Annotation) -> Json:
    finding = annotation.finding
    rule = all_rules().get(finding.case.rule) or OFFICIAL.get(finding.case.rule)
    requirement = (rule and rule.requirement) or annotation.title  # a plug-in may be gone
    return _rule(finding.rule, annotation.title, requirement, finding.severity)


def _rule(code: str, title: str, requirement: str, level: str = "warning") -> Json:
    return {
        "id": code,
        "shortDescription": _message(title),
        "fullDescription": {
            "text": textwrap.shorten(_escaped(requirement), _MAX_DESCRIPTION, placeholder=" ...")
        },
        "help": _message(requirement),
        "defaultConfiguration": {"level": level},
    }


def _finding(annotation: Annotation) -> Json:
    finding = annotation.finding
    level = finding.severity if finding.verdict == "violation" else "note"
    location = _location(annotation.path, annotation.line)
    entry = _result(finding.rule, level, _message(*annotation.sentences), location, finding.key)
    if finding.review and finding.review.state == "waived":
        why = safe(phrases.decision(finding.review))
        entry["suppressions"] = [{"kind": "external", "status": "accepted", "justification": why}]
    return entry | {"properties": {"finding": finding.id, "key": finding.key}}


def _gaps(result: AuditResult) -> Iterator[Json]:
    """Results, not only notifications, since a list without alerts reads as clean."""
    by_reason: dict[str | None, list[str]] = {}
    for rule in result.rules:
        if rule.is_incomplete:
            by_reason.setdefault(rule.reason, []).append(rule.rule)
    texts = {
        rules[0]: f"Not fully checked: {', '.join(rules)}. {phrases.sentence(reason)}"
        for reason, rules in by_reason.items()
    }
    if not texts and not result.findings and checked_nothing(result):
        texts["all"] = phrases.outcome(result)
    filing = _location(from_here(Path(result.filing.source)), 0)
    for name, text in texts.items():
        key = hashlib.sha256(f"{_NOT_CHECKED} {name}".encode()).hexdigest()[:16]
        yield _result(_NOT_CHECKED, "warning", _message(text), filing, key)


def _result(rule: str, level: str, message: Json, location: Json, key: str) -> Json:
    return {
        "ruleId": rule,
        "level": level,
        "message": message,
        "locations": [location],
        # GitHub reads no other name. Its own hash is of the line, and a filing may be one line.
        "partialFingerprints": {"primaryLocationLineHash": f"{key}:1"},
        "suppressions": [],  # SARIF wants this of all results or of none
    }


def _location(path: Path, line: int) -> Json:
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {"region": {"startLine": line}} if line else {}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **region}}


def _message(*lines: str) -> Json:
    return {"text": "\n".join(map(_escaped, lines))}


def _escaped(text: str) -> str:
    """Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link."""
    return safe(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")
