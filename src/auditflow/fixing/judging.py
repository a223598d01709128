"""Comparing the audit of a copy with the one before: what broke, and what is truly fixed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditflow.environment import Environment
from auditflow.results import AuditResult, Cause, Finding
from auditflow.results.diff import compare
from auditflow.results.edits import ConceptEdit, FactEdit
from auditflow.rules.catalog import OFFICIAL, find_rule, is_tie, is_validator
from auditflow.rules.model import Case, Check
from auditflow.rules.sweep import sweep
from auditflow.xbrl.amounts import grouped


class Audited(NamedTuple):
    env: Environment
    result: AuditResult

    def checks(self, rule: str) -> dict[Case, Check]:
        return sweep(self.env, find_rule(rule)).checks  # which the audit has made already

    def check(self, finding: Finding) -> Check | None:
        """Its own check of the case that a finding of either audit is on."""
        case = finding.case.as_case()
        return self.checks(case.rule).get(case) if case else None


def breakages(old: Audited, new: Audited, causes: Sequence[Cause]) -> Iterator[str]:
    """Why these repairs, which made `new` of `old`, cannot all be kept."""
    yield from _misread(new.env, causes)
    meant = {id for cause in causes for id in cause.resolves}
    others = (f for f in old.result.findings if f.verdict == "violation" and f.id not in meant)
    carried = {_renamed(finding, causes) for finding in others}
    for finding in compare(old.result, new.result).introduced:
        if finding.case.as_case() not in carried and not _was_no_better(
            old.check(finding), new.check(finding)
        ):
            yield f"it brings a new finding: {finding.message} [{finding.rule}]"
    for observation in new.result.observations:
        if (check := old.check(observation)) and check.outcome == "consistent":
            yield f"it breaks a tie that held: {observation.message} [{observation.rule}]"
    if unread := new.env.filing.unread[len(old.env.filing.unread) :]:
        yield f"a part of the copy cannot be read: {unread[0]}"
    incomplete = {rule.rule for rule in old.result.rules if rule.is_incomplete}
    for rule in new.result.rules:
        if rule.is_incomplete and rule.rule not in incomplete:
            yield f"rule {rule.rule} can no longer be checked in full: {rule.reason}"
        for case, check in () if rule.rule in OFFICIAL else new.checks(rule.rule).items():
            if _is_lost(old.checks(rule.rule).get(case), check):
                yield f"rule {rule.rule} no longer checks {case.concept}: {check.message}"
    for cause in causes:
        checks = [new.check(f) for f in old.result.findings if f.id in cause.resolves]
        skips = [check.message for check in checks if check and check.outcome == "skipped"]
        if skips and len(skips) == len(checks):
            yield f"it only hides its finding, which the rule now skips: {skips[0]}"


def _is_lost(old: Check | None, new: Check) -> bool:
    """Which ties are meant to hold is judged from the values, so a true repair changes that."""
    if old is None or old.outcome in ("skipped", "undecided"):
        return False
    if new.outcome == "skipped":
        return old.outcome == "consistent" and not is_tie(new.case.rule)
    return new.outcome == "undecided"


def _was_no_better(old: Check | None, new: Check | None) -> bool:
    """A tie may have failed all along, as a part of the finding that is now repaired."""
    if not (old and new and old.outcome == "violation" and old.relation and new.relation):
        return False
    return new.relation.difference <= old.relation.difference


def _misread(env: Environment, causes: Sequence[Cause]) -> Iterator[str]:
    """The edits whose tags do not say in the copy what they were meant to."""
    facts = {(fact.file, fact.tag_index): fact for fact in env.filing.facts}
    for edit in (edit for cause in causes for edit in cause.edits):
        if isinstance(edit, FactEdit) and edit.location and edit.tag:
            fact, meant = facts.get((edit.location.file, edit.tag.index)), edit.after
            if not fact or (fact.value, str(fact.period)) != (meant.value, meant.period):
                value = "nil" if meant.value is None else grouped(meant.value)
                yield f"the tag as written does not read as {value} for {meant.period}"


def gone(old: Audited, new: Audited, made: Sequence[Cause]) -> tuple[list[Finding], list[Finding]]:
    """The findings that are fixed, and those that may only be hidden."""
    diff = compare(old.result, new.result)
    remaining = {pair.old.id for pair in diff.remaining}
    introduced = {finding.case.as_case() for finding in diff.introduced}
    cleared = {finding.id for finding in diff.fixed}
    meant = {id for cause in made for id in cause.resolves}
    may_drop_sums = any(e.kind not in ("value", "scale", "sign") for c in made for e in c.edits)
    fixed: list[Finding] = []
    hidden: list[Finding] = []
    for finding in old.result.findings:
        case = _renamed(finding, made)
        if finding.verdict != "violation" or finding.id in remaining or case in introduced:
            continue
        if case and (check := new.checks(case.rule).get(case)):
            is_fixed = check.outcome == "consistent"
        elif finding.arithmetic and may_drop_sums and finding.id not in meant:
            is_fixed = False
        else:  # many rules make a check only of what is wrong
            is_fixed = finding.id in cleared or _is_as_complete(finding.case.rule, old, new)
        (fixed if is_fixed else hidden).append(finding)
    return fixed, hidden


def _renamed(finding: Finding, causes: Sequence[Cause]) -> Case | None:
    """Its case in a copy where these repairs have replaced concepts."""
    names = {e.before: e.after for c in causes for e in c.edits if isinstance(e, ConceptEdit)}
    if not (case := finding.case.as_case()):
        return None
    concept, axis, detail = (names.get(n or "", n) for n in (case.concept, case.axis, case.detail))
    pairs = sorted((names.get(a, a), names.get(m, m)) for a, m in case.dimensions)
    return case._replace(concept=concept, axis=axis, detail=detail, dimensions=tuple(pairs))


def _is_as_complete(number: str, old: Audited, new: Audited) -> bool:
    """A rule that lacks a list found the fault without it, and would have found it again."""
    before, after = (next(r for r in each.result.rules if r.rule == number) for each in (old, new))
    is_rule = not (is_tie(number) or is_validator(number))
    return is_rule and (before.reason, before.skipped) == (after.reason, after.skipped)
