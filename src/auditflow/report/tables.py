"""A result as tables, for CSV and XLSX."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from auditflow.report import phrases
from auditflow.report.spreadsheets import Sheet, Value
from auditflow.results import AuditResult
from auditflow.results.base import Result
from auditflow.xbrl.amounts import EXACT

# What an accountant reads comes first. The names are those of the JSON.
_COLUMNS = (
    *("entity", "form", "period_end", "rule", "statement", "label", "members", "period", "unit"),
    *("reported", "expected", "difference", "message", "review", "reviewed_by", "review_note"),
    *("verdict", "fused_verdict", "trust", "conflict", "needs_review"),
    *("concept", "dimensions", "decimals", "cik", "id", "key", "source", "sha256"),
)
STORED_COLUMNS = (*_COLUMNS, "run", "earlier_review")
_REPORT_COLUMNS = (*_COLUMNS, "file", "line", "cause", "earlier_review")


def stored_row(finding: Result) -> list[Value]:
    """For a finding as the store lists it, with its filing's fields among its own."""
    return _row(vars(finding), STORED_COLUMNS)


def findings_sheet(result: AuditResult) -> Sheet:
    best = {id: cause.message for cause in reversed(result.causes) for id in cause.resolves}
    rows = []
    for finding in result.findings:
        place = vars(finding.location) if finding.location else {}
        more = {
            "members": phrases.members(finding, finding.dimensions),
            "cause": best.get(finding.id),
        }
        rows.append(_row(place | vars(result.filing) | vars(finding) | more, _REPORT_COLUMNS))
    return Sheet("Findings", _REPORT_COLUMNS, rows)


def _row(fields: Mapping[str, Any], columns: Sequence[str]) -> list[Value]:
    reported, expected, review = fields["reported"], fields["expected"], fields["review"]
    earlier = fields["earlier_review"]
    values = {
        **fields,
        "difference": None if None in (reported, expected) else EXACT.subtract(reported, expected),
        "review": review and review.state,
        "reviewed_by": review and review.by,
        "review_note": review and review.note,
        "earlier_review": earlier and phrases.earlier_decision(earlier),
        "dimensions": "; ".join(map("=".join, (fields["dimensions"] or {}).items())),
    }
    if fields["decimals"] not in (None, "INF"):
        values["decimals"] = int(fields["decimals"])  # as text, -3 would pass for a formula
    return [values.get(name) for name in columns]


def workbook(result: AuditResult) -> list[Sheet]:
    coverage = ("rule", "title", "status", "checks", "findings", "reason", "skipped", "why_skipped")
    return [
        findings_sheet(result),
        Sheet("Coverage", coverage, _coverage(result)),
        Sheet("Filing", ("item", "value"), _about(result)),
    ]


def _coverage(result: AuditResult) -> Iterator[list[Value]]:
    failed = [f.case.rule for f in result.findings if f.verdict == "violation"]
    for rule in result.rules:
        yield [
            *(rule.rule, rule.title, phrases.rule_status(rule), rule.checked),
            *(failed.count(rule.rule), rule.reason, sum(skip.count for skip in rule.skipped)),
            "; ".join(f"{skip.count}: {skip.reason}" for skip in rule.skipped),
        ]


def _about(result: AuditResult) -> list[tuple[str, Value]]:
    filing, versions = result.filing, result.versions
    return [
        ("Company", filing.entity),
        ("Outcome", phrases.outcome(result)),
        ("CIK", filing.cik),
        ("Form", filing.form),
        ("Period end", filing.period_end),
        ("Source", filing.source),
        ("SHA-256", filing.sha256),
        ("Rules", versions.rules),
        ("Taxonomy", versions.taxonomy),
        ("DQC lists", phrases.list_releases(versions) or "none used"),
        ("AuditFlow", versions.auditflow),
        *(("Warning", warning) for warning in result.warnings),
    ]
