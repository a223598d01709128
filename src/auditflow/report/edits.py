"""An audit's repairs as a list of edits, for people who make them in another tool."""

from typing import NamedTuple

from auditflow.results import AuditResult, Cause
from auditflow.results.causes import findings_of
from auditflow.results.changes import Change, changes_of, wants_repair


class ListedRepair(NamedTuple):
    cause: Cause
    changes: list[Change]

    @property
    def standing(self) -> str:
        if self.cause.singled_out:
            return "singled out"
        return "one of several" if self.cause.tied else "likeliest, not singled out"


def listed_repairs(result: AuditResult) -> list[ListedRepair]:
    """The first repairs of open findings, with each group's alternatives together."""
    wanted = {finding.id for finding in result.findings if wants_repair(finding)}
    best = (cause for cause in result.causes if cause.rank == 1 and cause.edits)
    first = [cause for cause in best if wanted & {*findings_of(cause)}]
    first.sort(key=lambda cause: (not cause.singled_out, cause.group))
    return [ListedRepair(cause, changes_of(cause.edits)) for cause in first]
