"""Which of an audit's repairs to make."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from auditflow.errors import UsageError
from auditflow.results import AuditResult, Cause
from auditflow.results.causes import findings_of
from auditflow.results.changes import wants_repair
from auditflow.results.edits import ArcEdit, FactEdit

_MAX_OFFERED = 5  # unless more than these come first; `explain` lists the rest


class Choice(NamedTuple):
    named: Sequence[str] = ()  # ids of repairs or of findings, or their starts
    singled_out: bool = False
    # Picks one of a group's repairs, or none.
    ask: Callable[[AuditResult, list[Cause]], Cause | None] | None = None

    @property
    def goes_on(self) -> bool:
        """Whether the copy's repairs are wanted too: one slip can hide another."""
        return self.singled_out or self.ask is not None


def named_repair(result: AuditResult, name: str) -> Cause:
    """A finding stands for its first repair."""
    start = name.strip().lower()
    causes = {cause.id: cause for cause in result.causes if start and cause.id.startswith(start)}
    findings = [f.id for f in result.findings if start and f.id.startswith(start)]
    if len(ids := [*causes, *findings]) > 1 and start not in causes:
        raise UsageError(f"{name} is the start of {', '.join(ids)}; give more of the id")
    if not ids:
        raise UsageError(
            f"no repair or finding of this filing has the id {name!r}; take one from "
            "`auditflow explain`, with the same file and options"
        )
    if causes:
        return causes[ids[0]]
    if not (repairs := [c for c in result.causes if findings[0] in findings_of(c)]):
        raise UsageError(f"finding {findings[0]} has no repair; correct it by hand")
    best = min(cause.rank for cause in repairs)
    first, *tied = (cause for cause in repairs if cause.rank == best)
    if tied:
        raise UsageError(
            f"the evidence cannot tell the repairs of finding {findings[0]} apart; "
            f"name one of {', '.join(cause.id for cause in (first, *tied))}"
        )
    return first


def offered(result: AuditResult) -> Iterator[list[Cause]]:
    """Each group's repairs, or just the one that is singled out."""
    wanted = {finding.id for finding in result.findings if wants_repair(finding)}
    for group in result.cause_groups:
        own = (cause for cause in result.causes if cause.group == group.number)
        causes = [cause for cause in own if wanted & {*findings_of(cause)}]
        if causes:
            yield [cause for cause in causes if cause.singled_out][:1] or causes


def shortlist(causes: Sequence[Cause]) -> list[Cause]:
    """Those of a group's repairs that a person is asked about."""
    return [cause for n, cause in enumerate(causes) if n < _MAX_OFFERED or cause.rank == 1]


def signature(cause: Cause) -> Hashable:
    """The same for a repair of the original and of a copy, whose ids and lines differ."""
    return tuple(edit.model_dump_json(include={"before", "after"}) for edit in cause.edits)


def touched(cause: Cause) -> set[Hashable]:
    """The tags, relationships and concepts that a repair changes, here or in a later copy."""
    found: set[Hashable] = set()
    for edit in cause.edits:
        if isinstance(edit, FactEdit):
            is_filed = edit.location and edit.tag
            place = edit.location and edit.tag and (edit.location.file, edit.tag.index)
            found.add(place if is_filed else edit.after.model_dump_json(exclude={"value"}))
        elif isinstance(edit, ArcEdit):
            found.update(
                (a.arcrole, a.role, a.source, a.target) for a in (edit.before, edit.after) if a
            )
        else:
            found.update((edit.before, edit.after))
    return found
