"""What a screening keeps of each filing: little, so that its memory stays level."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

from auditflow.results import AuditResult, FilingSummary

_WORST_FIRST = (2, 1, 3, 0)


class Outcome(NamedTuple):
    source: str
    exit_status: int
    error: str | None = None
    filing: FilingSummary | None = None
    findings: tuple[tuple[str, int], ...] = ()  # the open ones, by rule, most first
    to_review: int = 0
    waived: int = 0
    unchecked: tuple[str, ...] = ()  # rules
    checks: int = 0
    skipped: bool = False  # the store had it

    @classmethod
    def of(cls, result: AuditResult, skipped: bool) -> Self:
        violations = [finding for finding in result.findings if finding.verdict == "violation"]
        standing = [finding for finding in violations if finding.is_open]
        return cls(
            result.filing.source,
            result.exit_status,
            filing=result.filing,
            findings=tuple(Counter(f.case.rule for f in standing).most_common()),
            to_review=sum(finding.needs_review for finding in standing),
            waived=len(violations) - len(standing),
            unchecked=tuple(unchecked_rules(result)),
            checks=sum(rule.checked for rule in result.rules),
            skipped=skipped,
        )

    @property
    def open_findings(self) -> int:
        return sum(number for _, number in self.findings)


def exit_status(outcomes: Iterable[Outcome]) -> int:
    return min((outcome.exit_status for outcome in outcomes), key=_WORST_FIRST.index)


def ranked(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Failures first, since nothing in them was checked; then by open findings."""
    return sorted(
        outcomes,
        key=lambda o: (
            _WORST_FIRST.index(o.exit_status),
            -o.open_findings,
            -o.to_review,
            -len(o.unchecked),
            o.source,
        ),
    )


def unchecked_rules(result: AuditResult) -> dict[str, str]:
    """The rules that should have been checked in full and were not, with the reasons."""
    return {r.rule: r.reason for r in result.rules if r.reason and r.status != "not_applicable"}
