"""A result as tables, for CSV and XLSX."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from auditflow.report import phrases, signing
from auditflow.report.edits import ListedRepair, listed_repairs
from auditflow.report.focus import shown
from auditflow.report.spreadsheets import Sheet, Value
from auditflow.results import AuditResult, Cause, Finding
from auditflow.results.base import Result
from auditflow.results.causes import findings_of
from auditflow.results.coverage import Coverage
from auditflow.results.problems import folded
from auditflow.xbrl.amounts import EXACT

# What an accountant reads comes first. The names are those of the JSON.
_COLUMNS = (
    *("entity", "form", "period_end", "rule", "statement", "label", "members", "period", "unit"),
    *("reported", "expected", "difference", "message", "review", "reviewed_by", "review_note"),
    *("verdict", "fused_verdict", "trust", "conflict", "needs_review"),
    *("concept", "dimensions", "decimals", "cik", "id", "key", "source", "sha256"),
)
_OF_FOCUS = ("label", "concept", "period", "dimensions", "value", "expected")
# Last, so that no released column moves.
_RANKING = ("severity", "impact", "problem", *(f"focus_{name}" for name in _OF_FOCUS))
_ADDED = ("reviewed_at", "reviewer_identity", "rule_title", "repair", "repair_evidence")
STORED_COLUMNS = (
    *(*_COLUMNS, "run", "earlier_review", *_RANKING),
    *(*_ADDED, "cause", "assignee", "draft", "draft_is_current"),
)
_REPORT_COLUMNS = (
    *(*_COLUMNS, "file", "line", "cause", "earlier_review", *_RANKING, "validators"),
    *_ADDED,
)
_IN_BRIEF = ("rule", "statement", "label", "members", "period", "unit", "reported", "expected")
_EDIT_COLUMNS = (
    *("repair", "evidence", "file", "line", "tag_id", "subject", "what", "before", "after"),
    *("changes_printed_figure", "cause", "findings"),
)


def stored_row(finding: Result) -> list[Value]:
    """For a finding as the store exports it, with its filing's fields among its own."""
    fields = vars(finding)
    return _row(fields | _repair(fields["best_cause"], fields["id"]), STORED_COLUMNS)


def _repair(cause: Cause | None, finding: str) -> dict[str, Value]:
    if cause is None:
        return {}
    stays = "; the finding has another fault too" if finding in cause.reduces else ""
    return {
        "cause": cause.message,
        "repair": "; ".join(cause.changes),
        "repair_evidence": ListedRepair(cause, []).standing + stays,
    }


def findings_sheet(result: AuditResult, findings: Iterable[Finding]) -> Sheet:
    best = {id: c for c in reversed(result.causes) for id in findings_of(c)}
    titles = {rule.rule: rule.title for rule in result.rules}
    rows = []
    for finding in findings:
        place = vars(finding.location) if finding.location else {}
        more = {
            "members": phrases.members(finding, finding.dimensions),
            "rule_title": titles.get(finding.case.rule),
            **_repair(best.get(finding.id), finding.id),
            "validators": " ".join(map(phrases.validator_opinion, finding.validators)) or None,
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
        "reviewed_at": review and review.at.isoformat(timespec="seconds"),
        "reviewer_identity": review and (review.identity or "typed"),
        "earlier_review": earlier and phrases.earlier_decision(earlier),
        "dimensions": _dimensions(fields["dimensions"]),
    }
    if focus := fields["focus"]:
        values |= {f"focus_{name}": getattr(focus, name) for name in _OF_FOCUS} | {
            "focus_dimensions": _dimensions(focus.dimensions),
            "focus_value": focus.value and Decimal(focus.value),
            "focus_expected": focus.expected and Decimal(focus.expected),
        }
    if fields["decimals"] not in (None, "INF"):
        values["decimals"] = int(fields["decimals"])  # as text, -3 would pass for a formula
    return [values.get(name) for name in columns]


def _dimensions(dimensions: Mapping[str, str] | None) -> str:
    return "; ".join(map("=".join, (dimensions or {}).items()))


def _briefly(finding: Finding, columns: Sequence[str], **more: Value) -> list[Value]:
    finding = shown(finding)
    members = phrases.members(finding, finding.dimensions)
    return _row(vars(finding) | more | {"members": members}, columns)


def workbook(result: AuditResult) -> list[Sheet]:
    """It is for people, so a finding's line and amounts are those of its focus."""
    coverage = ("rule", "title", "status", "checks", "findings", "reason", "skipped", "why_skipped")
    return [
        findings_sheet(result, map(shown, result.findings)),
        Sheet("Coverage", (*coverage, "observed"), _coverage(result)),
        Sheet("Filing", ("item", "value"), _about(result)),
        _problems(result),
        _observations(result),
        *(_tied(result.coverage) if result.coverage else ()),
        Sheet("Edits", _EDIT_COLUMNS, _edits(result)),
        *signing.sheets(result.sign_offs),
    ]


def _edits(result: AuditResult) -> Iterator[list[Value]]:
    for repair in listed_repairs(result):
        cause = repair.cause
        for change in repair.changes:
            place = vars(change.location).values() if change.location else (None, None, None)
            yield [
                *(cause.id, repair.standing, *place, change.subject, change.what),
                *(change.before, change.after, change.changes_figure),
                *(cause.message, ", ".join(findings_of(cause))),
            ]


def _problems(result: AuditResult) -> Sheet:
    columns = ("severity", "findings", "open", "impact", *_IN_BRIEF, "message", "problem")
    rows = (
        _briefly(found[0], columns, findings=len(found), open=sum(f.is_open for f in found))
        for found in folded(result.findings)
    )
    return Sheet("Problems", columns, rows)


def _observations(result: AuditResult) -> Sheet:
    columns = (*_IN_BRIEF, "message", "reason", "probability", "id")
    rows = (_briefly(o, columns, probability=round(o.probability, 4)) for o in result.observations)
    return Sheet("Observations", columns, rows)


def _tied(coverage: Coverage) -> Iterator[Sheet]:
    counts = [(s.title, s.kind, s.numbers, s.tied) for s in coverage.statements]
    yield Sheet(
        "Tied by statement",
        ("statement", "kind", "numbers", "tied", "percent_tied"),
        (
            (title, kind, numbers, tied, 100 * tied // max(numbers, 1))
            for title, kind, numbers, tied in (
                *counts,
                ("All", "", coverage.numbers, coverage.tied),
            )
        ),
    )
    yield Sheet(
        "Not tied",
        ("concept", "period", "dimensions", "value", "fact"),
        (
            (n.concept, n.period, _dimensions(n.dimensions), Decimal(n.value), n.fact)
            for n in coverage.untied
        ),
    )


def _coverage(result: AuditResult) -> Iterator[list[Value]]:
    failed = [f.case.rule for f in result.findings if f.verdict == "violation"]
    for rule in result.rules:
        yield [
            *(rule.rule, rule.title, phrases.rule_status(rule), rule.checked),
            *(failed.count(rule.rule), rule.reason, sum(skip.count for skip in rule.skipped)),
            "; ".join(f"{skip.count}: {skip.reason}" for skip in rule.skipped),
            rule.observed,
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
        *([("EDGAR", result.acceptance.message)] if result.acceptance else ()),
        *(("Validator", phrases.validator_run(run)) for run in result.validators),
        *(("Compared with", phrases.earlier(source)) for source in result.previous),
        *(
            ("Not checked", text)
            for text in (result.coverage.not_checked if result.coverage else ())
        ),
        *(("Warning", warning) for warning in result.warnings),
    ]
