"""Causes in the terminal report."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from auditflow.report import phrases
from auditflow.report.grids import indented, rows
from auditflow.report.terminal import styled
from auditflow.results import AuditResult, Cause, CauseGroup, Finding
from auditflow.results.problems import folded

_BRIEF = 3  # lines of each kind, where the report is not in full
_FULL = 30

_Row = tuple[str, str | None]


def by_cause(result: AuditResult) -> Iterator[tuple[CauseGroup | None, list[Finding]]]:
    """Each group with its findings, and last the findings that are in none."""
    left = {finding.id: finding for finding in result.findings}
    ranks = {id: rank for rank, id in enumerate(left)}
    for group in sorted(
        result.cause_groups, key=lambda g: min(ranks.get(id, len(ranks)) for id in g.findings)
    ):
        if findings := [left.pop(id) for id in group.findings if id in left]:
            yield group, findings
    if left:
        yield None, list(left.values())


def problems_by_cause(result: AuditResult) -> list[tuple[CauseGroup | None, list[list[Finding]]]]:
    """Most important first, but problems whose first findings share a cause stay together."""
    groups = {id: group for group in result.cause_groups for id in group.findings}
    found: dict[int | str, tuple[CauseGroup | None, list[list[Finding]]]] = {}
    for problem in folded(result.findings):
        group = groups.get(problem[0].id)
        found.setdefault(group.number if group else problem[0].id, (group, []))[1].append(problem)
    return list(found.values())


def numbered(result: AuditResult) -> dict[str, int]:
    findings = (finding for _, findings in by_cause(result) for finding in findings)
    return {finding.id: number for number, finding in enumerate(findings, 1)}


def render_group(
    result: AuditResult, group: CauseGroup, numbers: Mapping[str, int], in_full: bool = False
) -> RenderableType:
    causes = [cause for cause in result.causes if cause.group == group.number]
    first = [cause for cause in causes if cause.rank == 1]
    limit = _FULL if in_full else _BRIEF
    word = {0: "No cause found for", 1: "Cause of"}.get(len(first), "Possible causes of")
    if len(first) == 1 and first[0].id and not first[0].singled_out:  # older results have no ids
        word = "Likeliest cause of"
    title = styled(f"{word} {_findings(group.findings, numbers)}", "bold cyan")
    body: list[RenderableType] = [styled(group.message)]
    if in_full:
        for cause in first:
            body += [Text(), styled(cause.message, "bold"), rows(_details(cause, numbers))]
        notes: list[_Row] = []
    else:
        notes = _listed("Either" if first[1:] else "Repair", [c.message for c in first], _FULL)
        if len(first) == 1 and first[0].location:
            notes.append(("Place", phrases.place(first[0].location)))
    notes += _listed("Less likely", [cause.message for cause in causes[len(first) :]], limit)
    if in_full:
        notes += _listed("Suspects", group.suspects, limit)
        notes += _listed("In conflict", group.core, limit)
        share = f"{group.slice_facts:,} of {phrases.count(result.filing.facts, 'fact')}"
        notes.append(("Scope", f"{share} bear on these checks" if group.slice_facts else None))
    if notes:
        body += [*([Text()] if in_full else []), rows(notes)]
    return Group(title, indented(Group(*body)))


def _details(cause: Cause, numbers: Mapping[str, int]) -> list[_Row]:
    cleared = [id for id in cause.resolves if id in numbers]
    proof = f"clear {_findings(cleared, numbers)}" if cleared else "clear nothing yet"
    mark = "; it changes a printed figure" if cause.changes_figure else ""
    paths = [" -> ".join(path.steps) for path in cause.paths]
    return [
        *_listed("Change", cause.changes, _FULL),
        ("Proof", f"With this repair the rules {proof}, and find nothing new."),
        ("Repair", f"{cause.id}{mark}" if cause.id else None),
        *_listed("Evidence", cause.evidence, _FULL),
        *_listed("Path", paths, _FULL),
    ]


def _listed(name: str, lines: Sequence[str], limit: int) -> list[_Row]:
    shown = [*lines[:limit], *([f"and {len(lines) - limit} more"] if lines[limit:] else [])]
    bullet = "- " if shown[1:] else ""
    return [("" if position else name, bullet + line) for position, line in enumerate(shown)]


def _findings(ids: Sequence[str], numbers: Mapping[str, int]) -> str:
    known = sorted({numbers[id] for id in ids if id in numbers})
    if len(known) > 2 and known[-1] - known[0] == len(known) - 1:
        return f"findings {known[0]} to {known[-1]}"
    *others, last = map(str, known)
    return f"findings {', '.join(others)} and {last}" if others else f"finding {last}"
