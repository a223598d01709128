"""The sentences that say how a question's checks came out."""

from auditflow.agents.questions.unchecked import listed
from auditflow.environment import Environment
from auditflow.results import AuditResult, Finding
from auditflow.rules.model import Verdict
from auditflow.tools.cases import failures_beyond


def elsewhere(env: Environment, result: AuditResult, with_ties: bool = True) -> str:
    """So that no reading of a question can hide a failed check."""
    others = len(failures_beyond(env, result, with_ties))
    findings = "1 finding" if others == 1 else f"{others:,} findings"
    return f" Outside this question, `auditflow audit` has {findings}." if others else ""


def subject_of(finding: Finding) -> str:
    column = f" for {finding.period.replace('/', ' to ')}" if finding.period else ""
    return (finding.label or finding.statement or "") + column


def verdict_on(result: AuditResult, gaps: list[str]) -> tuple[Verdict, str]:
    made = sum(rule.checked for rule in result.rules)
    failed = [finding for finding in result.findings if finding.verdict == "violation"]
    if rules := [r.rule for r in result.rules if r.is_incomplete]:
        gaps = [*gaps, f"Not fully checked: rule{'s' * (len(rules) > 1)} {', '.join(rules)}."]
    if failed:
        named = listed([subject_of(finding) for finding in failed])
        share = "The one check" if made == 1 else f"{len(failed):,} of the {made:,} checks"
        failing = f"{share} on this fail{'s' * (len(failed) == 1)}: {named}."
        return "violation", " ".join([failing, *gaps])
    if not made:
        return "undecided", " ".join(["It cannot be told: no rule made a check on this.", *gaps])
    if gaps:
        rest = "The one check made passes." if made == 1 else f"The {made:,} checks made pass."
        return "undecided", " ".join(["It cannot be told.", *gaps, rest])
    passing = "The one check on this passes." if made == 1 else f"All {made:,} checks on this pass."
    return "consistent", passing
