"""Applying the team's decisions on failed ties: each is a finding, or only an observation."""

from collections import Counter
from collections.abc import Mapping

from auditflow.results.audit import AuditResult, RuleResult
from auditflow.results.finding import Finding, Observation
from auditflow.rules.catalog import is_tie
from auditflow.rules.model import Case, Check


def is_observation(finding: Finding) -> bool:
    is_failed_tie = is_tie(finding.case.rule) and finding.verdict == "violation"
    return is_failed_tie and finding.fused_verdict != "violation"


def decided(result: AuditResult, standing_for: Mapping[Case, Check]) -> AuditResult:
    """`standing_for` gives, for each check that did not pass, the one that the team took up."""
    observed = [finding for finding in result.findings if is_observation(finding)]
    observed.sort(key=lambda finding: -finding.probability)
    cases = {finding.case.as_case() for finding in observed}
    failed = {case: check for case, check in standing_for.items() if check.outcome == "violation"}
    explained = Counter(case.rule for case, check in failed.items() if check.case in cases)
    upheld = {case.rule for case, check in failed.items() if check.case not in cases}
    update = {
        "findings": [finding for finding in result.findings if not is_observation(finding)],
        "observations": [Observation(**vars(f), reason=_reason(f)) for f in observed],
        "rules": [
            _status(rule, explained[rule.rule], rule.rule in upheld) for rule in result.rules
        ],
    }
    return result.model_copy(update=update)


def _status(rule: RuleResult, observed: int, has_finding: bool) -> RuleResult:
    if not observed:
        return rule
    status = "failed" if has_finding else "undecided" if rule.reason else "passed"
    return rule.model_copy(update={"status": status, "observed": observed})


def _reason(finding: Finding) -> str:
    doubts = [a.summary for a in finding.auditors if a.verdict == "consistent"]
    return " ".join(doubts) or "The evidence does not settle whether this tie should hold."
