"""The little of a result that a list of many filings shows."""

from typing import NamedTuple, Self

from auditflow.report import phrases
from auditflow.report.focus import shown
from auditflow.report.shares import Share, by_face_statement
from auditflow.results import AuditResult, Finding
from auditflow.results.problems import folded, importance


class Brief(NamedTuple):
    importance: float = 0.0  # of its first open finding
    problems: tuple[tuple[str, str], ...] = ()  # those with an open finding: name, and a line
    observations: int = 0
    shares: tuple[Share, ...] = ()
    acceptance: str = "not_checked"
    has_coverage: bool = False  # an earlier release's result has none

    @classmethod
    def of(cls, result: AuditResult) -> Self:
        problems = folded(finding for finding in result.findings if finding.is_open)
        firsts = (problem[0] for problem in problems)
        return cls(
            max((importance(f.verdict, f.severity, f.impact) for f in firsts), default=0.0),
            tuple((problem[0].problem, _in_a_line(problem)) for problem in problems),
            len(result.observations),
            tuple(by_face_statement(result.coverage.statements if result.coverage else ())),
            result.acceptance.verdict if result.acceptance else "not_checked",
            result.coverage is not None,
        )


def _in_a_line(problem: list[Finding]) -> str:
    first = shown(problem[0])
    about = (
        f"{first.severity} under {first.case.rule}: {first.label or first.statement or first.rule}",
        phrases.impact(first.impact),
        phrases.count(len(problem), "finding") if problem[1:] else "",
    )
    return "; ".join(filter(None, about))
