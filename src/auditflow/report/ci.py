"""What the SARIF and JUnit reports share: where a finding is, and what is said of it."""

import os
from pathlib import Path
from typing import NamedTuple

from auditflow.report import phrases
from auditflow.report.focus import shown
from auditflow.results import AuditResult, Finding
from auditflow.xbrl.containers import is_container_file
from auditflow.xbrl.survey import PAGES, XML


class Annotation(NamedTuple):
    finding: Finding  # on its focus
    title: str  # its rule's
    path: Path
    line: int  # 0 where it is on no line
    sentences: list[str]

    @property
    def about(self) -> str:
        finding = self.finding
        members = phrases.members(finding, finding.dimensions)
        named = (finding.label or finding.statement, members, phrases.period(finding.period))
        return ", ".join(filter(None, named)) or self.title


def annotations(result: AuditResult) -> list[Annotation]:
    """Most important first."""
    titles = {rule.rule: rule.title for rule in result.rules}
    source = Path(result.filing.source)
    root, found = _root(source), []
    for finding in map(shown, result.findings):
        place = finding.location or next((fact.location for fact in finding.related), None)
        path, line = (root / place.file, place.line) if place else (source, 0)
        title = titles.get(finding.case.rule, finding.rule)
        found.append(Annotation(finding, title, from_here(path), line, _said(result, finding)))
    return found


def from_here(path: Path) -> Path:
    """Relative if it is below the working directory, which in CI is the repository."""
    absolute, here = Path(os.path.abspath(path)), Path.cwd()
    for candidate in (absolute, Path(os.path.realpath(path))):
        if candidate.is_relative_to(here):
            return candidate.relative_to(here)
    return absolute


def _root(source: Path) -> Path:
    """What the names of the filing's files are relative to. A zip stands for a folder.

    A stored run's filing may be gone, and is then judged by its name.
    """
    for path in (source, *source.parents):
        if not os.path.isdir(path) and is_container_file(path):
            return path
    if not os.path.isdir(source):
        is_document = os.path.isfile(source) or source.suffix.lower() in (*PAGES, *XML)
        return source.parent if is_document else source
    packed = [path for path in source.glob("*") if is_container_file(path)]
    return packed[0] if len(packed) == 1 and not any(source.rglob("*.xsd")) else source


def _said(result: AuditResult, finding: Finding) -> list[str]:
    members = phrases.members(finding, finding.dimensions)
    where = "; ".join(filter(None, (finding.statement, phrases.period(finding.period), members)))
    said = [finding.message, *([f"Where: {where}."] if where else [])]
    causes = phrases.causes_of(result, finding)
    for cause in causes:
        if cause.rank == causes[0].rank:
            lead = "Repair" if cause.singled_out else "Possible repair"
            place = f" ({phrases.place(cause.location)})" if cause.location else ""
            said.append(f"{lead}{place}: {cause.message}")
    said += map(phrases.validator_opinion, finding.validators)
    if finding.review:
        said.append(f"Review: {phrases.decision(finding.review)}")
    elif finding.earlier_review:
        said.append(phrases.earlier_decision(finding.earlier_review))
    return said
