"""Audits that find nothing because they had nothing to look at."""

from auditflow.results.audit import AuditResult


def is_nothing_checked(checks: int, numbers: int | None) -> bool:
    """No rule made a check; or the filing is a mere cover, whose form alone can be checked.

    `numbers` is None where an earlier release made the audit.
    """
    return checks == 0 or numbers == 0


def checks_made(result: AuditResult) -> int:
    return sum(rule.checked for rule in result.rules)


def checked_nothing(result: AuditResult) -> bool:
    numbers = result.coverage.numbers if result.coverage else None
    return is_nothing_checked(checks_made(result), numbers)
