"""What repairs broke, by the audits of a filing before and after them."""

from collections.abc import Iterator, Sequence

from auditflow.causes.proof import fault_of
from auditflow.causes.ties import Ties, tie_key
from auditflow.environment.duplicates import aspects
from auditflow.fixing.audited import Audited, case_after, is_hidden
from auditflow.results import Cause
from auditflow.results.diff import compare
from auditflow.results.edits import FactEdit
from auditflow.rules.catalog import OFFICIAL, is_tie
from auditflow.rules.model import Check
from auditflow.rules.tieout.discrepancies import discrepancies
from auditflow.rules.wording import name_fact
from auditflow.xbrl.amounts import grouped


def breakages(old: Audited, new: Audited, causes: Sequence[Cause]) -> Iterator[str]:
    """Why these repairs, which made `new` of `old`, cannot all be kept."""
    if unread := new.env.filing.unread[len(old.env.filing.unread) :]:
        yield f"a part of the copy cannot be read: {unread[0]}"
    yield from _misread(new, causes)
    yield from _new_findings(old, new, causes)
    yield from _broken_ties(old, new)
    yield from _unchecked(old, new, causes)


def _misread(new: Audited, causes: Sequence[Cause]) -> Iterator[str]:
    facts = {(fact.file, fact.tag_index): fact for fact in new.env.filing.facts}
    for edit in (edit for cause in causes for edit in cause.edits):
        if isinstance(edit, FactEdit) and edit.location and edit.tag:
            fact, meant = facts.get((edit.location.file, edit.tag.index)), edit.after
            if not fact or (fact.value, str(fact.period)) != (meant.value, meant.period):
                value = "nil" if meant.value is None else grouped(meant.value)
                yield f"the tag as written does not read as {value} for {meant.period}"


def _new_findings(old: Audited, new: Audited, causes: Sequence[Cause]) -> Iterator[str]:
    meant = {id for cause in causes for id in cause.resolves}
    others = (f for f in old.result.findings if f.verdict == "violation" and f.id not in meant)
    carried = {case_after(finding, causes) for finding in others}
    for finding in compare(old.result, new.result).introduced:
        case = finding.case.as_case()
        if case not in carried and not _was_no_better(old, new.check(case)):
            yield f"it brings a new finding, under {finding.rule}: {finding.message}"


def _was_no_better(old: Audited, check: Check | None) -> bool:
    """It may have failed all along: on another of its figures, or as a part of another finding."""
    if not (check and (relation := check.relation)):
        return False
    if is_tie(check.case.rule):
        ties = (tie for each in discrepancies(old.env) for tie in each.checks)
        same = [tie for tie in ties if tie_key(tie) == tie_key(check)]
    else:
        checks = old.swept(check.case.rule).checks.values()
        same = [each for each in checks if fault_of(each, {}) == fault_of(check, {})]
    return any(each.relation and relation.difference <= each.relation.difference for each in same)


def _broken_ties(old: Audited, new: Audited) -> Iterator[str]:
    # Facts keep their ids: an added one comes last.
    pairs = list(zip(old.env.filing.facts, new.env.filing.facts, strict=False))
    is_in_place = all(aspects(was) == aspects(now) for was, now in pairs)
    revalued = [now for was, now in pairs if now.value not in (was.value, None)]
    tie = Ties(old.env).broken(Ties(new.env), revalued if is_in_place else [])
    if tie and tie.relation:
        total = name_fact(old.env, tie.relation.total)
        yield f"it breaks a tie that held, under {tie.case.code}: that of {total}"


def _unchecked(old: Audited, new: Audited, causes: Sequence[Cause]) -> Iterator[str]:
    incomplete = {rule.rule for rule in old.result.rules if rule.is_incomplete}
    for rule in new.result.rules:
        if rule.is_incomplete and rule.rule not in incomplete:
            yield f"rule {rule.rule} can no longer be checked in full: {rule.reason}"
        for case, check in () if rule.rule in OFFICIAL else new.swept(rule.rule).checks.items():
            if check.outcome in ("skipped", "undecided") and _is_lost(old.check(case), check):
                yield f"rule {rule.rule} no longer checks {case.concept}: {check.message}"
    for cause in causes:
        own = (finding for finding in old.result.findings if finding.id in cause.resolves)
        checks = [new.check(case_after(finding, causes)) for finding in own]
        skips = [check.message for check in checks if check and is_hidden(check)]
        if skips and len(skips) == len(checks):
            yield f"it only hides its finding, which the rule now skips: {skips[0]}"


def _is_lost(old: Check | None, new: Check) -> bool:
    """Which ties are meant to hold is judged from the values, so a true repair changes that."""
    if old is None or old.outcome in ("skipped", "undecided"):
        return False
    is_rule = not is_tie(new.case.rule)
    return new.outcome == "undecided" or (
        old.outcome == "consistent" and is_rule and is_hidden(new)
    )
