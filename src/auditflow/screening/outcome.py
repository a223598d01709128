"""The summary that a screening keeps of each filing. Whole results would fill the memory."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

from auditflow.report.brief import Brief
from auditflow.results import AuditResult, FilingSummary, failing
from auditflow.results.nothing_checked import checked_nothing
from auditflow.results.severity import Severity

_WORST_FIRST = (2, 1, 3, 0)


class FilingOutcome(NamedTuple):
    source: str
    exit_status: int
    error: str | None = None
    filing: FilingSummary | None = None
    findings: tuple[tuple[str, int], ...] = ()  # the open ones, by rule, most first
    to_review: int = 0
    waived: int = 0
    unchecked: tuple[str, ...] = ()  # the rules that apply but were not fully checked
    checked_nothing: bool = False
    skipped: bool = False  # its result came from the store
    status_on_errors: int = 2  # its exit status if warnings do not count
    brief: Brief = Brief()

    @classmethod
    def of(cls, result: AuditResult, skipped: bool) -> Self:
        violations = [finding for finding in result.findings if finding.verdict == "violation"]
        still_open = [finding for finding in violations if finding.is_open]
        return cls(
            result.filing.source,
            result.exit_status,
            filing=result.filing,
            findings=tuple(Counter(f.case.rule for f in still_open).most_common()),
            to_review=sum(finding.needs_review for finding in still_open),
            waived=len(violations) - len(still_open),
            unchecked=tuple(r.rule for r in result.rules if r.is_incomplete),
            checked_nothing=checked_nothing(result),
            skipped=skipped,
            status_on_errors=failing.exit_status(result, "error"),
            brief=Brief.of(result),
        )

    @property
    def open_findings(self) -> int:
        return sum(number for _, number in self.findings)


def exit_status(outcomes: Iterable[FilingOutcome], fail_on: Severity = "warning") -> int:
    statuses = (o.status_on_errors if fail_on == "error" else o.exit_status for o in outcomes)
    return min(statuses, key=_WORST_FIRST.index)


def ranked(outcomes: Iterable[FilingOutcome]) -> list[FilingOutcome]:
    """Failures first, since nothing in them was checked; then by the worst finding."""
    return sorted(
        outcomes,
        key=lambda o: (
            _WORST_FIRST.index(o.exit_status),
            -o.brief.importance,
            -o.open_findings,
            -o.to_review,
            -len(o.unchecked),
            o.source,
        ),
    )
