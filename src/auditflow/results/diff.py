"""What changed between two audits, such as those of a filing and its amendment."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Literal

from auditflow.results.audit import MAX_SUBJECTS, AuditResult, FilingSummary, RuleResult
from auditflow.results.base import Result
from auditflow.results.coverage import UntiedNumber
from auditflow.results.evidence import FactView
from auditflow.results.finding import Finding
from auditflow.results.history import HISTORY_RULE
from auditflow.results.number_changes import NumberChange, NumberChanges, number_changes
from auditflow.results.review import OUTDATED
from auditflow.results.validators import Acceptance
from auditflow.rules.catalog import is_tie, is_validator


class Remaining(Result):
    old: Finding
    new: Finding

    @property
    def is_reopened(self) -> bool:
        """Open, though it was waived in another state."""
        earlier = self.new.earlier_review
        was_waived = not self.old.is_open or (earlier is not None and earlier.state == "waived")
        return self.new.is_open and was_waived


class Diff(Result):
    schema_version: Literal[1] = 1
    old: FilingSummary
    new: FilingSummary
    acceptance: Acceptance | None = None  # of the new one
    warnings: list[str]
    fixed: list[Finding]
    introduced: list[Finding]
    remaining: list[Remaining]
    not_rechecked: list[Finding]  # gone, but the new audit skipped them or left their rule undone
    unchecked_rules: list[str]  # of either audit, that the new one did not check in full
    numbers: NumberChanges | None = None  # None where an earlier release stored a side

    @property
    def exit_status(self) -> int:
        """1 if an open finding is new, or has outgrown its waiver; 3 if one may be unseen."""
        if any(f.is_open for f in self.introduced) or any(p.is_reopened for p in self.remaining):
            return 1
        return 3 if self.unchecked_rules or self.not_rechecked else 0


def compare(old: AuditResult, new: AuditResult) -> Diff:
    """Violations are matched by their keys, and failed ties also by their figures."""
    unmatched: dict[str, list[Finding]] = defaultdict(list)
    for finding in _violations(old):
        unmatched[finding.key].append(finding)
    introduced, remaining = [], []
    for finding in _violations(new):
        if earlier := unmatched[finding.key]:
            remaining.append(Remaining(old=earlier.pop(0), new=finding))
        else:
            introduced.append(finding)
    gone = [finding for findings in unmatched.values() for finding in findings]
    for finding in [finding for finding in gone if is_tie(finding.case.rule)]:
        if same := next((other for other in introduced if _is_one_fault(finding, other)), None):
            remaining.append(Remaining(old=finding, new=same))
            gone.remove(finding)
            introduced.remove(same)
    checked, rules = _checked_in_full(new), {rule.rule: rule for rule in new.rules}
    fixed, not_rechecked = [], []
    # A validator says nothing more of a tag, or a link, that it can no longer make out.
    may_mask = any(
        is_validator(f.case.rule) and f.fact is None and f.severity == "error" for f in introduced
    )
    for finding in gone:
        number = finding.case.rule
        where = finding.statement, finding.label, finding.period
        if (
            number in checked
            and _is_comparable(finding, old, new)
            and not skips(rules[number], *where)
            and not (is_validator(number) and may_mask)
            and (not is_tie(number) or _is_settled(finding, new))
        ):
            fixed.append(finding)
        else:
            not_rechecked.append(finding)
    return Diff(
        old=old.filing,
        new=new.filing,
        acceptance=new.acceptance,
        warnings=_warnings(old, new, introduced, fixed),
        numbers=old.numbers and new.numbers and number_changes(old.numbers, new.numbers),
        fixed=fixed,
        introduced=introduced,
        remaining=remaining,
        not_rechecked=not_rechecked,
        unchecked_rules=sorted({rule.rule for rule in (*old.rules, *new.rules)} - checked),
    )


def skips(rule: RuleResult, statement: str | None, label: str | None, period: str | None) -> bool:
    """Whether the rule lists this statement or line among its skips, or has too many to list."""
    return any(
        statement in skip.subjects
        or label in skip.subjects
        or skip.count > len(skip.subjects) >= MAX_SUBJECTS
        for skip in rule.skipped
        if period is None or not skip.periods or period in skip.periods
    )


def _violations(result: AuditResult) -> list[Finding]:
    return [finding for finding in result.findings if finding.verdict == "violation"]


def _tags(finding: Finding) -> set[Hashable]:
    """Its focus and its total. As a wrong value changes, so may the figure that is blamed."""
    figures = finding.focus, finding.arithmetic and finding.arithmetic.total
    return {tag_of(figure) for figure in figures if figure}


def tag_of(figure: FactView | UntiedNumber | Finding | NumberChange) -> Hashable:
    return figure.concept, figure.period, frozenset((figure.dimensions or {}).items())


def _is_one_fault(old: Finding, new: Finding) -> bool:
    return not _tags(old).isdisjoint(_tags(new))


def _is_settled(finding: Finding, new: AuditResult) -> bool:
    """A sum that still fails may only have become too doubtful to be a finding."""
    if any(_is_one_fault(finding, other) for other in (*new.findings, *new.observations)):
        return False
    if not (finding.arithmetic and (focus := finding.focus) and new.coverage):
        return True
    values = [n.value for n in new.coverage.untied if tag_of(n) == tag_of(focus)]
    return not values or focus.expected in values


def _is_comparable(finding: Finding, old: AuditResult, new: AuditResult) -> bool:
    """A number's fault goes away too in a mere cover, and a difference from an earlier filing when
    that filing is left out."""
    if finding.reported is not None and new.coverage and not new.coverage.numbers:
        return False
    return finding.case.rule != HISTORY_RULE or _earlier(old) <= _earlier(new)


def _earlier(result: AuditResult) -> set[str]:
    return {record.sha256 for record in result.previous}


def _checked_in_full(result: AuditResult) -> set[str]:
    return {r.rule for r in result.rules if not r.is_incomplete}


def _warnings(
    old: AuditResult, new: AuditResult, introduced: list[Finding], fixed: list[Finding]
) -> list[str]:
    warnings = []
    if (old.filing.cik or "").lstrip("0") != (new.filing.cik or "").lstrip("0"):
        warnings.append("The filings are of different companies, so no finding can remain.")
    elif old.filing.period_end != new.filing.period_end:
        warnings.append(
            "The filings end different periods: a finding may be gone only because "
            "its period is no longer reported."
        )
    if (old.versions.auditflow, old.versions.rules) != (new.versions.auditflow, new.versions.rules):
        warnings.append("The audits were made by different versions, which may explain a change.")
    if unseen := sorted({finding.case.rule for finding in introduced} - _checked_in_full(old)):
        warnings.append(
            f"The old audit did not fully check {', '.join(unseen)}: "
            "what is introduced there may have been there before."
        )
    if _earlier(old) != _earlier(new):
        warnings.append("The audits were compared with different earlier filings.")
    if not (old.numbers and new.numbers):
        warnings.append(
            "Numbers were not compared: an earlier release did not store them. "
            "Audit that filing again."
        )
    return warnings + [warning for warning in new.warnings if warning.startswith(OUTDATED)]
