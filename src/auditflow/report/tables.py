"""A result as tables, for CSV and XLSX."""

from collections.abc import Iterator
from decimal import Decimal

from auditflow.report import phrases
from auditflow.report.spreadsheets import Sheet, Value
from auditflow.results import AuditResult, FilingSummary, Finding
from auditflow.xbrl.amounts import EXACT

FINDING_COLUMNS = (
    *("company", "form", "period_end", "rule", "statement", "line_item", "members", "period"),
    *("unit", "reported", "expected", "difference", "message", "cause"),
    *("review", "reviewed_by", "review_note"),
    *("verdict", "fused_verdict", "trust", "conflict", "needs_review"),
    *("concept", "dimensions", "decimals", "file", "file_line", "cik", "id"),
)


def finding_row(filing: FilingSummary, finding: Finding, cause: str | None = None) -> list[Value]:
    review, location = finding.review, finding.location
    return [
        *(filing.entity or filing.source, filing.form, filing.period_end),
        *(finding.rule, finding.statement, finding.label),
        *(phrases.members(finding, finding.dimensions), finding.period, finding.unit),
        *(finding.reported, finding.expected, difference(finding), finding.message, cause),
        *((review.state, review.by, review.note) if review else (None, None, None)),
        *(finding.verdict, finding.fused_verdict, finding.trust, finding.conflict),
        *(finding.needs_review, finding.concept),
        "; ".join(map("=".join, (finding.dimensions or {}).items())),
        finding.decimals if finding.decimals in (None, "INF") else int(finding.decimals or 0),
        *((location.file, location.line) if location else (None, None)),
        *(filing.cik, finding.id),
    ]


def difference(finding: Finding) -> Decimal | None:
    """Reported less expected."""
    if finding.reported is None or finding.expected is None:
        return None
    return EXACT.subtract(finding.reported, finding.expected)


def findings_sheet(result: AuditResult) -> Sheet:
    best = {id: cause.message for cause in reversed(result.causes) for id in cause.resolves}
    rows = (finding_row(result.filing, f, best.get(f.id)) for f in result.findings)
    return Sheet("Findings", FINDING_COLUMNS, rows)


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
        ("AuditFlow", versions.auditflow),
        *(("Warning", warning) for warning in result.warnings),
    ]
