"""Wording that every format of the report shares."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from pathlib import PurePath

from auditflow.environment.presentation import plain_label
from auditflow.results import AuditResult, Cause, Finding, RuleResult, Versions
from auditflow.results.evidence import Arithmetic, FactView, Location
from auditflow.results.review import EarlierReview, Review

MAX_LISTED = 5  # more rule numbers than this are noise in a one-line outcome


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(clause: str | None) -> str:
    """Errors and reasons are written to follow a colon. One may start with a file's name."""
    if not clause:
        return ""
    start = clause[0].upper() if clause.partition(" ")[0].isalpha() else clause[0]
    return f"{start}{clause[1:].rstrip('.')}."


def period(text: str | None) -> str:
    return (text or "").replace("/", " to ")


def file_name(source: str) -> str:
    return PurePath(source).name or source


def place(location: Location) -> str:
    tag = f', id="{location.id}"' if location.id else ""
    if location.id and len(location.id) > 40:  # some software's differ only at the end
        tag = f', id ending "{location.id[-24:]}"'
    return f"{location.file}, line {location.line}{tag}"


def members(finding: Finding, dimensions: Mapping[str, str] | None) -> str:
    names = (finding.labels.get(member, member) for member in (dimensions or {}).values())
    return ", ".join(map(plain_label, names))


def part_label(finding: Finding, fact: FactView, dated: Callable[[str], str] = period) -> str:
    """A fact, by what sets it apart from the finding's own."""
    own = {} if fact.fact == finding.fact else finding.dimensions or {}
    named = members(finding, {a: m for a, m in fact.dimensions.items() if own.get(a) != m})
    when = "" if fact.period == finding.period else dated(fact.period)
    label = "" if fact.concept == finding.concept and (named or when) else fact.label
    return ", ".join(filter(None, (label, named, when)))


def bound(finding: Finding) -> str:
    """What goes before the expected amount, where that is a limit."""
    sums = finding.arithmetic
    if sums and sums.total.fact != finding.fact:  # then it is a part, bounded from the other side
        return {">=": "at most", "<=": "at least"}.get(sums.comparison, "")
    return limit(sums) if sums and finding.expected == Decimal(sums.computed) else ""


def limit(sums: Arithmetic) -> str:
    return {">=": "at least", "<=": "at most"}.get(sums.comparison, "")


def total_label(finding: Finding, sums: Arithmetic) -> str:
    """Some rules report a finding on another fact than the one that their arithmetic tests."""
    return "Reported" if sums.total.fact == finding.fact else f"Reported: {sums.total.label}"


def causes_of(result: AuditResult, finding: Finding) -> list[Cause]:
    """Best first."""
    return [cause for cause in result.causes if finding.id in cause.resolves]


def decision(review: Review) -> str:
    state = review.state.replace("_", " ")
    return f"{state} by {review.by} on {review.at:%Y-%m-%d}: {review.note}"


def earlier_decision(review: EarlierReview) -> str:
    return f"Changed since it was reviewed. {review.change} The decision then: {decision(review)}"


def list_releases(versions: Versions) -> str:
    """The releases of the DQC's lists. The JSON says which file is of which."""
    return ", ".join(sorted(set(versions.lists.values())))


def rule_status(rule: RuleResult) -> str:
    partly = rule.status == "failed" and rule.reason
    return "failed, not fully checked" if partly else rule.status.replace("_", " ")


def outcome(result: AuditResult) -> str:
    violations = [finding for finding in result.findings if finding.verdict == "violation"]
    waived = sum(not finding.is_open for finding in violations)
    return tally(result, len(violations), waived)


def tally(result: AuditResult, violations: int, waived: int) -> str:
    """The outcome, where the findings are counted but not at hand."""
    unchecked = [r.rule for r in result.rules if r.is_incomplete]
    if violations:
        text = count(violations, "finding") + (f", {waived} waived." if waived else ".")
    elif unchecked:
        text = "No findings, but the check is incomplete."
    elif result.findings:
        text = "No findings: what was checked is consistent."
    elif checks := sum(rule.checked for rule in result.rules):
        text = f"No findings in {count(checks, 'check')}."
    else:
        text = "Nothing was checked: none of the rules applies to this filing."
    if len(unchecked) == len(result.rules) > MAX_LISTED:
        text += " No rule was fully checked."
    elif unchecked:
        text += f" Not fully checked: rule{'s' * (len(unchecked) > 1)} {', '.join(unchecked)}."
    return text
