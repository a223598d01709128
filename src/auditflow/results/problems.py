"""What matters first: ordering findings, and telling which are repeats of one problem."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from auditflow.results.causes import CauseGroup
from auditflow.results.finding import Finding

F = TypeVar("F", bound=Finding)


def importance(verdict: str, severity: str, impact: float | None) -> float:
    """Violations before the rest, errors before warnings, then by impact. Stores keep this."""
    rank = 4 * (verdict == "violation") + 2 * (severity == "error")
    return rank + (impact / (1 + impact) if impact else 0.0)


def by_importance(findings: Iterable[F]) -> list[F]:
    return sorted(findings, key=lambda f: -importance(f.verdict, f.severity, f.impact))


def company_of(cik: str | None) -> str:
    return (cik or "").strip().lstrip("0")[:200]


def problem_of(company: str, rule: str, code: str, severity: str, concept: str | None) -> str:
    """A wrong number is a problem of its line. Bad modelling is a habit, with one remedy."""
    return f"{company}:{rule}:{concept}" if severity == "error" and concept else f"{company}:{code}"


def with_problem(finding: F, cik: str | None) -> F:
    """For a finding that an earlier release saved."""
    if finding.problem:
        return finding
    about = finding.case.rule, finding.rule, finding.severity, finding.concept
    return finding.model_copy(update={"problem": problem_of(company_of(cik), *about)})


def joined_by_cause(findings: Sequence[Finding], groups: Iterable[CauseGroup]) -> list[Finding]:
    """Findings of one rule that one repair clears are one problem, on whatever lines."""
    by_id = {finding.id: finding for finding in findings}
    joined: dict[str, str] = {}

    def root(problem: str) -> str:
        while problem in joined:
            problem = joined[problem]
        return problem

    for group in (group for group in groups if group.status == "explained"):
        firsts: dict[str, str] = {}
        for finding in (by_id[id] for id in group.findings if id in by_id):
            first = firsts.setdefault(finding.case.rule, finding.problem)
            kept, *others = sorted({root(first), root(finding.problem)})
            joined |= dict.fromkeys(others, kept)
    return [finding.model_copy(update={"problem": root(finding.problem)}) for finding in findings]


def folded(findings: Iterable[F]) -> list[list[F]]:
    """Each problem's findings, in order but open ones first: a waiver never stands for the rest."""
    problems: dict[str, list[F]] = {}
    for finding in sorted(findings, key=lambda f: not f.is_open):
        problems.setdefault(finding.problem or finding.id, []).append(finding)
    return list(problems.values())
