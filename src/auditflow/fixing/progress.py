"""What became of a filing's findings in its copy. One that is merely gone is not fixed."""

from collections.abc import Sequence
from typing import NamedTuple

from auditflow.fixing.audited import Audited, case_after, is_hidden
from auditflow.results import Cause, Finding
from auditflow.results.diff import compare
from auditflow.rules.catalog import is_tie, is_validator


class Progress(NamedTuple):
    fixed: list[Finding]
    hidden: list[Finding]  # gone, though nothing shows that they are mended
    worse: list[Finding]  # the copy's, whose gaps have grown


def progress(old: Audited, new: Audited, made: Sequence[Cause]) -> Progress:
    diff = compare(old.result, new.result)
    remaining = {pair.old.id for pair in diff.remaining}
    introduced = {finding.case.as_case() for finding in diff.introduced}
    cleared = {finding.id for finding in diff.fixed}
    meant = {id for cause in made for id in cause.resolves}
    may_drop_sums = any(e.kind not in ("value", "scale", "sign") for c in made for e in c.edits)
    found = Progress([], [], [p.new for p in diff.remaining if _has_grown(p.old, old, new)])
    for finding in old.result.findings:
        case, rule = case_after(finding, made), finding.case.rule
        if finding.verdict != "violation" or finding.id in remaining or case in introduced:
            continue
        if check := new.check(case):
            is_fixed = check.outcome in ("consistent", "skipped") and not is_hidden(check)
        elif is_tie(rule) and new.holds(old.check(finding.case.as_case()), old):
            is_fixed = True  # a tie that holds is put on its total, and so has another case
        elif finding.arithmetic and may_drop_sums and finding.id not in meant:
            is_fixed = False
        else:  # many rules make a check only of what is wrong
            is_fixed = finding.id in cleared or _is_as_complete(rule, old, new)
        (found.fixed if is_fixed else found.hidden).append(finding)
    return found


def _has_grown(finding: Finding, old: Audited, new: Audited) -> bool:
    before, after = (each.check(finding.case.as_case()) for each in (old, new))
    if not (before and after and before.relation and after.relation):
        return False
    return after.relation.difference > before.relation.difference


def _is_as_complete(number: str, old: Audited, new: Audited) -> bool:
    """A rule that lacks a list found the fault without it, and would have found it again."""
    before, after = (next(r for r in each.result.rules if r.rule == number) for each in (old, new))
    is_rule = not (is_tie(number) or is_validator(number))
    return is_rule and (before.reason, before.skipped) == (after.reason, after.skipped)
