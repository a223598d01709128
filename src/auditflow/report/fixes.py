"""What `fix` offers and what it did, on a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from shlex import quote

from rich.console import Console, Group, RenderableType
from rich.text import Text

from auditflow.report import phrases
from auditflow.report.grids import indented, rows
from auditflow.report.terminal import styled
from auditflow.results import AuditResult, Cause, Finding
from auditflow.results.causes import findings_of
from auditflow.results.changes import Change, changes_of
from auditflow.results.fixes import FixResult
from auditflow.results.problems import folded

_MAX_PROBLEMS = 8
_MAX_LINE = 400  # characters of a diff's line, beyond which a terminal gets an excerpt
_LONG_ID = re.compile(r'(?<= id=")[^"]{20,}(?=[^"]{12}")')  # some ids fill several lines
_DIFF_STYLES = {"-": "red", "+": "green", "@": "cyan"}


def print_offer(result: AuditResult, causes: Sequence[Cause], console: Console) -> None:
    """One group's repairs, of which the user may take one."""
    findings = [f for f in result.findings if f.id in findings_of(causes[0])]
    console.print(Group(Text(), _findings("Finding", findings)))
    if not causes[0].singled_out:
        warning = "The evidence singles out no repair. Check against the books before you take one."
        console.print(styled(warning, "yellow"))
    for number, cause in enumerate(causes, 1):
        title = f"{number}. Repair {cause.id}" if causes[1:] else f"Repair {cause.id}"
        evidence = _listed("Evidence", cause.evidence)
        console.print(_repair(title, cause.message, changes_of(cause.edits), evidence))


def print_fix(result: FixResult, console: Console) -> None:
    for repair in result.repairs:
        verb = (
            "Not applied" if not repair.applied else "Applied" if result.output else "Would apply"
        )
        reason = [("Reason", phrases.sentence(repair.reason))]
        console.print(
            _repair(f"{verb}: repair {repair.id}", repair.message, repair.changes, reason)
        )
        console.print()
    remaining = [finding for finding in result.audit.findings if finding.verdict == "violation"]
    sections = {
        "Fixed" if result.output else "Would be fixed": result.fixed,
        "Gone, but not shown to be fixed": result.not_rechecked,
        "Remaining": remaining,
    }
    for title, findings in sections.items():
        if findings:
            console.print(Group(_findings(title, findings), Text()))
    for warning in result.warnings:
        console.print(styled(warning, "yellow"))
    for line in _summary(result):
        console.print(styled(line))


def _repair(
    title: str, message: str, changes: Sequence[Change], more: Iterable[tuple[str, str]]
) -> RenderableType:
    is_marked = any(change.changes_figure for change in changes)
    mark = (
        styled("  CHANGES A PRINTED FIGURE", "bold yellow") if is_marked else styled("  tags only")
    )
    edits = _listed("Edit", _edits(changes))
    body = Group(styled(message), rows([*edits, *more]))
    return Group(styled(title, "bold cyan") + mark, indented(body))


def _listed(name: str, lines: Sequence[str]) -> list[tuple[str, str]]:
    return [("" if n else name, f"- {line}" if lines[1:] else line) for n, line in enumerate(lines)]


def _edits(changes: Iterable[Change]) -> list[str]:
    lines = []
    for (subject, location), same in groupby(changes, lambda c: (c.subject, c.location)):
        what = "; ".join(f"{c.what} {c.before} -> {c.after}" for c in same)
        lines.append(f"{what}: {subject}{f' ({phrases.place(location)})' if location else ''}")
    return lines


def _findings(title: str, findings: Sequence[Finding]) -> RenderableType:
    """A problem's repeats are counted, not listed."""
    lines = []
    for first, *others in folded(findings):
        repeats = f" And {len(others):,} more like it." if others else ""
        lines.append(f"{first.message}{repeats} [{first.rule}, id {first.id}]")
    if more := lines[_MAX_PROBLEMS:]:
        lines[_MAX_PROBLEMS:] = [f"and {phrases.count(len(more), 'more problem')}"]
    listed = rows(("-", line) for line in lines)
    return Group(styled(title, "bold"), indented(listed))


def _summary(result: FixResult) -> Iterator[str]:
    audit, applied = result.audit, [repair for repair in result.repairs if repair.applied]
    if applied:
        figures = sum(repair.changes_figure for repair in applied)
        made = f"{phrases.count(len(applied), 'repair')}"
        made += f", {figures:,} of them to printed figures" if figures else " to tags only"
        fixed = f"{phrases.count(len(result.fixed), 'finding')} fixed"
        done = (
            f"Wrote {result.output} with" if result.output else "Nothing was written. It would make"
        )
        yield f"{done} {made}: {fixed}."
    else:
        why = "No repair was made" if audit.findings else "There was nothing to repair"
        yield f"{why}: {result.output} is an unchanged copy." if result.output else f"{why}."
    yield f"The copy: {phrases.outcome(audit)}"
    if audit.acceptance:
        yield audit.acceptance.message
    if groups := len({cause.group for cause in audit.causes}):
        path = quote(audit.filing.source)
        yield (
            f"Repairs are on offer for {phrases.count(groups, 'more cause')}. "
            f"To see them and choose: auditflow fix {path} --output PATH"
        )


def print_diff(diff: bytes, console: Console) -> None:
    """For the eye. Some pages are all on one line, of which only the changed tags are shown."""
    lines = diff.decode("utf-8", "replace").replace("\r\n", "\n").split("\n")[:-1]
    tags = {sign: {t for line in lines if line[:1] == sign for t in _tags(line)} for sign in "-+"}
    for line in lines:
        if len(line) <= _MAX_LINE:
            shown = [line]
        elif (sign := line[0]) in tags:
            changed = (tag for tag in _tags(line) if tag not in tags["-" if sign == "+" else "+"])
            shown = [f"{sign}… {_LONG_ID.sub('…', tag)[:_MAX_LINE]} …" for tag in changed]
        else:
            shown = [f"{line[:80]} …"]
        for text in shown:
            console.print(styled(text, _DIFF_STYLES.get(line[:1], "")), soft_wrap=True)
    if any(len(line) > _MAX_LINE for line in lines):
        console.print(
            styled("Long lines are shortened. Send the diff to a file for `patch`.", "dim")
        )


def _tags(line: str) -> list[str]:
    """Each with the text that follows it."""
    return re.split("(?=<)", line[1:])
