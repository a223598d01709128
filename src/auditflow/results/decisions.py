"""Applying the team's decisions on failed ties: each is a finding, or only an observation."""

from collections import Counter
from collections.abc import Callable, Container, Mapping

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
    with_status = statuses_after(standing_for, cases)
    update = {
        "findings": [finding for finding in result.findings if not is_observation(finding)],
        "observations": [Observation(**vars(f), reason=_reason(f)) for f in observed],
        "rules": [with_status(rule) for rule in result.rules],
    }
    return result.model_copy(update=update)


def statuses_after(
    standing_for: Mapping[Case, Check], observed: Container[Case | None]
) -> Callable[[RuleResult], RuleResult]:
    """A rule fails only if one of its checks is part of a finding, its own or another rule's."""
    failed = {case: check for case, check in standing_for.items() if check.outcome == "violation"}
    explained = Counter(case.rule for case, check in failed.items() if check.case in observed)
    upheld = {case.rule for case, check in failed.items() if check.case not in observed}

    def with_status(rule: RuleResult) -> RuleResult:
        if not explained[rule.rule]:
            return rule
        status = "failed" if rule.rule in upheld else "undecided" if rule.reason else "passed"
        return rule.model_copy(update={"status": status, "observed": explained[rule.rule]})

    return with_status


def _reason(finding: Finding) -> str:
    """The weightiest of what the juniors' tools found against it."""
    results = (step.result for step in finding.trail if step.on_case and step.result)
    found = {i["says"]: i["weight"] for result in results for i in result.get("indicators", ())}
    against = sorted((says for says in found if found[says] < 0), key=found.__getitem__)
    return " ".join(against[:3]) or "The evidence does not settle whether this tie should hold."
